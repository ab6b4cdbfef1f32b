/** The class and the shape of what reaches an expression. */

import { OPERAND_AT, SELF_DESCRIBING_POINTERS } from "../../llvm/accessors.js";
import { HANDLES, isSubclass } from "../../llvm/classes.js";
import type { TypeRule } from "../../llvm/model.js";
import { type Project, query } from "../index/project.js";
import { type Call, type Expr, localOf, numberIn, subexpressions, subjectOf } from "../lower/tree.js";
import { accessOf } from "../resolve/accesses.js";
import { callablesOf, redeclarationsOf } from "../resolve/call-graph.js";
import { classOf, kindOf, rowOf } from "../resolve/meaning.js";
import { lookUp } from "../resolve/names.js";
import { testedClassesOf } from "./guards.js";
import { type Node, nodeAt } from "./nodes.js";
import type { Path } from "./paths.js";
import { indicesAt, numberOf, producersOf, sliceOf } from "./solver.js";

const knowsItsType = (name: string | undefined): boolean =>
  SELF_DESCRIBING_POINTERS.some((base) => isSubclass(name, base));

/** The classes that an expression's C++ type, or a test of it, vouches for. One of the language's casts vouches for none. */
export const statedClassesOf = query((project, expr: Expr): readonly string[] | undefined => {
  const name = classOf(project, expr);
  const tested = knowsItsType(name) ? undefined : testedClassesOf(project, expr);
  if (tested || name === undefined || HANDLES.has(name)) return tested;
  if (/^(?:Value|User|Constant|Instruction|LLVM\w+Ref)$/.test(name)) return undefined;
  const isLocal = ({ expr: each }: Node) =>
    each.kind === "name"
      ? each.local !== undefined && each.local.position === undefined
      : each.kind !== "call" && each.kind !== "member" && each.kind !== "cast";
  const { nodes } = sliceOf(project, nodeAt(project, expr, []), { limit: 0, stopsAt: (node) => !isLocal(node) });
  const isForced = ({ expr: each }: Node) =>
    each.kind === "cast" &&
    !isSubclass(classOf(project, each.operand), name) &&
    !testedClassesOf(project, each.operand)?.every((one) => isSubclass(one, name)) &&
    !classesOf(project, nodeAt(project, each.operand, []))?.every((one) => isSubclass(one, name));
  return [...nodes].some(isForced) ? undefined : [name];
}, undefined);

/** The classes of all the values that may reach a node, if each of them knows its own type. */
export const classesOf: (project: Project, node: Node) => readonly string[] | undefined = query<
  Node,
  readonly string[] | undefined
>((project, root) => {
  const classes = new Set<string | undefined>();
  const stopsAt = ({ expr, path }: Node) => {
    const stated = path.every((step) => step === "&") ? statedClassesOf(project, expr) : undefined;
    const isKnown = stated?.every(knowsItsType) === true;
    if (isKnown) for (const name of stated) classes.add(name);
    return isKnown;
  };
  const { producers, gaps } = sliceOf(project, root, { patience: 0, stopsAt });
  for (const { producer } of producers) classes.add(producer.is === "value" ? producer.className : undefined);
  const names = [...classes];
  return gaps.length === 0 && names.length > 0 && names.every(knowsItsType) ? (names as string[]) : undefined;
}, undefined);

/** Whether a call gives its operand once pointers are opaque: a cast, or a GEP of zeros, which may fold. */
export function vanishes(project: Project, node: Node): boolean {
  const { expr } = node;
  const { role, operand = 0 } = rowOf(project, expr) ?? {};
  if (role === "bitcast" || role === "pointer cast" || role === "byte pointer cast") return true;
  if (role === "bit or pointer cast" || role === "general cast") {
    const [source, destination] = (expr as Call).args.slice(operand);
    if (!source || !destination) return false;
    return isPointerType(project, source, ["type"]) !== false && isPointerType(project, destination) !== false;
  }
  const access = expr.kind === "call" ? accessOf(project, expr) : undefined;
  const indices = access?.signature.family === "gep" ? indicesAt(project, access, node) : undefined;
  const isZero = indices?.every(
    (index) => !index || numberOf(project, nodeAt(project, index.expr, [...index.path, "number"], node.stack)) === 0,
  );
  return (
    isZero === true &&
    sliceOf(project, nodeAt(project, access?.pointer as Expr, [], node.stack)).producers.some(
      ({ producer }) => producer.is === "value" && isSubclass(producer.className, "Constant"),
    )
  );
}

/** A cast that is known to reach an expression, and whose operand will take its place. */
export function castReaching(project: Project, expr: Expr): Call | undefined {
  const { producers } = sliceOf(project, nodeAt(project, expr, []), { limit: 40 });
  return producers.find(({ node }) => vanishes(project, node))?.node.expr as Call | undefined;
}

/** The sort of type that all producers agree on. */
export function shapeOf(project: Project, node: Node): TypeRule["is"] | undefined {
  const shapes = producersOf(project, node)?.map(({ producer }) =>
    producer.is === "type" ? producer.rule.is : undefined,
  );
  return shapes?.every((shape) => shape === shapes[0]) ? shapes[0] : undefined;
}

/** Whether a call finds a global, or asks a load for its address. */
function givesAddress(project: Project, expr: Expr): boolean {
  const row = rowOf(project, expr);
  if (!row || expr.kind !== "call") return false;
  if (!OPERAND_AT.has(row.name)) return knowsItsType(row.returns);
  const subject = subjectOf(expr) as Expr;
  const isLoad = ({ node }: { node: Node }) => rowOf(project, node.expr)?.signature?.family === "load";
  return numberIn(expr.args.at(-1)) === 0 && producersOf(project, nodeAt(project, subject, []))?.every(isLoad) === true;
}

/** Whether a type is a pointer type: `true` if all its producers are, `false` if none is. */
export function isPointerType(project: Project, expr: Expr, path: Path = []): boolean | undefined {
  const found = new Set<boolean>();
  const stopsAt = (node: Node) => {
    const isPlain = node.path.length === 0 || `${node.path}` === "type";
    const name = isPlain ? classOf(project, node.expr) : undefined;
    const isOwnType =
      node.path.length === 0 &&
      name !== undefined &&
      name !== "Type" &&
      name !== "LLVMTypeRef" &&
      node.expr.kind !== "cast";
    const isPointer =
      isPlain &&
      node.path.length > 0 &&
      (isSubclass(name, "Address") || knowsItsType(name) || givesAddress(project, node.expr));
    const isNumber = node.path.length === 0 && rowOf(project, node.expr)?.returns === "IntegerType";
    if (isOwnType || isPointer || isNumber) found.add(isPointer || name === "PointerType");
    return isOwnType || isPointer || isNumber;
  };
  const { producers, gaps } = sliceOf(project, nodeAt(project, expr, path), { patience: 0, stopsAt });
  for (const { producer } of producers) found.add(producer.is === "type" && producer.rule.is === "pointer");
  return gaps.length === 0 && found.size === 1 ? found.has(true) : undefined;
}

/** For a call through a local: what the functions return that the local starts as. */
export function hookedResultsOf(project: Project, expr: Expr): Expr[] {
  const starts = expr.kind === "call" ? (localOf(expr.callee)?.declarations ?? []) : [];
  return starts
    .flatMap(({ value }) => (value ? subexpressions(value) : []))
    .flatMap((part) => (part.kind === "name" && !part.local ? lookUp(project, part) : []))
    .flatMap((declaration) => (declaration.kind === "function" ? redeclarationsOf(project, declaration) : []))
    .flatMap((declaration) => callablesOf(project, declaration))
    .flatMap(({ returns }) => returns);
}

/** Whether a pointer type is known to be among those that may reach a node. */
export function mayBePointerType(project: Project, node: Node, followsHooks = true): boolean {
  const { producers, nodes, gaps } = sliceOf(project, node, { limit: 40 });
  const hooked = followsHooks ? gaps.flatMap(({ expr }) => hookedResultsOf(project, expr)) : [];
  return (
    hooked.some((each) =>
      mayBePointerType(project, nodeAt(project, each, kindOf(project, each) === "type" ? [] : ["type"]), false),
    ) ||
    producers.some(({ producer }) => producer.is === "type" && producer.rule.is === "pointer") ||
    [...nodes].some(({ expr, path }) => `${path}` === "type" && givesAddress(project, expr))
  );
}

/** Whether a type that is no pointer type is known to be among those that may reach a node. */
export const mayBeOtherType = (project: Project, node: Node): boolean =>
  sliceOf(project, node).producers.some(({ producer }) => producer.is === "type" && producer.rule.is !== "pointer");

/** The expressions whose value an expression may have, as far as they are in sight. */
export function originsOf(project: Project, expr: Expr, path: Path = [], limit = 8): Expr[] {
  const isLlvms = (node: Node) => rowOf(project, node.expr) !== undefined;
  const { nodes, ends } = sliceOf(project, nodeAt(project, expr, path), { limit, stopsAt: isLlvms });
  const isEnd = new Set(ends);
  return [...new Set([...nodes].filter((node) => isEnd.has(node) || isLlvms(node)).map((node) => node.expr))];
}
