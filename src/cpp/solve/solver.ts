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
import { triggersWhere } from "../../llvm/functions.js";
import { ALLOCATORS, PAIR_MAKERS } from "../../llvm/library.js";
import { obtain } from "../../text/groups.js";
import { type Project, query } from "../index/project.js";
import {
  type Call,
  calleeName,
  callOf,
  type Expr,
  isNamed,
  isNull,
  type List,
  localOf,
  numberIn,
  receiverOf,
} from "../lower/tree.js";
import type { Access } from "../resolve/accesses.js";
import { calleesOf } from "../resolve/call-graph.js";
import { type CppType, isNumber } from "../resolve/classes.js";
import { clangTypeNamed, classOf, kindOf, objectOf, rowOf, targetOf, typeOf, typeOfLocal } from "../resolve/meaning.js";
import { FOR_ALL, itemsMentioning } from "../resolve/mentions.js";
import { exactIndexOf } from "./counters.js";
import { type Gap, gapAt } from "./gaps.js";
import { CallExpander, type Index, indicesOf, type Oracle } from "./llvm-calls.js";
import {
  type Expansion,
  joined,
  leadsTo,
  NOTHING,
  type Node,
  nodeAt,
  type Producer,
  produces,
  pushed,
  stopsAt,
  toPart,
} from "./nodes.js";
import { anyIndex, indexIn, isItem, itemAt, type Path, split, timeless, within } from "./paths.js";
import { definitionsOf } from "./reaching.js";
import { isPunned } from "./sharing.js";
import { storesIntoLocal } from "./stores.js";
import { expandLocal, expandVariable, fromLastWrites } from "./variables.js";

const MAX_PATH = 12;
const SHORT_PATH = 3;
/** How many longer paths one slice may ask of an expression. */
const MAX_LONG_PATHS = 16;
const MAX_CALL_DEPTH = 5;
/** How many times one question may go on into other functions. */
export const MAX_CROSSINGS = 400;

export const expand = query<Node, Expansion | undefined>((project, node) => {
  const expansion = expandNode(project, node);
  return isOwnObject(project, node.expr) ? joined([expansion, stopsAt(gapAt("expression", node.expr))]) : expansion;
}, undefined);

/**
 * Whether an expression is a stored object of a class of the project's. A binding or a conversion reads its members
 * without naming them, and they may have been written one by one.
 */
export function isOwnObject(project: Project, expr: Expr): boolean {
  if (!isNamed(expr) && expr.kind !== "index" && expr.kind !== "unary") return false;
  const { declaration, pointers, kind, container } = typeOf(project, expr);
  return declaration !== undefined && pointers === 0 && !kind && !container;
}

/** While a node is being expanded, a question that its own answer depends on is a gap. */
export const expansionOf = (project: Project, node: Node): Expansion =>
  expand(project, node) ?? stopsAt(gapAt("limit", node.expr));

/** Whether an expression is a half of a pair. */
const isHalf = (project: Project, expr: Expr): boolean =>
  expr.kind === "member" && (expr.name === "first" || expr.name === "second") && !objectOf(project, expr).declaration;

function expandNode(project: Project, node: Node): Expansion {
  const { expr, path } = node;
  if (path.length > MAX_PATH) return stopsAt(gapAt("limit", expr));
  const { data, rest } = split(path);
  const now = [...data, ...rest];
  const to = (part: Expr, steps: Path = path) => leadsTo(toPart(project, node, part, steps));
  const unknown = () => stopsAt(gapAt("expression", expr));
  const counted = path.length === 1 && path[0] === "number" ? exactIndexOf(project, expr) : undefined;
  if (counted !== undefined) return produces({ is: "number", value: counted });
  // A container or a template that several classes share also holds what is no value of LLVM's.
  if (
    data.length === 0 &&
    typeOf(project, expr).declaration &&
    typeOf(project, expr).pointers === 1 &&
    !kindOf(project, expr) &&
    expr.kind !== "cast"
  )
    return NOTHING;
  switch (expr.kind) {
    case "name":
    case "member": {
      const cached = clangTypeNamed(project, expr);
      if (cached)
        return new CallExpander(project, node, { name: expr.name, owner: "clang" }, oracleOf(project)).apply(
          cached.type,
          rest,
        );
      if (expr.kind === "name")
        return expr.local ? expandLocal(project, node, expr, expr.local) : expandVariable(project, node, expr);
      const step = expr.name === "first" ? ".first" : ".second";
      return isHalf(project, expr)
        ? to(expr.object, within(expr.isArrow ? ["[]", step] : [step], path))
        : expandVariable(project, node, expr);
    }
    case "index": {
      const { container, pointers, declaration } = typeOf(project, expr.object);
      if (pointers === 0 && declaration && !container) return unknown();
      const steps: Path = container === "map" && pointers === 0 ? ["[]", ".second"] : [itemAt(numberIn(expr.index))];
      const isLocal =
        expr.object.kind === "name" &&
        expr.object.local &&
        numberIn(expr.index) !== undefined &&
        (pointers === 0 || typeOf(project, expr.object).isArray) &&
        !typeOf(project, expr.object).isReference;
      return (!isLocal && fromLastWrites(project, node)) || to(expr.object, within(steps, path));
    }
    case "unary": {
      const operand = typeOf(project, expr.operand);
      // A reference to a value and a pointer to it are the same to LLVM.
      const isObject =
        data.length === 0 &&
        operand.kind !== undefined &&
        operand.pointers === (expr.operator === "*" ? 1 : 0) &&
        !operand.name.endsWith("Ref");
      if (expr.operator === "&" && expr.operand.kind === "index" && isItem(data[0]) && data[0] !== "[0]")
        return to(expr.operand.object, timeless(anyIndex(now)));
      if (expr.operator === "&")
        return data.length === 0
          ? to(expr.operand)
          : isItem(data[0])
            ? to(expr.operand, timeless(now.slice(1)))
            : unknown();
      if (expr.operator !== "*")
        return data.length > 0 && /^[-+]{2}$/.test(expr.operator) ? to(expr.operand, anyIndex(path)) : unknown();
      if (isObject) return to(expr.operand);
      return operand.declaration && operand.pointers === 0
        ? unknown()
        : (fromLastWrites(project, node) ?? to(expr.operand, within(["[0]"], path)));
    }
    case "assignment":
      return expr.operator === "=" ? to(path[0] === "&" || data.length > 0 ? expr.target : expr.value) : unknown();
    case "conditional":
      return joined([to(expr.whenTrue), to(expr.whenFalse)]);
    case "binary":
      if (expr.operator === ",") return to(expr.right);
      return data.length > 0 && /^[-+]$/.test(expr.operator) ? to(expr.left, anyIndex(path)) : unknown();
    case "cast": {
      // A value may travel as a pointer to a class of the project's, in which it cannot be followed.
      const { declaration, pointers, kind } = typeOf(project, expr.operand);
      return data.length === 0 && declaration && pointers === 1 && !kind && kindOf(project, expr)
        ? unknown()
        : to(expr.operand);
    }
    case "literal":
      if (rest[0] === "number")
        return expr.value === undefined ? unknown() : produces({ is: "number", value: expr.value });
      // A number that is cast to a pointer is a marker, and never reaches LLVM.
      return isNull(expr) || (expr.sort === "number" && expr.parent?.kind === "cast") ? NOTHING : unknown();
    case "list":
      return expandList(project, node, expr, now);
    case "call":
      return expandCall(project, node, expr, now);
    default:
      return unknown();
  }
}

/** In `{Pointer, Length}` and `{Begin, End}` the braces hold a range, not its elements. */
function isRange(project: Project, items: readonly Expr[]): boolean {
  const [first, second, third] = items;
  if (!first || !second || third || kindOf(project, first) || isNull(first) || first.kind === "list") return false;
  const type = typeOf(project, first);
  return type.pointers > 0 ? !type.declaration : type.name === "" && !kindOf(project, second);
}

const isList = ({ container, isArray }: CppType): boolean => container !== undefined || isArray === true;

/** Braces around one item of unknown class may hold a whole list. */
function mayBeList(project: Project, [only, other]: readonly Expr[]): boolean {
  return only !== undefined && !other && only.kind !== "list" && !isNull(only) && typeOf(project, only).name === "";
}

function expandList(project: Project, node: Node, { items, designators }: List, [step, ...rest]: Path): Expansion {
  const to = (item: Expr, path: Path) => leadsTo(toPart(project, node, item, path));
  const unknown = stopsAt(gapAt("expression", node.expr));
  const [first, second] = items;
  if (!first) return NOTHING;
  if (designators.some((each) => each !== undefined)) return unknown;
  if (step === ".first" || step === ".second")
    return second && items.length === 2 ? to(step === ".first" ? first : second, rest) : unknown;
  if (!step || !isItem(step)) return second ? unknown : to(first, step ? [step, ...rest] : []);
  if (isRange(project, items)) return to(first, timeless(anyIndex([step, ...rest])));
  const index = indexIn(step);
  if (!second && isList(typeOf(project, first)) && !isItem(rest[0]) && rest[0]?.[0] !== ".")
    return to(first, [step, ...rest]);
  if (index && mayBeList(project, items)) return unknown;
  // In `{{A, B}}` the inner braces may hold all the elements, as for a `std::array`, and not the first one.
  if (!second && first.kind === "list") {
    if (split(rest).data.length === 0) return to(first, [step, ...rest]);
    if (index || first.items.some(({ kind }) => kind === "list")) return unknown;
  }
  const isSpread = items.some((item) => item.kind === "unary" && item.operator === "...");
  // Without inner braces, the items are spread over the rows.
  const isElided = isItem(rest[0]) && items.some((item) => kindOf(project, item));
  return isSpread || isElided
    ? unknown
    : joined((index === undefined ? items : items.slice(index, index + 1)).map((item) => to(item, rest)));
}

function expandCall(project: Project, node: Node, call: Call, path: Path): Expansion {
  const target = targetOf(project, call);
  const [step, ...rest] = path;
  const [first, second] = call.args;
  const to = (part: Expr | undefined, steps: Path) => (part ? leadsTo(toPart(project, node, part, steps)) : NOTHING);
  const unknown = (details: Partial<Gap> = {}) => stopsAt(gapAt("call", call, { name: calleeName(call), ...details }));
  const isPair = step?.[0] === "." && call.args.length === 2;
  switch (target.is) {
    case "llvm":
      return expandLlvmCall(project, node, call, path);
    case "identity":
      return isItem(step) && kindOf(project, first) ? to(first, rest) : to(first, node.path);
    case "container": {
      const receiver = receiverOf(call);
      const outer: Path = call.callee.kind === "member" && call.callee.isArrow ? ["[0]"] : [];
      const isMap = target.type.container === "map";
      if (!receiver) return unknown();
      if (target.method === "iterator") return to(receiver, timeless([...outer, ...anyIndex(path)]));
      if (target.method !== "element" && target.method !== "copy") return unknown();
      const index = calleeName(call) === "at" && !isMap ? numberIn(first) : undefined;
      return to(receiver, within([...outer, itemAt(index), ...(isMap ? ([".second"] as const) : [])], node.path));
    }
    case "construction": {
      const { container } = target.type;
      if (container === "pair" && isPair) return to(step === ".first" ? first : second, rest);
      if (!container || !step) return target.type.kind === "callee" ? to(call.args.at(-1), path) : unknown();
      if (!first || isNumber(typeOf(project, first))) return to(second, rest);
      return kindOf(project, first) ? to(first, rest) : to(first, second ? timeless(anyIndex(path)) : node.path);
    }
    case "project":
    case "lambda":
      return isPunned(typeOf(project, call), split(path).data) ? unknown() : expandResult(project, node, call);
    default:
      if (isPair && PAIR_MAKERS.has(calleeName(call))) return to(step === ".first" ? first : second, rest);
      if (isItem(step) && calleeName(call) === "realloc") return to(first, node.path);
      return isItem(step) && ALLOCATORS.has(calleeName(call)) ? NOTHING : unknown();
  }
}

function expandResult(project: Project, { path, stack }: Node, call: Call): Expansion {
  const { found, shortfall } = calleesOf(project, call);
  const name = calleeName(call);
  const results = found.flatMap((callable): Expansion[] => {
    let frame = stack;
    while (frame && frame.callable !== callable) frame = frame.outer;
    const hidden = callable.body.unknowns.find(
      (each) => each.callable === callable && (each.words.has("return") || each.words.has("*")),
    );
    // Past the depth that is kept apart, and in a recursion, the function's parameters stand for all its callers.
    const inner = frame || (stack?.depth ?? 0) >= MAX_CALL_DEPTH ? undefined : pushed(project, stack, call, callable);
    const asked =
      callable.returnType.isReference || split(path).data.length > 0 ? path : path.filter((step) => step !== "&");
    const edges = callable.returns.map((value) => {
      const to = nodeAt(project, value, asked, inner);
      return leadsTo(inner ? { via: "result", to, call, callable } : { via: "store", to });
    });
    return hidden ? [...edges, stopsAt(gapAt("expression", hidden))] : edges;
  });
  return joined(shortfall ? [...results, stopsAt(gapAt("call", call, { name, shortfall }))] : results);
}

function expandLlvmCall(project: Project, node: Node, call: Call, [step, ...rest]: Path): Expansion {
  const row = rowOf(project, call);
  const path: Path = step ? [step, ...rest] : [];
  const fromIr = stopsAt(gapAt("ir", call));
  if (!row || /^[[.]/.test(step ?? "")) return fromIr;
  // Their rows are for a function. A call has them too, where they are about its callee and its operands.
  const isShared = row.owner === "value" && /^(?:getFunctionType|arg_begin)$/.test(row.name);
  if (isShared && !/^(?:Function|InlineAsm)$/.test(classOf(project, receiverOf(call)) ?? "")) return fromIr;
  const { kind } = typeOf(project, call);
  const expander = new CallExpander(project, node, row, oracleOf(project));
  const argument = row.number === undefined ? undefined : call.args[row.number];
  if (step === "number") {
    if (row.name === "getNullValue" || row.name === "LLVMConstNull") return produces({ is: "number", value: 0 });
    if (argument) return leadsTo(toPart(project, node, argument, path));
    return row.returns === "unsigned" && row.type ? expander.apply(row.type, []) : fromIr;
  }
  if (kind === "type") return row.type ? expander.apply(row.type, path) : fromIr;
  if (step === undefined) return produces({ is: "value", className: row.returns });
  if (row.owner === "FunctionCallee::")
    return call.args.length === 2 && rest[0] === "pointee"
      ? leadsTo(toPart(project, node, call.args[0] as Expr, rest.slice(1)))
      : call.args[0]
        ? leadsTo(toPart(project, node, call.args.at(-1) as Expr, path))
        : NOTHING;
  if (row.role === "address" && call.args.length > 2 && rest[0] === "pointee")
    return leadsTo(toPart(project, node, call.args[1] as Expr, rest.slice(1)));
  if (step !== "type" || !row.type) return fromIr;
  const expansion = expander.apply(row.type, rest);
  const retyper = rest[0] === "pointee" || rest[0] === "contained" ? retypers(project, undefined).get(call) : undefined;
  return retyper ? { ...expansion, producer: undefined, gaps: [gapAt("retyped", retyper)] } : expansion;
}

/** The calls in the checkout of some functions of LLVM's. */
function callsOf(project: Project, names: readonly string[]): Call[] {
  const bodies = itemsMentioning(project, names, {}, FOR_ALL).found.flatMap((item) => project.bodiesOf(item));
  return bodies
    .flatMap(({ steps }) => steps.filter((each) => isNamed(each) && names.includes(each.name)))
    .flatMap((each) => callOf(each) ?? []);
}

/** For each producer whose value may be retyped in place, a call that does so. */
const retypers = query<undefined, ReadonlyMap<Expr, Call>>((project) => {
  const calls = callsOf(
    project,
    triggersWhere(({ retypes }) => retypes),
  );
  return new Map(
    calls.flatMap((call) =>
      sliceOf(project, nodeAt(project, receiverOf(call) ?? call, []), { limit: 8 }).producers.map(
        ({ node }) => [node.expr, call] as const,
      ),
    ),
  );
}, new Map());

/** The calls that give a named struct its members, each with the structs that it may be called on. */
const bodySetters = query<undefined, readonly { call: Call; slice: Slice }[] | undefined>(
  (project) =>
    callsOf(project, ["setBody", "LLVMStructSetBody"]).map((call) => ({
      call,
      slice: sliceOf(project, nodeAt(project, receiverOf(call) ?? call.args[0] ?? call, [])),
    })),
  undefined,
);

function bodyOf(project: Project, { expr }: Node, index: number | undefined, rest: Path): Expansion {
  const setters = bodySetters(project, undefined) ?? [];
  // A struct gets its body once, so a call that is sure to be on this one is the only one.
  const sure = setters.filter(
    ({ slice }) =>
      slice.gaps.length === 0 && slice.producers.every(({ node }) => node.expr === expr) && slice.producers.length > 0,
  );
  const possible = setters.filter(({ slice }) => slice.producers.some(({ node }) => node.expr === expr));
  const edges = possible.map(({ call }) => {
    const [list, ...others] = receiverOf(call) ? call.args : call.args.slice(1);
    if (!list) return NOTHING;
    const single =
      kindOf(project, list) === "type"
        ? [list, ...others].filter(
            (each, position) => !isNumber(typeOf(project, each)) && (index ?? position) === position,
          )
        : undefined;
    return leadsTo(
      ...(single?.map((each) => nodeAt(project, each, rest)) ?? [nodeAt(project, list, [itemAt(index), ...rest])]).map(
        (to) => ({ via: "store" as const, to }),
      ),
    );
  });
  const isMade = ({ node }: Slice["producers"][number]) => rowOf(project, node.expr)?.effect !== "finds";
  // One call may make several structs, unless it is followed by its own setter.
  const isOnly =
    sure.some(({ call }) => call.body === expr.body) ||
    setters.every(({ slice }) => slice.gaps.length === 0 && slice.producers.every(isMade));
  return joined(sure.length > 0 && isOnly ? edges : [...edges, stopsAt(gapAt("ir", expr))]);
}

export interface Slice {
  readonly nodes: ReadonlySet<Node>;
  /** Without those that give nothing. */
  readonly producers: readonly { readonly node: Node; readonly producer: Producer }[];
  readonly gaps: readonly Gap[];
  /** The nodes that have a gap, or no edge. */
  readonly ends: readonly Node[];
}

interface Bounds {
  /** After how many edges into other functions a gap ends the search. */
  readonly patience?: number;
  /** How many edges into other functions to follow. */
  readonly limit?: number;
  /** The nodes past which the search does not go. */
  readonly stopsAt?: (node: Node) => boolean;
}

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
      if ((crosses && ++crossings > limit) || (to.path.length > SHORT_PATH && isCircling(to)))
        gaps.push(gapAt("limit", node.expr));
      else nodes.add(to);
    }
    if (crossings >= patience && gaps.length > 0) break;
  }
  return { nodes, producers, gaps, ends };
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

/** How many elements a list has. */
export function lengthOf(project: Project, list: Expr): number | undefined {
  if (list.kind === "list")
    return isRange(project, list.items) ||
      mayBeList(project, list.items) ||
      list.items.some((item) => isList(typeOf(project, item)))
      ? undefined
      : list.items.length;
  if (list.kind === "call" && targetOf(project, list).is === "identity" && list.args[0])
    return lengthOf(project, list.args[0]);
  if (list.kind !== "name" || !list.local) return undefined;
  const { local } = list;
  const type = typeOfLocal(project, local);
  const [declared, other] = local.declarations;
  if (type.isArray)
    return other
      ? undefined
      : /^\d+$/.test(declared?.length ?? "")
        ? Number(declared?.length)
        : declared?.value && !declared.length
          ? lengthOf(project, declared.value)
          : undefined;
  const resizes = storesIntoLocal(project, local, ["[]"]).some(
    ({ at, lingers }) => lingers || at.kind !== "assignment",
  );
  if (resizes || type.isReference || (type.container !== "sequence" && type.container !== "view")) return undefined;
  const lengths = definitionsOf(project, list, local, []).map(({ declared: made, store }) => {
    const value = made?.value ?? store?.value;
    return value?.kind === "list" && !made?.each
      ? lengthOf(project, value)
      : value?.kind === "call" && value.form === "declaration" && value.args.length === 1
        ? (numberIn(value.args[0]) ?? lengthOf(project, value.args[0] as Expr))
        : undefined;
  });
  return lengths.every((length) => length === lengths[0]) ? lengths[0] : undefined;
}

function oracleOf(project: Project): Oracle {
  return {
    numberOf: (expr, path, { stack }) => numberOf(project, nodeAt(project, expr, [...path, "number"], stack)),
    lengthOf: (list) => lengthOf(project, list),
    isVector(expr, path, { stack }) {
      const { producers, gaps } = sliceOf(project, nodeAt(project, expr, [...path, "type"], stack), { limit: 4 });
      const isShown = producers.some(({ producer }) => producer.is === "type" && producer.rule.is === "vector");
      return isShown || (gaps.length === 0 ? false : undefined);
    },
    bodyOf: (node, index, rest) => bodyOf(project, node, index, rest),
  };
}

export const indicesAt = (project: Project, access: Access, node: Node): (Index | undefined)[] | undefined =>
  indicesOf(project, access, oracleOf(project), node);
