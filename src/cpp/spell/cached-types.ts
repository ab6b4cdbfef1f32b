/** Finds the member in which a project keeps a type such as `i8`, so that it need not be built again. */
import { type Project, query } from "../index/project.js";
import { type Member, outermost, subexpressions } from "../lower/tree.js";
import { declaredType } from "../resolve/classes.js";
import { kindOf, typeOf, variableOf } from "../resolve/meaning.js";
import { type Node, nodeAt } from "../solve/nodes.js";
import { storesByList } from "../solve/objects.js";
import { sliceOf } from "../solve/solver.js";
import { storesIntoVariable } from "../solve/stores.js";
import type { Declaration } from "../syntax/declarations.js";
import { constantOf } from "./constants.js";
import { fieldsOf } from "./contexts.js";
import type { Position } from "./names.js";
import { compose, type Phrase, phraseOf } from "./phrases.js";

/**
 * The reads of members that are given no other type than a node's, nearest first. Each lies on every trail to the node's
 * producers, which shows that it has been set by then.
 */
const cachesOf = query((project, root: Node): Member[] => {
  const wanted = JSON.stringify(constantOf(project, root));
  const memberAt = ({ expr, path }: Node) =>
    path.length === 0 && expr.kind === "member" ? variableOf(project, expr) : undefined;
  const reads = new Map([...sliceOf(project, root).nodes].map((node) => [memberAt(node), node.expr as Member]));
  return [...reads].flatMap(([member, read]) => {
    if (!member || sliceOf(project, root, { stopsAt: (node) => memberAt(node) === member }).producers.length > 0)
      return [];
    const stores = [...storesIntoVariable(project, member, [], read), ...storesByList(project, member, [], read)];
    const isFixed = stores.every(
      ({ value, path, gap }) =>
        value && !gap && JSON.stringify(constantOf(project, nodeAt(project, value, path))) === wanted,
    );
    return isFixed ? [read] : [];
  });
});

/** The fields that lead from an object to a member: its own, or one of the only struct in it that has that member. */
function routeTo(project: Project, owner: Declaration | undefined, member: Declaration | undefined): Declaration[] {
  const fields = fieldsOf(project, owner);
  if (!member || fields.includes(member)) return member ? [member] : [];
  const [inner, other] = fields.filter((field) => {
    const { pointers, isArray, declaration } = declaredType(project, field);
    return pointers === 0 && !isArray && fieldsOf(project, declaration).includes(member);
  });
  return inner && !other ? [inner, member] : [];
}

/** The members that hold a node's type, in the object whose builder a statement uses. */
export function cachedTypesAt(project: Project, { near }: Position, node: Node): Phrase[] {
  const builder = subexpressions(outermost(near)).find(
    (each): each is Member => each.kind === "member" && kindOf(project, each) === "builder",
  );
  const prefix = builder && phraseOf(project, builder)?.parts.slice(0, -1);
  if (!prefix) return [];
  return cachesOf(project, node).flatMap((read) => {
    const route = routeTo(project, typeOf(project, builder.object).declaration, variableOf(project, read));
    const parts = route.flatMap((declaration) => [
      ".",
      { declaration, text: declaration.name, mention: read, isQualified: true },
    ]);
    return route.length > 0 ? compose([...prefix, ...parts.slice(1)], "Type") : [];
  });
}
