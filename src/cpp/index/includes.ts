/** Which files an `#include` may mean, and so which files may see one another. No include path is needed. */
import { STANDARD_HEADERS } from "../../llvm/library.js";
import { append, groupBy } from "../../text/groups.js";
import { FileSet } from "./file-set.js";

const INCLUDE = /#[ \t]*(?:include|import)[ \t]*["<]([^">\r\n]+)/g;
/** The tables stand in for these. */
const LLVM_HEADER = /[\\/]include[\\/](?:llvm|clang|mlir)(?:-c)?[\\/]/;

export const segmentsOf = (path: string): string[] => path.split(/[\\/]/);
const baseName = (path: string): string => path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
const folderOf = (path: string): string => path.slice(0, -baseName(path).length);
const stemOf = (path: string): string => baseName(path).replace(/\..*/, "");

export function sharedLength(one: string, other: string): number {
  const [a, b] = [segmentsOf(one), segmentsOf(other)];
  const differing = a.findIndex((segment, index) => segment !== b[index]);
  return differing < 0 ? a.length : differing;
}

/** A file is known by its position in the list of paths. A name is as it was read, one character a byte. */
export class Includes {
  private readonly byBaseName: ReadonlyMap<string, readonly number[]>;
  private readonly fitting = new Map<string, readonly number[]>();
  /** For each file, what it may include directly. Names in comments and dead branches count, which only widens a search. */
  private readonly included: (readonly number[])[] = [];
  private readonly includers = new Map<number, number[]>();

  constructor(private readonly paths: readonly string[]) {
    this.byBaseName = groupBy(paths.keys(), (file) => baseName(paths[file] as string));
  }

  /** The files that end in a name. */
  private filesNamed(written: string): readonly number[] {
    const known = this.fitting.get(written);
    if (known) return known;
    const bytes = Buffer.from(written, "latin1");
    const name = bytes.toString();
    const tail = segmentsOf(name).filter((segment) => !/^\.\.?$/.test(segment));
    const namesakes = STANDARD_HEADERS.test(name) ? [] : (this.byBaseName.get(baseName(name)) ?? []);
    const files = namesakes.filter(
      (file) => `${segmentsOf(this.paths[file] as string).slice(-tail.length)}` === `${tail}`,
    );
    // The name as given is a slice, which would keep its whole text alive.
    this.fitting.set(bytes.toString("latin1"), files);
    return files;
  }

  /** The file to read for an `#include`: the nearest. One of LLVM's own headers is read only by the source of the same name. */
  header(name: string, from: string): string | undefined {
    const nearness = (path: string) => sharedLength(path, from) * 100 - segmentsOf(path).length;
    const [path] = this.filesNamed(name)
      .map((file) => this.paths[file] as string)
      .filter((each) => each !== from)
      .sort((a, b) => nearness(b) - nearness(a));
    return path && LLVM_HEADER.test(path) && stemOf(path) !== stemOf(from) ? undefined : path;
  }

  /** Notes what a file includes. A header beside it is the only one that its name can mean. */
  add(file: number, text: string): void {
    const included: number[] = [];
    for (const [, name = ""] of text.matchAll(INCLUDE)) {
      const candidates = this.filesNamed(name);
      const beside = candidates.length > 1 && folderOf(this.paths[file] as string) + name;
      const only = candidates.filter((each) => each !== file && this.paths[each] === beside);
      included.push(...(only.length > 0 ? only : candidates));
    }
    this.included[file] = included.slice();
    for (const header of included) append(this.includers, header, file);
  }

  /** Of the files that were added: those that may include a file, directly or not, and the headers and fragments that they bring along. */
  seeing(file: number): FileSet {
    const found = new FileSet(this.paths.length);
    const pending = found.add(file) ? [file] : [];
    for (const each of pending)
      for (const includer of this.includers.get(each) ?? []) if (found.add(includer)) pending.push(includer);
    for (const each of pending)
      for (const header of this.included[each] ?? []) if (found.add(header)) pending.push(header);
    return found;
  }
}
