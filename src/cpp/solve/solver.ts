/**
 * The one analysis: which producers may reach an expression, and is that set complete?
 *
 * A node is a question: an expression, a path into it (paths.ts), and the calls through which it was reached. The
 * pointee of `P` is the node (P, type·pointee). An edge leads to a question with the same answer, nearer to where the
 * value is made: from a read to the writes that reach it, from a call to the callee's returns, from a parameter to the
 * arguments, and from a call of LLVM's to its operands, as (CreateAlloca(T), type·pointee) leads to (T). Locals, their
 * elements at constant indices, and places after a write that is sure to be the last are followed along the control-flow
 * graph. Otherwise a member, a global and the elements of a container have all their writes, in all objects.
 *
 * A node with no edge is a producer or a gap, and a set is complete if no gap can be reached. It may be too large, never
 * too small. The class, the pointee, the address space and the records of a site all follow from the nodes that it reaches.
 *
 * It assumes that the input builds valid IR with typed pointers; that a member is written only under its name, by a list or
 * with its whole object, not through a cast to another type; and that a value is retyped only where that can be traced.
 */
import { obtain } from "../../text/groups.js";
import { type Project, query } from "../index/project.js";
import { type Expr, isNamed, localOf } from "../lower/tree.js";
import type { Access } from "../resolve/accesses.js";
import { clangTypeNamed, targetOf } from "../resolve/meaning.js";
import { expandNode, isConverted, isHalf, isOwnObject } from "./expansion.js";
import { type Gap, gapAt } from "./gaps.js";
import { lengthOf } from "./list-edges.js";
import { type Index, indicesOf, type Oracle } from "./llvm-calls.js";
import { bodyOf, retypers } from "./mutations.js";
import { type Bounds, type Expansion, joined, type Node, nodeAt, type Slice, stopsAt } from "./nodes.js";
import { split } from "./paths.js";
import { storesIntoLocal } from "./stores.js";
import { fromLastWrites } from "./variables.js";

const SHORT_PATH = 3;
/** How many longer paths one slice may ask of an expression. */
const MAX_LONG_PATHS = 16;
/** How many times one question may go on into other functions. */
export const MAX_CROSSINGS = 400;

const expand = query<Node, Expansion | undefined>((project, node) => {
  const expansion = expandNode(project, node, oracleOf(project, undefined));
  return isOwnObject(project, node.expr) || isConverted(project, node)
    ? joined([expansion, stopsAt(gapAt("expression", node.expr))])
    : expansion;
}, undefined);

/** While a node is being expanded, a question that its own answer depends on is a gap. */
export const expansionOf = (project: Project, node: Node): Expansion =>
  expand(project, node) ?? stopsAt(gapAt("limit", node.expr));

/** Whether a question leads out of its function, which takes a search of the checkout. */
export function leaves(project: Project, { expr }: Node): boolean {
  if (expr.kind === "call") return targetOf(project, expr).is === "project";
  return isNamed(expr) && (expr.kind === "member" || !expr.local || expr.local.position !== undefined);
}

/** Whether every edge of a node leads into another function. Finding out takes no search for them. */
function onlyLeaves(project: Project, node: Node): boolean {
  const { expr, path } = node;
  if (!leaves(project, node) || clangTypeNamed(project, expr) || isHalf(project, expr)) return false;
  const local = localOf(expr);
  if (local) return storesIntoLocal(project, local, split(path).data).length === 0;
  return expr.kind === "call" || !fromLastWrites(project, node);
}

/** All that a question reaches. */
export function sliceOf(
  project: Project,
  root: Node,
  { patience = Infinity, limit = MAX_CROSSINGS, stopsAt: stops }: Bounds = {},
): Slice {
  const nodes = new Set([root]);
  const producers: Slice["producers"][number][] = [];
  const gaps: Gap[] = [];
  const ends: Node[] = [];
  const skipped: Node[] = [];
  // A loop that takes types apart asks its expressions about every way of going down, and those multiply.
  const longPaths = new Map<Expr, Set<string>>();
  const isCircling = ({ expr, path }: Node) =>
    obtain(longPaths, expr, () => new Set()).add(path.join()).size > MAX_LONG_PATHS;
  let crossings = 0;
  for (const node of nodes) {
    if (stops?.(node)) continue;
    const isLast = crossings >= limit && onlyLeaves(project, node);
    const expansion = isLast ? stopsAt(gapAt("limit", node.expr)) : expansionOf(project, node);
    for (const gap of expansion.gaps) gaps.push(gap);
    if (expansion.gaps.length > 0 || expansion.edges.length === 0) ends.push(node);
    if (expansion.producer && expansion.producer.is !== "nothing")
      producers.push({ node, producer: expansion.producer });
    for (const { via, to } of expansion.edges) {
      if (nodes.has(to)) continue;
      const crosses = via !== "part" && via !== "local";
      if ((crosses && ++crossings > limit) || (to.path.length > SHORT_PATH && isCircling(to))) {
        gaps.push(gapAt("limit", node.expr));
        if (crosses) skipped.push(to);
      } else nodes.add(to);
    }
    if (crossings >= patience && gaps.length > 0) break;
  }
  return { nodes, producers, gaps, ends, skipped };
}

/** The producers of a question, if they are complete and there is one. */
export const producersOf = query<Node, Slice["producers"] | undefined>((project, node) => {
  const { producers, gaps } = sliceOf(project, node, { patience: 0 });
  return gaps.length === 0 && producers.length > 0 ? producers : undefined;
}, undefined);

/** The number that all producers agree on. */
export function numberOf(project: Project, node: Node): number | undefined {
  const values = producersOf(project, node)?.map(({ producer }) =>
    producer.is === "number" ? producer.value : undefined,
  );
  return values?.every((value) => value === values[0]) ? values[0] : undefined;
}

const oracleOf = query<undefined, Oracle>((project) => ({
  numberOf: (expr, path, { stack }) => numberOf(project, nodeAt(project, expr, [...path, "number"], stack)),
  lengthOf: (list) => lengthOf(project, list),
  isVector(expr, path, { stack }) {
    const { producers, gaps } = sliceOf(project, nodeAt(project, expr, [...path, "type"], stack), { limit: 4 });
    const isShown = producers.some(({ producer }) => producer.is === "type" && producer.rule.is === "vector");
    return isShown || (gaps.length === 0 ? false : undefined);
  },
  bodyOf: (node, index, rest) => bodyOf(project, sliceOf, node, index, rest),
  retyperOf: (call) => retypers(project, sliceOf).get(call),
}));

export const indicesAt = (project: Project, access: Access, node: Node): (Index | undefined)[] | undefined =>
  indicesOf(project, access, oracleOf(project, undefined), node);
