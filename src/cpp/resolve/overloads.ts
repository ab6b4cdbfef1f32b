/** Rules out the overload that C++ cannot prefer, whatever constructors its parameter's class has. */
import { isSubclass } from "../../llvm/classes.js";
import type { Project } from "../index/project.js";
import type { Declaration } from "../syntax/declarations.js";
import { type CppType, isConstType, resolveType } from "./classes.js";

/** Whether a method wants an object for one of LLVM's pointers, which a rival that is otherwise the same takes as it is. */
export function losesTo(project: Project, method: Declaration, rival: Declaration, given: readonly CppType[]): boolean {
  const { item, keywords, parameters = [] } = method;
  const isPeer =
    item.scope.owner !== undefined &&
    item.scope.owner === rival.item.scope.owner &&
    item.file === rival.item.file &&
    item.file.branches.accompanies(rival.item.start, item.start) &&
    `${keywords}` === `${rival.keywords}` &&
    !keywords.includes("template") &&
    parameters.length === rival.parameters?.length;
  if (!isPeer) return false;
  const [pair, other] = parameters
    .map((own, index) => ({ own, theirs: rival.parameters?.[index], argument: given[index] }))
    .filter(
      ({ own, theirs }) =>
        own.hasDefault !== theirs?.hasDefault || JSON.stringify(own.type) !== JSON.stringify(theirs?.type),
    );
  if (!pair?.theirs || !pair.argument || other) return false;
  const { own, theirs, argument } = pair;
  const [object, pointer] = [resolveType(project, own.type, item), resolveType(project, theirs.type, rival.item)];
  const isLlvms = (type: CppType) => type.pointers === 1 && !type.isArray && !type.declaration && !isConstType(type);
  return (
    object.declaration !== undefined &&
    object.pointers === 0 &&
    !pointer.isReference &&
    [argument, pointer].every(isLlvms) &&
    pointer.llvm !== undefined &&
    isSubclass(argument.llvm, pointer.llvm)
  );
}
