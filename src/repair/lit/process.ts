import { spawn } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { causeOf } from "../../workspace/problem.js";
import { NotRunnable } from "./shell.js";

export interface Limits {
  /** For one command. */
  readonly seconds: number;
  /** For all that one run of a test writes. */
  readonly megabytes: number;
}

export const LIMITS: Limits = { seconds: 60, megabytes: 256 };

const MILLISECONDS_BETWEEN_LOOKS = 100;

/** What a tool needs to start. It gets no `PATH` of the user's, so it finds no viewer or other program to run. */
const INHERITED = ["LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "SystemRoot"];

interface Launch {
  readonly program: string;
  readonly args: readonly string[];
  readonly scratch: string;
  readonly workingDirectory: string;
  /** Open files, for input, output and errors. */
  readonly descriptors: readonly number[];
  readonly limits: Limits;
  readonly signal: AbortSignal;
}

/** A command that was stopped at a limit. */
export class Overrun extends Error {}

function bytesUnder(folder: string): number {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.reduce((sum, name) => sum + (statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0), 0);
}

export async function execute(launch: Launch): Promise<"success" | "failure" | "crash"> {
  const { program, scratch, workingDirectory: cwd, limits, signal } = launch;
  signal.throwIfAborted();
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.includes(name));
  const env = { ...Object.fromEntries(inherited), PATH: cwd, HOME: cwd, TMPDIR: cwd, LLVM_DISABLE_SYMBOLIZATION: "1" };
  const child = spawn(program, launch.args, {
    cwd,
    env,
    stdio: [...launch.descriptors],
    signal,
    killSignal: "SIGKILL",
  });
  const deadline = performance.now() + limits.seconds * 1000;
  let overrun: string | undefined;
  const look = () => {
    if (bytesUnder(scratch) > limits.megabytes * 2 ** 20) overrun ??= `wrote more than ${limits.megabytes} MB`;
  };
  const watch = setInterval(() => {
    if (performance.now() > deadline) overrun ??= `ran for more than ${limits.seconds} s`;
    else look();
    if (overrun) child.kill("SIGKILL");
  }, MILLISECONDS_BETWEEN_LOOKS);
  const code = await new Promise<number | null>((resolve, reject) => {
    child.on("exit", resolve);
    child.on("error", (error) => {
      // One that has started and is aborted still exits.
      if (child.pid === undefined) reject(new NotRunnable(`${program} cannot be run: ${causeOf(error)}`));
    });
  }).finally(() => clearInterval(watch));
  signal.throwIfAborted();
  look();
  if (overrun) throw new Overrun(`\`${basename(program)}\` ${overrun}`);
  return code === 0 ? "success" : code === null ? "crash" : "failure";
}
