/** Whether making an object may bind a reference to what it is given. */

import { REFERENCE_WRAPPERS } from "../../llvm/library.js";
import type { Project } from "../index/project.js";
import { callTaking, type Expr, type List } from "../lower/tree.js";
import { parametersFor } from "../resolve/call-graph.js";
import { ancestry, type CppType, declaredType, isConst, isScalar, resolveType } from "../resolve/classes.js";
import { typeOf, typeOfLocal } from "../resolve/meaning.js";
import { typesTaking } from "../resolve/operators.js";
import type { Declaration } from "../syntax/declarations.js";
import { typesFilledBy } from "./lists.js";

/** Whether a constructor or a member of a class may bind a reference to what it is given. */
export function hasReferences(project: Project, declaration: Declaration): boolean {
  const { classes, isOpen } = ancestry(project, declaration);
  const binds = (type: CppType) =>
    type.isReference && !isConst(type) && !/^(?:builder|context|module)$/.test(type.kind ?? "") && !type.declaration;
  return (
    isOpen ||
    classes.some(({ name, members = [] }) =>
      members.some((member) =>
        member.kind === "variable"
          ? binds(declaredType(project, member))
          : member.name === name &&
            member.parameters?.some(({ type }) => binds(resolveType(project, type, member.item))),
      ),
    )
  );
}

/** Whether a class of a library's is, or holds, a reference to what it is given. */
export const wrapsReference = ({ name, args }: CppType): boolean =>
  REFERENCE_WRAPPERS.has(name) || args.some((each) => each.isReference === true || wrapsReference(each));

/** Whether a value that is converted to a type, or to one of its elements, may be bound to a reference. */
export function convertsByReference(project: Project, type: CppType): boolean {
  if (type.pointers > 0 || type.kind) return false;
  if (type.declaration) return hasReferences(project, type.declaration);
  return wrapsReference(type) || type.args.some((each) => convertsByReference(project, each));
}

/** The same for a variable that holds one value, type or number. */
export const isCaptured = (project: Project, variable: Expr, type: CppType): boolean =>
  isScalar(typeOf(project, variable)) && convertsByReference(project, type);

/** Whether the brackets of `Alias R(X)` or `Alias R{X}` bind a reference that can write, and make no object. */
export function bindsThroughAlias(project: Project, initializer: Expr): boolean {
  const local = initializer.holder?.local;
  const isBracket = initializer.kind === "list" || (initializer.kind === "call" && initializer.form === "declaration");
  const type = local && isBracket ? typeOfLocal(project, local) : undefined;
  return type?.isReference === true && !isConst(type);
}

export function mayBind(project: Project, list: List): boolean {
  const filled = typesFilledBy(project, list);
  return (
    !filled ||
    filled.some((type) =>
      type.declaration && type.pointers === 0 ? hasReferences(project, type.declaration) : wrapsReference(type),
    )
  );
}

/** Whether it matters that a result is a temporary: a reference that lasts, or one that can write, takes it. */
export function isTakenByReference(project: Project, result: Expr): boolean {
  const call = callTaking(result);
  const types = call ? parametersFor(project, call, result) : typesTaking(project, result);
  const local = result.holder?.local;
  return (
    (local !== undefined && typeOfLocal(project, local).isReference === true) ||
    // A template's `T &&` takes both alike.
    types.some((type) => type.isReference && type.kind && !isConst(type))
  );
}
