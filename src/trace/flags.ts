import { type ParseArgsConfig, parseArgs } from "node:util";
import { didYouMean } from "../engine/suggest.js";
import { UsageError } from "../workspace/problem.js";
import type { Request } from "./record.js";

export const HELP = `Usage: opaquify-trace record --out FILE [options] -- COMMAND...
       opaquify-trace compare [--format json] BEFORE AFTER

Lets a project's own tests check the element type of each load, GEP and call.

record runs COMMAND in a copy of the checkout that has a probe at each such
site. The command must build the project and run its tests.
  -o, --out FILE      Where to write the trace
      --exclude GLOB  Put no probes in these paths; repeatable
      --keep          Keep the copy, and say where it is
  Exit codes: 1, a type is not its pointer's; else 2, wrong usage, or the
  command failed or reached no probe; else 0.

compare names each site whose types differ between two traces.
      --format json   Print the result for machines
  Exit codes: 0, each site that ran was checked and is unchanged; 1, not so;
  2, wrong usage, or a trace that cannot be used.

  -h, --help          Show this help
      --version       Show the version

Example:
  opaquify-trace record --out before.trace -- make check    # on the old LLVM
  opaquify --write                                          # and the manual work
  opaquify-trace record --out after.trace -- make check     # on the new one
  opaquify-trace compare before.trace after.trace
`;

type Invocation =
  | { readonly action: "help" | "version" }
  | ({ readonly action: "record"; readonly out: string } & Request)
  | { readonly action: "compare"; readonly before: string; readonly after: string; readonly asJson: boolean };

const OPTIONS = {
  out: { type: "string", short: "o" },
  exclude: { type: "string", multiple: true },
  keep: { type: "boolean" },
  format: { type: "string" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean" },
} as const satisfies ParseArgsConfig["options"];

const OPTIONS_OF = { record: ["out", "exclude", "keep"], compare: ["format"] };

function parse(args: string[]) {
  const { tokens } = parseArgs({ args, options: OPTIONS, allowPositionals: true, strict: false, tokens: true });
  for (const token of tokens) {
    if (token.kind !== "option" || Object.hasOwn(OPTIONS, token.name)) continue;
    const advice = didYouMean(
      token.name,
      Object.keys(OPTIONS).map((name) => `--${name}`),
    );
    throw new UsageError(`Unknown option ${token.rawName}.${advice || ' The command to record comes after "--".'}`);
  }
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw new UsageError((error as Error).message.split("\n")[0]);
  }
}

export function readInvocation(args: readonly string[]): Invocation {
  const split = args.includes("--") ? args.indexOf("--") : args.length;
  const rest = args.slice(split + 1);
  const { values, positionals } = parse(args.slice(0, split));
  const [action, ...names] = positionals;
  if (values.help || values.version) return { action: values.help ? "help" : "version" };
  if (action !== "record" && action !== "compare") {
    throw new UsageError(
      `${action ? `Unknown command "${action}". ` : ""}Say "record" or "compare"; --help shows how.`,
    );
  }
  const stray = Object.keys(values).find((name) => !OPTIONS_OF[action].includes(name));
  if (stray) throw new UsageError(`${action} does not take --${stray}.`);

  if (action === "record") {
    if (names.length > 0 || !rest[0]) throw new UsageError('record needs a command after "--", as in: -- make check');
    if (!values.out) throw new UsageError("record needs --out FILE, where it writes the trace.");
    return { action, out: values.out, command: rest, exclude: values.exclude ?? [], keep: values.keep ?? false };
  }
  const [before, after, extra] = [...names, ...rest];
  if (!before || !after || extra !== undefined)
    throw new UsageError("compare needs two traces: the older, then the newer.");
  if (![undefined, "json"].includes(values.format))
    throw new UsageError(`--format takes "json", not "${values.format}".`);
  return { action, before, after, asJson: values.format === "json" };
}
