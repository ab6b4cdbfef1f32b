/** Tells a question for a pointee from one for the element of an array or a vector. */

import { LENGTH_GETTERS } from "../../llvm/accessors.js";
import {
  type Call,
  calleeName,
  callTaking,
  codeOf,
  type Expr,
  localOf,
  numberIn,
  receiverOf,
  statementOf,
} from "../lower/tree.js";
import { accessOf } from "../resolve/accesses.js";
import { classOf, kindOf, rowOf } from "../resolve/meaning.js";
import type { Site } from "../site.js";
import { isPointerType, mayBeOtherType, mayBePointerType, originsOf } from "../solve/classes.js";
import { isTestedPointer } from "../solve/guards.js";
import { type Node, nodeAt } from "../solve/nodes.js";
import { sliceOf } from "../solve/solver.js";

export interface Query {
  readonly subject: Expr;
  readonly node: Node;
  /** `sometimes` means that both pointer types and others are known to come here. */
  readonly isPointer: true | "sometimes" | undefined;
}

/** Whether a value is used as the address of a load, a store or a call in its own function. */
function isUsedAsAddress({ project }: Site, value: Expr): boolean {
  const code = codeOf(value);
  const mentions =
    value.kind === "name" && value.local
      ? value.local.mentions
      : value.body.steps.filter((each) => each.kind === value.kind && codeOf(each) === code);
  return mentions.some((mention) => {
    const call = callTaking(mention);
    const access = call && accessOf(project, call);
    const isAddress = access
      ? access.pointer === mention && access.row.name !== "CreateMaskedGather" && access.signature.family !== "gep"
      : call?.args[rowOf(project, call)?.address ?? -1] === mention;
    const origins = new Set(
      isAddress ? originsOf(project, mention, [], 0).map((each) => (each.kind === "name" && each.local) || each) : [],
    );
    return (
      isAddress &&
      originsOf(project, value, [], 0).some(
        (each) =>
          origins.has((each.kind === "name" && each.local) || each) || (each.kind !== "call" && codeOf(each) === code),
      )
    );
  });
}

/** Whether a type that never changes is also asked for its length, as only an array or a vector can be. */
function isCounted(type: Expr): boolean {
  const mentions = localOf(type)?.mentions ?? [];
  const counts = (mention: Expr) =>
    LENGTH_GETTERS.has(calleeName(callTaking(mention))) && statementOf(mention)?.parent === statementOf(type)?.parent;
  return mentions.some(counts) && mentions.every(({ parent }) => parent?.kind !== "assignment");
}

/** Undefined for a call that is shown not to ask a pointer type, or that gives no sign that it might. */
export function pointerQueryOf(site: Site, call: Call): Query | undefined {
  const { project } = site;
  const row = rowOf(project, call);
  const subject = row?.owner === "c" ? call.args[0] : receiverOf(call);
  if (!row || !subject || (row.role !== "pointee query" && row.role !== "element query")) return undefined;
  const node = nodeAt(project, subject, ["pointee"]);
  if (row.role === "pointee query") return call.args.length === 0 ? { subject, node, isPointer: true } : undefined;
  if (row.name === "getContainedType" && numberIn(call.args[0]) !== 0) return undefined;
  const className = classOf(project, subject);
  // Of LLVM's classes that have getElementType, only PointerType is ever a pointer, and only a value's type may be out of sight.
  if (row.name === "getElementType") {
    const isOwn = className === "PointerType" || (calleeName(subject) === "getType" && className === "Type");
    return isOwn && (className === "PointerType" || isPointerType(project, subject))
      ? { subject, node, isPointer: true }
      : undefined;
  }
  const tested = isTestedPointer(project, subject);
  const isPointer = tested ?? isPointerType(project, subject);
  if (isPointer !== undefined) return isPointer ? { subject, node, isPointer } : undefined;
  const { nodes } = sliceOf(project, nodeAt(project, subject, []), {
    limit: 12,
    stopsAt: ({ path }) => path.length > 0,
  });
  const values = [...nodes].flatMap(({ expr, path }) =>
    `${path}` === "type" && kindOf(project, expr) === "value" ? expr : [],
  );
  const addresses = values.filter((value) => isUsedAsAddress(site, value));
  if (addresses.length > 0)
    return {
      subject,
      node,
      isPointer:
        addresses.length === values.length &&
        addresses.every(({ body }) => body === call.body) &&
        nodes.size <= 4 &&
        !mayBeOtherType(project, nodeAt(project, subject, []))
          ? true
          : "sometimes",
    };
  if (isCounted(subject)) return undefined;
  if (mayBePointerType(project, nodeAt(project, subject, []))) return { subject, node, isPointer: "sometimes" };
  return values.some(({ body }) => body === call.body) && row.name !== "getArrayElementType"
    ? { subject, node, isPointer: undefined }
    : undefined;
}
