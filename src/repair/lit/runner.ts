/** Runs the `RUN` lines of one text of a test, in a scratch folder of its own. */
import { closeSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { type Run, readRuns } from "../../ir/lit/run-lines.js";
import { isWithin } from "../../workspace/paths.js";
import { causeOf, codeOf } from "../../workspace/problem.js";
import { admit, type Invocation, NULL_DEVICE, type Place, readsIr } from "./admission.js";
import { filesOf, type Observation, observe, tracingArguments } from "./filecheck.js";
import { execute, type Limits, Overrun } from "./process.js";
import { type Pipeline, parseCommandLine } from "./shell.js";

/** A build of LLVM in one pointer mode. */
export interface Tools {
  readonly folder: string;
  /** The folder of FileCheck. */
  readonly checkers: string;
  /** What the tools that read IR need for that mode. */
  readonly modeFlags: readonly string[];
  readonly plugins: readonly string[];
  readonly limits: Limits;
  readonly signal: AbortSignal;
}

export interface TestText {
  /** Relative to the top of the checkout, as is the argument of `readInput`. */
  readonly path: string;
  readonly text: string;
  /** Another file of the checkout that the test names. */
  readInput(path: string): Buffer | undefined;
}

interface Failure {
  /** Where the command's `RUN` line is in the text. */
  readonly offset: number;
  readonly reason: string;
  /** Whether it is that of a check, and so also in an observation. */
  readonly isOfCheck: boolean;
}

export interface Outcome {
  readonly observations: readonly Observation[];
  readonly failures: readonly Failure[];
}

const EXPECTED = { success: "fails", failure: "does not fail", crash: "does not crash" };

/** lit reads no further than `END.` */
export function runsOf(text: string): Run[] {
  const end = /^\W*END\.\s*$/m.exec(text)?.index;
  return readRuns(text.slice(0, end));
}

/** `cat FILE | …` needs no program. */
function withoutCat([first, second, ...rest]: Pipeline): Pipeline | undefined {
  const [program, target, ...more] = first?.words ?? [];
  if (program !== "cat" || !target || !second || more.length + (first?.redirections.length ?? 0) > 0) return undefined;
  return [{ ...second, redirections: [{ descriptor: 0, operator: "<", target }, ...second.redirections] }, ...rest];
}

interface Manner {
  /** Whether to go on after a check has failed, to see the output of every call. Any other failure ends the run. */
  readonly isThorough?: boolean;
  /** Changes each pipeline before it runs. */
  readonly adapt?: (pipeline: Pipeline) => Pipeline;
}

/** Every line is admitted before the first one runs. */
export async function runTest(
  test: TestText,
  tools: Tools,
  { isThorough = false, adapt = (pipeline) => pipeline }: Manner = {},
): Promise<Outcome> {
  const scratch = mkdtempSync(join(tmpdir(), "opaquify-"));
  try {
    const sources = join(scratch, "src");
    const place = { scratch, workingDirectory: join(scratch, "work"), test: join(sources, test.path), ...tools };
    const script = runsOf(test.text).flatMap(({ command, lines }) =>
      parseCommandLine(Buffer.from(command, "latin1").toString()).map((pipeline) => ({
        offset: lines[0]?.start ?? 0,
        invocations: adapt(withoutCat(pipeline) ?? pipeline).map((one) => admit(one, place)),
      })),
    );
    const put = (path: string, bytes: Buffer | undefined) => {
      if (!bytes) return;
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, bytes);
    };
    mkdirSync(place.workingDirectory);
    put(place.test, Buffer.from(test.text, "latin1"));
    for (const path of new Set(script.flatMap(({ invocations }) => invocations.flatMap(({ paths }) => paths)))) {
      if (path !== place.test && isWithin(sources, path)) put(path, test.readInput(relative(sources, path)));
    }
    const session = new Session(place, tools, isThorough);
    for (const { offset, invocations } of script) await session.run(invocations, offset);
    return session;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

class Session implements Outcome {
  readonly observations: Observation[] = [];
  readonly failures: Failure[] = [];

  constructor(
    private readonly place: Place,
    private readonly tools: Tools,
    private readonly isThorough: boolean,
  ) {}

  /** The commands run one after another, with a file for each pipe. */
  async run(pipeline: readonly Invocation[], offset: number): Promise<void> {
    let input = devNull;
    for (const [index, invocation] of pipeline.entries()) {
      if (this.failures.some(({ isOfCheck }) => !isOfCheck || !this.isThorough)) return;
      const output = join(this.place.scratch, `output${index}`);
      const failure = await this.invoke(invocation, [input, output, join(this.place.scratch, "errors")]).catch(
        (error) => {
          if (error instanceof Overrun) return { reason: error.message, isOfCheck: false };
          if (!codeOf(error) || this.tools.signal.aborted) throw error;
          return { reason: `a file of \`${invocation.tool}\` cannot be opened: ${causeOf(error)}`, isOfCheck: false };
        },
      );
      if (failure) this.failures.push({ offset, ...failure });
      input = output;
    }
  }

  private async invoke(invocation: Invocation, paths: string[]): Promise<Omit<Failure, "offset"> | undefined> {
    const { place, tools } = this;
    const { tool, expects } = invocation;
    const pathOf = (name: string | undefined) => name && resolve(place.workingDirectory, name);
    const isChecker = tool === "FileCheck";
    const files = isChecker && expects === "success" ? filesOf(invocation.args) : undefined;
    const isTraced = pathOf(files?.checks) === place.test;
    const namesMode = invocation.args.some((argument) => argument.includes("opaque-pointers"));
    const flags = readsIr(tool) && !namesMode ? tools.modeFlags : [];
    const args = isChecker ? tracingArguments(invocation.args) : [...flags, ...invocation.args];
    const program = join(isChecker || tool === "count" ? tools.checkers : tools.folder, tool);

    const opened: number[] = [];
    const open = (path: string, mode: string) => opened[opened.push(openSync(path, mode)) - 1] as number;
    try {
      const descriptors = paths.map((path, descriptor) => open(path, descriptor === 0 ? "r" : "w"));
      for (const { descriptor, operator, target } of invocation.redirections) {
        // What a traced FileCheck says is ours to read.
        if (isTraced && descriptor !== 0) continue;
        const isCopy = operator === ">&";
        const path = isCopy ? (paths[Number(target)] as string) : target === NULL_DEVICE ? devNull : target;
        const mode = operator === "<" ? "r" : operator === ">" ? "w" : "a";
        descriptors[descriptor] = isCopy ? (descriptors[Number(target)] as number) : open(path, mode);
        paths[descriptor] = path;
      }
      const result = await execute({ ...place, ...tools, program, args, descriptors });
      const [input = "", , errors = ""] = paths;
      if (result === expects && !isTraced) return undefined;
      const log = readFileSync(errors, "latin1");
      if (isTraced) {
        const text = readFileSync(pathOf(files?.input) ?? input, "latin1");
        this.observations.push(observe(args, text, log, result === expects));
      }
      if (result === expects) return undefined;
      const complaint = (/\berror: .*/i.exec(log) ?? /\S.*/.exec(log))?.[0].slice(0, 200);
      const reason = `\`${tool}\` ${result === "crash" ? "crashes" : EXPECTED[expects]}`;
      return { reason: complaint ? `${reason} (${complaint})` : reason, isOfCheck: isTraced && result === "failure" };
    } finally {
      for (const descriptor of opened) closeSync(descriptor);
    }
  }
}
