/** What a file as a whole shows about the names in it. */
import { CLANG_HEADERS } from "../../llvm/clang.js";
import { type Project, query } from "../index/project.js";
import type { SourceFile } from "../syntax/source-file.js";

const LLVM_USE =
  /#\s*include\s*["<](?:llvm|clang)(?:-c)?\/|\b(?:llvm|clang)::|\bnamespace\s+(?:llvm|clang)\b|\bLLVM\w+Ref\b|\bIRBuilder\b/;

const mentionsLlvm = query((_, { text }: SourceFile) => LLVM_USE.test(text));

export const isClangCodeGen = query((project, file: SourceFile): boolean => {
  if (!file.text.includes("CodeGen")) return false;
  const { namespaces } = project.outline(file);
  return (
    file.includes.some((name) => CLANG_HEADERS.has(name)) || (namespaces.has("clang") && namespaces.has("CodeGen"))
  );
});

export const usesLlvm = query(
  (project: Project, file: SourceFile): boolean =>
    mentionsLlvm(project, file) ||
    isClangCodeGen(project, file) ||
    [...project.visibleFrom(file)].some((each) => mentionsLlvm(project, each)),
);

/** The namespaces that a file, or a header of it, has a `using namespace` for. */
export const usedNamespaces = query(
  (project, file: SourceFile): ReadonlySet<string> =>
    new Set(
      [...project.visibleFrom(file)].flatMap((each) => project.outline(each).usings.map(({ namespace }) => namespace)),
    ),
);
