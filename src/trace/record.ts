/** Runs a command in a probed copy of the checkout. */
import { spawn } from "node:child_process";
import { lstatSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { Configurations } from "../config/config-file.js";
import { excluder } from "../config/exclusion.js";
import { environmentOutsideHook } from "../workspace/git.js";
import { gitTopLevel, listFiles } from "../workspace/listing.js";
import { isWithin, nameFrom } from "../workspace/paths.js";
import { causeOf, UsageError } from "../workspace/problem.js";
import { SIGNALS } from "../workspace/signals.js";
import { type Copy, copyCheckout, namesFolder } from "./copy.js";
import { withFacts } from "./facts.js";
import type { Trace } from "./format.js";
import { instrument } from "./instrument.js";

export interface Request {
  readonly command: readonly string[];
  readonly exclude: readonly string[];
  readonly keep: boolean;
}

export interface Recording extends Copy {
  readonly trace: Trace;
  /** How the command failed, if it did. */
  readonly failure?: string;
  /** Whether an argument of the command names the original checkout. */
  readonly namesOriginal: boolean;
  /** Folders whose sources were not looked at: other repositories, and those that cannot be listed. */
  readonly passedOver: readonly string[];
  /** The copy, if it is kept. */
  readonly kept?: string;
}

/** The C and C++ files that opaquify would migrate. */
function sourcesOf(root: string, cwd: string, exclude: readonly string[]) {
  const configurations = new Configurations(cwd);
  const flagExcludes = excluder(exclude, cwd);
  const isWanted = (path: string) => {
    for (const { excludes } of configurations.above(dirname(path))) if (excludes(path)) return false;
    return !flagExcludes(path);
  };
  const { files, problems, repositories } = listFiles(root, (path) => configurations.languageOf(path) === "cpp");
  const isFile = (path: string) => lstatSync(path, { throwIfNoEntry: false })?.isFile();
  return {
    names: files.filter((path) => isWanted(path) && isFile(path)).map((path) => nameFrom(root, path)),
    passedOver: [...repositories, ...problems.map(({ path }) => path)]
      .filter(isWanted)
      .map((path) => nameFrom(root, path)),
  };
}

/** Says how the command failed, or nothing. A signal ends the command, and we go on to save what it recorded. */
function run([program = "", ...args]: readonly string[], cwd: string): Promise<string | undefined> {
  for (const signal of SIGNALS) process.on(signal, () => child.kill(signal));
  const child = spawn(program, args, { cwd, env: { ...environmentOutsideHook(), PWD: cwd }, stdio: "inherit" });
  return new Promise((resolve) => {
    child.on("error", (error) => resolve(`cannot run "${program}": ${causeOf(error)}`));
    child.on("exit", (status, signal) =>
      resolve(status === 0 ? undefined : `the command ${signal ? `was ended by ${signal}` : `exited with ${status}`}`),
    );
  });
}

export async function record({ command, exclude, keep }: Request, cwd: string): Promise<Recording> {
  const root = gitTopLevel(cwd) ?? cwd;
  const temporary = realpathSync(tmpdir());
  if (isWithin(root, temporary)) {
    throw new UsageError("The temporary folder is inside the checkout, which is to be copied. Set TMPDIR to another.");
  }
  const { names, passedOver } = sourcesOf(root, cwd, exclude);
  const scratch = mkdtempSync(join(temporary, "opaquify-trace-"));
  try {
    const facts = join(scratch, "facts");
    // A compiler may put a file's path into a string, so the copy's path has the same length in each run.
    const copy = join(scratch, "checkout");
    mkdirSync(facts);
    const copied = copyCheckout(root, copy);
    const isCopied = (name: string) => !copied.leftOut.some((folder) => name.startsWith(`${folder}/`));
    const sites = instrument(copy, names.filter(isCopied), join(scratch, "probe.h"), facts);
    const failure = await run(command, join(copy, relative(root, cwd)));
    return {
      ...copied,
      trace: { passed: !failure, sites: withFacts(sites, facts) },
      failure,
      namesOriginal: command.some((word) => namesFolder(word, root)),
      passedOver,
      kept: keep ? copy : undefined,
    };
  } finally {
    if (!keep) rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}
