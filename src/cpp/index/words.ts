/** Which texts may hold a word: a Bloom filter for each, of about a bit for every two bytes. It never denies a word. */
import { WORD_CHARACTERS } from "../../text/c-lexer.js";
import { extended } from "../../text/groups.js";

/** Filters of one size, interleaved, so that a search reads one run of memory for all of them. */
interface Slab {
  readonly shift: number;
  readonly width: number;
  readonly cells: Int32Array;
  readonly files: number[];
}

const CELLS_IN_SLAB = 2 ** 15;

function hashOf(word: string): number {
  let hash = 0;
  for (let index = 0; index < word.length; index++) hash = (Math.imul(hash, 0x01000193) + word.charCodeAt(index)) | 0;
  return hash;
}

/** Puts the hashes of the words in some bytes into a list, and gives their number. The loop has no branch to mispredict. */
function hashWords(bytes: Uint8Array, length: number, hashes: Int32Array): number {
  let count = 0;
  let hash = 0;
  let wasInWord = 0;
  for (let index = 0; index < length; index++) {
    const code = bytes[index] as number;
    const isInWord = WORD_CHARACTERS[code] as number;
    hashes[count] = hash;
    count += wasInWord & ~isInWord;
    hash = (Math.imul(hash, 0x01000193) + code) & -isInWord;
    wasInWord = isInWord;
  }
  return count;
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
  private scratch = new Int32Array(0);
  private bytes = Buffer.alloc(0);
  private hashes = new Int32Array(0);

  /** A file that is added again has the words of both texts. */
  add(file: number, text: string): void {
    const shift = Math.clz32(Math.max(16, text.length >> 6));
    const size = 2 ** (32 - shift);
    if (this.scratch.length < size) this.scratch = new Int32Array(size);
    const filter = this.scratch.fill(0, 0, size);
    if (this.bytes.length <= text.length) {
      this.bytes = Buffer.allocUnsafe(text.length * 2 + 1);
      this.hashes = new Int32Array(text.length + 1);
    }
    this.bytes[this.bytes.write(text, "latin1")] = 0;
    const { hashes } = this;
    for (let index = hashWords(this.bytes, text.length + 1, hashes) - 1; index >= 0; index--) {
      const hash = hashes[index] as number;
      const one = first(hash);
      const other = second(hash);
      filter[one >>> shift] = (filter[one >>> shift] as number) | bitsOf(one);
      filter[other >>> shift] = (filter[other >>> shift] as number) | bitsOf(other);
    }
    const slab = this.slabWithRoom(shift, size);
    const column = slab.files.push(file) - 1;
    for (let row = 0; row < size; row++) slab.cells[row * slab.width + column] = filter[row] as number;
  }

  private slabWithRoom(shift: number, size: number): Slab {
    const last = this.slabs.findLast((each) => each.shift === shift);
    if (last && last.files.length < last.width) return last;
    const width = Math.max(1, CELLS_IN_SLAB / size);
    const slab = { shift, width, cells: new Int32Array(size * width), files: [] };
    this.slabs.push(slab);
    return slab;
  }

  holdersOf(word: string): number[] {
    const hash = hashOf(word);
    const [one, other] = [first(hash), second(hash)];
    const bits = bitsOf(one);
    const found: number[] = [];
    for (const slab of this.slabs) {
      const { cells, files } = slab;
      const row = (one >>> slab.shift) * slab.width;
      for (let column = 0, { length } = files; column < length; column++) {
        if (((cells[row + column] as number) & bits) === bits && isSet(slab, column, other))
          found.push(files[column] as number);
      }
    }
    return found;
  }
}

/** The offsets at which a text has a whole word, in code or not. */
export function offsetsOfWord(text: string, word: string, from = 0, to = text.length): number[] {
  let offsets: number[] = [];
  for (let at = text.indexOf(word, from); at >= 0 && at < to; at = text.indexOf(word, at + word.length)) {
    const isStart = at === 3 && text.startsWith("\xef\xbb\xbf");
    if ((isStart || !WORD_CHARACTERS[text.charCodeAt(at - 1)]) && !WORD_CHARACTERS[text.charCodeAt(at + word.length)])
      offsets = extended(offsets, at);
  }
  return offsets;
}
