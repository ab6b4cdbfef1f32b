import type { Triggers } from "../syntax/document.js";
import { HOLE_MARK, isNameCode } from "../syntax/lexer.js";
import { isTypeWord } from "../syntax/vocabulary.js";

/** Makes every region worth lexing. */
export const EVERYWHERE: Triggers = { next: 0, take: () => true };

class ListedTriggers implements Triggers {
  next = Infinity;
  private index = 0;

  constructor(private readonly offsets: ArrayLike<number>) {
    if (offsets.length > 0) this.next = offsets[0] as number;
  }

  take(end: number): boolean {
    if (this.next >= end) return false;
    const { offsets } = this;
    while (this.next < end) this.next = ++this.index < offsets.length ? (offsets[this.index] as number) : Infinity;
    return true;
  }
}

export function triggersAt(offsets: ArrayLike<number>): Triggers {
  return new ListedTriggers(offsets);
}

/** The offsets, in order, of all that may need a change: the stars of types, and what `starless` matches. */
export function findTriggers(text: string, starless: RegExp): ArrayLike<number> {
  const offsets: number[] = [];
  for (let star = text.indexOf("*"); star >= 0; star = text.indexOf("*", star + 1)) {
    if (mayEndType(text, star)) offsets.push(star);
  }
  const stars = offsets.length;
  starless.lastIndex = 0;
  for (let match = starless.exec(text); match; match = starless.exec(text)) offsets.push(match.index);
  return offsets.length === stars ? new Int32Array(offsets) : new Int32Array(offsets).sort();
}

/** Rules out the stars of assembly, arithmetic and regexes by the character or word before them. */
function mayEndType(text: string, star: number): boolean {
  let end = star;
  while (text[end - 1] === " " || text[end - 1] === "\t") end--;
  const before = text[end - 1];
  if (before === "*" || (before === "." && text.startsWith("{{", end - 3))) return false;
  const endsBlock = text.startsWith("}}", star + 1) || text.startsWith("]]", star + 1);
  if (endsBlock && (before === "." || CHARACTER_CLASS.test(text.slice(Math.max(0, end - 32), end)))) return false;
  if (end === star || !isNameCode(text.charCodeAt(end - 1))) return true;
  let start = end - 1;
  while (isNameCode(text.charCodeAt(start - 1))) start--;
  const word = text.slice(start, end);
  return `%-}]${HOLE_MARK}`.includes(text[start - 1] ?? " ") || isTypeWord(word);
}

const CHARACTER_CLASS = /\[(?:\^[^[\]]*|[^\s[\]]*)\]$/;
