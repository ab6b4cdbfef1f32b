/** Which texts may hold a word: a Bloom filter for each, of about a bit for every two bytes. It never denies a word. */
import { WORD_CHARACTERS } from "../../text/c-lexer.js";

/** Filters of one size, interleaved, so that a search reads one run of memory for all of them. */
interface Slab {
  readonly shift: number;
  readonly width: number;
  readonly cells: Int32Array;
  readonly names: string[];
}

const CELLS_IN_SLAB = 2 ** 15;

function hashOf(word: string): number {
  let hash = 0;
  for (let index = 0; index < word.length; index++) hash = (Math.imul(hash, 0x01000193) + word.charCodeAt(index)) | 0;
  return hash;
}

/** A word sets three bits in each of two cells. The top of a probe picks the cell, and its bottom the bits. */
const first = (hash: number): number => Math.imul(hash ^ (hash >>> 16), 0x9e3779b1);
const second = (hash: number): number => Math.imul(hash ^ (hash >>> 13), 0x85ebca6b);
const bitsOf = (probe: number): number => (1 << (probe >>> 1)) | (1 << (probe >>> 6)) | (1 << (probe >>> 11));

function isSet({ shift, width, cells }: Slab, column: number, probe: number): boolean {
  const bits = bitsOf(probe);
  return ((cells[(probe >>> shift) * width + column] as number) & bits) === bits;
}

export class WordIndex {
  private readonly slabs: Slab[] = [];
  private readonly columns = new Map<string, readonly [Slab, number]>();
  private scratch = new Int32Array(0);

  /** Adds a text, or replaces the one of that name. */
  add(name: string, text: string): void {
    const shift = Math.clz32(Math.max(16, text.length >> 6));
    const size = 2 ** (32 - shift);
    if (this.scratch.length < size) this.scratch = new Int32Array(size);
    const filter = this.scratch.fill(0, 0, size);
    for (let index = 0, { length } = text; index < length; index++) {
      let hash = 0;
      for (let code = 0; index < length; index++) {
        code = text.charCodeAt(index);
        if (WORD_CHARACTERS[code] !== 1) break;
        hash = (Math.imul(hash, 0x01000193) + code) | 0;
      }
      if (hash === 0) continue;
      const one = first(hash);
      const other = second(hash);
      filter[one >>> shift] = (filter[one >>> shift] as number) | bitsOf(one);
      filter[other >>> shift] = (filter[other >>> shift] as number) | bitsOf(other);
    }
    const slab = this.slabWithRoom(shift, size);
    const column = slab.names.push(name) - 1;
    for (let row = 0; row < size; row++) slab.cells[row * slab.width + column] = filter[row] as number;
    this.columns.set(name, [slab, column]);
  }

  private slabWithRoom(shift: number, size: number): Slab {
    const last = this.slabs.findLast((each) => each.shift === shift);
    if (last && last.names.length < last.width) return last;
    const width = Math.max(1, CELLS_IN_SLAB / size);
    const slab = { shift, width, cells: new Int32Array(size * width), names: [] };
    this.slabs.push(slab);
    return slab;
  }

  mayHold(name: string, word: string): boolean {
    const hash = hashOf(word);
    const place = this.columns.get(name);
    return !place || hash === 0 || (isSet(...place, first(hash)) && isSet(...place, second(hash)));
  }

  holdersOf(word: string): string[] {
    const hash = hashOf(word);
    const [one, other] = [first(hash), second(hash)];
    const bits = bitsOf(one);
    const found = new Set<string>();
    for (const slab of this.slabs) {
      const { cells, names } = slab;
      const row = (one >>> slab.shift) * slab.width;
      for (let column = 0; column < names.length; column++) {
        if (hash === 0 || (((cells[row + column] as number) & bits) === bits && isSet(slab, column, other)))
          found.add(names[column] as string);
      }
    }
    return [...found];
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
