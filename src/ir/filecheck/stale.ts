/** Why a check line may no longer match, where the text does not say what LLVM prints instead. */

import type { IrFile } from "../file.js";
import { foldsCasts, type Run } from "../lit/run-lines.js";
import { constantOpener, noOpConstantAt, pointerTypeAt } from "../syntax/constants.js";
import { mentionsIr } from "../syntax/looks-like-ir.js";
import type { Statement } from "../syntax/statement.js";
import { findOutsideBrackets, itemsIn } from "../syntax/tokens.js";
import { regexOf } from "./patterns.js";

const REASONS = {
  cast: "This check expects a cast between pointers, which LLVM no longer creates and most passes remove.",
  negativeCast: "This check rules out a cast between pointers, which LLVM no longer creates, so it may test nothing.",
  someCast: "If this `bitcast` is between pointers, LLVM no longer creates it and most passes remove it.",
  hiddenCast: "This check seems to match a cast between pointers, which LLVM no longer prints.",
  constantCast: "LLVM now folds a constant cast between pointers, and this check does not show its operand.",
  constantGep: "LLVM now folds a constant `getelementptr` whose indices are all zero, as these may be.",
  inbounds: "With its cast folded, LLVM may find this `getelementptr` to be `inbounds`, and print that.",
  attributes: "This argument is now a plain global, for which InstCombine infers other attributes, such as `nonnull`.",
  zeroGep: "This check expects a `getelementptr` whose indices are all zero, which the test's passes now remove.",
  loopGep: "A `getelementptr` that a loop pass creates took its type from the pointee, and now counts in bytes.",
  broader: "This negative check told pointers apart by their pointee, and now rules out any pointer.",
  regex: "This regex matches the `*` of a pointer type, which LLVM now prints as `ptr`.",
  string: "This string seems to quote IR with a typed pointer, which LLVM now prints as `ptr`.",
  partialType: "The type that ends at this `*` is not all on this line. Write `ptr` for the whole of it.",
};

export interface Doubt {
  readonly offset: number;
  readonly reason: string;
  /** Whether the line itself shows that it was written for typed pointers. */
  readonly isCertain: boolean;
}

/** The first doubt about a check line. */
export function doubtAbout(check: Statement, file: IrFile): Doubt | undefined {
  const line = new CheckLine(check, file.runsWith(check.directive?.prefix ?? ""));
  for (let index = 0; index < check.tokens.length; index++) {
    const cause = line.causeAt(index);
    const { start, kind } = check.at(index);
    if (cause) return { offset: start, reason: REASONS[cause], isCertain: kind !== "word" };
  }
  const [pointer] = check.pointers;
  if (pointer && check.directive?.suffix === "NOT" && !line.namesValue()) {
    return { offset: check.at(pointer.first).start, reason: REASONS.broader, isCertain: true };
  }
  const star = check.strayStars.find((index) => line.endsPartialType(index));
  return star === undefined
    ? undefined
    : { offset: check.at(star).start, reason: REASONS.partialType, isCertain: true };
}

/** Whether a check of a `getelementptr` instruction can be in doubt under these commands. */
export function changesGeps(runs: readonly Run[]): boolean {
  return runs.some((run) => /loop-reduce|sroa/.test(run.command) || foldsCasts(run));
}

type Cause = keyof typeof REASONS | undefined;

const LIBRARY_FUNCTION = /^@(?:llvm\.mem|_*(?:str|stp|mem|wcs|f?puts|fwrite|[a-z]*printf))/;
const TAKES_TO = /cast|ptrto|toptr|^(?:invoke|callbr)|invoke\W/;

class CheckLine {
  private hasIr: boolean | undefined;
  private callsLibrary: boolean | undefined;
  private showsOpcodeOfTo: boolean | undefined;

  constructor(
    private readonly check: Statement,
    private readonly runs: readonly Run[],
  ) {}

  causeAt(index: number): Cause {
    const { kind, text } = this.check.at(index);
    if (kind === "pattern") return this.regexCause(text);
    if (kind === "string") return /\bi\d+\*+ [%@]/.test(text) ? "string" : undefined;
    if (text === "to") return this.hiddenCastCause(index);
    if (text !== "bitcast" && text !== "getelementptr") return undefined;
    const isNegative = this.check.directive?.suffix === "NOT";
    const isOfGlobal = this.check.at(index + 1).kind === "pattern" && this.check.at(index + 2).kind === "global";
    if (text === "bitcast" && (isOfGlobal || index === this.check.tokens.length - 1))
      return isNegative ? undefined : "someCast";
    if (this.check.pointers.length === 0) return undefined;
    const open = constantOpener(this.check, index);
    if (open >= 0 && noOpConstantAt(this.check, index)) return this.foldCause();
    if (open >= 0) return text === "bitcast" ? this.constantCastCause(open) : this.constantGepCause(open);
    if (text === "getelementptr") return isNegative ? undefined : this.gepCause(index);
    return this.castsPointer(index) ? (isNegative ? "negativeCast" : "cast") : undefined;
  }

  /** Whether the line names a value outside its pointer types. */
  namesValue(): boolean {
    const { check } = this;
    for (let index = 0; index < check.tokens.length; index++) {
      const { kind, text } = check.at(index);
      const pointer = check.pointerAt(index);
      if (pointer) index = pointer.last;
      else if (kind === "global" || (kind === "local" && text !== "%") || /^(?:\[\[|llvm\.)/.test(text)) return true;
    }
    return false;
  }

  endsPartialType(star: number): boolean {
    const before = this.check.at(star - 1);
    const isAttached = /^[)\]}>]$/.test(before.text) && before.end === this.check.at(star).start;
    return isAttached && this.check.at(star + 1).kind !== "number" && this.mentionsIr();
  }

  private mentionsIr(): boolean {
    this.hasIr ??= mentionsIr(this.check.tokens);
    return this.hasIr;
  }

  private runsPass(name: string): boolean {
    return this.runs.some(({ command }) => command.includes(name));
  }

  private regexCause(block: string): Cause {
    const regex = /\\\*|\[\*\]/.test(block) ? regexOf(block) : undefined;
    if (!regex) return undefined;
    const isType = /(?:\bi\d+|float|double|%[\w.\\]+|addrspace.*\))(?:\\\*|\[\*\])/.test(regex);
    return isType || (!regex.includes(String.raw`/\*`) && this.mentionsIr()) ? "regex" : undefined;
  }

  private castsPointer(opcode: number): boolean {
    const { check } = this;
    const to = findOutsideBrackets(check.tokens, { first: opcode, last: check.tokens.length - 1 }, "to");
    return Boolean(pointerTypeAt(check, opcode + 1) ?? (to > 0 && pointerTypeAt(check, to + 1)));
  }

  /** `{{.*}}* @f to` is the middle of a cast whose opcode a wildcard hides. */
  private hiddenCastCause(to: number): Cause {
    const { check } = this;
    const followsPointer = check.at(to - 2).text === "*" || check.at(to - 3).text === "*";
    if (!followsPointer || check.at(to - 1).kind === "punctuation" || /^(?:label|i\d+)$/.test(check.at(to + 1).text))
      return undefined;
    this.showsOpcodeOfTo ??= check.tokens.slice(0, to).some(({ text }) => TAKES_TO.test(text));
    return this.showsOpcodeOfTo || check.pointers.length === 0 ? undefined : "hiddenCast";
  }

  private foldCause(): Cause {
    this.callsLibrary ??=
      this.runsPass("instcombine") && this.check.tokens.some(({ text }) => LIBRARY_FUNCTION.test(text));
    return this.callsLibrary ? "attributes" : undefined;
  }

  private constantCastCause(open: number): Cause {
    const { check } = this;
    return check.pointerAt(open + 1) || check.at(check.at(open).partner - 1).text === "*" ? "constantCast" : undefined;
  }

  private constantGepCause(open: number): Cause {
    const { check } = this;
    const [, base, ...indices] = itemsIn(check.tokens, open);
    const baseType = base && check.pointerAt(base.first);
    if (baseType && noOpConstantAt(check, baseType.last + 1) && check.at(open - 1).text !== "inbounds")
      return "inbounds";
    const mayBeZero = indices.every(({ last }) => check.at(last).text === "0" || check.at(last).kind === "pattern");
    return mayBeZero && !indices.some(({ first }) => check.at(first).text === "inrange") ? "constantGep" : undefined;
  }

  private gepCause(opcode: number): Cause {
    const { check } = this;
    if (/scevgep/i.test(check.at(0).text) || this.runsPass("loop-reduce")) return "loopGep";
    // After a type it is a constant, here one that the check leaves open.
    if (check.at(opcode - 1).text === "*") return "constantGep";
    const indices = itemsIn(check.tokens, opcode)
      .slice(2)
      .filter(({ first }) => check.at(first).kind !== "metadata");
    const isZero = indices.length > 0 && indices.every(({ last }) => check.at(last).text === "0");
    return isZero && (this.runs.some(foldsCasts) || this.runsPass("sroa")) ? "zeroGep" : undefined;
  }
}
