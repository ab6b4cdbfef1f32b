import { placeOf } from "../flow/places.js";
import { reachingWrites } from "../flow/reaching.js";
import { classOf } from "../program/classes.js";
import { asCall, integerValue, operatorOf, withoutParentheses } from "../syntax/forms.js";
import { localOf } from "../syntax/scopes.js";
import type { Node } from "../syntax/tree.js";
import type { Inquiry } from "./inquiry.js";
import { constantIn } from "./numbers.js";

const MAX_ITEMS = 64;

/**
 * The expressions in a list argument: a braced list, a lone item, or a local array or vector.
 * The C API gives the length in `count`. An item that is not known is undefined.
 */
export function itemsIn(
  inquiry: Inquiry,
  written: Node | undefined,
  count?: Node,
): readonly (Node | undefined)[] | undefined {
  if (!written) return undefined;
  const { program } = inquiry;
  const list = withoutParentheses(written);
  const length = count && constantIn(inquiry, count);
  if (count && (length === undefined || length > MAX_ITEMS)) return undefined;
  if (length === 0) return [];
  if (list.type === "initializer_list") return list.children;
  if (list.type === "pointer_expression" && operatorOf(list) === "&") return length === 1 ? list.children : undefined;
  const call = asCall(list);
  if (call && /^(make)?ArrayRef$/.test(call.name)) return itemsIn(inquiry, call.args[0], call.args[1]);
  const kind = classOf(program, list)?.kind;
  if (!count && (kind === "value" || kind === "type")) return [list];

  const local = localOf(list);
  if (!local || local.isParameter) return undefined;
  const declaredSize = local.declarator.child("size") ?? local.declarator.child("declarator")?.child("size");
  const listed = local.value?.type === "initializer_list" ? local.value.children.length : undefined;
  const size = length ?? (declaredSize ? integerValue(declaredSize) : listed);
  if (size === undefined || size > MAX_ITEMS) return undefined;
  const items = Array.from({ length: size }, (_, index) => {
    const { writes, crossesIteration } = reachingWrites(placeOf(program, local, index), list);
    return writes.length === 1 && !crossesIteration ? writes[0]?.value : undefined;
  });
  // A vector that was changed may have grown.
  return !count && !local.type.isArray && items.includes(undefined) ? undefined : items;
}
