import { elementTypeArgument } from "../../ir/intrinsics/table.js";
import { localReceiving } from "../flow/origins.js";
import { placeOf } from "../flow/places.js";
import { CALL_CLASSES } from "../llvm/classes.js";
import { classOfLocal } from "../program/classes.js";
import { asCall, type Call, functionAround, integerValue, nameOf, quoted, stringValue } from "../syntax/forms.js";
import { contains } from "../syntax/mask.js";
import { localOf } from "../syntax/scopes.js";
import type { Node } from "../syntax/tree.js";
import type { Answer, Facts } from "../types/facts.js";
import { joinTrails, pointeeOf, resting } from "../types/model.js";
import { indentationAt, insert, newlineNear } from "./edits.js";
import { unproven } from "./element-types.js";
import { fixed, manual, type Outcome } from "./outcome.js";
import { statementOf } from "./statements.js";

export const MAY_NEED_ELEMENT_TYPE =
  /InlineAsm|\b(?:arm|aarch64)_(?:ld|st)\w*(?:ex|xr)\b|_access_index\b|_gc_statepoint\b/g;

/** The parts of a function that inline assembly, or an intrinsic that may need the attribute, can get to. */
function suspectScopes(body: Node): Node[] {
  return Array.from(body.code.matchAll(MAY_NEED_ELEMENT_TYPE), ({ index }) => {
    const mention = body.at(body.start + index);
    const isStored = mention.closest(({ type }) => type === "assignment_expression") !== undefined;
    const scope = mention.closest(({ type }) => type === "compound_statement") ?? body;
    // A variable of an outer scope may carry it out of its block.
    return isStored || /\bInlineAsm\b/.test(mention.code) ? body : scope;
  });
}

/** The positions of a call's arguments that the verifier wants `elementtype` on. */
export function elementTypePositions(facts: Facts, call: Call, callee: Node): number[] {
  const body = functionAround(call.node);
  const suspects = body ? facts.program.memo("may need elementtype", body, () => suspectScopes(body)) : [];
  if (!suspects.some((scope) => contains(scope, call.node))) return [];
  const ofIntrinsic = (id: Node) =>
    facts.originsOf(id).flatMap((origin) => {
      const { node, qualifier } = nameOf(origin);
      return qualifier.endsWith("Intrinsic")
        ? (elementTypeArgument(`llvm.${node.code.replaceAll("_", ".")}`) ?? [])
        : [];
    });
  const positions =
    call.name === "CreateIntrinsic"
      ? ofIntrinsic(callee)
      : facts.originsOf(callee).flatMap((origin) => {
          const maker = asCall(origin);
          if (!maker) return [];
          const isAssembly =
            facts.staticOwnerOf(maker) === "InlineAsm" || /^LLVM(Const|Get)InlineAsm$/.test(maker.name);
          const constraints = maker.args[maker.name === "LLVMGetInlineAsm" ? 3 : 2];
          if (isAssembly)
            return constraints
              ? facts.originsOf(constraints).flatMap((text) => indirectOperands(stringValue(text) ?? ""))
              : [];
          return /^get(Intrinsic|(OrInsert)?Declaration)$/.test(maker.name)
            ? maker.args.slice(0, 2).flatMap(ofIntrinsic)
            : [];
        });
  return [...new Set(positions)];
}

/** A direct output is the call's result, and a clobber is nothing: neither takes an argument. */
function indirectOperands(constraints: string): number[] {
  const passed = constraints
    .split(",")
    .filter((each) => !/^[~!]/.test(each) && (!each.startsWith("=") || each.includes("*")));
  return passed.flatMap((each, position) => (each.includes("*") ? position : []));
}

/** Whether the code after a call goes on to give it the attribute. */
export function getsElementType({ node }: Call): boolean {
  const block = node.closest(({ type }) => type === "compound_statement");
  const variable = localReceiving(node);
  const after = node.tree.code.slice(node.end, (variable?.scope ?? block ?? node).end);
  const isUsedAfter = variable !== undefined || /^\s*\)?\s*->/.test(after);
  return (
    (isUsedAfter && /::ElementType\b/.test(after)) || /"elementtype"/.test(node.file.text.slice(node.end, block?.end))
  );
}

/** Adds `elementtype` to some arguments of a call, in statements after it. */
export function addElementTypes(
  facts: Facts,
  call: Call,
  list: Node | undefined,
  positions: readonly number[],
): Outcome {
  const items = list && facts.itemsIn(list, call);
  const answers = positions.map((position) => {
    const argument = items?.[position] ?? (position === 0 && list && !items && !facts.classOf(list) ? list : undefined);
    return { position, argument, answer: argument && facts.pointeeOfValue(argument, call) };
  });
  const needs =
    joinTrails(answers.map(({ answer }) => answer?.needs)) ?? (items ? undefined : facts.everyRecordNear(call.node));
  const [first = 0] = positions;
  const advice = `Argument ${positions.join(" and ")} needs an elementtype attribute: addParamAttr(${first}, Attribute::get(Context, Attribute::ElementType, T))`;
  const texts: string[] = [];
  for (const { answer } of answers) {
    if (!answer) return manual(`${advice}, where T is its pointee.`, needs);
    if (!answer.known) return unproven(`${advice}, where T is its pointee`, { ...answer, needs });
    texts.push(answer.text);
  }
  const variable = localReceiving(call.node);
  const statement =
    call.node.parent &&
    (statementOf(call.node.parent) ?? (variable?.value === call.node ? variable.declaration : undefined));
  const { text } = call.node.file;
  const lineEnd = statement && /^[ \t]*(\/\/.*)?(?=\r?\n)/.exec(text.slice(statement.end, statement.end + 400))?.[0];
  const isReassigned = variable && texts.some((each) => new RegExp(`\\b${variable.name}\\b`).test(each));
  if (
    !variable ||
    !statement ||
    statement.parent?.type !== "compound_statement" ||
    lineEnd === undefined ||
    isReassigned ||
    call.name.startsWith("LLVM")
  ) {
    return manual(`${advice}, where T is \`${texts.join("` and `")}\`.`, needs);
  }
  const name = (word: string) => facts.llvmName(word, call.node);
  const isCall = CALL_CLASSES.has(classOfLocal(facts.program, variable)?.name ?? "");
  const target = isCall ? variable.name : `${name("cast")}<${name("CallInst")}>(${variable.name})`;
  const line = newlineNear(text, statement.end) + indentationAt(text, statement.start);
  const added = positions.map(
    (position, index) =>
      `${line}${target}->addParamAttr(${line}    ${position}, ${name("Attribute")}::get(${variable.name}->getContext(), ${name("Attribute")}::ElementType, ${texts[index]}));`,
  );
  const subject = answers[0]?.argument;
  return fixed(
    `Added the elementtype attribute${subject ? ` of ${quoted(subject)}` : ""}.`,
    [insert(statement.end + lineEnd.length, added.join(""))],
    { needs },
  );
}

/** What the parameter points to that a call such as `addParamAttr` puts an attribute on. */
export function pointeeOfParameter(facts: Facts, call: Call): Answer | undefined {
  const { receiver, name, args } = call;
  const className = facts.classOf(receiver)?.name ?? "";
  if (!receiver || !facts.isPure(receiver)) return undefined;
  if (name === "addAttr") return className === "Argument" ? facts.pointeeOfValue(receiver, call) : undefined;
  const position = name === "addParamAttr" && args[0] ? integerValue(args[0]) : undefined;
  if (position === undefined) return undefined;
  if (className === "Function") {
    const pointer = facts.typeOfValue(receiver, "cpp");
    const signature = pointeeOf(pointer, receiver);
    const parameter = signature.shape.kind === "function" ? signature.shape.parameters?.[position] : undefined;
    return parameter && facts.pointeeIn(resting(parameter, pointer.trail, signature.trail), receiver, call);
  }
  const local = localOf(receiver);
  const maker = local && placeOf(facts.program, local).writes.length === 1 ? asCall(local.value) : undefined;
  const list = maker && facts.asTypedCall(maker)?.rest[maker.name === "CreateInvoke" ? 2 : 0];
  const argument = maker && list && CALL_CLASSES.has(className) ? facts.itemsIn(list, maker)?.[position] : undefined;
  return argument && facts.pointeeOfValue(argument, call);
}
