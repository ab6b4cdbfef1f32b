import type { Edit } from "../../text/edits.js";
import { usesOf } from "../flow/origins.js";
import { ADDRESS_OVERLOADS, BITCASTS, BYTE_POINTER_CASTS, INSTRUCTION_HANDLERS } from "../llvm/functions.js";
import { operandsOf } from "../program/typed-calls.js";
import { asCall, type Call, callOn, callTaking, compact, isPostfix, quoted, withParentheses } from "../syntax/forms.js";
import type { Node } from "../syntax/tree.js";
import { apiOf, type Facts } from "../types/facts.js";
import { carriesOf, isOfKind, joinTrails, type LlvmType, recordsOn, spaceOf, type Trail } from "../types/model.js";
import { lineStart, rewrap } from "./edits.js";
import { narrowing } from "./narrowing.js";
import { fixed, note, type Outcome } from "./outcome.js";
import { canVanish, selfAssignmentOf, statementOf } from "./statements.js";

const LINE_WIDTH = 80;

/** One of LLVM's casts of a value to a pointer type. */
export interface PointerCast {
  readonly call: Call;
  readonly operand: Node;
  readonly destination: Node | undefined;
  /** In Clang CodeGen: whether the operand may be an `Address`, whose cast sets its element type. */
  readonly mayBeAddress: boolean;
}

export function asPointerCast(facts: Facts, call: Call): PointerCast | undefined {
  const { name, node } = call;
  const [operand, type] = operandsOf(call);
  const api = apiOf(call);
  if (!operand) return undefined;
  if (BYTE_POINTER_CASTS.has(name)) {
    const isLlvms =
      name === "castToCStr" ? call.args.length === 2 && facts.isFreeFunction(call) : facts.isInClang(node);
    return isLlvms ? { call, operand, destination: undefined, mayBeAddress: false } : undefined;
  }
  const isLlvms = name.startsWith("Create")
    ? facts.isMethodOf(call, "builder")
    : api === "c"
      ? facts.isFreeFunction(call)
      : facts.staticOwnerOf(call) === "ConstantExpr";
  const kind = facts.kindOf(operand);
  if (!isLlvms || !type || (kind && kind !== "value") || (facts.kindOf(call.args[2]) === "type" && api === "cpp"))
    return undefined;
  if (!facts.denotesPointer(type, api)) return undefined;
  const mayBeAddress = !kind && facts.isInClang(node) && ADDRESS_OVERLOADS.has(name) && !yieldsValue(facts, node);
  return { call, operand, destination: type, mayBeAddress };
}

/** Whether the code around a cast takes a `Value *`, which an `Address` does not convert to. */
function yieldsValue(facts: Facts, cast: Node): boolean {
  const { parent, field } = withParentheses(cast);
  if (parent?.type === "assignment_expression" && field === "right")
    return facts.kindOf(parent.children[0]) === "value";
  return parent?.type === "init_declarator" && parent.children[0]?.type === "pointer_declarator";
}

export function sourceTypeOf(facts: Facts, { call, operand }: PointerCast): LlvmType {
  return facts.typeOfValue(operand, apiOf(call));
}

/** How the address spaces of a cast's two ends compare. */
export function compareSpaces(facts: Facts, cast: PointerCast): "equal" | "assumable" | "unproven" {
  if (!cast.destination) return "unproven";
  const api = apiOf(cast.call);
  const target = facts.typeDenotedBy(cast.destination, api);
  // The result of some call can only be matched by the same call, which is in this function.
  const type = spaceOf(target).isCallResult ? facts.localTypeOfValue(cast.operand, api) : sourceTypeOf(facts, cast);
  if (isOfKind(type, "pointer") === false) return "unproven";
  const [source, destination] = [spaceOf(type), spaceOf(target)];
  const isRepeated = carriesOf(type) + carriesOf(target) > 0;
  if (source.key === destination.key && (!isRepeated || /^\d+$/.test(source.key))) return "equal";
  return destination.key === "0" && !source.isStated ? "assumable" : "unproven";
}

/** Replaces a cast that does nothing by its operand, where what is left compiles to the same. */
export function removeCast(
  facts: Facts,
  { call, operand, mayBeAddress }: PointerCast,
  why: string,
): Outcome | undefined {
  const { node, name, receiver, args } = call;
  const stays = (reason: string) => note(`This cast does nothing with opaque pointers, but stays: ${reason}.`);
  if (mayBeAddress) {
    return note(
      `The class of ${quoted(operand)} is not in sight. Drop this cast if it is a Value; call withElementType if it is an Address.`,
    );
  }
  const impure = [receiver, ...args.filter((argument) => argument !== operand)].find((part) => !facts.isPure(part));
  if (impure) return stays(`${quoted(impure)} may have a side effect`);
  if (node.file.branches.cutting(node).length > 0) return stays("an #if runs through it");
  const handler = instructionUseOf(node, operand);
  if (handler) {
    return note(
      `With opaque pointers this makes no instruction but returns ${quoted(operand)}, which ${handler.name} at ${facts.locate(handler.node, node)} then gets.`,
    );
  }
  const message = `Removed ${name}: ${why}.`;

  const assignment = selfAssignmentOf(node, operand);
  if (assignment) {
    const statement = statementOf(assignment);
    if (!facts.isPure(operand)) return stays(`${quoted(operand)} may have a side effect`);
    const canGo = statement && canVanish(facts.program, statement);
    return canGo
      ? fixed(message, [], { removes: statement, erases: true, isOptional: true })
      : stays("the code around it needs a statement here");
  }
  if (statementOf(node) && !node.tree.root.type.startsWith("macro")) return undefined;
  const base = apiOf(call) === "c" ? "LLVMValueRef" : name.startsWith("get") ? "Constant" : "Value";
  const operandClass = facts.classOf(operand);
  const retyping = narrowing(facts, node, base, base === "LLVMValueRef" ? base : operandClass?.name);
  // A `Use` or a handle becomes a `Value *` only where nothing else has to convert it.
  const isHandle = operandClass?.pointers === 0 && base !== "LLVMValueRef" && node.parent?.type === "argument_list";
  if (!retyping || isHandle) return stays(`without it the expression has another C++ class than ${base} *`);
  return fixed(message, [...retyping, ...unwrap(node, operand)], { erases: true, isOptional: true });
}

/** A call that takes a cast's result for an instruction of its own. */
function instructionUseOf(cast: Node, operand: Node): Call | undefined {
  const uses = selfAssignmentOf(cast, operand) ? [] : usesOf(cast);
  return uses
    .flatMap((use) => callOn(use) ?? callTaking(use) ?? [])
    .find(({ name, receiver, templateArgument }) => {
      if (name === "replaceAllUsesWith") return receiver !== undefined && compact(receiver) === compact(operand);
      return (
        INSTRUCTION_HANDLERS.has(name) ||
        (name === "cast" && /\b(Instruction|(Bit)?CastInst)$/.test(templateArgument?.code ?? ""))
      );
    });
}

/** The bitcasts that are all that shows a cast's source to be in another address space. */
export function statementsOfSpace(facts: Facts, cast: PointerCast): Trail | undefined {
  if (!cast.destination || spaceOf(facts.typeDenotedBy(cast.destination, apiOf(cast.call))).key !== "0")
    return undefined;
  const source = sourceTypeOf(facts, cast);
  const bitcasts = [...recordsOn(source.trail)].filter(({ record }) => BITCASTS.has(asCall(record)?.name ?? ""));
  return spaceOf(source).isStated ? joinTrails(bitcasts) : undefined;
}

function unwrap(cast: Node, operand: Node): Edit[] {
  const { text } = cast.file;
  const isDelimited =
    /^(argument_list|initializer_list|init_declarator|return_statement|assignment_expression|parenthesized_expression)$/.test(
      cast.parent?.type ?? "",
    );
  if (!isDelimited && !isPostfix(operand)) return rewrap(cast, operand, "(", ")");
  // A value that was moved to its own line for the cast's sake goes back beside its `=`.
  const gap = /(?<==)[ \t]*\r?\n[ \t]*$/.exec(text.slice(Math.max(0, cast.start - 200), cast.start))?.[0];
  const start = cast.start - (gap?.length ?? 0);
  const width = start - lineStart(text, start) + operand.end - operand.start + " ;".length;
  const fits =
    gap &&
    width <= LINE_WIDTH &&
    !text.slice(operand.start, operand.end).includes("\n") &&
    cast.tree.code[start - 1] === "=";
  return fits ? rewrap({ start, end: cast.end }, operand, " ", "") : rewrap(cast, operand, "", "");
}
