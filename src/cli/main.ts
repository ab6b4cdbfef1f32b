import { printable } from "../report/escape.js";
import { paint } from "../report/style.js";
import { causeOf, UsageError } from "../workspace/problem.js";
import { EXIT, execute } from "./command.js";
import { readInvocation } from "./flags.js";
import { Output } from "./output.js";

async function main(): Promise<number> {
  const stdout = new Output(process.stdout);
  const stderr = new Output(process.stderr);
  const fail = async (message: string) => {
    await stderr.write(`opaquify: ${paint(stderr.style, "red", "error:")} ${printable(message)}\n`);
    return EXIT.failed;
  };
  try {
    const code = await execute(readInvocation(process.argv.slice(2)), { stdout, stderr });
    if (stdout.failure) return await fail(`cannot write to stdout: ${causeOf(stdout.failure)}`);
    return stderr.failure ? EXIT.failed : code;
  } catch (error) {
    return fail(error instanceof UsageError ? error.message : `the run failed: ${causeOf(error)}`);
  }
}

void main().then((code) => {
  process.exitCode = code;
});
