/** What a braced list initializes. */
import type { Project } from "../index/project.js";
import type { Expr } from "../lower/tree.js";
import {
  ancestry,
  type CppType,
  classType,
  declaredType,
  elementOf,
  resolveType,
  UNKNOWN_TYPE,
} from "../resolve/classes.js";
import { targetOf, typeOf, typeOfLocal } from "../resolve/meaning.js";

/** The types of the object that a braced list may initialize, or undefined if they are not known. */
export function typesFilledBy(project: Project, list: Expr): readonly CppType[] | undefined {
  const known = (...types: CppType[]) =>
    types.every((type) => type.declaration || type.isForeign || type.pointers > 0) ? types : undefined;
  const { parent, holder } = list;
  if (list.kind === "list" && list.type) return known(typeOf(project, list));
  if (!parent) {
    if (holder?.role === "return") return known(resolveType(project, list.callable.returnType, list.body.item));
    if (holder?.local && holder.local.type.name !== "auto") return known(typeOfLocal(project, holder.local));
    return holder?.role === "range" || holder?.local ? [] : undefined;
  }
  if (parent.kind === "assignment") return known(typeOf(project, parent.target));
  if (parent.kind === "index") return known(typeOf(project, parent.object).args[0] ?? UNKNOWN_TYPE);
  const inner = (type: CppType): CppType[] => {
    if (type.container === "pair") return [...type.args];
    if (type.pointers > 0 || type.container) return [elementOf(type), ...(type.name === "array" ? [type] : [])];
    const fields = (type.declaration?.members ?? []).filter(({ kind }) => kind === "variable");
    const bases = type.declaration ? ancestry(project, type.declaration).classes.slice(1) : [];
    return [...bases.map((base) => classType(project, base)), ...fields.map((field) => declaredType(project, field))];
  };
  if (parent.kind === "list") return typesFilledBy(project, parent)?.flatMap(inner);
  if (parent.kind !== "call") return undefined;
  const target = targetOf(project, parent);
  const position = parent.args.indexOf(list);
  if (target.is === "llvm") return [];
  if (target.is === "container") return known(target.type, ...inner(target.type));
  if (target.is === "construction" && target.type.container) return known(target.type, ...inner(target.type));
  if (target.is === "lambda")
    return target.callable.parameters[position] && known(typeOfLocal(project, target.callable.parameters[position]));
  if (target.is !== "project") return undefined;
  return known(
    ...target.declarations.map(({ parameters = [], item }) =>
      parameters[position] ? resolveType(project, parameters[position].type, item) : UNKNOWN_TYPE,
    ),
  );
}
