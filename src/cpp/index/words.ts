/** Which words a text may hold, in about a bit for every four of its bytes. It never denies a word that is there. */
import { WORD_CHARACTERS } from "../../text/c-lexer.js";

export function hashOf(word: string): number {
  let hash = 0;
  for (let index = 0; index < word.length; index++) hash = (Math.imul(hash, 31) + word.charCodeAt(index)) | 0;
  return hash;
}

const first = (hash: number, shift: number): number => Math.imul(hash, 0x9e3779b1) >>> shift;
const second = (hash: number, shift: number): number => Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> shift;

export class WordFilter {
  private readonly bits: Int32Array;
  private readonly shift: number;

  constructor(text: string) {
    const shift = Math.clz32(Math.max(1024, text.length >> 1));
    const bits = new Int32Array(2 ** (32 - shift - 5));
    for (let index = 0, hash = 0, { length } = text; index <= length; index++) {
      const code = index < length ? text.charCodeAt(index) : 0;
      if (WORD_CHARACTERS[code] === 1) hash = (Math.imul(hash, 31) + code) | 0;
      else if (hash !== 0) {
        const one = first(hash, shift);
        const other = second(hash, shift);
        bits[one >>> 5] = (bits[one >>> 5] as number) | (1 << one);
        bits[other >>> 5] = (bits[other >>> 5] as number) | (1 << other);
        hash = 0;
      }
    }
    this.bits = bits;
    this.shift = shift;
  }

  mayHold(hash: number): boolean {
    const one = first(hash, this.shift);
    const other = second(hash, this.shift);
    return (
      hash === 0 ||
      (((this.bits[one >>> 5] as number) >> one) & ((this.bits[other >>> 5] as number) >> other) & 1) === 1
    );
  }
}

/** The offsets at which a text has a whole word, in code or not. */
export function offsetsOfWord(text: string, word: string, from = 0, to = text.length): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(word, from); at >= 0 && at < to; at = text.indexOf(word, at + word.length)) {
    const isStart = at === 3 && text.startsWith("\xef\xbb\xbf");
    if ((isStart || !WORD_CHARACTERS[text.charCodeAt(at - 1)]) && !WORD_CHARACTERS[text.charCodeAt(at + word.length)])
      offsets.push(at);
  }
  return offsets;
}
