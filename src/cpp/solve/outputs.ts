/** What code that is not the project's may write, though nothing marks it as passed by reference. */
import { C_OUTPUTS, LIST_READERS, TAKES_BY_VALUE, TYPE_OUTPUTS } from "../../llvm/functions.js";
import type { Project } from "../index/project.js";
import { type Call, calleeName, type Expr, isNamed } from "../lower/tree.js";
import { type CppType, elementOf, isConst, isNumber, isRef, isScalar, isValueOrType } from "../resolve/classes.js";
import { targetOf, typeOf } from "../resolve/meaning.js";

const isPlace = (expr: Expr): boolean =>
  isNamed(expr) || expr.kind === "index" || (expr.kind === "unary" && expr.operator === "*");

/** A number or a string may be taken by reference, as the result of `getAsInteger` is. So may a pointer, by a class with no table. */
export function mayWrite(project: Project, call: Call, argument: Expr): boolean {
  const target = targetOf(project, call);
  const isUnseen =
    target.is === "llvm"
      ? !target.isTabled && !TAKES_BY_VALUE.test(calleeName(call))
      : target.is === "library" && call.callee.kind === "member";
  if (!isUnseen) return false;
  const type = typeOf(project, argument);
  const takesPointers =
    target.is === "library" ? !TAKES_BY_VALUE.test(target.name) : TYPE_OUTPUTS.has(calleeName(call));
  const isPointer = isValueOrType(type) && isScalar(type);
  return (isNumber(type) || type.kind === "other" || (isPointer && takesPointers)) && !isConst(type);
}

/** Whether a pointer shows variables that can be written, and neither a text nor an object of LLVM's. */
function showsVariables(type: CppType): boolean {
  const held = elementOf(type);
  const isHandle = held.kind !== undefined && (held.pointers > 0 || isRef(held));
  return type.pointers > 0 && !isConst(held) && (isHandle || (isNumber(held) && held.name !== "char"));
}

/** Whether a function of LLVM's may write through a pointer, as `LLVMGetAsString` does to give a length. */
export function fillsMemory(project: Project, call: Call): boolean {
  const target = targetOf(project, call);
  if (target.is !== "llvm" || target.isTabled || LIST_READERS.test(target.row.name)) return false;
  const isOutput = (argument: Expr) => {
    const type = typeOf(project, argument);
    const isAddress = argument.kind === "unary" && argument.operator === "&";
    return target.row.owner === "c" ? isAddress || showsVariables(type) : !type.isArray && showsVariables(type);
  };
  return C_OUTPUTS.test(target.row.name) || call.args.some(isOutput);
}

/** The places that a read from a stream, or a call of a library's, may write. */
export function outputsOf(project: Project, expr: Expr): Expr[] {
  if (expr.kind === "call") return expr.args.filter((each) => isPlace(each) && mayWrite(project, expr, each));
  if (expr.kind !== "binary" || expr.operator !== ">>") return [];
  return isPlace(expr.right) && !isScalar(typeOf(project, expr.left)) ? [expr.right] : [];
}
