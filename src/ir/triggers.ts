import { isNameCode } from "./lexer.js";
import { isTypeWord } from "./vocabulary.js";

/** Says which parts of a text are worth lexing. It is asked from left to right. */
export interface Triggers {
  /** The offset of the first trigger that has not been taken, or Infinity. */
  readonly next: number;
  /** Takes the triggers before `end`, and says whether there were any. */
  take(end: number): boolean;
}

/** Makes every region worth lexing. */
export const EVERYWHERE: Triggers = { next: 0, take: () => true };

export function triggersAt(offsets: ArrayLike<number>): Triggers {
  let index = 0;
  const triggers = {
    next: offsets[0] ?? Infinity,
    take(end: number): boolean {
      if (triggers.next >= end) return false;
      while (triggers.next < end) triggers.next = offsets[++index] ?? Infinity;
      return true;
    },
  };
  return triggers;
}

/** What needs work with no star near it: an intrinsic's suffix, or the remains of a textual replacement. */
const STARLESS =
  /llvm\.[\w.]*?[.\d]p[\d{[]|bitcast ?\(ptr|\b(?:byval|sret|inalloca|byref)\b(?! ?\()|(?:load|getelementptr|inbounds) \(?ptr [%@]/g;

/** The offsets, in order, of all that may need a change. */
export function findTriggers(text: string): Float64Array {
  const offsets: number[] = [];
  for (let star = text.indexOf("*"); star >= 0; star = text.indexOf("*", star + 1)) {
    if (mayEndType(text, star)) offsets.push(star);
  }
  const stars = offsets.length;
  for (const match of text.matchAll(STARLESS)) offsets.push(match.index);
  const sorted = Float64Array.from(offsets);
  return offsets.length > stars ? sorted.sort() : sorted;
}

/** Rules out the stars of assembly, arithmetic and `{{.*}}` by the character or word before them. */
function mayEndType(text: string, star: number): boolean {
  let end = star;
  while (text[end - 1] === " " || text[end - 1] === "\t") end--;
  const before = text[end - 1];
  if (before === "*") return false;
  if (before === ".") return text[star + 1] !== "}" && text[star + 1] !== "]";
  if (!isNameCode(text.charCodeAt(end - 1))) return true;
  let start = end - 1;
  while (isNameCode(text.charCodeAt(start - 1))) start--;
  return "%-}]\x01".includes(text[start - 1] ?? " ") || end === star || isTypeWord(text.slice(start, end));
}
