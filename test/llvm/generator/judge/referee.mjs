import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { outcomes } from "./batch.mjs";
import { TARGETS, Toolchain } from "./toolchain.mjs";

/** What a result must do on each target, in the words of a failure. */
const DUTIES = {
  opaque: "on LLVM 16",
  newest: "on LLVM 22",
  typed: "after --min-llvm 13, on LLVM 13",
  erased: "with its unfixed sites reading the records that are left",
};

function difference(before, after) {
  if (after.endsWith("CRASH")) return "it crashes";
  const [old, now] = [before, after].map((line) => line.split("; "));
  const index = old.findIndex((instruction, n) => instruction !== now[n]);
  return `instruction ${index}, \`${old[index]}\`, became \`${now[index]}\``.replaceAll("bfloat", "<erased>");
}

/**
 * Judges a migration by what real LLVM builds. A verdict is `fixed` (whole), `reported` (some finding is manual) or
 * `wrong`, with a `kind` and a `reason`. It is `invalid` if the original fails, which is a fault of the generator.
 */
export class Referee {
  #migratePaths;
  #scratch;
  #firstStep;
  #toolchains = Object.fromEntries(Object.entries(TARGETS).map(([name, target]) => [name, new Toolchain(target)]));

  /** `firstStep` holds more options for the run with `--min-llvm 13`. */
  constructor(migratePaths, scratch, firstStep = {}) {
    this.#firstStep = { ...firstStep, minLlvm: 13 };
    this.#migratePaths = migratePaths;
    this.#scratch = scratch;
  }

  /** Migrates a program as a project of its own, twice. */
  async #migrate(original, options) {
    const cwd = mkdtempSync(join(this.#scratch, "project-"));
    for (const [name, text] of Object.entries({ ...original, "opaquify.json": "{}" }))
      writeFileSync(join(cwd, name), text);
    const run = async (write) => {
      const result = await this.#migratePaths(["."], { ...options, cwd, write, jobs: 1 });
      const [problem] = [...result.errors, ...result.skipped];
      if (problem) throw new Error(`${problem.path}: ${problem.message}`);
      return result;
    };
    try {
      const first = await run(true);
      const files = Object.fromEntries(
        Object.keys(original).map((name) => [name, readFileSync(join(cwd, name), "utf8")]),
      );
      const manual = first.files.flatMap(({ findings }) => findings).find(({ status }) => status === "manual");
      const changed = Object.keys(files).some((name) => files[name] !== original[name]);
      const unstable = changed && (await run(false)).summary.changed > 0;
      return { files, changed, manual, fault: unstable && { kind: "unstable", reason: "a second run changes more" } };
    } catch (error) {
      return { files: original, fault: { kind: "error", reason: `the run fails: ${error.message}` } };
    } finally {
      rmSync(cwd, { recursive: true });
    }
  }

  /** The verdict as far as it needs no compiler, and the text that each target has to judge. */
  async #prepare(original) {
    const whole = await this.#migrate(original, {});
    if (whole.fault) return { original, result: whole.files, verdict: "wrong", ...whole.fault, duties: {} };
    const base = { original, result: whole.files };
    if (!whole.manual) return { ...base, verdict: "fixed", duties: { opaque: whole.files, newest: whole.files } };
    const step = await this.#migrate(original, this.#firstStep);
    if (step.fault) {
      const reason = `with --min-llvm 13, ${step.fault.reason}`;
      return { original, result: step.files, verdict: "wrong", kind: step.fault.kind, reason, duties: {} };
    }
    const duties = { typed: step.changed && step.files, erased: whole.changed && whole.files };
    return { ...base, verdict: "reported", reason: whole.manual.message, duties };
  }

  async judge(programs) {
    const cases = [];
    for (const program of programs) {
      cases.push(await this.#prepare(program));
      // Lets another batch start its next compiler.
      await new Promise(setImmediate);
    }
    const before = await outcomes(this.#toolchains.typed, programs, this.#scratch);
    for (const [index, { error, instructions }] of before.entries()) {
      const reason = error ?? (instructions.endsWith("CRASH") && "it crashes");
      Object.assign(
        cases[index],
        { instructions },
        reason && { verdict: "invalid", kind: "invalid", reason: `the original: ${reason}` },
      );
    }
    for (const [target, duty] of Object.entries(DUTIES)) {
      const due = cases.filter(({ kind, duties }) => !kind && duties[target]);
      const toolchain = this.#toolchains[target];
      const after = await outcomes(
        toolchain,
        due.map(({ duties }) => duties[target]),
        this.#scratch,
      );
      for (const [index, { error, instructions }] of after.entries()) {
        const each = due[index];
        if (!error && (!toolchain.runs || instructions === each.instructions)) continue;
        Object.assign(each, {
          verdict: "wrong",
          kind: error ? "does not compile" : target === "erased" ? "lost record" : "other instructions",
          reason: `${duty}, ${error ?? difference(each.instructions, instructions)}`,
          result: each.duties[target],
        });
      }
    }
    return cases;
  }
}
