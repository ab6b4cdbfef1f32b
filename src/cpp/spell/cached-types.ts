/** Finds the member in which a project keeps a type such as `i8`, so that it need not be built again. */
import { type Project, query } from "../index/project.js";
import { type Expr, isNull, type Member, type Name, outermost, subexpressions } from "../lower/tree.js";
import { declaredType, ownerAround, ownerOf } from "../resolve/classes.js";
import { kindOf, targetOf, typeOf, variableOf } from "../resolve/meaning.js";
import { blockAt } from "../solve/legs.js";
import { type Edge, type Node, nodeAt } from "../solve/nodes.js";
import { storesByList } from "../solve/objects.js";
import type { Path } from "../solve/paths.js";
import { expansionOf, sliceOf } from "../solve/solver.js";
import { storesIntoVariable } from "../solve/stores.js";
import type { Declaration } from "../syntax/declarations.js";
import { constantOf } from "./constants.js";
import { fieldsOf } from "./contexts.js";
import type { Position } from "./names.js";
import { compose, type Phrase, phraseOf } from "./phrases.js";

const gives = (project: Project, value: Expr, path: Path, wanted: string): boolean =>
  JSON.stringify(constantOf(project, nodeAt(project, value, path))) === wanted;

/** Whether a member is given only one type, once it is no longer the null that it may start as. */
function isFixed(project: Project, member: Declaration, asked: Expr, wanted: string): boolean {
  const stores = [...storesIntoVariable(project, member, [], asked), ...storesByList(project, member, [], asked)];
  return stores.every(({ at, value, path, gap }) => {
    const isInitial = at.kind === "assignment" && at.operator === "init" && isNull(value);
    return isInitial || (value && !gap && gives(project, value, path, wanted));
  });
}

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
    return isFixed(project, member, read, wanted) ? [read] : [];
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

/** The members of its own object that a method gives a type whenever it evaluates an expression, with only LLVM between. */
function membersSetWith(project: Project, made: Expr, wanted: string): Name[] {
  const { body, step } = made;
  const { from, to } = blockAt(body, step);
  const steps = body.steps.filter((each) => from <= each.step && each.step <= to);
  const isForeign = (each: Expr) =>
    each.kind === "unknown" ||
    (each.kind === "call" && targetOf(project, each).is !== "llvm" && targetOf(project, each).is !== "construction");
  const limit = steps.find((each) => each.step > step && isForeign(each))?.step ?? Infinity;
  return steps.flatMap((each) =>
    each.kind === "assignment" &&
    each.step < limit &&
    each.target.kind === "name" &&
    !each.target.local &&
    kindOf(project, each.target) === "type" &&
    gives(project, each.value, [], wanted)
      ? each.target
      : [],
  );
}

/** The members that were set together with each producer of a node's type, where its trail never leaves one object. */
const ownCachesOf = query((project, root: Node): Name[] => {
  const { nodes, producers } = sliceOf(project, root);
  const owner = ownerAround(project, root.expr.body.item);
  const isOwnEdge = (edge: Edge) =>
    edge.via === "store"
      ? edge.write?.kind === "assignment" && edge.write.target.kind === "name" && isOwnMember(edge.variable)
      : edge.via === "part" || edge.via === "local";
  const isOwnMember = (member: Declaration | undefined) =>
    member !== undefined && ownerOf(project, member) === owner && !member.keywords.includes("static");
  const staysInside = (node: Node) => node.expr.kind !== "member" && expansionOf(project, node).edges.every(isOwnEdge);
  // In the function that sets them, the site may come between the two.
  if (!owner || producers.some(({ node }) => node.expr.body === root.expr.body) || ![...nodes].every(staysInside))
    return [];
  const wanted = JSON.stringify(constantOf(project, root));
  const [first = [], ...others] = producers.map(({ node }) => membersSetWith(project, node.expr, wanted));
  return first.filter((write) => {
    const member = variableOf(project, write);
    const isEverywhere = others.every((writes) => writes.some((each) => variableOf(project, each) === member));
    return member && isOwnMember(member) && isEverywhere && isFixed(project, member, write, wanted);
  });
});

/** The members that hold a node's type: of a method's own object, or in C of the one whose builder a statement uses. */
export function cachedTypesAt(project: Project, { near, body, api }: Position, node: Node): Phrase[] {
  if (api === "cpp")
    return (node.expr.body === body ? ownCachesOf(project, node) : []).map((mention) => {
      const declaration = variableOf(project, mention) as Declaration;
      const member = { declaration, text: mention.name, mention, isQualified: false };
      return compose([{ self: body, isExplicit: false }, member], "Type");
    });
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
