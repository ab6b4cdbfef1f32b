/** Spells new variables the way their neighbours are spelled, and says where they may stand. */

import type { Project } from "../index/project.js";
import { type Body, holdsLabel, isLabel, type Statement } from "../lower/tree.js";
import type { Item } from "../syntax/declarations.js";
import type { SourceFile } from "../syntax/source-file.js";
import { type Api, llvmName } from "./names.js";

/** `Type *Name` or `Type* Name`, as most of the file has it. */
export function declarationOf(project: Project, className: string, name: string, item: Item, api: Api): string {
  if (api === "c") return `${className === "Value" ? "LLVMValueRef" : "LLVMTypeRef"} ${name}`;
  const count = (pattern: RegExp) => item.file.text.match(pattern)?.length ?? 0;
  const star = count(/\b(?:Value|Type)\* /g) > count(/\b(?:Value|Type) \*/g) ? "* " : " *";
  return `${className === "auto" ? className : llvmName(project, className, item)}${star}${name}`;
}

/** A null pointer. The headers of LLVM's C API do not define `NULL`. */
export function nullIn(project: Project, file: SourceFile): string {
  if (!file.isC) return "nullptr";
  const definesNull = ({ text, includes }: SourceFile) =>
    includes.some((each) => /^(?:std(?:def|io|lib)|string)\.h$/.test(each)) || /[=(,?:]\s*NULL\s*[;,):]/.test(text);
  return [...project.visibleFrom(file)].some(definesNull) ? "NULL" : "0";
}

/** C++ lets no jump pass an initialized declaration, and C lets none follow a label. */
export function mayDeclareBefore({ item }: Body, statement: Statement): boolean {
  const siblings = statement.parent?.kind === "block" ? statement.parent.statements : [statement];
  const position = siblings.indexOf(statement);
  const previous = siblings[position - 1];
  return item.file.isC ? !isLabel(previous) : !siblings.slice(position).some(holdsLabel);
}

/** Others may be built against a header in an `include` folder. */
export const isPublicHeader = (path: string): boolean => /(?:^|[\\/])include[\\/]/.test(path);
