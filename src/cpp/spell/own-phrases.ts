/** The ways to name a node's answer that its own expression offers. */
import { ACCESSED_TYPES, type Accessor, ATTRIBUTE_TYPES, isSubclass, POINTEE_ACCESSORS } from "../../llvm/classes.js";
import type { Project } from "../index/project.js";
import { calleeName, type Expr, isNamed, numberIn, receiverOf } from "../lower/tree.js";
import { isConstType, isRef } from "../resolve/classes.js";
import { clangTypeNamed, classOf, kindOf, rowOf, typeOf } from "../resolve/meaning.js";
import { castReaching, statedClassesOf } from "../solve/classes.js";
import { methodTrueOf } from "../solve/guards.js";
import { lengthOf } from "../solve/list-edges.js";
import type { Node } from "../solve/nodes.js";
import { isPointee } from "../solve/paths.js";
import type { Api } from "./names.js";
import { asReceiver, compose, type Phrase, phraseOf } from "./phrases.js";

export interface Dialect {
  readonly api: Api;
  readonly minLlvm: number;
  /** Whether valid IR needs the type that is asked for to be a struct. */
  readonly isStruct?: boolean;
}

const usesApi = (project: Project, expr: Expr, api: Api): boolean => isRef(typeOf(project, expr)) === (api === "c");

/** A method of an expression, called on its phrase. */
function ask(project: Project, subject: Expr, method: string, className: string): Phrase[] {
  const phrase = phraseOf(project, subject);
  const { pointers, kind } = typeOf(project, subject);
  const reads = kind === "address" ? "variables" : "ir";
  return phrase ? [compose([asReceiver(phrase), pointers > 0 ? "->" : ".", method], className, { reads })] : [];
}

/** The phrase of a type, as an instruction takes it. */
function usable(project: Project, expr: Expr, phrase: Phrase): Phrase {
  const { className = "Type" } = phrase;
  return isConstType(typeOf(project, expr))
    ? compose(["const_cast<", { llvm: className }, " *>(", phrase, ")"], className)
    : phrase;
}

export function variablesAt(project: Project, { expr, path }: Node, { api }: Dialect): Phrase[] {
  const cached =
    `${path}` === "pointee" && clangTypeNamed(project, expr) && isNamed(expr)
      ? /(?:Int8|Void)Ptr(Ptr)?Ty$/.exec(expr.name)
      : undefined;
  const phrase =
    (cached || (path.length === 0 && isNamed(expr) && usesApi(project, expr, api))) && phraseOf(project, expr);
  if (!phrase || phrase.parts.includes("(")) return [];
  if (!cached)
    return typeOf(project, expr).pointers > 0 || api === "c" || !kindOf(project, expr)
      ? [usable(project, expr, phrase)]
      : [];
  return [compose([...phrase.parts.slice(0, -1), cached[1] ? "Int8PtrTy" : "Int8Ty"], "Type")];
}

export function accessorFor(classes: readonly string[] | undefined): Accessor | undefined {
  return classes && POINTEE_ACCESSORS.find(({ owner }) => classes.every((name) => isSubclass(name, owner)));
}

/** Those that need no cast. */
export function accessorsAt(project: Project, { expr, path }: Node, { api, minLlvm }: Dialect): Phrase[] {
  if (!isPointee(path) || api === "c") return [];
  const className = classOf(project, expr);
  if (kindOf(project, expr) === "address") return ask(project, expr, "getElementType()", "Type");
  const accessor = accessorFor(className ? [className] : undefined);
  const isSure =
    accessor &&
    statedClassesOf(project, expr) &&
    !(
      expr.kind === "name" &&
      /^dyn/.test(calleeName(expr.local?.declarations[0]?.value)) &&
      castReaching(project, expr)
    );
  if (isSure) return ask(project, expr, `${accessor.method}()`, accessor.returns);
  const test =
    className === "Argument" ? methodTrueOf(project, expr, (name) => Object.hasOwn(ATTRIBUTE_TYPES, name)) : undefined;
  const attribute = test === undefined ? undefined : ATTRIBUTE_TYPES[test];
  if (attribute) return attribute.since <= minLlvm ? ask(project, expr, `${attribute.accessor}()`, "Type") : [];
  const receiver = expr.kind === "call" && rowOf(project, expr) ? receiverOf(expr) : undefined;
  if (!receiver || expr.kind !== "call") return [];
  const [owner = "", name] = [classOf(project, receiver), calleeName(expr)];
  if (kindOf(project, receiver) === "callee" && name === "getCallee")
    return ask(project, receiver, "getFunctionType()", "FunctionType");
  if (isSubclass(owner, "CallBase") && /^getCalled(?:Operand|Value)$/.test(name))
    return ask(project, receiver, "getFunctionType()", "FunctionType");
  const accessed = Object.hasOwn(ACCESSED_TYPES, owner) ? ACCESSED_TYPES[owner] : undefined;
  const isAddress =
    name === "getPointerOperand" || (name === "getOperand" && numberIn(expr.args[0]) === accessed?.operand);
  return accessed && isAddress && statedClassesOf(project, receiver)
    ? ask(project, receiver, accessed.accessor, "Type")
    : [];
}

/** The expression itself, once more. */
export function repetitionsAt(project: Project, { expr, path }: Node, { api }: Dialect): Phrase[] {
  if (expr.kind === "literal" || !usesApi(project, expr, api)) return [];
  if (path.length === 0) {
    const isPointer = typeOf(project, expr).pointers > 0 || api === "c" || !kindOf(project, expr);
    const phrase =
      isPointer &&
      expr.kind !== "list" &&
      (expr.kind !== "call" ||
        expr.args.every((each) => each.kind !== "list" || lengthOf(project, each) !== undefined)) &&
      phraseOf(project, expr);
    return phrase ? [usable(project, expr, phrase)] : [];
  }
  if (`${path}` !== "type" || kindOf(project, expr) !== "value") return [];
  if (api === "cpp") return ask(project, expr, "getType()", "Type");
  const phrase = phraseOf(project, expr);
  return phrase ? [compose(["LLVMTypeOf(", phrase, ")"], "Type", { reads: "ir" })] : [];
}
