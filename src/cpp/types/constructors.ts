import { CLANG_POINTERS, CLANG_SCALARS } from "../llvm/classes.js";
import { SCALARS, TYPED_POINTER_GETTERS } from "../llvm/functions.js";
import { clangMemberName, classOf, kindOf } from "../program/classes.js";
import { isMethodOf, staticOwnerOf } from "../program/receivers.js";
import { type Call, quoted } from "../syntax/forms.js";
import type { Node } from "../syntax/tree.js";
import { type Inquiry, identityOf, unknownAt } from "./inquiry.js";
import { itemsIn } from "./lists.js";
import {
  type Api,
  DEFAULT_SPACE,
  type LlvmType,
  type Part,
  pointeeOf,
  pointerTo,
  RANKS,
  recordOf,
  resting,
  type Space,
  spelled,
  typeWith,
  unknown,
} from "./model.js";
import { constantIn, spaceIn } from "./numbers.js";

export const scalar = (name: string): LlvmType => typeWith({ kind: "scalar", name });

export function rebuilt(type: LlvmType, api: Api, ...parts: Part[]): LlvmType {
  return spelled(type, { rank: RANKS.rebuilt, api, parts });
}

/** A pointer type that the source states, which makes its node a record. */
function stated(call: Call, pointee: LlvmType, space: Space): LlvmType {
  return resting(pointerTo(pointee, space), recordOf(call.node));
}

/** The type that Clang CodeGen keeps in a member such as `Int8PtrTy`. */
export function cachedType(inquiry: Inquiry, node: Node): LlvmType | undefined {
  const name = clangMemberName(inquiry.program, node) ?? "";
  if (CLANG_SCALARS.has(name)) return scalar(name.slice(0, -"Ty".length));
  const cached = CLANG_POINTERS.get(name);
  if (!cached) return undefined;
  const sibling = (type: LlvmType, member: string) => {
    const object = node.child("argument");
    const parts = object ? [{ node: object, frame: inquiry.frame, isReceiver: true }, member] : [member];
    return inquiry.frame.parent && !object ? type : spelled(type, { rank: RANKS.variable, api: "cpp", parts });
  };
  const bytes = sibling(scalar("Int8"), "Int8Ty");
  const pointees = [
    unknownAt(inquiry, node, `${quoted(node)} is opaque`),
    bytes,
    sibling(pointerTo(bytes, DEFAULT_SPACE), "Int8PtrTy"),
  ];
  return pointerTo(
    pointees[cached.depth] as LlvmType,
    cached.isDefaultSpace ? DEFAULT_SPACE : { key: name.replace("Void", "Int8"), isStated: true },
  );
}

/** The type that a call of one of LLVM's type constructors makes. */
export function constructedType(inquiry: Inquiry, call: Call): LlvmType | undefined {
  return call.name.startsWith("LLVM") ? constructedInC(inquiry, call) : constructedInCpp(inquiry, call);
}

function component(inquiry: Inquiry, node: Node, api: Api): LlvmType {
  return inquiry.isShallow ? unknownAt(inquiry, node, "") : inquiry.ask(node, { kind: "type", api });
}

function listOfTypes(inquiry: Inquiry, call: Call, api: Api, items: readonly (Node | undefined)[] | undefined) {
  return items?.map((item, index) =>
    item
      ? component(inquiry, item, api)
      : unknown(
          call.node,
          `the list in ${quoted(call.node)} is not known`,
          `${identityOf(inquiry, call.node)} ${index}`,
        ),
  );
}

function integerOfWidth(inquiry: Inquiry, call: Call, width: Node | undefined): LlvmType {
  const bits = width && constantIn(inquiry, width);
  return scalar(bits === undefined ? `integer ${identityOf(inquiry, call.node)}` : `Int${bits}`);
}

function constructedInCpp(inquiry: Inquiry, call: Call): LlvmType | undefined {
  const { program, frame } = inquiry;
  const { name, args, receiver, node } = call;
  const type = (argument: Node) => component(inquiry, argument, "cpp");
  const opaque = (space: Node | undefined) =>
    pointerTo(unknownAt(inquiry, node, `${quoted(node)} is already opaque`), spaceIn(inquiry, space));
  const owner = staticOwnerOf(program, call) ?? "";
  const [first, second, third] = args;

  const isOnType = () => owner.endsWith("Type") || (receiver !== undefined && kindOf(program, receiver) === "type");
  const scalarName = /^get(\w+?)(Ptr)?Ty$/.exec(name)?.[1] ?? "";
  if (TYPED_POINTER_GETTERS.includes(name)) {
    if (!isOnType())
      return isMethodOf(program, call, "builder")
        ? stated(call, scalar(scalarName), spaceIn(inquiry, first))
        : undefined;
    if (scalarName !== "IntN") return stated(call, scalar(scalarName), spaceIn(inquiry, second));
    const parts =
      first && second
        ? [{ llvm: "Type" }, "::getIntNTy(", { node: first, frame }, ", ", { node: second, frame }, ")"]
        : [];
    return stated(call, rebuilt(integerOfWidth(inquiry, call, second), "cpp", ...parts), spaceIn(inquiry, third));
  }
  if (
    /^get(\w+Ty|IntPtrType)$/.test(name) &&
    (isOnType() || isMethodOf(program, call, "builder") || classOf(program, node)?.name === "IntegerType")
  ) {
    if (SCALARS.has(scalarName) && !name.endsWith("PtrTy")) return scalar(scalarName);
    if (name === "getPtrTy") return opaque(first);
    if (name === "getIntNTy") return integerOfWidth(inquiry, call, args.at(-1));
    if (name.startsWith("getIntPtr")) return integerOfWidth(inquiry, call, undefined);
  }
  if (name === "getPointerTo" && receiver && isMethodOf(program, call, "type"))
    return stated(call, type(receiver), spaceIn(inquiry, first));
  if (!first) return undefined;

  switch (`${owner}::${name}`) {
    case "PointerType::get":
    case "PointerType::getUnqual":
      return isContext(program, first) ? opaque(second) : stated(call, type(first), spaceIn(inquiry, second));
    case "PointerType::getWithSamePointeeType":
      return resting(stated(call, pointeeOf(type(first), first), spaceIn(inquiry, second)), type(first).trail);
    case "IntegerType::get":
      return integerOfWidth(inquiry, call, second);
    case "ArrayType::get":
    case "VectorType::get":
    case "FixedVectorType::get":
    case "ScalableVectorType::get": {
      const element = type(first);
      const rest = args.slice(1).flatMap((each) => [", ", { node: each, frame }]);
      return rebuilt(
        typeWith({ kind: "sequence", element }),
        "cpp",
        { llvm: owner },
        "::get(",
        { type: element },
        ...rest,
        ")",
      );
    }
    case "FunctionType::get": {
      const parameters = listOfTypes(inquiry, call, "cpp", args.length === 2 ? [] : itemsIn(inquiry, second));
      return typeWith({ kind: "function", result: type(first), parameters });
    }
    case "StructType::get":
    case "StructType::create": {
      const members = args.filter(
        (each) => !isContext(program, each) && !/^(string|bool|StringRef)$/.test(classOf(program, each)?.name ?? ""),
      );
      const areTypes = members.length > 1 && members.every((each) => kindOf(program, each) === "type");
      const items = areTypes ? members : members.length === 1 ? itemsIn(inquiry, members[0]) : undefined;
      return typeWith({ kind: "struct", fields: listOfTypes(inquiry, call, "cpp", items) });
    }
    default:
      return undefined;
  }
}

/** Whether an argument is a context. Where its class is not known, its name has to tell. */
export function isContext(program: Inquiry["program"], node: Node): boolean {
  const kind = kindOf(program, node);
  return kind ? kind === "context" : /(context|ctx|\bC)_?[\s()]*$/i.test(node.code);
}

function constructedInC(inquiry: Inquiry, call: Call): LlvmType | undefined {
  const { name, args, node } = call;
  const [first, second, third] = args;
  const type = (argument: Node) => component(inquiry, argument, "c");
  const scalarName = /^LLVM(\w+?)Type(InContext)?$/.exec(name)?.[1] ?? "";
  if (SCALARS.has(scalarName)) return scalar(scalarName);
  if (scalarName === "Int") return integerOfWidth(inquiry, call, args.at(-1));
  if (scalarName.startsWith("IntPtr")) return integerOfWidth(inquiry, call, undefined);
  if (!first) return undefined;
  switch (name) {
    case "LLVMPointerType":
      return stated(call, type(first), spaceIn(inquiry, second));
    case "LLVMPointerTypeInContext":
      return pointerTo(unknownAt(inquiry, node, `${quoted(node)} is already opaque`), spaceIn(inquiry, second));
    case "LLVMArrayType":
    case "LLVMArrayType2":
    case "LLVMVectorType":
      return typeWith({ kind: "sequence", element: type(first) });
    case "LLVMFunctionType":
      return typeWith({
        kind: "function",
        result: type(first),
        parameters: listOfTypes(inquiry, call, "c", itemsIn(inquiry, second, third)),
      });
    case "LLVMStructType":
      return typeWith({ kind: "struct", fields: listOfTypes(inquiry, call, "c", itemsIn(inquiry, first, second)) });
    case "LLVMStructTypeInContext":
      return typeWith({ kind: "struct", fields: listOfTypes(inquiry, call, "c", itemsIn(inquiry, second, third)) });
    case "LLVMStructCreateNamed":
      return typeWith({ kind: "struct" });
    default:
      return undefined;
  }
}
