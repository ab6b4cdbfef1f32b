import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const CLI = fileURLToPath(new URL("../dist/cli.cjs", import.meta.url));
const MEMORY_PROBE = fileURLToPath(new URL("peak-memory.cjs", import.meta.url));

// Loading extra certificates adds a constant to every start of Node, which would flatter the ratios.
const { NODE_EXTRA_CA_CERTS: _, ...ENV } = process.env;

/** A dry run. It exits with 1 because its edits are not written. */
export const opaquify = (cwd, ...args) => ({ cwd, argv: [process.execPath, CLI, ...args], status: 1 });

export function execute({ cwd, argv: [program, ...args], status = 0, input }, stdout = "ignore") {
  const stdio = [input ? "pipe" : "ignore", stdout, "pipe", "pipe"];
  const start = performance.now();
  const result = spawnSync(program, args, { cwd, env: ENV, input, stdio, maxBuffer: Infinity });
  const seconds = (performance.now() - start) / 1000;
  if (result.error) throw new Error(`cannot run ${program}: ${result.error.message}`);
  if (result.status !== status) {
    const ending = result.signal ?? `exit code ${result.status}`;
    throw new Error(`${[program, ...args].join(" ")} ended with ${ending}:\n${result.stderr.subarray(-2000)}`);
  }
  return { seconds, stdout: String(result.stdout), probe: String(result.output[3]) };
}

/** Runs a Node command and also gives its peak resident memory, worker threads included. */
export function executeWithMemory({ argv: [node, ...args], ...command }) {
  const { seconds, probe } = execute({ ...command, argv: [node, "--require", MEMORY_PROBE, ...args] });
  return { seconds, megabytes: Number(probe) / 1e6 };
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** A run this long gains nothing worth having from a warm-up. */
const LONG_SECONDS = 10;

/** Median seconds of two commands. They take turns, so that a change in the machine's load meets both. */
export function timePair(ours, theirs, runs) {
  const round = () => [execute(ours).seconds, execute(theirs).seconds];
  const first = round();
  const warm = first[0] > LONG_SECONDS ? [first] : [];
  while (warm.length < runs) warm.push(round());
  return { ours: median(warm.map(([time]) => time)), theirs: median(warm.map(([, time]) => time)) };
}
