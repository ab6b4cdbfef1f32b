import { createRequire } from "node:module";
import { extname } from "node:path";
import type * as TsMorph from "ts-morph";
import type { Source } from "../../engine/source.js";

let library: typeof TsMorph | undefined;
let project: TsMorph.Project | undefined;
let last: (Source & { readonly file: TsMorph.SourceFile }) | undefined;

/** Loading it takes half a second, so only a file that passed a prefilter may ask. */
export function tsMorph(): typeof TsMorph {
  library ??= createRequire(import.meta.url)("ts-morph") as typeof TsMorph;
  return library;
}

/** Keeps every offset, and keeps the scanner from taking a byte of a longer character for a space or a line end. */
function masked(text: string): string {
  return text.replace(/^\xef\xbb\xbf/, "   ").replace(/[\x80-\xff]/g, "_");
}

/** The file's tree, valid until another text is parsed. Nothing that it imports is read. */
export function parse({ path, text }: Source): TsMorph.SourceFile {
  if (last?.path === path && last.text === text) return last.file;
  project ??= new (tsMorph().Project)({
    useInMemoryFileSystem: true,
    skipLoadingLibFiles: true,
    compilerOptions: { allowJs: true, noLib: true, noResolve: true, types: [] },
  });
  if (last) project.removeSourceFile(last.file);
  last = undefined;
  const file = project.createSourceFile(`source${extname(path).toLowerCase()}`, masked(text), { overwrite: true });
  last = { path, text, file };
  return file;
}

export function syntaxErrorCount(source: Source): number {
  const file = parse(source);
  return file.getProject().getProgram().getSyntacticDiagnostics(file).length;
}
