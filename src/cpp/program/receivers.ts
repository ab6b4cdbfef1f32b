import { FOREIGN_NAMESPACES, KINDS, type Kind } from "../llvm/classes.js";
import { declaredBy } from "../syntax/declarations.js";
import { type Call, functionAround } from "../syntax/forms.js";
import { localOf } from "../syntax/scopes.js";
import type { Node } from "../syntax/tree.js";
import { calleesOf, classOf } from "./classes.js";
import { isProjectClass, usesLlvm } from "./dialect.js";
import { isApiOwner, ownerAround, projectDeclaresMethod, resolveClass } from "./hierarchy.js";
import type { Program } from "./program.js";
import { unitOf } from "./unit.js";

/** Whether a call is to the method of that name on one of LLVM's classes of a kind. */
export function isMethodOf(program: Program, call: Call, kind: Kind): boolean {
  const { receiver, qualifier, node, name } = call;
  const unit = unitOf(node);
  if (calleesOf(program, call).length > 0 || localOf(call.nameNode) || program.macrosNamed(name, unit).length > 0) {
    return false;
  }
  const ownName = qualifier.replace(/.*::/, "") || ownerAround(node);
  if (!receiver && !ownName && !unit.macroAt(node.start)) return false;
  const owner = receiver
    ? classOf(program, receiver)
    : resolveClass(program, { name: ownName ?? "", qualifier: "", pointers: 1 }, unit);
  if (owner?.kind) return owner.kind === kind;
  return usesLlvm(program, unit) && !projectDeclaresMethod(program, name, unit);
}

/** The class of LLVM's that qualifies a static call, or that a constructor call names. */
export function staticOwnerOf(program: Program, call: Call): string | undefined {
  const isConstructor = KINDS.has(call.name) && !call.receiver;
  const scopes = [...call.qualifier.split("::").filter(Boolean), ...(isConstructor ? [call.name] : [])];
  const name = scopes.pop();
  if (!name || !KINDS.has(name) || call.receiver) return undefined;
  const unit = unitOf(call.node);
  if (scopes.length > 0) return scopes.at(-1) === "llvm" ? name : undefined;
  // Clang's classes of these names have no such functions; Sandbox IR's do.
  const isForeign = [...unit.namespaces()].some(
    (each) => each !== "clang" && each !== "mlir" && FOREIGN_NAMESPACES.has(each),
  );
  return isForeign || isProjectClass(program, name, unit) || !usesLlvm(program, unit) ? undefined : name;
}

/** Whether a call is to a free function that the project does not define for itself. */
export function isFreeFunction(program: Program, call: Call): boolean {
  if (call.receiver || !/^(llvm)?$/.test(call.qualifier)) return false;
  const isDefined = calleesOf(program, call).some(({ declaration }) => declaration.type === "function_definition");
  return !isDefined && program.macrosNamed(call.name, unitOf(call.node)).length === 0;
}

/** Whether a node lies in the definition of a part of LLVM's own API. */
export function isInsideApi(program: Program, node: Node, isApiFunction: (name: string) => boolean): boolean {
  const unit = unitOf(node);
  const owner = ownerAround(node);
  if (owner) return isApiOwner(program, owner, unit);
  const body = functionAround(node);
  const name = body && declaredBy(body)[0]?.name;
  return name !== undefined && isApiFunction(name) && unit.namespaces().has("llvm");
}
