/** A set of files, each known by a number below some size. It takes a bit for each. */
export class FileSet {
  private readonly bits: Int32Array;

  constructor(size: number, files: Iterable<number> = []) {
    this.bits = new Int32Array((size >> 5) + 1);
    for (const file of files) this.add(file);
  }

  has(file: number): boolean {
    return ((this.bits[file >> 5] as number) & (1 << file)) !== 0;
  }

  /** Gives whether it is new. */
  add(file: number): boolean {
    const isNew = !this.has(file);
    this.bits[file >> 5] = (this.bits[file >> 5] as number) | (1 << file);
    return isNew;
  }

  /** Ascending. */
  list(): number[] {
    const files: number[] = [];
    for (let index = 0; index < this.bits.length; index++)
      for (let rest = this.bits[index] as number; rest !== 0; rest &= rest - 1)
        files.push(index * 32 + 31 - Math.clz32(rest & -rest));
    return files;
  }
}
