import { createRequire } from "node:module";
import { extname } from "node:path";
import type * as TsMorph from "ts-morph";
import { checkNesting } from "../../engine/limits.js";
import type { Source } from "../../engine/source.js";
import { withBlankMark } from "../../text/byte-order-mark.js";

let library: typeof TsMorph | undefined;
let last: (Source & { readonly file: TsMorph.SourceFile }) | undefined;

/** Loading it takes half a second, so only a file that passed a prefilter may ask. */
export function tsMorph(): typeof TsMorph {
  library ??= createRequire(import.meta.url)("ts-morph") as typeof TsMorph;
  return library;
}

/** Keeps every offset, and keeps the scanner from taking a byte of a longer character for a space or a line end. */
function masked(text: string): string {
  return withBlankMark(text).replace(/[\x80-\xff]/g, "_");
}

/** The file's tree. Nothing that it imports is read. */
export function parse({ path, text }: Source): TsMorph.SourceFile {
  if (last?.path === path && last.text === text) return last.file;
  const project = new (tsMorph().Project)({
    useInMemoryFileSystem: true,
    skipLoadingLibFiles: true,
    compilerOptions: { allowJs: true, noLib: true, noResolve: true, types: [] },
  });
  try {
    last = { path, text, file: project.createSourceFile(`source${extname(path).toLowerCase()}`, masked(text)) };
    return last.file;
  } catch (error) {
    // The parser recurses, so nesting is what exhausts its stack.
    if (error instanceof RangeError) checkNesting(Infinity);
    throw error;
  }
}

/** Visits a node before its children, without recursion: a long `+` chain is a deep tree. */
export function walk(root: TsMorph.Node, visit: (node: TsMorph.Node) => void): void {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    visit(node);
    for (const child of node.forEachChildAsArray().reverse()) pending.push(child);
  }
}

export function syntaxErrorCount(source: Source): number {
  const file = parse(source);
  return file.getProject().getProgram().getSyntacticDiagnostics(file).length;
}
