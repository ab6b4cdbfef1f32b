/** The edges from a node, by the kind of its expression. */

import { ALLOCATORS, PAIR_MAKERS } from "../../llvm/library.js";
import type { Project } from "../index/project.js";
import { type Call, calleeName, type Expr, isNamed, isNull, isPack, numberIn, receiverOf } from "../lower/tree.js";
import { calleesOf } from "../resolve/call-graph.js";
import { isNumber, isRef, resolveType } from "../resolve/classes.js";
import { clangTypeNamed, classOf, kindOf, objectOf, rowOf, targetOf, typeOf } from "../resolve/meaning.js";
import type { Declaration } from "../syntax/declarations.js";
import { exactIndexOf } from "./counters.js";
import { type Gap, gapAt } from "./gaps.js";
import { expandList } from "./list-edges.js";
import { CallExpander, type Oracle } from "./llvm-calls.js";
import {
  type Expansion,
  frameOf,
  joined,
  leadsTo,
  NOTHING,
  type Node,
  nodeAt,
  produces,
  pushed,
  stopsAt,
  toPart,
} from "./nodes.js";
import { asksNumber, mayBeUnwritten } from "./numbers.js";
import { isAggregate } from "./objects.js";
import { anyIndex, isItem, itemAt, type Path, split, timeless, within } from "./paths.js";
import { isPunned } from "./sharing.js";
import { expandLocal, expandVariable, fromLastWrites } from "./variables.js";

const MAX_PATH = 12;
const MAX_CALL_DEPTH = 5;

/**
 * Whether an expression is a stored object of a class of the project's. A binding or a conversion reads its members
 * without naming them, and they may have been written one by one.
 */
export function isOwnObject(project: Project, expr: Expr): boolean {
  return (isNamed(expr) || expr.kind === "index" || expr.kind === "unary") && ownClassOf(project, expr) !== undefined;
}

/** Whether a question goes through a constructor or a conversion of the project's. Only a binding of an aggregate does not. */
export function isConverted(project: Project, { expr, path }: Node): boolean {
  const own = ownClassOf(project, expr);
  return own !== undefined && !(split(path).data[0]?.[0] === "." && isAggregate(own));
}

export function ownClassOf(project: Project, expr: Expr): Declaration | undefined {
  const { declaration, pointers, kind, container } = typeOf(project, expr);
  return pointers === 0 && !kind && !container ? declaration : undefined;
}

/** Whether an expression is a half of a pair. */
export const isHalf = (project: Project, expr: Expr): boolean =>
  expr.kind === "member" && (expr.name === "first" || expr.name === "second") && !objectOf(project, expr).declaration;

export function expandNode(project: Project, node: Node, oracle: Oracle): Expansion {
  const { expr, path } = node;
  if (path.length > MAX_PATH) return stopsAt(gapAt("limit", expr));
  const { data, rest } = split(path);
  const now = [...data, ...rest];
  const to = (part: Expr, steps: Path = path) => leadsTo(toPart(project, node, part, steps));
  const unknown = () => stopsAt(gapAt("expression", expr));
  if (mayBeUnwritten(project, node)) return unknown();
  // A `bool` does not keep the number that it is given.
  if (asksNumber(project, node) && typeOf(project, expr).name === "bool" && expr.kind !== "literal") return unknown();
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
        return new CallExpander(project, node, { name: expr.name, owner: "clang" }, oracle).apply(cached.type, rest);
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
        !isRef(operand);
      if (expr.operator === "&" && expr.operand.kind === "index" && isItem(data[0]) && data[0] !== "[0]")
        return to(expr.operand.object, timeless(anyIndex(now)));
      if (expr.operator === "&") {
        if (data.length === 0) return to(expr.operand);
        return isItem(data[0]) ? to(expr.operand, timeless(now.slice(1))) : unknown();
      }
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
      return expandCall(project, node, expr, now, oracle);
    default:
      return unknown();
  }
}

function expandCall(project: Project, node: Node, call: Call, path: Path, oracle: Oracle): Expansion {
  const target = targetOf(project, call);
  const [step, ...rest] = path;
  const [first, second] = call.args;
  const to = (part: Expr | undefined, steps: Path) => (part ? leadsTo(toPart(project, node, part, steps)) : NOTHING);
  const unknown = (details: Partial<Gap> = {}) => stopsAt(gapAt("call", call, { name: calleeName(call), ...details }));
  const isPair = step?.[0] === "." && call.args.length === 2;
  switch (target.is) {
    case "llvm":
      return expandLlvmCall(project, node, call, path, oracle);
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
    const frame = frameOf(stack, callable);
    const hidden = callable.body.unknowns.find(
      (each) => each.callable === callable && (each.words.has("return") || each.words.has("*")),
    );
    // Past the depth that is kept apart, and in a recursion, the function's parameters stand for all its callers.
    const inner = frame || (stack?.depth ?? 0) >= MAX_CALL_DEPTH ? undefined : pushed(project, stack, call, callable);
    const { isReference } = resolveType(project, callable.returnType, callable.body.item);
    const asked = isReference || split(path).data.length > 0 ? path : path.filter((step) => step !== "&");
    const edges = callable.returns.map((value) => {
      const to = nodeAt(project, value, asked, inner);
      return leadsTo(inner ? { via: "result", to, call, callable } : { via: "store", to });
    });
    return hidden ? [...edges, stopsAt(gapAt("expression", hidden))] : edges;
  });
  return joined(shortfall ? [...results, stopsAt(gapAt("call", call, { name, shortfall }))] : results);
}

function expandLlvmCall(project: Project, node: Node, call: Call, path: Path, oracle: Oracle): Expansion {
  const row = rowOf(project, call);
  const [step, ...rest] = path;
  const fromIr = stopsAt(gapAt("ir", call));
  if (!row || /^[[.]/.test(step ?? "")) return fromIr;
  // Their rows are for a function. A call has them too, where they are about its callee and its operands.
  const isShared = row.owner === "value" && /^(?:getFunctionType|arg_begin)$/.test(row.name);
  if (isShared && !/^(?:Function|InlineAsm)$/.test(classOf(project, receiverOf(call)) ?? "")) return fromIr;
  const { kind } = typeOf(project, call);
  // A pack hides which argument is which.
  if (call.args.some(isPack) && (step !== undefined || kind === "type")) return fromIr;
  const expander = new CallExpander(project, node, row, oracle);
  const argument = row.number === undefined ? undefined : call.args[row.number];
  if (step === "number") {
    if (row.name === "getNullValue" || row.name === "LLVMConstNull") return produces({ is: "number", value: 0 });
    if (argument) return leadsTo(toPart(project, node, argument, path));
    return row.returns === "unsigned" && row.type ? expander.apply(row.type, []) : fromIr;
  }
  if (kind === "type") return row.type ? expander.apply(row.type, path) : fromIr;
  if (step === undefined) return produces({ is: "value", className: row.returns });
  if (row.owner === "FunctionCallee::") {
    const [signature, callee] = [call.args[0], call.args.at(-1)];
    if (!signature || !callee) return NOTHING;
    const isGiven = call.args.length === 2 && rest[0] === "pointee";
    return leadsTo(isGiven ? toPart(project, node, signature, rest.slice(1)) : toPart(project, node, callee, path));
  }
  if (row.role === "address" && call.args.length > 2 && rest[0] === "pointee")
    return leadsTo(toPart(project, node, call.args[1] as Expr, rest.slice(1)));
  if (step !== "type" || !row.type) return fromIr;
  const expansion = expander.apply(row.type, rest);
  const retyper = rest[0] === "pointee" || rest[0] === "contained" ? oracle.retyperOf(call) : undefined;
  return retyper ? { ...expansion, producer: undefined, gaps: [gapAt("retyped", retyper)] } : expansion;
}
