import type { Maker } from "../llvm/classes.js";
import { C_LOOKUPS } from "../llvm/classes.js";
import { BITCASTS, BYTE_POINTER_CASTS, CONVERSIONS, POINTER_CASTS, VECTOR_MAKERS } from "../llvm/functions.js";
import { calleesOf, classOf, kindOf } from "../program/classes.js";
import { isClangCodeGen } from "../program/dialect.js";
import { isMethodOf, staticOwnerOf } from "../program/receivers.js";
import { asTypedCall, operandsOf, type TypedCall } from "../program/typed-calls.js";
import { unitOf } from "../program/unit.js";
import { asCall, type Call, quoted } from "../syntax/forms.js";
import type { Node } from "../syntax/tree.js";
import { scalar } from "./constructors.js";
import { type Inquiry, identityOf, unknownAt } from "./inquiry.js";
import { itemsIn } from "./lists.js";
import {
  type Api,
  carried,
  carriesOf,
  isOfKind,
  join,
  type LlvmType,
  type Part,
  partOf,
  pointeeOf,
  pointerTo,
  RANKS,
  recordOf,
  resting,
  spaceOf,
  spelled,
  typeWith,
} from "./model.js";
import { constantIn, spaceIn } from "./numbers.js";

/** For each call that makes a pointer to a given type: that argument's position, the maker, and the address space's position. */
const ALLOCATIONS: Readonly<Record<string, readonly [number, Maker?, number?]>> = {
  CreateAlloca: [0, "alloca", 1],
  "AllocaInst::AllocaInst": [0, "alloca", 1],
  LLVMBuildAlloca: [0, "alloca"],
  LLVMBuildArrayAlloca: [0, "alloca"],
  LLVMBuildMalloc: [0],
  LLVMBuildArrayMalloc: [0],
  LLVMAddGlobal: [1, "global"],
  LLVMAddGlobalInAddressSpace: [1, "global", 3],
  getOrInsertGlobal: [1],
  "Function::Create": [0, "function", 2],
  LLVMAddFunction: [2, "function"],
  "InlineAsm::get": [0],
  LLVMConstInlineAsm: [0],
  LLVMGetInlineAsm: [0],
};

/** Calls whose first argument is the type of their result. */
const TYPED_RESULTS =
  /^(CreatePHI|PHINode::Create|(ConstantPointerNull|UndefValue|PoisonValue|ConstantInt)::get|Constant::getNullValue|LLVM(BuildPhi|ConstNull|ConstPointerNull|GetUndef|ConstInt))$/;

/** The type of the value that a call of LLVM's makes. */
export function builtType(inquiry: Inquiry, call: Call): LlvmType | undefined {
  const { program } = inquiry;
  const { name, node } = call;
  const typed = asTypedCall(program, call);
  if (typed) return resultOfTypedCall(inquiry, call, typed);
  const api: Api = name.startsWith("LLVM") ? "c" : "cpp";
  const owner = staticOwnerOf(program, call);
  const isClang = isClangCodeGen(program, unitOf(node));
  if (!owner && calleesOf(program, call).length > 0 && !(isClang && BYTE_POINTER_CASTS.has(name))) return undefined;
  if (!owner && name.startsWith("Create") && !isMethodOf(program, call, "builder")) return undefined;

  const operands = operandsOf(call);
  const [first, second, third] = operands;
  if (!first) return undefined;
  const type = (argument: Node) => inquiry.ask(argument, { kind: "type", api });
  const value = (argument: Node) => inquiry.ask(argument, { kind: "value", api });
  const openSpace = { key: identityOf(inquiry, node), isStated: false };
  const fullName = owner ? `${owner}::${name}` : name;

  if (second && (BITCASTS.has(name) || POINTER_CASTS.has(name) || CONVERSIONS.has(name))) {
    return { ...resting(type(second), recordOf(node)), maker: undefined };
  }
  if (third && (name === "getCast" || name === "CreateCast"))
    return { ...resting(type(third), recordOf(node)), maker: undefined };
  const lookedUp = C_LOOKUPS.get(name);
  if (lookedUp) return { ...unknownAt(inquiry, node, `${quoted(node)} may have any type`), maker: lookedUp };
  if (BYTE_POINTER_CASTS.has(name)) return resting(pointerTo(scalar("Int8"), spaceOf(value(first))), recordOf(node));
  // An overload may have a size or a name where another has the address space.
  const spaceAt = (argument: Node | undefined) => {
    const isNumber =
      argument &&
      argument.type !== "null" &&
      /^(int|unsigned|uint\d+_t)\b|^$/.test(classOf(program, argument)?.name ?? "");
    const space = isNumber ? spaceIn(inquiry, argument) : openSpace;
    const isSure =
      name !== "CreateAlloca" ||
      (third !== undefined && !/^(string|Twine|StringRef)$/.test(classOf(program, third)?.name ?? ""));
    return isSure ? space : openSpace;
  };
  if (name === "CreateGlobalStringPtr" || name === "LLVMBuildGlobalStringPtr")
    return pointerTo(scalar("Int8"), spaceAt(api === "c" ? undefined : third));
  if (VECTOR_MAKERS.has(name))
    return typeWith({
      kind: "sequence",
      element: unknownAt(inquiry, node, `the lanes of ${quoted(node)} may have any type`),
    });
  if (TYPED_RESULTS.test(fullName)) return kindOf(program, first) === "context" ? undefined : type(first);
  if ((name === "CreateSelect" || name === "LLVMBuildSelect") && second && third) {
    const gap = { node, reason: `the arms of ${quoted(node)} have different types` };
    return { ...join([value(second), value(third)], gap, identityOf(inquiry, node)), maker: undefined };
  }
  if (name === "CreateExtractElement" || name === "LLVMBuildExtractElement") {
    return resting(elementAt(inquiry, value(first), undefined, api, node), value(first).trail);
  }
  if (fullName === "GlobalVariable::GlobalVariable") {
    const takesModule = kindOf(program, first) === "module" || (second && kindOf(program, second) === "type");
    const stored = takesModule ? second : kindOf(program, first) === "type" ? first : undefined;
    const space = operands[takesModule ? 8 : 6];
    return stored && { ...pointerTo(type(stored), space ? spaceIn(inquiry, space) : openSpace), maker: "global" };
  }
  if (name === "getOrInsertFunction" && second) {
    const stated = type(operands.find((each) => kindOf(program, each) === "type") ?? second);
    if (isOfKind(stated, "function")) return pointerTo(stated, openSpace);
    return isOfKind(stated, "function") === false
      ? pointerTo(typeWith({ kind: "function", result: stated }), openSpace)
      : undefined;
  }
  if (isClang && /^(Raw|Constant)?Address$/.test(name) && second) {
    return third ? pointerTo(type(second), spaceOf(value(first))) : value(first);
  }
  if (isClang && name === "CreateElementBitCast" && second) return pointerTo(type(second), spaceOf(value(first)));
  if (isClang && name === "withElementType" && call.receiver)
    return pointerTo(type(first), spaceOf(value(call.receiver)));

  const [position, maker, space] = Object.hasOwn(ALLOCATIONS, fullName) ? (ALLOCATIONS[fullName] ?? []) : [];
  const allocated = position === undefined ? undefined : operands[position];
  return allocated && { ...pointerTo(type(allocated), spaceAt(operands[space ?? -1])), maker };
}

function resultOfTypedCall(inquiry: Inquiry, call: Call, typed: TypedCall): LlvmType | undefined {
  const { api, family, form, pointer, rest } = typed;
  if (form === "unclear" || family === "difference" || /^CreateMaskedGather/.test(call.name)) return undefined;
  const given = form === "typed" && typed.type ? inquiry.ask(typed.type, { kind: "type", api }) : undefined;
  // A variable that holds null leaves the type to the pointer.
  const stated = given?.shape.kind === "none" && family === "gep" ? undefined : given;
  if (stated && family === "load") return stated;
  const base = inquiry.ask(pointer, { kind: "value", api });
  const pointee = stated ?? pointeeOf(base, pointer);
  const trail = stated ? undefined : base.trail;
  if (family === "load") return resting(pointee, trail);
  if (family === "call") return resting(resultTypeOf(inquiry, pointee, call.node), trail, pointee.trail);

  const indices = indicesOf(inquiry, call, api, rest);
  let element = indices
    ? pointee
    : unknownAt(inquiry, call.node, `the indices of ${quoted(call.node)} are not in sight`);
  for (const index of indices ?? [])
    element = resting(elementAt(inquiry, element, index, api, call.node), element.trail);
  const result = resting(pointerTo(element, spaceOf(base)), trail);
  // With a stated type only the address space comes from the base.
  return stated && carriesOf(base) > 0 ? carried(result) : result;
}

/** One step of a GEP into an aggregate. */
interface Index {
  readonly node: Node | undefined;
  /** Whether it is a C++ integer rather than an LLVM value. */
  readonly isInteger: boolean;
}

/** The indices after the first, which steps over the pointer and keeps its type. */
function indicesOf(inquiry: Inquiry, { name }: Call, api: Api, [first, second]: readonly Node[]): Index[] | undefined {
  if (name.includes("StructGEP")) return [{ node: first, isInteger: true }];
  if (/GEP1_/.test(name)) return [];
  if (/GEP2_/.test(name)) return [{ node: second, isInteger: true }];
  const isLone =
    api === "cpp" &&
    first &&
    !classOf(inquiry.program, first) &&
    /^(Create|get(Int|Null))/.test(asCall(first)?.name ?? "");
  const items = isLone ? [first] : itemsIn(inquiry, first, api === "c" ? second : undefined);
  return items?.slice(1).map((node) => ({ node, isInteger: false }));
}

export function elementAt(
  inquiry: Inquiry,
  aggregate: LlvmType,
  index: Index | undefined,
  api: Api,
  asked: Node,
): LlvmType {
  const position = index?.node && constantIn(inquiry, index.node);
  const otherwise = unknownAt(inquiry, asked, `the element that ${quoted(asked)} selects is not known`);
  const element = partOf(
    aggregate,
    `element ${position ?? identityOf(inquiry, asked)}`,
    (shape) =>
      shape.kind === "sequence"
        ? shape.element
        : shape.kind === "struct" && position !== undefined
          ? shape.fields?.[position]
          : undefined,
    otherwise,
  );
  const number: Part | undefined =
    index?.isInteger && index.node ? { node: index.node, frame: inquiry.frame } : position?.toString();
  // `CreateStructGEP` also steps into arrays, so only a known struct may be asked for a field.
  if (!number || isOfKind(aggregate, "struct") !== true) return element;
  const parts =
    api === "c"
      ? ["LLVMStructGetTypeAtIndex(", { type: aggregate }, ", ", number, ")"]
      : [{ type: aggregate, isReceiver: true }, "getStructElementType(", number, ")"];
  return spelled(element, { rank: RANKS.derived, api, parts });
}

export function resultTypeOf(inquiry: Inquiry, signature: LlvmType, asked: Node): LlvmType {
  const otherwise = unknownAt(inquiry, asked, `the result type of ${quoted(asked)} is not known`);
  return partOf(signature, "result", (shape) => (shape.kind === "function" ? shape.result : undefined), otherwise);
}
