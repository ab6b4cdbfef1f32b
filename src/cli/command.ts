import { realpathSync } from "node:fs";
import { flagSpelling } from "../config/settings.js";
import type { RuleInfo } from "../engine/rule.js";
import { RULES } from "../migrate.js";
import { MACHINE_FORMATS, type Presentation } from "../report/render.js";
import { explanation, ruleList } from "../report/rules.js";
import type { Style } from "../report/style.js";
import { summaryOf } from "../report/summary.js";
import type { Tally } from "../report/tally.js";
import { planPaths, planStandIn } from "../run/plan.js";
import { run } from "../run/run.js";
import { readTrace } from "../trace/format.js";
import { VERSION } from "../version.js";
import { builtin } from "../workspace/builtins.js";
import { gitTopLevel } from "../workspace/listing.js";
import { UsageError } from "../workspace/problem.js";
import { sizeOfFile } from "../workspace/read.js";
import { helpText, type Invocation } from "./flags.js";
import type { Streams } from "./output.js";
import { Printer } from "./printer.js";

export const EXIT = { done: 0, workLeft: 1, failed: 2 } as const;

function flagsOfExample({ example }: RuleInfo): string {
  const spell = (flag: string, value: unknown): string[] => {
    if (typeof value !== "object" || value === null) return [value === true ? flag : `${flag} ${value}`];
    const values = Array.isArray(value) ? value : Object.entries(value).map((pair) => pair.join("="));
    return values.map((each) => `${flag} ${each}`);
  };
  if (example.toolFlags) return example.toolFlags;
  return Object.entries(example.options ?? {})
    .flatMap(([key, value]) => spell(`--${flagSpelling(key)}`, value))
    .join(" ");
}

async function answerTo({ question, explain }: Invocation, style: Style): Promise<string | undefined> {
  if (question === "help") return `${await helpText(style.columns)}\n`;
  if (question === "version") return `${VERSION}\n`;
  if (question === "list-rules") return ruleList([...RULES.values()], style);
  const rule = explain && RULES.get(explain);
  return rule ? explanation(rule, flagsOfExample(rule), style) : undefined;
}

function exitCodeOf({ summary, conflicts }: Tally, wrote: boolean): number {
  if (summary.errors > 0) return EXIT.failed;
  return summary.manual > 0 || conflicts > 0 || (summary.changed > 0 && !wrote) ? EXIT.workLeft : EXIT.done;
}

async function readStdin(): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of process.stdin) chunks.push(chunk);
  return Buffer.concat(chunks);
}

/**
 * These settings hold for the whole process, so the library leaves them alone.
 */
function tuneV8(): void {
  const v8 = builtin("v8");
  // On a machine with much memory, each thread's heap would grow to four times its live data.
  v8.setFlagsFromString("--heap-growing-percent=60");
  // Each thread compiles for itself, on cores that are all busy: copying code costs more than it saves.
  v8.setFlagsFromString("--max-inlined-bytecode-size-cumulative=150");
  v8.setFlagsFromString("--no-turbo-loop-peeling");
}

const FEW_FILES = 20;
const isLarge = (path: string): boolean => sizeOfFile(path) > 500_000;

const FORMS = { "dry-run": "diff", check: "findings", write: "nothing" } as const;

async function migrate(invocation: Invocation, streams: Streams): Promise<number> {
  const { paths, mode, settings, stdinFilename, repair } = invocation;
  const { stdout, stderr } = streams;
  const cwd = realpathSync.native(".");
  const isFilter = stdinFilename !== undefined && mode === "write";
  if (isFilter && settings.format) throw new UsageError('With "-", --write and --format both need stdout. Use one.');
  const trace =
    invocation.trace === undefined
      ? undefined
      : { root: gitTopLevel(cwd) ?? cwd, sites: readTrace(invocation.trace).sites };
  const plan =
    stdinFilename === undefined ? planPaths(paths, settings, cwd) : planStandIn(stdinFilename, settings, cwd);
  const input = stdinFilename === undefined ? undefined : await readStdin();
  const format = isFilter ? undefined : plan.format;
  const form: Presentation["form"] = isFilter ? "text" : (format ?? FORMS[mode]);

  if (plan.tasks.length > FEW_FILES || plan.tasks.some(({ path }) => isLarge(path))) tuneV8();
  const printer = new Printer(streams, plan, format && MACHINE_FORMATS[format]);
  const presentation = { form, stdout: stdout.style, stderr: stderr.style };
  const tally = await run(plan, { writes: mode === "write" && !isFilter, presentation, input, trace, repair }, printer);
  await printer.end(tally);
  // An editor replaces its buffer with what is printed, so source that is not migrated comes back as it is.
  if (isFilter && input && !printer.hasPrinted) await stdout.write(input);

  const wrote = mode === "write";
  const diffDirectory = form === "diff" && plan.diffDirectory !== cwd ? plan.diffDirectory : undefined;
  // A run that was cut short has no totals.
  if (wrote || !stdout.isClosed) {
    const { agenda } = printer;
    await stderr.write(agenda.text(tally, stderr.style));
    await stderr.write(summaryOf(tally, { wrote, diffDirectory, advice: agenda.advice() }, stderr.style));
  }
  return exitCodeOf(tally, wrote);
}

/** Does what the arguments ask, and gives the exit code. */
export async function execute(invocation: Invocation, streams: Streams): Promise<number> {
  const answer = await answerTo(invocation, streams.stdout.style);
  if (answer === undefined) return migrate(invocation, streams);
  await streams.stdout.write(answer);
  return EXIT.done;
}
