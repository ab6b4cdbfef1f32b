import { ADDRESS_OVERLOADS } from "../llvm/functions.js";
import { C_SIGNATURES, CPP_SIGNATURES, type Signature } from "../llvm/signatures.js";
import { asCall, type Call, isNull } from "../syntax/forms.js";
import type { Node } from "../syntax/tree.js";
import { classOf, kindOf } from "./classes.js";
import { isClangCodeGen } from "./dialect.js";
import type { Program } from "./program.js";
import { isFreeFunction, isMethodOf, staticOwnerOf } from "./receivers.js";
import { unitOf } from "./unit.js";

/** A load, GEP, call or pointer difference, in the form with an element type or the one without. */
export interface TypedCall extends Pick<Signature, "family" | "since"> {
  readonly api: "c" | "cpp";
  /** `address` is Clang's overload, which needs no type; `unclear` may be `typed` or `typeless`. */
  readonly form: "typed" | "typeless" | "null" | "address" | "maybe-address" | "unclear";
  /** The type argument, also where it is null. */
  readonly type: Node | undefined;
  readonly pointer: Node;
  /** The arguments after the pointer. */
  readonly rest: readonly Node[];
}

/** The arguments after the C API's builder. */
export function operandsOf({ name, args }: Call): readonly Node[] {
  return name.startsWith("LLVMBuild") ? args.slice(1) : args;
}

export function asTypedCall(program: Program, call: Call): TypedCall | undefined {
  return program.memo("typed call", call.node, () => {
    const api = call.name.startsWith("LLVM") ? "c" : "cpp";
    const signature = api === "c" ? C_SIGNATURES.get(call.name.replace(/2$/, "")) : cppSignatureOf(program, call);
    if (!signature || (api === "c" && !isFreeFunction(program, call))) return undefined;
    const form =
      api === "c" ? (call.name.endsWith("2") ? "typed" : "typeless") : formOf(program, call, signature as Signature);
    const operands = operandsOf(call);
    const hasType = form === "typed" || form === "null";
    const [pointer, ...rest] = operands.slice(Number(hasType));
    const { family, since } = signature;
    return form && pointer
      ? { family, since, api, form, type: hasType ? operands[0] : undefined, pointer, rest }
      : undefined;
  });
}

function cppSignatureOf(program: Program, call: Call): Signature | undefined {
  const { name, node } = call;
  if (name === "LoadInst")
    return node.type === "new_expression" && staticOwnerOf(program, call) ? CPP_SIGNATURES.get(name) : undefined;
  const method = CPP_SIGNATURES.get(name);
  if (method) return isMethodOf(program, call, "builder") ? method : undefined;
  return call.qualifier ? CPP_SIGNATURES.get(`${staticOwnerOf(program, call)}::${name}`) : undefined;
}

function formOf(program: Program, { name, args, node }: Call, signature: Signature): TypedCall["form"] | undefined {
  const [first, second] = args;
  if (!first || first.type === "parameter_pack_expansion") return undefined;
  if (isNull(first)) return signature.family === "gep" ? "null" : undefined;
  const kind = kindOf(program, first);
  const isClang = isClangCodeGen(program, unitOf(node));
  if (kind === "type") return "typed";
  if (kind === "address" || (isClang && kindOf(program, second) === "address")) return kind ? "address" : undefined;
  if (kind === "value" || kind === "callee") return signature.typelessTo > 0 ? "typeless" : undefined;
  if (kind) return undefined;

  const { kind: nextKind, name: nextName = "" } = (second && classOf(program, second)) ?? {};
  const isTypeless = args.length < signature.typedFrom || (nextKind === "other" && nextName !== "Use");
  if (isTypeless && isClang && ADDRESS_OVERLOADS.has(name)) return "maybe-address";
  if (isTypeless) return signature.typelessTo > 0 ? "typeless" : undefined;
  const isLoadOfValue = signature.family === "load" && nextKind === "value";
  const hasIndexList =
    signature.family === "gep" &&
    args[2] &&
    !/^(string|Twine|StringRef)$/.test(classOf(program, args[2])?.name ?? "string");
  return args.length > signature.typelessTo || isLoadOfValue || isNamedAsType(first) || hasIndexList
    ? "typed"
    : "unclear";
}

/** For an argument that can only be a type or one other thing, its name tells which. */
export function isNamedAsType(node: Node): boolean {
  const name = asCall(node)?.name ?? node.code.replace(/\[.*\]$/s, "");
  return /(Ty|Type|Tys|Types|\b(?:T|ty|type)|_t(?:y|ype)?)\d*_?$|^(get|[Cc]onvert)\w*Type/.test(name);
}
