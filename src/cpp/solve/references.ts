/** Whether making an object may bind a reference to what it is given. */
import { REFERENCE_WRAPPERS } from "../../llvm/library.js";
import type { Project } from "../index/project.js";
import type { List } from "../lower/tree.js";
import { ancestry, type CppType, declaredType, isConst, resolveType } from "../resolve/classes.js";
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

export function mayBind(project: Project, list: List): boolean {
  const filled = typesFilledBy(project, list);
  return (
    !filled ||
    filled.some((type) =>
      type.declaration && type.pointers === 0 ? hasReferences(project, type.declaration) : wrapsReference(type),
    )
  );
}
