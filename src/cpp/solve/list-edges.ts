/** The edges from a braced list, and the length of a list. */
import type { Project } from "../index/project.js";
import { type Expr, isNull, isPack, type List, numberIn } from "../lower/tree.js";
import type { CppType } from "../resolve/classes.js";
import { kindOf, targetOf, typeOf, typeOfLocal } from "../resolve/meaning.js";
import { gapAt } from "./gaps.js";
import { type Expansion, joined, leadsTo, NOTHING, type Node, stopsAt, toPart } from "./nodes.js";
import { anyIndex, indexIn, isItem, type Path, split, timeless } from "./paths.js";
import { definitionsOf } from "./reaching.js";
import { storesIntoLocal } from "./stores.js";

/** In `{Pointer, Length}` and `{Begin, End}` the braces hold a range, not its elements. */
function isRange(project: Project, items: readonly Expr[]): boolean {
  const [first, second, third] = items;
  if (!first || !second || third || kindOf(project, first) || isNull(first) || first.kind === "list") return false;
  const type = typeOf(project, first);
  return type.pointers > 0 ? !type.declaration : type.name === "" && !kindOf(project, second);
}

const isList = ({ container, isArray }: CppType): boolean => container !== undefined || isArray === true;

/** Braces around one item of unknown class may hold a whole list. */
function mayBeList(project: Project, [only, other]: readonly Expr[]): boolean {
  return only !== undefined && !other && only.kind !== "list" && !isNull(only) && typeOf(project, only).name === "";
}

export function expandList(
  project: Project,
  node: Node,
  { items, designators }: List,
  [step, ...rest]: Path,
): Expansion {
  const to = (item: Expr, path: Path) => leadsTo(toPart(project, node, item, path));
  const unknown = stopsAt(gapAt("expression", node.expr));
  const [first, second] = items;
  if (!first) return step === "number" ? unknown : NOTHING;
  if (designators.some((each) => each !== undefined)) return unknown;
  if (step === ".first" || step === ".second")
    return second && items.length === 2 ? to(step === ".first" ? first : second, rest) : unknown;
  if (!step || !isItem(step)) return second ? unknown : to(first, step ? [step, ...rest] : []);
  if (isRange(project, items)) return to(first, timeless(anyIndex([step, ...rest])));
  const index = indexIn(step);
  if (!second && isList(typeOf(project, first)) && !isItem(rest[0]) && rest[0]?.[0] !== ".")
    return to(first, [step, ...rest]);
  if (index && mayBeList(project, items)) return unknown;
  // In `{{A, B}}` the inner braces may hold all the elements, as for a `std::array`, and not the first one.
  if (!second && first.kind === "list") {
    if (split(rest).data.length === 0) return to(first, [step, ...rest]);
    if (index || first.items.some(({ kind }) => kind === "list")) return unknown;
  }
  const isSpread = items.some(isPack);
  // Without inner braces, the items are spread over the rows.
  const isElided = isItem(rest[0]) && items.some((item) => kindOf(project, item));
  return isSpread || isElided
    ? unknown
    : joined((index === undefined ? items : items.slice(index, index + 1)).map((item) => to(item, rest)));
}

/** How many elements a list has. */
export function lengthOf(project: Project, list: Expr): number | undefined {
  if (list.kind === "list")
    return isRange(project, list.items) ||
      mayBeList(project, list.items) ||
      list.items.some((item) => isPack(item) || isList(typeOf(project, item)))
      ? undefined
      : list.items.length;
  if (list.kind === "call" && targetOf(project, list).is === "identity" && list.args[0])
    return lengthOf(project, list.args[0]);
  if (list.kind !== "name" || !list.local) return undefined;
  const { local } = list;
  const type = typeOfLocal(project, local);
  const [declared, other] = local.declarations;
  if (type.isArray) {
    if (!declared || other) return undefined;
    if (declared.length) return /^\d+$/.test(declared.length) ? Number(declared.length) : undefined;
    return declared.value && lengthOf(project, declared.value);
  }
  const resizes = storesIntoLocal(project, local, ["[]"]).some(
    ({ at, lingers }) => lingers || at.kind !== "assignment",
  );
  if (resizes || type.isReference || (type.container !== "sequence" && type.container !== "view")) return undefined;
  // A `std::array` is as long as its type says, however few items its list has.
  if (type.name === "array" && local.type.args.length > 0) return undefined;
  const lengths = definitionsOf(project, list, local, []).map(({ declared: made, store }) => {
    const value = made?.value ?? store?.value;
    if (value?.kind === "list") return made?.each ? undefined : lengthOf(project, value);
    const [only, second] = value?.kind === "call" && value.form === "declaration" ? value.args : [];
    return only && !second ? (numberIn(only) ?? lengthOf(project, only)) : undefined;
  });
  return lengths.every((length) => length === lengths[0]) ? lengths[0] : undefined;
}
