/** The `opaquify-trace` command. */
import { accessSync, constants, realpathSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Output } from "../cli/output.js";
import { printable } from "../report/escape.js";
import { VERSION } from "../version.js";
import { causeOf, UsageError } from "../workspace/problem.js";
import { compare } from "./compare.js";
import { HELP, readInvocation } from "./flags.js";
import { isReached, readTrace, type Trace, traceText } from "./format.js";
import { type Request, record } from "./record.js";
import { comparedSites, comparisonJson, comparisonSummary, recordedSites, recordingSummary } from "./report.js";

const EXIT = { done: 0, found: 1, failed: 2 } as const;

const stdout = new Output(process.stdout);
const stderr = new Output(process.stderr);

/** A build may take an hour, so this is asked first. */
function checkWritable(path: string): void {
  try {
    accessSync(dirname(path), constants.W_OK);
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) throw new Error("not a regular file");
  } catch (error) {
    throw new UsageError(`${path}: cannot write: ${causeOf(error)}`);
  }
}

async function runRecord(request: Request, out: string): Promise<number> {
  checkWritable(out);
  const recording = await record(request, realpathSync.native("."));
  const { trace } = recording;
  const draft = `${out}.${process.pid}`;
  writeFileSync(draft, traceText(trace));
  renameSync(draft, out);
  await stdout.write(recordedSites(trace));
  await stderr.write(recordingSummary(recording, out));
  if (trace.sites.some((site) => site.wrong)) return EXIT.found;
  return trace.passed && trace.sites.some(isReached) ? EXIT.done : EXIT.failed;
}

async function runCompare(paths: readonly [string, string], asJson: boolean): Promise<number> {
  const traces = paths.map(readTrace) as [Trace, Trace];
  if (!traces.some(({ sites }) => sites.some(isReached))) {
    throw new UsageError("Neither trace reached a site, so there is nothing to compare.");
  }
  const comparison = compare(...traces);
  await stdout.write(asJson ? comparisonJson(comparison) : comparedSites(comparison));
  const failed = paths.filter((_, index) => !traces[index]?.passed);
  await stderr.write(comparisonSummary(comparison, failed));
  return comparison.differences.length > 0 ? EXIT.found : EXIT.done;
}

async function execute(): Promise<number> {
  const invocation = readInvocation(process.argv.slice(2));
  if (invocation.action === "record") return runRecord(invocation, invocation.out);
  if (invocation.action === "compare") return runCompare([invocation.before, invocation.after], invocation.asJson);
  await stdout.write(invocation.action === "help" ? HELP : `${VERSION}\n`);
  return EXIT.done;
}

async function main(): Promise<number> {
  try {
    const code = await execute();
    if (stdout.failure) throw new UsageError(`cannot write to stdout: ${causeOf(stdout.failure)}`);
    return code;
  } catch (error) {
    // A system error's own message names the file.
    await stderr.write(`opaquify-trace: error: ${printable(error instanceof Error ? error.message : String(error))}\n`);
    return EXIT.failed;
  }
}

void main().then((code) => {
  process.exitCode = code;
});
