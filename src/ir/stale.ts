/** Why a check line may no longer match, where the text does not say what LLVM prints instead. */
import { constantOpener, noOpConstantAt, pointerTypeAt } from "./constants.js";
import { mentionsIr } from "./evidence.js";
import type { IrFile } from "./file.js";
import type { Token } from "./lexer.js";
import { regexOf } from "./patterns.js";
import { foldsCasts, type Run } from "./run-lines.js";
import type { Statement } from "./statement.js";
import { findOutsideBrackets, itemsIn } from "./tokens.js";

export interface Doubt {
  readonly offset: number;
  readonly reason: string;
  /** Whether the line itself shows that it was written for typed pointers. */
  readonly isCertain: boolean;
}

const ZERO_GEP_FOLDS = "LLVM now folds a constant `getelementptr` whose indices are all zero, as these may be.";

/** The first doubt about a check line. */
export function doubtAbout(check: Statement, file: IrFile): Doubt | undefined {
  for (let index = 0; index < check.tokens.length; index++) {
    const token = check.at(index);
    if (token.kind === "punctuation") continue;
    const reason = token.kind === "word" ? doubtAtWord(check, index, file) : hiddenPointer(check, token);
    if (reason) return { offset: token.start, reason, isCertain: token.kind !== "word" };
  }
  const star = check.strayStars.find(
    (index) => /^[)\]}>]$/.test(check.at(index - 1).text) && check.at(index - 1).end === check.at(index).start,
  );
  if (star === undefined || !mentionsIr(check.tokens) || /^\d/.test(check.at(star + 1).text)) return undefined;
  return {
    offset: check.at(star).start,
    isCertain: true,
    reason: "The type that ends at this `*` is not all on this line. Write `ptr` for the whole of it.",
  };
}

function hiddenPointer(check: Statement, { kind, text }: Token): string | undefined {
  if (kind === "string" && /\bi\d+\*+ [%@]/.test(text))
    return "This string seems to quote IR with a typed pointer, which LLVM now prints as `ptr`.";
  const regex = kind === "pattern" && /\\\*|\[\*\]/.test(text) ? regexOf(text) : undefined;
  if (!regex) return undefined;
  const isType = /(?:\bi\d+|float|double|%[\w.\\]+|addrspace.*\))(?:\\\*|\[\*\])/.test(regex);
  return isType || (mentionsIr(check.tokens) && !/\/\\\*/.test(regex))
    ? "This regex matches the `*` of a pointer type, which LLVM now prints as `ptr`."
    : undefined;
}

function doubtAtWord(check: Statement, index: number, file: IrFile): string | undefined {
  const { text } = check.at(index);
  if (text === "bitcast" && index === check.tokens.length - 1 && check.directive?.suffix !== "NOT") {
    return "If this `bitcast` is between pointers, LLVM no longer creates it and most passes remove it.";
  }
  if (text === "to") return doubtAtTo(check, index);
  if (check.pointers.length === 0 || (text !== "bitcast" && text !== "getelementptr")) return undefined;
  const isNegative = check.directive?.suffix === "NOT";
  const open = constantOpener(check, index);
  if (open >= 0) return noOpConstantAt(check, index) ? doubtAtFold(check, file) : doubtAtConstant(check, text, open);
  if (text === "getelementptr") return isNegative ? undefined : doubtAtGep(check, index, file);
  const to = findOutsideBrackets(check.tokens, { first: index, last: check.tokens.length - 1 }, "to");
  if (!pointerTypeAt(check, index + 1) && !(to > 0 && pointerTypeAt(check, to + 1))) return undefined;
  return isNegative
    ? "This check rules out a cast between pointers, which LLVM no longer creates, so it may test nothing."
    : "This check expects a cast between pointers, which LLVM no longer creates and most passes remove.";
}

/** `{{.*}}* @f to` is the middle of a cast whose opcode a wildcard hides. */
function doubtAtTo(check: Statement, index: number): string | undefined {
  const showsOpcode = check.tokens.some(
    ({ text }, i) => i < index && /cast|ptrto|toptr|^(?:invoke|callbr)|invoke\W/.test(text),
  );
  const operand = check.pointers.findLast(({ last }) => last < index);
  const isCast = operand && index - operand.last <= 3 && !/^(?:label|i\d+)$/.test(check.at(index + 1).text);
  return isCast && !showsOpcode && check.at(index - 1).kind !== "punctuation"
    ? "This check seems to match a cast between pointers, which LLVM no longer prints."
    : undefined;
}

function doubtAtFold(check: Statement, file: IrFile): string | undefined {
  const callsLibrary = check.tokens.some(
    ({ text }, i) => /^@(?:llvm\.mem|_*(?:str|stp|mem|wcs|f?puts|fwrite|[a-z]*printf))/.test(text) && i > 0,
  );
  return callsLibrary && runsOf(check, file).some(({ command }) => command.includes("instcombine"))
    ? "This argument is now a plain global, for which InstCombine infers other attributes, such as `nonnull`."
    : undefined;
}

function runsOf({ directive }: Statement, file: IrFile): readonly Run[] {
  return file.runsWith(directive?.prefix ?? "");
}

function doubtAtConstant(check: Statement, opcode: string, open: number): string | undefined {
  const isWhole = check.at(open).partner >= 0;
  if (opcode === "bitcast") {
    const isOfPointers = check.pointers.some(
      ({ first, last }) => first === open + 1 || check.at(last + 1).text === ")",
    );
    return isOfPointers
      ? "LLVM now folds a constant cast between pointers, and this check does not show its operand."
      : undefined;
  }
  const [, base, ...indices] = itemsIn(check.tokens, open);
  const baseType = base && check.pointerAt(base.first);
  if (baseType && noOpConstantAt(check, baseType.last + 1) && check.at(open - 1).text !== "inbounds") {
    return "With its cast folded, LLVM may find this `getelementptr` to be `inbounds`, and print that.";
  }
  const mayBeZero = indices.every(({ last }) => check.at(last).text === "0" || check.at(last).kind === "pattern");
  const isPinned = isWhole && indices.some(({ first }) => check.at(first).text === "inrange");
  return mayBeZero && !isPinned ? ZERO_GEP_FOLDS : undefined;
}

function doubtAtGep(check: Statement, index: number, file: IrFile): string | undefined {
  const runs = runsOf(check, file);
  const isExpanded =
    /scevgep/i.test(check.slice({ first: 0, last: index })) ||
    runs.some(({ command }) => command.includes("loop-reduce"));
  if (isExpanded) {
    return "A `getelementptr` that a loop pass creates took its type from the pointee, and now counts in bytes.";
  }
  const rest = check.tokens.slice(index + 1);
  if (check.pointers.some(({ last }) => last === index - 1) && rest.every(({ text }) => text === "inbounds"))
    return ZERO_GEP_FOLDS;
  const indices = itemsIn(check.tokens, index)
    .slice(2)
    .filter(({ first }) => check.at(first).kind !== "metadata");
  const isZero = indices.length > 0 && indices.every(({ last }) => check.at(last).text === "0");
  return isZero && runs.some((run) => foldsCasts(run) || run.command.includes("sroa"))
    ? "This check expects a `getelementptr` whose indices are all zero, which the test's passes now remove."
    : undefined;
}
