import { resolve } from "node:path";
import type { Options as FlagDefinition } from "yargs";
import yargs from "yargs/yargs";
import { flagSpelling, readRule, readSettings, SETTING_KEYS, type Settings } from "../config/settings.js";
import { DEFAULT_OPTIONS, NEWEST_LLVM, OLDEST_LLVM } from "../engine/options.js";
import { didYouMean } from "../engine/suggest.js";
import type { RepairRequest } from "../run/repair-phase.js";
import { UsageError } from "../workspace/problem.js";

declare module "yargs" {
  // yargs has had this method since 17.7; its declarations lack it.
  interface Argv<T> {
    usageConfiguration(configuration: { "hide-types": boolean }): Argv<T>;
  }
}

export interface Invocation {
  readonly paths: readonly string[];
  readonly mode: "dry-run" | "write" | "check";
  readonly settings: Settings;
  /** Set when the source comes on stdin. */
  readonly stdinFilename?: string;
  /** The path of a trace. */
  readonly trace?: string;
  /** Like the flags that make it, it has no configuration key: a checkout cannot make a run start a program. */
  readonly repair?: RepairRequest;
  readonly question?: "help" | "version" | "list-rules";
  readonly explain?: string;
}

const MODES = "What to do:";
const MIGRATION = "What to change:";
const TESTS = "Running your tests:";
const FILES = "Files:";
const ABOUT = "About:";

const toggle = (group: string, describe: string): FlagDefinition => ({ group, describe, type: "boolean" });
const value = (group: string, operand: string, describe: string): FlagDefinition => ({
  group,
  describe: `${operand}: ${describe}`,
  type: "string",
  nargs: 1,
});

const FLAGS: Readonly<Record<string, FlagDefinition>> = {
  "dry-run": toggle(MODES, "Print a diff (the default)"),
  write: { ...toggle(MODES, "Apply the edits"), alias: "w" },
  check: toggle(MODES, "Print one line a finding, and no diff"),
  format: value(MODES, "json|sarif|github", "findings for machines, in place of the diff"),
  trace: value(MODES, "FILE", "add the types that opaquify-trace saw to each manual finding"),
  "min-llvm": value(
    MIGRATION,
    "N",
    `the oldest LLVM that the result must build with, ${OLDEST_LLVM} to ${NEWEST_LLVM} (default ${DEFAULT_OPTIONS.minLlvm})`,
  ),
  "max-llvm": value(MIGRATION, "N", "the newest LLVM that the result must build with"),
  bridge: toggle(MIGRATION, "With --min-llvm 14 or lower: where no type is proven, ask the pointer"),
  define: value(MIGRATION, "NAME=VALUE", "settle a project's own version macro; repeatable"),
  "assume-same-address-space": toggle(MIGRATION, "Promise that a pointer cast to address space 0 starts there too"),
  "drop-ir-casts": toggle(MIGRATION, "Also delete no-op bitcast instructions from IR"),
  select: value(MIGRATION, "RULES", "run only these rules, separated by commas"),
  ignore: value(MIGRATION, "RULES", "do not run these rules"),
  "clang-format": toggle(MIGRATION, "Run your clang-format on the changed lines"),
  "repair-checks": value(
    TESTS,
    "DIR",
    "run each migrated test with the opt, llc and FileCheck in this folder, and repair its checks",
  ),
  "typed-tools": value(TESTS, "DIR", "an older build, for the run with typed pointers"),
  "repair-base": value(TESTS, "REV", "take the original tests from this git revision"),
  "allow-plugin": value(TESTS, "FILE", "let RUN lines load this plugin; repeatable"),
  exclude: value(FILES, "GLOB", "leave out the paths that match; repeatable"),
  jobs: { ...value(FILES, "N", "the most threads to use (default: all cores)"), alias: "j" },
  "stdin-filename": value(FILES, "NAME", 'what the source on stdin is called, with the path "-"'),
  "list-rules": toggle(ABOUT, "List the rules"),
  explain: value(ABOUT, "RULE", "show a rule's reason and an example"),
  help: { ...toggle(ABOUT, "Show this help"), alias: "h" },
  version: toggle(ABOUT, "Show the version"),
};
const REPEATABLE = ["define", "select", "ignore", "exclude", "allow-plugin"];
const SPELLINGS = Object.entries(FLAGS).flatMap(([name, { alias }]) => (alias ? [name, alias] : [name]));

function parser(args: readonly string[]) {
  return yargs([...args])
    .scriptName("opaquify")
    .detectLocale(false)
    .help(false)
    .version(false)
    .parserConfiguration({
      "camel-case-expansion": false,
      "dot-notation": false,
      "parse-positional-numbers": false,
      "nargs-eats-options": false,
    })
    .options(FLAGS)
    .fail((message) => {
      throw new UsageError(message.replace(/^Not enough arguments following: (.*)/, "--$1 needs a value."));
    });
}

export function helpText(columns: number): Promise<string> {
  return parser([])
    .usage("Usage: $0 [options] [paths...]\n\nMigrates C, C++ and LLVM IR from typed pointers to opaque pointers.")
    .example("$0", "Print the diff for this directory")
    .example("$0 --write lib test", "Apply the edits")
    .example("$0 --check", "List what is left, as in CI")
    .example("$0 --min-llvm 13 --write", "Make a first step that is right with typed pointers too")
    .example("$0 --exclude 'third_party/**'", "Leave a directory out")
    .epilogue(
      "Options may also be kept in opaquify.json; flags win.\n" +
        "Exit codes: 0, no work was found; 1, unwritten edits or manual findings;\n" +
        "2, wrong usage, or a file that could not be read, migrated or written.",
    )
    .usageConfiguration({ "hide-types": true })
    .wrap(Math.min(columns, 100))
    .getHelp();
}

function modeOf(flags: Record<string, unknown>): Invocation["mode"] {
  const [mode = "dry-run", rival] = (["write", "check", "dry-run"] as const).filter((name) => flags[name]);
  if (mode === "write" && rival) throw new UsageError(`--write and --${rival} cannot be used together.`);
  return mode;
}

function stdinFilenameOf(paths: readonly string[], name: unknown): string | undefined {
  const readsStdin = paths.includes("-") || name !== undefined;
  if (!readsStdin) return undefined;
  if (!name) throw new UsageError('The path "-" needs --stdin-filename NAME, which decides the language.');
  if (paths.some((path) => path !== "-")) throw new UsageError('--stdin-filename takes the path "-" and no other.');
  return String(name);
}

function repairOf(flags: Record<string, unknown>): RepairRequest | undefined {
  const names = ["repair-checks", "typed-tools", "repair-base", "allow-plugin"];
  const valuesOf = (name: string) => [flags[name] ?? []].flat().map(String);
  const empty = names.find((name) => valuesOf(name).includes(""));
  if (empty) throw new UsageError(`--${empty} needs a value.`);
  const pathsOf = (name: string) => valuesOf(name).map((path) => resolve(path));
  const [tools] = pathsOf("repair-checks");
  const companion = names.find((name) => name in flags);
  if (!tools && companion) throw new UsageError(`--${companion} needs --repair-checks.`);
  if (!tools) return undefined;
  if ("stdin-filename" in flags) throw new UsageError('--repair-checks runs files, and does not take the path "-".');
  return {
    tools,
    typedTools: pathsOf("typed-tools")[0],
    base: valuesOf("repair-base")[0],
    plugins: pathsOf("allow-plugin"),
  };
}

/** yargs would read any value but `true` as false. */
function rejectValuesOfToggles(args: readonly string[]): void {
  for (const arg of args.slice(0, args.includes("--") ? args.indexOf("--") : undefined)) {
    const name = /^--([\w-]+)=(?!true$|false$)/.exec(arg)?.[1];
    if (name && FLAGS[name]?.type === "boolean") throw new UsageError(`--${name} takes no value.`);
  }
}

export function readInvocation(args: readonly string[]): Invocation {
  rejectValuesOfToggles(args);
  const { _: positionals, $0, ...parsed } = parser(args).parseSync();
  const flags: Record<string, unknown> = {};
  for (const [name, given] of Object.entries(parsed)) {
    if (!SPELLINGS.includes(name)) {
      const advice =
        name.length > 1 &&
        didYouMean(
          name,
          Object.keys(FLAGS).map((flag) => `--${flag}`),
        );
      throw new UsageError(
        `Unknown option ${name.length > 1 ? "--" : "-"}${name}.${advice || " --help lists the options."}`,
      );
    }
    // Of a flag that takes one value, the last counts.
    flags[name] = Array.isArray(given) && !REPEATABLE.includes(name) ? given.at(-1) : given;
  }
  const paths = positionals.map(String);
  const given = Object.fromEntries(SETTING_KEYS.map(flagSpelling).map((name) => [name, flags[name]]));
  return {
    paths: paths.length > 0 ? paths : ["."],
    mode: modeOf(flags),
    settings: readSettings(given, (name) => `--${name}`),
    stdinFilename: stdinFilenameOf(paths, flags["stdin-filename"]),
    trace: flags.trace === undefined ? undefined : String(flags.trace),
    repair: repairOf(flags),
    question: (["help", "version", "list-rules"] as const).find((name) => flags[name]),
    explain: flags.explain === undefined ? undefined : readRule(String(flags.explain), "--explain"),
  };
}
