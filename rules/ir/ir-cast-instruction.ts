import { functionsWithVagueChecks, soleCastChecks } from "../../src/ir/casts/cast-checks.js";
import { updateChecks } from "../../src/ir/casts/check-updates.js";
import { functionsOf, type IrFunction } from "../../src/ir/casts/functions.js";
import { type CastRemoval, planRemoval } from "../../src/ir/casts/removal.js";
import { defineIrRule } from "../../src/ir/rule.js";

export default defineIrRule({
  id: "ir-cast-instruction",
  summary:
    "With `--drop-ir-casts`, delete `bitcast` instructions from `ptr` to `ptr`, and the checks that match only them.",
  reason:
    "Such a cast is still valid, but does nothing, and from LLVM 15 passes no longer create it. " +
    "Its uses take its operand, and unnamed values and blocks are numbered anew.",
  example: {
    file: "example.ll",
    before: "define i8 @low(i32* %0) {\n  %2 = bitcast i32* %0 to i8*\n  %3 = load i8, i8* %2\n  ret i8 %3\n}\n",
    after: "define i8 @low(ptr %0) {\n  %2 = load i8, ptr %0\n  ret i8 %2\n}\n",
    options: { dropIrCasts: true },
  },
  wants: (text, { dropIrCasts }) => dropIrCasts && text.includes("bitcast"),

  visit: (file, report, { dropIrCasts }) => ({
    finish() {
      if (!dropIrCasts || !file.text.includes("bitcast") || file.expectsParseError) return;
      const removals = new Map<IrFunction, CastRemoval>();
      for (const fn of file.fact(functionsOf).all) {
        const removal = planRemoval(file, fn, report.accepts);
        if (removal) removals.set(fn, removal);
      }
      const isDeleted = (fn: IrFunction | undefined, name: string) =>
        Boolean(fn && removals.get(fn)?.sources.has(name));
      const vague = functionsWithVagueChecks(file, isDeleted);
      const sole = soleCastChecks(file, isDeleted);
      const leftAlone = new Set(sole.values());
      for (const [fn, { casts, obstacle }] of removals) {
        const reason =
          obstacle ??
          (vague.has(fn) ? "a check expects a `bitcast` and does not show which" : undefined) ??
          (leftAlone.has(fn) ? "its checks test nothing else" : undefined);
        if (reason) {
          leftAlone.add(fn);
          removals.delete(fn);
          report.note(casts[0]?.offset ?? fn.start, `The casts of \`${fn.name}\` stay, since ${reason}.`);
        } else for (const { offset, edits } of casts) report.fix(offset, "This cast does nothing.", edits);
      }
      for (const { directive, isDeleted, edits } of updateChecks(
        file,
        removals,
        (fn, directive) => (fn ? leftAlone.has(fn) : sole.has(directive)),
        report.accepts,
      )) {
        report.fix(
          directive.labelStart,
          isDeleted ? "This check matches only a cast that is gone." : "This check follows a cast that is gone.",
          edits,
        );
      }
    },
  }),
});
