import { CHECKED_CASTS, LANGUAGE_CASTS } from "../llvm/classes.js";
import { BY_VALUE_FUNCTIONS, CLANG_RESULT_CLASSES, PURE_FUNCTIONS, RESULT_CLASSES } from "../llvm/functions.js";
import { calleesOf, kindOf } from "../program/classes.js";
import type { Program } from "../program/program.js";
import { staticOwnerOf } from "../program/receivers.js";
import { type Macro, unitOf } from "../program/unit.js";
import { type CppType, declaredBy, parameterListOf, parametersIn, writtenType } from "../syntax/declarations.js";
import { type Call, callNamedBy, callTaking, offsetsOfWord, operatorOf, withParentheses } from "../syntax/forms.js";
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

const isWritableReference = ({ isReference, isConst, pointers }: CppType, written: Node): boolean =>
  isReference === true && !(pointers === 0 ? isConst : /\*\s*const\s*&/.test(written.code));

/** What the code around an lvalue does to it; undefined if it is only read. */
export function writeAt(program: Program, target: Node, depth = 0): Write | undefined {
  const whole = withParentheses(target);
  const { parent } = whole;
  if (!parent) return undefined;
  if (parent.type === "assignment_expression" && whole.field === "left") {
    if (operatorOf(parent) !== "=") return clobber(parent, target);
    return { kind: "assign", node: parent, target, value: parent.child("right"), replaces: true };
  }
  if (parent.type === "update_expression" || parent.type === "ERROR") return clobber(parent, target);
  if (parent.type === "pointer_expression" && operatorOf(parent) === "&") {
    const call = callTaking(parent);
    return call && readsArrays(call) ? undefined : { kind: "escape", node: parent, target, replaces: false };
  }
  if (parent.type === "init_declarator" && parent.parent) {
    const declared = declaredBy(parent.parent).find(({ value }) => value === whole);
    const isAliased = declared && isWritableReference(declared.type, parent.parent);
    return isAliased ? { kind: "escape", node: parent, target, replaces: false } : undefined;
  }
  const call = callTaking(whole);
  return call && mayWriteArgument(program, call, call.args.indexOf(whole), depth)
    ? clobber(call.node, target)
    : undefined;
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
  return isListed || /^(Create|LLVM)[A-Z]/.test(name) || (!!kind && kind !== "other") || !!staticOwnerOf(program, call);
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
    const parameter = parametersIn(list)[index];
    return parameter !== undefined && isWritableReference(writtenType(parameter), parameter);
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
