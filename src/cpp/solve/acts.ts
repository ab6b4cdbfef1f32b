/** What one expression does by itself, its parts aside. Only what is known to be harmless counts as that. */
import {
  CONSOLES,
  MEMORY_WRITERS,
  onlyReads,
  PURE_FUNCTIONS,
  STREAMS,
  STRING_BUFFERS,
  STRING_QUERIES,
} from "../../llvm/library.js";
import { type Project, query } from "../index/project.js";
import {
  type Call,
  type Callable,
  calleeName,
  type Expr,
  isNamed,
  numberIn,
  partsOf,
  receiverOf,
} from "../lower/tree.js";
import { callablesOf, calleesOf, defaultsOf } from "../resolve/call-graph.js";
import { type CppType, isNumber, isScalar, membersNamed } from "../resolve/classes.js";
import { targetOf, typeOf } from "../resolve/meaning.js";
import { type Overload, overloadsOf } from "../resolve/operators.js";
import {
  hasOwnInserter,
  isCallback,
  isConstructedFrom,
  listConstructs,
  makesOrEnds,
  ownsCode,
  runsCode,
} from "./hidden-calls.js";
import { fillsMemory } from "./outputs.js";

export type Act =
  | { readonly does: "nothing" | "builds" | "changes ir" | "anything" }
  | { readonly does: "writes"; readonly target: Expr }
  | { readonly does: "runs"; readonly callables: readonly Callable[] };

const [NOTHING, BUILDS, CHANGES_IR, ANYTHING] = [
  { does: "nothing" },
  { does: "builds" },
  { does: "changes ir" },
  { does: "anything" },
] as const;
const GETTER = /^(?:get(?!OrCreate|OrInsert)|is)(?:[A-Z_]|$)/;

function actOfOperator(project: Project, operand: Expr, operator: string): Act {
  const { declaration, pointers, kind } = typeOf(project, operand);
  if (!declaration || pointers > 0 || kind) return NOTHING;
  const overloads = membersNamed(project, declaration, `operator${operator}`);
  const callables = overloads.flatMap((each) => callablesOf(project, each));
  if (callables.length >= Math.max(1, overloads.length)) return { does: "runs", callables };
  return operator === "&" ? NOTHING : ANYTHING;
}

function actOfCall(project: Project, call: Call): Act {
  const target = targetOf(project, call);
  const isGetter = call.args.length === 0 && GETTER.test(calleeName(call));
  switch (target.is) {
    case "llvm":
      if (call.args.some((each) => isCallback(project, each))) return ANYTHING;
      if (fillsMemory(project, call))
        return target.row.effect === "changes" ? ANYTHING : { does: "writes", target: call };
      if (target.row.effect === "builds")
        return target.row.owner === "builder" && hasOwnInserter(project, call)
          ? { does: "writes", target: call }
          : BUILDS;
      return target.row.effect === "changes" ? CHANGES_IR : NOTHING;
    case "identity": {
      const [moved] = calleeName(call) === "move" ? call.args : [];
      return moved && !isScalar(typeOf(project, moved)) ? { does: "writes", target: moved } : NOTHING;
    }
    case "container":
      if (onlyReads(target.method)) return NOTHING;
      return makesOrEnds(project, call, target.type) ? ANYTHING : { does: "writes", target: receiverOf(call) ?? call };
    case "library": {
      const receiver = receiverOf(call);
      if (receiver && isGetter && STREAMS.test(typeOf(project, receiver).name))
        return { does: "writes", target: receiver };
      if (isGetter || PURE_FUNCTIONS.has(target.name) || STRING_QUERIES.has(target.name)) return NOTHING;
      if (call.args.some((each) => isCallback(project, each))) return ANYTHING;
      if (!receiver) return MEMORY_WRITERS.has(target.name) ? { does: "writes", target: call } : BUILDS;
      // Any other object may hold code of the project's, as a pass manager does.
      return STRING_BUFFERS.has(typeOf(project, receiver).name) ? { does: "writes", target: receiver } : ANYTHING;
    }
    case "construction":
      if (runsCode(project, target.type, true)) return ANYTHING;
      return call.form === "new" ? BUILDS : NOTHING;
    case "unknown":
      return isGetter && !target.isIndirect ? NOTHING : ANYTHING;
    default: {
      if (call.args.some((each) => isConstructedFrom(project, call, each))) return ANYTHING;
      const { found, shortfall } = calleesOf(project, call);
      if (!shortfall) return { does: "runs", callables: [...found, ...defaultsOf(project, call)] };
      return isGetter && found.length === 0 ? NOTHING : ANYTHING;
    }
  }
}

const isConsole = (stream: Expr): boolean =>
  stream.kind === "binary" ? isConsole(stream.left) : CONSOLES.has(isNamed(stream) ? stream.name : calleeName(stream));

/** The operators of the project's that an expression may call, if an operand is known to be an object. */
function overloadsRunBy(project: Project, expr: Expr): Overload[] {
  const isObject = (type: CppType) => type.name !== "" && type.pointers === 0 && !isNumber(type);
  const overloads = overloadsOf(project, expr);
  return overloads.length > 0 && partsOf(expr).some((part) => isObject(typeOf(project, part))) ? overloads : [];
}

export const actOf = query((project, expr: Expr): Act => {
  switch (expr.kind) {
    case "call":
      return actOfCall(project, expr);
    case "assignment": {
      const replaced = { ...typeOf(project, expr.target), isReference: false };
      const runs =
        expr.operator !== "init" && (ownsCode(project, replaced, false) || overloadsRunBy(project, expr).length > 0);
      return runs ? ANYTHING : { does: "writes", target: expr.target };
    }
    case "unary":
      if (expr.operator === "delete") return typeOf(project, expr.operand).kind ? CHANGES_IR : ANYTHING;
      return /^(?:\+\+|--)$/.test(expr.operator)
        ? { does: "writes", target: expr.operand }
        : actOfOperator(project, expr.operand, expr.operator);
    case "binary":
      if (!isConsole(expr.left) && overloadsRunBy(project, expr).some(({ isFree }) => isFree)) return ANYTHING;
      if (expr.operator !== "<<" || isScalar(typeOf(project, expr.left)) || expr.left.kind === "literal")
        return actOfOperator(project, expr.left, expr.operator);
      return isConsole(expr.left) ? BUILDS : { does: "writes", target: expr };
    case "index": {
      const { container, pointers, name } = typeOf(project, expr.object);
      // Looking up a key that a map lacks adds it.
      const mayAdd = pointers === 0 && (container === "map" || (name === "" && numberIn(expr.index) === undefined));
      if (mayAdd && container === "map") return { does: "writes", target: expr.object };
      return mayAdd ? BUILDS : actOfOperator(project, expr.object, "[]");
    }
    case "member":
      return expr.isArrow ? actOfOperator(project, expr.object, "->") : NOTHING;
    case "list":
      return listConstructs(project, expr) ? ANYTHING : NOTHING;
    case "unknown":
      return ANYTHING;
    default:
      return NOTHING;
  }
});
