import type { Edit } from "../../text/edits.js";
import { mayBeBare } from "../program/dialect.js";
import { unitOf } from "../program/unit.js";
import { asCall, type Call, integerValue, operatorOf } from "../syntax/forms.js";
import { localOf } from "../syntax/scopes.js";
import type { Node } from "../syntax/tree.js";
import { contextSource, type Reach, reachAt, reachWithin } from "../types/contexts.js";
import type { Facts } from "../types/facts.js";
import { Frame } from "../types/frames.js";
import { reuse } from "../types/reuse.js";
import { breakBefore, replace, rewrap, rewrapAsReceiver } from "./edits.js";
import { fixed, type Outcome } from "./outcome.js";

/** `PointerType`, with `llvm::` if the call has it. */
export function pointerTypeName(facts: Facts, { qualifier, node }: Call): string {
  if (qualifier.includes("llvm::")) return "llvm::PointerType";
  const isBare = qualifier !== "" && mayBeBare(facts.program, "PointerType", unitOf(node));
  return isBare ? "PointerType" : facts.llvmName("PointerType", node);
}

export function madeOpaque(edits: readonly Edit[], keepingUses?: readonly Edit[]): Outcome {
  return fixed("Built the pointer type without its pointee.", edits, { erases: true, keepingUses });
}

/** The context that a local type was made in, if it can still be named. */
function contextOfOrigin(facts: Facts, call: Call, pointee: Node): string | undefined {
  const [origin, ...others] = localOf(pointee) ? facts.originsOf(pointee) : [];
  const maker = others.length === 0 ? asCall(origin) : undefined;
  const context = maker?.args.find((argument) => facts.classOf(argument)?.name === "LLVMContext");
  return context && reuse({ program: facts.program, site: call.node, crossesIteration: true }, context, new Frame());
}

/** The builder or context to use in place of a pointee that may be dropped. */
function reachFor(facts: Facts, call: Call, pointee: Node): Reach {
  if (!facts.isPure(pointee)) return {};
  const within = reachWithin(facts.program, pointee);
  if ((within.builder ?? within.context) !== undefined) return within;
  const original = contextOfOrigin(facts, call, pointee);
  if (original) return { context: original };
  const isFromOutside = [...pointee.descendants()].some((node) => localOf(node)?.isParameter);
  const inScope = reachAt(facts.program, call.node, isFromOutside);
  return (inScope.builder ?? inScope.context) === undefined ? { context: within.fallback } : inScope;
}

function askContext(
  facts: Facts,
  outer: { start: number; end: number },
  pointee: Node,
  before: string,
  after: string,
  keepsUses: boolean,
): Edit[] {
  const source = contextSource(facts.program, pointee, keepsUses);
  const [object] = source.type === "pointer_expression" && operatorOf(source) === "&" ? source.children : [];
  if (object) return rewrapAsReceiver(outer, object, before, `.getContext()${after}`);
  const access =
    source.parent?.type === "field_expression" &&
    !source.parent.code
      .slice(source.end - source.start)
      .trimStart()
      .startsWith("->")
      ? "."
      : "->";
  return rewrapAsReceiver(outer, source, before, `${access}getContext()${after}`);
}

/** Rewrites `pointee->getPointerTo(space)`. */
export function opaquePointerTo(facts: Facts, call: Call, pointee: Node, keepsUses: boolean): Edit[] {
  const [written] = call.args;
  const { builder, context }: Reach = keepsUses ? {} : reachFor(facts, call, pointee);
  const space = written && integerValue(written) === 0 && builder === undefined ? undefined : written;
  const head = { start: call.node.start, end: space ? space.start : call.node.end };
  if (builder !== undefined)
    return [replace({ start: head.start, end: call.argumentList.start }, `${builder}getPtrTy`)];
  const opening = `${pointerTypeName(facts, call)}::${space ? "get" : "getUnqual"}(`;
  const closing = space ? `,${breakBefore(space) || " "}` : ")";
  return context
    ? [replace(head, opening + context + closing)]
    : askContext(facts, head, pointee, opening, closing, keepsUses);
}

/** Rewrites `PointerType::get(pointee, space)` and `getUnqual(pointee)`. */
export function opaqueFactoryCall(facts: Facts, call: Call, pointee: Node, keepsUses: boolean): Edit[] {
  const { builder, context }: Reach = keepsUses ? {} : reachFor(facts, call, pointee);
  const renaming = call.name === "getWithSamePointeeType" ? [replace(call.nameNode, "get")] : [];
  if (context) return [...renaming, replace(pointee, context)];
  if (builder === undefined) return [...renaming, ...askContext(facts, pointee, pointee, "", "", keepsUses)];
  const [, space] = call.args;
  const opening = `${builder}getPtrTy(`;
  return space && integerValue(space) !== 0
    ? rewrap(call.node, space, opening + breakBefore(space), ")")
    : [replace(call.node, `${opening})`)];
}
