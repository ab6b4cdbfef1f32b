/** Strings that name an intrinsic by its typed suffix. */
import { remangle } from "../../ir/intrinsics/mangling.js";
import { FUNCTION_LOOKUPS, triggerOf } from "../../llvm/functions.js";
import { isKnownIntrinsic } from "../../llvm/intrinsics.js";
import { STRING_CONVERSIONS } from "../../llvm/library.js";
import { applyEdits, type Edit } from "../../text/edits.js";
import { calleeName, callOn, callTaking, type Expr } from "../lower/tree.js";
import { rowOf } from "../resolve/meaning.js";
import type { Site } from "../site.js";
import { forwardSlice } from "../solve/forward-slice.js";

export function opaqueIntrinsicName(
  name: string,
): { opaque: string; edits: readonly Edit[]; isKnown: boolean } | undefined {
  const edits = /^[\w.]+$/.test(name) ? remangle(name, new Map(), true) : [];
  return edits.length > 0 ? { opaque: applyEdits(name, edits), edits, isKnown: isKnownIntrinsic(name) } : undefined;
}

/** Whether a string is the whole name under which a function is looked up or declared. */
export function reachesLookup({ project }: Site, literal: Expr): boolean {
  const uses = new Set([literal]);
  for (const use of uses) {
    for (const each of forwardSlice(project, [use], { derives: false, hops: 1 }).exprs) {
      if (each.kind === "binary" || each.parent?.kind === "binary") continue;
      const call = callOn(each) ?? callTaking(each);
      const row = rowOf(project, call);
      if (FUNCTION_LOOKUPS.has(row ? triggerOf(row) : calleeName(call))) return true;
      if (call && STRING_CONVERSIONS.has(calleeName(call))) uses.add(call);
    }
  }
  return false;
}
