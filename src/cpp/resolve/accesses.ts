/** Tells the forms of a load, a GEP or a call apart: with an element type, or without. */
import type { LlvmFunction, Signature } from "../../llvm/model.js";
import { type Project, query } from "../index/project.js";
import { type Call, calleeName, type Expr, isNamed, isNull, isPack } from "../lower/tree.js";
import { isNumber } from "./classes.js";
import { isClangCodeGen } from "./dialect.js";
import { kindOf, rowOf, typeOf } from "./meaning.js";

export interface Access {
  readonly call: Call;
  readonly row: LlvmFunction;
  readonly signature: Signature;
  /** `address` is Clang's overload, which needs no type; `unclear` may be `typed` or `typeless`. */
  readonly form: "typed" | "typeless" | "null" | "address" | "maybe address" | "unclear";
  /** The type argument, also where it is null. */
  readonly type: Expr | undefined;
  readonly pointer: Expr;
  /** The arguments after the pointer. */
  readonly rest: readonly Expr[];
}

export const accessOf = query((project, call: Call): Access | undefined => {
  const row = rowOf(project, call);
  const signature = row?.signature;
  if (!row || !signature || (row.owner === "LoadInst::" && call.form !== "new")) return undefined;
  const form = row.owner === "c" ? (signature.successor ? "typeless" : "typed") : formOf(project, call, row, signature);
  const hasType = form === "typed" || form === "null";
  const [pointer, ...rest] = call.args.slice(signature.at + Number(hasType));
  return (
    form &&
    pointer && { call, row, signature, form, type: hasType ? call.args[signature.at] : undefined, pointer, rest }
  );
});

function formOf(
  project: Project,
  { args, body }: Call,
  row: LlvmFunction,
  signature: Signature,
): Access["form"] | undefined {
  const [first, second, third] = args;
  if (!first || isPack(first)) return undefined;
  if (isNull(first)) return signature.family === "gep" ? "null" : undefined;
  const [kind, nextKind] = [kindOf(project, first), kindOf(project, second)];
  const isClang = isClangCodeGen(project, body.item.file);
  if (kind === "type") return "typed";
  if (kind === "address") return "address";
  const typeless = signature.typelessTo > 0 ? "typeless" : undefined;
  if (kind === "value" || kind === "callee") return typeless;
  if (kind || (isClang && nextKind === "address")) return undefined;
  const isList = (expr: Expr) => /^(?:sequence|view)$/.test(typeOf(project, expr).container ?? "");
  const cannotBePointer =
    second && (nextKind === "other" || second.kind === "list" || isList(second) || isNumber(typeOf(project, second)));
  if (args.length < signature.typedFrom || cannotBePointer)
    return isClang && row.takesAddress ? "maybe address" : typeless;
  const isLoadOfValue = signature.family === "load" && nextKind === "value" && row.owner === "builder";
  const hasIndices = signature.family === "gep" && third && holdsIndices(project, third);
  return args.length > signature.typelessTo || isLoadOfValue || hasIndices ? "typed" : "unclear";
}

/** Whether an argument of a GEP is an index or a list of them, and not the result's name. */
function holdsIndices(project: Project, argument: Expr): boolean {
  if (argument.kind === "list") return true;
  const { name } = typeOf(project, argument);
  return (kindOf(project, argument) ?? "value") === "value" && name !== "" && name !== "string";
}

/** Whether a name suggests a type. That proves nothing, but spares a note on code that is plainly migrated. */
export function isNamedAsType(expr: Expr): boolean {
  const named = expr.kind === "index" ? expr.object : expr;
  const name = calleeName(named) || (isNamed(named) ? named.name : "");
  return /(?:Ty|Type|Tys|Types|\b(?:T|ty|type)|_t(?:y|ype)?)\d*_?$|^(?:get|[Cc]onvert)\w*Type/.test(name);
}
