/**
 * Repairs the checks of one migrated test. It runs the original with typed pointers and the migrated text with
 * opaque ones, aligns the outputs, and edits the checks whose lines differ only as the mode may make them.
 * The repair stands only if the test then passes and has lost nothing.
 */

import { runInNewContext } from "node:vm";
import { Refusal } from "../engine/errors.js";
import { lineStartsOf } from "../ir/syntax/lines.js";
import { applyEdits, type Edit, editedOffsets } from "../text/edits.js";
import { lastAtOrBefore } from "../text/ranges.js";
import { codeOf } from "../workspace/problem.js";
import { type Check, editsOf, pairChecks } from "./checks/checks.js";
import { repairChecks } from "./checks/walk.js";
import type { Observation } from "./lit/filecheck.js";
import { type Outcome, runsOf, runTest, type TestText } from "./lit/runner.js";
import { NotRunnable, type Pipeline } from "./lit/shell.js";
import { type Call, lossIn } from "./losses.js";
import { Alignment, Output } from "./output/alignment.js";
import type { Toolchain } from "./toolchain.js";
import type { Remark, Verdict } from "./verdict.js";

/** `mayEdit` says whether the line at an offset of the migrated text is ours to change. */
export async function repairTest(
  original: TestText,
  migrated: TestText,
  toolchain: Toolchain,
  mayEdit: (offset: number) => boolean,
): Promise<Verdict> {
  const offset = firstRunIn(migrated);
  const notRun = (reason: string): Verdict => ({
    kind: "notRunnable",
    offset,
    message: `This test's checks are not verified: ${reason}.`,
  });
  try {
    const typed = await runTest(original, toolchain.typed);
    const [failure] = typed.failures;
    if (failure) return notRun(`even before the migration, with typed pointers, ${failure.reason}`);
    return await new Repair(original, migrated, toolchain, typed).verdict(mayEdit);
  } catch (error) {
    if (error instanceof NotRunnable || error instanceof Refusal) return notRun(error.message);
    throw error;
  }
}

/** For a pipeline that checks the module that `opt` prints, the same with no pass. Any other is left out. */
function withoutPasses([first, checker, ...rest]: Pipeline): Pipeline {
  const printsModule =
    first?.words[0] === "opt" && first.words.includes("-S") && !first.words.includes("-disable-output");
  if (!printsModule || checker?.words[0] !== "FileCheck" || rest.length > 0) return [];
  return [{ words: ["opt", "-S"], redirections: [{ descriptor: 0, operator: "<", target: "%s" }] }, checker];
}

class Repair {
  private readonly checks: Check[];
  private readonly alignments: Alignment[] = [];

  constructor(
    private readonly original: TestText,
    private readonly migrated: TestText,
    private readonly toolchain: Toolchain,
    private readonly typed: Outcome,
  ) {
    this.checks = pairChecks(
      original.text,
      migrated.text,
      typed.observations.flatMap(({ prefixes }) => prefixes),
    );
  }

  async verdict(mayEdit: (offset: number) => boolean): Promise<Verdict> {
    const { checks, migrated, toolchain } = this;
    const first = await runTest(migrated, toolchain.opaque, { isThorough: true });
    const trouble = this.inTime(() => this.troubleWith(first, []));
    if (!trouble) return (await this.idleness(migrated)) ?? { kind: "passing" };
    if (first.failures.some(({ isOfCheck }) => !isOfCheck)) return { kind: "left", ...trouble };

    this.inTime(() => {
      for (const { typed, alignment } of this.callsOf(first)) repairChecks(checks, typed, alignment);
    });
    const repairs = checks.flatMap((check) => {
      const edits = editsOf(check, migrated.text);
      return edits.length > 0 ? [{ offset: check.migrated?.labelStart ?? 0, message: describe(check), edits }] : [];
    });
    if (repairs.length === 0) return { kind: "left", ...trouble };
    const barred = repairs.find(({ offset }) => !mayEdit(offset));
    if (barred)
      return {
        kind: "left",
        offset: trouble.offset,
        message: "This test is not repaired, since a line that would have to change is suppressed.",
      };
    const edits = repairs.flatMap((repair) => repair.edits);
    const repaired = { ...migrated, text: applyEdits(migrated.text, edits) };
    const second = await runTest(repaired, toolchain.opaque);
    const remaining = this.inTime(() => this.troubleWith(second, edits));
    if (remaining) return { kind: "left", ...remaining };
    return (await this.idleness(repaired)) ?? { kind: "repaired", repairs };
  }

  /** A test's regexes are data too, and JavaScript's engine can take for ever on one. */
  private inTime<T>(work: () => T): T {
    const { seconds } = this.toolchain.opaque.limits;
    try {
      return runInNewContext("work()", { work }, { timeout: seconds * 1000 });
    } catch (error) {
      if (codeOf(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      throw new NotRunnable(`comparing its outputs takes more than ${seconds} s`);
    }
  }

  /** Each call of the typed run with the same call of this one. A `RUN` line that a person has removed has none. */
  private callsOf({ observations }: Outcome): Call[] {
    const waiting = [...observations];
    return this.typed.observations.flatMap((typed, index) => {
      const at = waiting.findIndex(({ prefixes }) => prefixes.join() === typed.prefixes.join());
      const [opaque] = at < 0 ? [] : waiting.splice(at, 1);
      return opaque ? [{ typed, opaque, alignment: this.alignmentOf(index, typed, opaque) }] : [];
    });
  }

  private alignmentOf(index: number, typed: Observation, opaque: Observation): Alignment {
    const known = this.alignments[index];
    const texts = known?.opaque.texts;
    if (known && texts?.length === opaque.output.length && texts.every((text, i) => text === opaque.output[i]))
      return known;
    const alignment = new Alignment(
      new Output(typed.output, this.original.text),
      new Output(opaque.output, this.migrated.text),
    );
    this.alignments[index] = alignment;
    return alignment;
  }

  /** What is wrong with a run of the migrated text with these edits. */
  private troubleWith(outcome: Outcome, edits: readonly Edit[]): Remark | undefined {
    const { checks } = this;
    const failure = outcome.failures.find(({ isOfCheck }) => !isOfCheck) ?? outcome.failures[0];
    const ofCommand = failure && { offset: failure.offset, message: `With opaque pointers, ${failure.reason}.` };
    if (failure && !failure.isOfCheck) return ofCommand;
    const text = applyEdits(this.migrated.text, edits);
    const lineStarts = lineStartsOf(text);
    const moved = editedOffsets(edits);
    const lineOf = ({ migrated }: Check) => lastAtOrBefore(lineStarts, moved(migrated?.labelStart ?? 0));
    for (const call of this.callsOf(outcome)) {
      const loss = lossIn(checks, call, lineOf);
      if (!loss) continue;
      const placed =
        checks.slice(checks.indexOf(loss.check)).find(({ migrated }) => migrated) ??
        checks.findLast(({ migrated }) => migrated);
      const subject = placed === loss.check ? "This check" : "A check that the migration deleted near here";
      return { offset: placed?.migrated?.labelStart ?? 0, message: `${subject} is not repaired: ${loss.reason}.` };
    }
    return ofCommand;
  }

  /** A test is worth nothing if checks that told the output of its passes from their input no longer do. */
  private async idleness(test: TestText): Promise<Verdict | undefined> {
    const idleCalls = async (text: TestText, mode: keyof Toolchain) =>
      (await runTest(text, this.toolchain[mode], { isThorough: true, adapt: withoutPasses })).observations.filter(
        ({ hasPassed }) => hasPassed,
      );
    const now = await idleCalls(test, "opaque");
    if (now.length === 0 || now.length <= (await idleCalls(this.original, "typed")).length) return undefined;
    const message =
      `With opaque pointers this test ${test === this.migrated ? "passes" : "could be repaired, but would then pass"} ` +
      "even if `opt` runs no pass. It tested only what the pointer mode has taken away.";
    return { kind: "left", offset: firstRunIn(this.migrated), message };
  }
}

function firstRunIn({ text }: TestText): number {
  return runsOf(text)[0]?.lines[0]?.start ?? 0;
}

function describe({ isDeleted, preceding, pattern, migrated }: Check): string {
  if (isDeleted) return "The line that this check matched is no longer printed.";
  if (preceding.length > 0) return "This check needs another before it, to match the line that it matched before.";
  return pattern === migrated?.pattern
    ? "The check before this one is gone, and could skip lines."
    : "This check now says what its line has become.";
}
