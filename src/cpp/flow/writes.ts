import { CHECKED_CASTS, LANGUAGE_CASTS } from "../llvm/classes.js";
import {
  BUILDER_METHODS,
  BY_VALUE_FUNCTIONS,
  CLANG_RESULT_CLASSES,
  PURE_FUNCTIONS,
  RESULT_CLASSES,
  RETYPERS,
} from "../llvm/functions.js";
import { calleesOf, classOf, kindOf } from "../program/classes.js";
import { resolveClass } from "../program/hierarchy.js";
import type { Program } from "../program/program.js";
import { staticOwnerOf } from "../program/receivers.js";
import { type Macro, unitOf } from "../program/unit.js";
import { type CppType, declaredBy, parameterListOf, parametersIn, writtenType } from "../syntax/declarations.js";
import {
  type Call,
  callableAround,
  callNamedBy,
  callOn,
  callTaking,
  offsetsOfWord,
  operatorOf,
  withParentheses,
} from "../syntax/forms.js";
import { localOf } from "../syntax/scopes.js";
import type { Node } from "../syntax/tree.js";

/** Something that gives a variable a value. It takes effect at the end of its node. */
export interface Write {
  /**
   * `clobber`: the variable may get a value that the text does not show. `escape`: that may happen
   * at any later time. `blank`: it is declared without a value.
   */
  readonly kind: "assign" | "parameter" | "blank" | "clobber" | "escape";
  readonly node: Node;
  /** The expression that names what is written. */
  readonly target: Node;
  readonly value?: Node;
  /** Whether the old value is sure to be gone. */
  readonly replaces: boolean;
}

export function clobber(node: Node, target: Node): Write {
  return { kind: "clobber", node, target, replaces: false };
}

function isWritableReference(program: Program, written: CppType, declaration: Node): boolean {
  const { isReference, isConst, pointers } = resolveClass(program, written, unitOf(declaration));
  return isReference === true && !(pointers === 0 ? isConst : /\*\s*const\s*&/.test(declaration.code));
}

/** What the code around an lvalue does to it; undefined if it is only read. */
export function writeAt(program: Program, target: Node, depth = 0): Write | undefined {
  const whole = withParentheses(target);
  const { parent } = whole;
  if (!parent) return undefined;
  const escaping: Write = { kind: "escape", node: parent, target, replaces: false };
  switch (parent.type) {
    case "assignment_expression":
      if (whole.field !== "left") return undefined;
      if (operatorOf(parent) !== "=") return clobber(parent, target);
      return { kind: "assign", node: parent, target, value: parent.child("right"), replaces: true };
    case "update_expression":
    case "delete_expression":
    case "ERROR":
      return clobber(parent, target);
    case "pointer_expression": {
      const call = callTaking(parent);
      return operatorOf(parent) !== "&" || (call && readsArrays(call)) ? undefined : escaping;
    }
    case "conditional_expression": {
      const write = whole.field === "condition" ? undefined : writeAt(program, parent, depth);
      return write && { ...write, target, replaces: false };
    }
    case "lambda_capture_initializer":
      return parent.code.startsWith("&") ? escaping : undefined;
    case "return_statement": {
      const callable = callableAround(parent);
      const declared = callable && declaredBy(callable)[0];
      const isReference = declared
        ? declared.type.isReference && !declared.type.isConst
        : /->.*&/s.test(callable?.child("declarator")?.code ?? "");
      return isReference && classOf(program, target)?.pointers !== 0 ? escaping : undefined;
    }
    case "field_expression": {
      const call = callOn(whole);
      return call && RETYPERS.has(call.name) ? clobber(call.node, target) : undefined;
    }
    default:
  }
  const list = parent.type === "parameter_declaration" ? parent.parent : parent;
  const declaration = list?.parent?.closest(({ type }) => !type.endsWith("_declarator"));
  const bound =
    declaration &&
    declaredBy(declaration).find(({ value, parameterList }) => value === whole || (value ?? parameterList) === list);
  if (bound?.type.isReference || (bound && list?.type === "init_declarator")) {
    return isWritableReference(program, bound.type, bound.declaration) ? escaping : undefined;
  }
  const call = callTaking(whole);
  if (!call || !mayWriteArgument(program, call, call.args.indexOf(whole), depth)) return undefined;
  // An object may keep the reference that it is made from.
  return call.name === "ref" || call.node.type !== "call_expression"
    ? { ...escaping, node: call.node }
    : clobber(call.node, target);
}

/** The C API takes lists as pointers, and fills them only in its getters. */
export function readsArrays({ name }: Call): boolean {
  return /^(LLVM(?!Get)[A-Z]|(make)?ArrayRef$)/.test(name);
}

export function isLlvmCall(program: Program, call: Call): boolean {
  const { name, receiver } = call;
  const kind = kindOf(program, receiver);
  const isListed = [
    CHECKED_CASTS,
    LANGUAGE_CASTS,
    PURE_FUNCTIONS,
    BY_VALUE_FUNCTIONS,
    RESULT_CLASSES,
    CLANG_RESULT_CLASSES,
  ].some((table) => table.has(name));
  // A bare `get()` is not `ConstantInt::get`.
  if (/^(get|create|Create)$/.test(name) && !receiver && !call.qualifier) return false;
  return (
    isListed ||
    /^LLVM[A-Z]/.test(name) ||
    BUILDER_METHODS.test(name) ||
    (!!kind && kind !== "other") ||
    !!staticOwnerOf(program, call)
  );
}

function mayWriteArgument(program: Program, call: Call, index: number, depth: number): boolean {
  const unit = unitOf(call.node);
  const macros = program.macrosNamed(call.name, unit);
  if (macros.length > 0) {
    return macros.some((macro) => macroWrites(program, macro, macro.parameters?.[index] ?? "__VA_ARGS__", depth + 1));
  }
  if (unit.isC) return /^[A-Z][A-Z\d_]+$/.test(call.name);
  const lambda = localOf(call.nameNode)?.value;
  const lists =
    lambda?.type === "lambda_expression"
      ? [parameterListOf(lambda)]
      : calleesOf(program, call).map(({ parameterList }) => parameterList);
  if (lists.length === 0) return !isLlvmCall(program, call);
  return lists.some((list) => {
    const parameters = parametersIn(list);
    const parameter = parameters[index] ?? parameters.find(({ type }) => type === "variadic_parameter_declaration");
    return parameter !== undefined && isWritableReference(program, writtenType(parameter), parameter);
  });
}

/** Whether a macro's body may write what a word in it names. */
export function macroWrites(program: Program, macro: Macro, word: string, depth = 0): boolean {
  const { tree, body } = macro;
  return offsetsOfWord(tree.code, word, body.start, body.end).some((offset) => {
    const node = tree.root.at(offset);
    if (node.type === "field_identifier" || callNamedBy(node) || localOf(node)) return false;
    return (
      depth > 3 ||
      writeAt(program, node.parent?.type === "subscript_expression" && node.field ? node.parent : node, depth) !==
        undefined
    );
  });
}
