import { placeOf } from "../flow/places.js";
import { reachingWrites } from "../flow/reaching.js";
import { DEFAULT_SPACE_GETTERS } from "../llvm/functions.js";
import { kindOf, variableOf } from "../program/classes.js";
import { parameterIndexOf, resultsOf } from "../program/functions.js";
import { unitOf } from "../program/unit.js";
import { asCall, compact, integerValue, isIdentifier, nameOf, withoutParentheses } from "../syntax/forms.js";
import { localOf } from "../syntax/scopes.js";
import type { Node } from "../syntax/tree.js";
import type { Frame } from "./frames.js";
import { type Inquiry, identityOf } from "./inquiry.js";
import { carriesOf, DEFAULT_SPACE, type Space, spaceOf } from "./model.js";
import { homeFrame } from "./variables.js";

const MAX_STEPS = 16;

interface Origin {
  readonly node: Node;
  readonly frame: Frame;
  /** Equal for two origins that are sure to have the same value. */
  readonly key?: string;
}

/** Follows a number back through variables, constants, macros and conversions. */
function originOf({ program }: Inquiry, start: Node, startFrame: Frame): Origin {
  let origin: Origin = { node: start, frame: startFrame };
  for (let step = 0; step < MAX_STEPS; step++) {
    const node = withoutParentheses(origin.node);
    const local = localOf(node);
    const frame = local ? homeFrame(local, origin.frame) : origin.frame;
    const call = asCall(node);
    let next: Origin | undefined;
    let key: string | undefined;
    if (local) {
      const place = placeOf(program, local);
      const { writes, crossesIteration } = reachingWrites(place, node);
      const only = writes.length === 1 && !crossesIteration ? writes[0] : undefined;
      const given =
        only?.kind === "parameter" && frame.link?.kind === "callee"
          ? frame.link.call.args[parameterIndexOf(local.scope, local)]
          : undefined;
      if (given && frame.parent && local.type.name !== "bool") next = { node: given, frame: frame.parent };
      else if (only?.value && only.value !== only.node) next = { node: only.value, frame };
      else if (!crossesIteration) key = `${place.key}@${writes.map((write) => write.node.end)}${frame.id}`;
    } else if (node.type === "cast_expression" || /^(static_cast|unsigned)$/.test(call?.name ?? "")) {
      const inner = node.child("value") ?? call?.args[0];
      next = inner && { node: inner, frame };
    } else if (isIdentifier(node) || node.type === "qualified_identifier") {
      const name = nameOf(node).node.code;
      const variable = variableOf(program, node);
      const macros = program.macrosNamed(name, unitOf(node));
      const enumerator = program.enumeratorNamed(name, unitOf(node));
      const isConstant = variable?.type.isConst && (!variable.owner || /\bstatic\b/.test(variable.declaration.code));
      const value =
        macros.length === 1
          ? macros[0] && resultsOf(macros[0].tree.root)?.[0]
          : isConstant
            ? variable?.value
            : undefined;
      const stated = node.type === "identifier" ? enumerator?.child("value") : undefined;
      const literal = [value, stated].find((each) => each && integerValue(each) !== undefined);
      if (literal) next = { node: literal, frame };
      else if (isConstant || enumerator || (!variable && node.type === "qualified_identifier")) key = compact(node);
    }
    if (!next) return { node, frame, key };
    origin = next;
  }
  return origin;
}

/** The value of a C++ integer, or of an LLVM constant that is made from one. */
export function constantIn(inquiry: Inquiry, written: Node): number | undefined {
  const { node, frame } = originOf(inquiry, written, inquiry.frame);
  const call = asCall(node);
  if (!call) return integerValue(node);
  const { name, qualifier, args } = call;
  if (name === "getNullValue" || name === "LLVMConstNull") return 0;
  const takesType =
    name === "LLVMConstInt" || name === "getIntN" || (name === "get" && qualifier.endsWith("ConstantInt"));
  const number = takesType ? args[1] : /^getInt\d+$/.test(name) ? args[0] : undefined;
  return number && integerValue(originOf(inquiry, number, frame).node);
}

/** The address space that an argument names; without one, 0. */
export function spaceIn(inquiry: Inquiry, written: Node | undefined): Space {
  if (!written || inquiry.isShallow) return DEFAULT_SPACE;
  const { node, frame, key } = originOf(inquiry, written, inquiry.frame);
  const call = asCall(node);
  const api = call?.name === "LLVMGetPointerAddressSpace" ? "c" : "cpp";
  const subject = api === "c" ? call?.args[0] : /^get(Pointer)?AddressSpace$/.test(call?.name ?? "") && call?.receiver;
  const kind = subject ? kindOf(inquiry.program, subject) : undefined;
  const isOwn =
    kind === "type" ||
    kind === "address" ||
    (kind === "value" ? call?.name === "getAddressSpace" : call?.name !== "getAddressSpace");
  if (subject && isOwn && (kind || api === "c" || asCall(subject)?.name === "getType")) {
    const type = inquiry.ask(subject, { kind: kind === "value" || kind === "address" ? "value" : "type", api }, frame);
    const space = spaceOf(type);
    if (carriesOf(type) === 0 || /^\d+$/.test(space.key)) return space;
  }
  const number = integerValue(node);
  return {
    key: number === undefined ? (key ?? identityOf({ ...inquiry, frame }, node)) : String(number),
    isCallResult: call !== undefined && !frame.parent,
    isStated: !DEFAULT_SPACE_GETTERS.has(call?.name ?? ""),
  };
}
