import { ACCESSED_TYPES, CALL_CLASSES, MAKERS, POINTEE_ACCESSORS } from "../llvm/classes.js";
import { ELEMENT_QUERIES, POINTEE_QUERIES } from "../llvm/functions.js";
import { calleesOf, classOf, kindOf } from "../program/classes.js";
import { asCall, type Call, quoted } from "../syntax/forms.js";
import type { Node } from "../syntax/tree.js";
import { type Inquiry, identityOf, unknownAt } from "./inquiry.js";
import { elementAt, resultTypeOf } from "./instructions.js";
import {
  type Api,
  isOfKind,
  type LlvmType,
  type Part,
  partOf,
  pointeeOf,
  pointerTo,
  RANKS,
  resting,
  type Spelling,
  spaceOf,
  spelled,
} from "./model.js";
import { constantIn } from "./numbers.js";

const POINTEE_GETTERS =
  /^(getAllocatedType|getValueType|getResultElementType|LLVMGetAllocatedType|LLVMGlobalGetValueType)$/;

/** What one of LLVM's accessors answers. */
export function accessedType(inquiry: Inquiry, call: Call): LlvmType | undefined {
  const { program, frame } = inquiry;
  const { name, node } = call;
  const api: Api = name.startsWith("LLVM") ? "c" : "cpp";
  const [subject, index] = api === "c" ? call.args : [call.receiver, ...call.args];
  if (!subject || calleesOf(program, call).length > 0) return undefined;
  const { kind, name: className = "" } = classOf(program, subject) ?? {};
  if (kind === "other") return undefined;
  const type = () => inquiry.ask(subject, { kind: "type", api });
  const value = () => inquiry.ask(subject, { kind: "value", api });
  const pointee = (pointer: LlvmType) => resting(pointeeOf(pointer, node), pointer.trail);
  const pointing = (accessor: string, pointer = unknownAt(inquiry, node, `${quoted(node)} may point to any type`)) =>
    withPointee(pointer, node, {
      rank: RANKS.accessor,
      api,
      parts: [{ node: subject, frame, isReceiver: true }, accessor],
      className: accessor === "getFunctionType()" ? "FunctionType" : undefined,
    });

  if (name === "getType" || name === "LLVMTypeOf")
    return kind === "type" ? undefined : { ...value(), maker: undefined };
  if (POINTEE_QUERIES.has(name)) return pointee(type());
  if (name === "getScalarType" && isOfKind(type(), "sequence") === false) return type();
  if (POINTEE_GETTERS.test(name) && (kind === "value" || api === "c")) return pointee(value());
  if (name === "getFunctionType" && (className === "Function" || kind === "callee")) return pointee(value());
  if (name === "getElementType" && kind === "address") return pointee(value());
  if (name === "getPointer" && kind === "address") return pointing("getElementType()", value());
  if (name === "getCallee" && kind === "callee") return pointing("getFunctionType()", value());
  if (/^getCalled(Operand|Value)$/.test(name) && CALL_CLASSES.has(className)) return pointing("getFunctionType()");
  const accessed = Object.hasOwn(ACCESSED_TYPES, className) ? ACCESSED_TYPES[className] : undefined;
  const isAddress =
    name === "getOperand"
      ? index && constantIn(inquiry, index) === accessed?.operand
      : /^getPointerOperand(Type)?$/.test(name);
  if (accessed && isAddress) return pointing(accessed.accessor);

  if (
    ELEMENT_QUERIES.has(name) ||
    /^(get(Struct|Array)ElementType|getTypeAtIndex|LLVMStructGetTypeAtIndex)$/.test(name)
  ) {
    if (kind !== "type" && api === "cpp" && asCall(subject)?.name !== "getType") return undefined;
    const whole = type();
    if (isOfKind(whole, "pointer")) return pointee(whole);
    return resting(elementAt(inquiry, whole, index && { node: index, isInteger: false }, api, node), whole.trail);
  }
  const isOfFunction = className === "Function" || name === "LLVMGetParam";
  if (!isOfFunction && className !== "FunctionType" && name !== "LLVMGetReturnType") return undefined;
  if (!/^(getReturnType|LLVMGetReturnType|getArg|arg_begin|getParamType|LLVMGetParam)$/.test(name)) return undefined;
  const signature = isOfFunction ? pointee(value()) : type();
  if (name.endsWith("ReturnType")) return resting(resultTypeOf(inquiry, signature, node), signature.trail);
  const position = index ? constantIn(inquiry, index) : 0;
  const otherwise = unknownAt(inquiry, node, `the parameter that ${quoted(node)} means is not known`);
  const parameter = partOf(
    signature,
    `parameter ${position ?? identityOf(inquiry, node)}`,
    (shape) => (shape.kind === "function" && position !== undefined ? shape.parameters?.[position] : undefined),
    otherwise,
  );
  return resting(parameter, signature.trail);
}

function withPointee(pointer: LlvmType, node: Node, spelling: Spelling): LlvmType {
  if (pointer.shape.kind === "none") return pointer;
  const { spellings, trail, maker } = pointer;
  return { ...pointerTo(spelled(pointeeOf(pointer, node), spelling), spaceOf(pointer)), spellings, trail, maker };
}

/** Adds what the expression itself offers: its own text for a type, an accessor for a value's pointee. */
export function withOwnSpelling({ program, frame, role, isShallow }: Inquiry, node: Node, found: LlvmType): LlvmType {
  const { api } = role;
  const className = classOf(program, node)?.name ?? "";
  const isName = !asCall(node) && node.type !== "conditional_expression";
  if (isShallow) return found;
  if (role.kind === "type") {
    const isPointerClass = className === "PointerType" && found.shape.kind !== "none" && !isOfKind(found, "pointer");
    const type = isPointerClass ? { ...found, shape: pointerTo(pointeeOf(found, node), spaceOf(found)).shape } : found;
    const isAccessor = POINTEE_GETTERS.test(asCall(node)?.name ?? "");
    const rank = isName ? RANKS.variable : isAccessor ? RANKS.accessor : RANKS.expression;
    return spelled(type, { rank, api, parts: [{ node, frame }], className });
  }
  const declared = MAKERS.get(className);
  const maker = declared ?? found.maker;
  if (!maker || (!declared && !isName) || kindOf(program, node) === "address") return found;
  const { owner, method, c } = POINTEE_ACCESSORS[maker];
  const parts: Part[] =
    api === "c"
      ? [`${c}(`, { node, frame }, ")"]
      : declared
        ? [{ node, frame, isReceiver: true }, `${method}()`]
        : [{ llvm: "cast" }, "<", { llvm: owner }, ">(", { node, frame }, `)->${method}()`];
  if (api === "c" && !c) return found;
  const rank = declared || api === "c" ? RANKS.accessor : RANKS.derived;
  return {
    ...withPointee(found, node, { rank, api, parts, className: maker === "function" ? "FunctionType" : undefined }),
    maker,
  };
}
