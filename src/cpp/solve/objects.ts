/** The writes of a member that do not name it: a list that fills its object, and an assignment of the whole object. */

import { OVERWRITERS } from "../../llvm/library.js";
import { type Project, query } from "../index/project.js";
import {
  calleeName,
  type Declared,
  type Expr,
  isNull,
  type List,
  localsOf,
  receiverOf,
  tokenAt,
} from "../lower/tree.js";
import {
  ancestry,
  type CppType,
  declaredType,
  elementOf,
  isConst,
  isValueOrType,
  resolveType,
} from "../resolve/classes.js";
import { targetOf, typeOf } from "../resolve/meaning.js";
import { audienceOf, type Blindness, blindnessFor, FOR_ALL, itemsMentioning } from "../resolve/mentions.js";
import type { Declaration, Item } from "../syntax/declarations.js";
import type { Macro, SourceFile } from "../syntax/source-file.js";
import { type Gap, gapAt } from "./gaps.js";
import { typesFilledBy } from "./lists.js";
import type { Path } from "./paths.js";
import type { Store } from "./store.js";

const fieldsOf = ({ members = [] }: Declaration) =>
  members.filter(
    ({ kind, keywords, name }) =>
      (kind === "variable" && !keywords.includes("static")) || (kind === "class" && name === ""),
  );

const hasPublicFields = (owner: Declaration): boolean =>
  fieldsOf(owner).every(({ item }) => item.scope.access === "public");

export function isAggregate({ name, members = [] }: Declaration): boolean {
  return !members.some((member) =>
    member.kind === "function"
      ? (member.name === name && !member.keywords.includes("default")) || member.keywords.includes("virtual")
      : member.kind === "variable" && member.item.scope.access !== "public",
  );
}

const MAX_NAMES = 100;
const MAX_HANDLERS = 1000;

interface Handlers {
  /** The items that name a class, or one that holds it. */
  readonly naming: ReadonlySet<Item>;
  /** Those, and the items that name something which is declared with it. */
  readonly all: ReadonlySet<Item>;
  readonly blind: Blindness | undefined;
}

/** A class's own name, and those that its `typedef` gives it. One without any goes by the class around it. */
function namesOf(project: Project, owner: Declaration | undefined): string[] {
  if (!owner) return [];
  const aliases = project.outline(owner.item.file).declarations.filter(({ target }) => target === owner);
  const names = [owner, ...aliases].map(({ name }) => name).filter(Boolean);
  return names.length > 0 ? names : namesOf(project, owner.item.scope.owner);
}

/** The items that may handle an object of a class by value. */
const handlersOf = query((project, owner: Declaration): Handlers => {
  const audience = audienceOf(project, owner);
  const classes = new Set(namesOf(project, owner));
  const words = new Set(classes);
  const naming = new Set<Item>((owner.members ?? []).map(({ item }) => item));
  const all = new Set(naming);
  const blind = blindnessFor(project, owner);
  const holds = (type: CppType): boolean =>
    ((type.declaration === owner || classes.has(type.name)) && (type.pointers === 0 || type.isArray === true)) ||
    type.args.some(holds);
  const addClass = (name: string) => name && classes.add(name) && words.add(name);
  for (const word of words) {
    const search = itemsMentioning(project, [word], audience, FOR_ALL);
    if (search.blind?.why === "limit" || words.size > MAX_NAMES || all.size > MAX_HANDLERS)
      return { naming: new Set(), all: new Set(), blind: { why: "limit" } };
    const found = new Set(search.found);
    for (const item of found) all.add(item);
    if (!classes.has(word)) continue;
    for (const item of found) naming.add(item);
    const declarations = [...new Set(search.found.map(({ file }) => file))].flatMap(
      (file) => project.outline(file).declarations,
    );
    for (const each of declarations.filter(({ item, bases }) => found.has(item) || bases?.length)) {
      const types = [each.type, ...(each.parameters ?? []).map(({ type }) => type), ...(each.bases ?? [])];
      if (!types.some((type) => type && holds(resolveType(project, type, each.item)))) continue;
      if (each.kind === "class" || each.kind === "alias") addClass(each.name);
      else if (/^\w+$/.test(each.name)) words.add(each.name);
      if (each.kind === "variable") namesOf(project, each.item.scope.owner).forEach(addClass);
    }
  }
  return { naming, all, blind };
});

/** Text without this holds no braced list: every brace in it follows a keyword or a head, and opens statements. */
const MAY_HOLD_LIST =
  /(?:[=(,>\]]|\*\/|(?:\/\/|#).*|\b(?!(?:else|do|try|const|override|noexcept|final|mutable)\b)\w+)[\s\\]*\{|\)[\s\\]*\{[^;]*?\}/;

const spellsList = query(
  (_, { body }: Macro) =>
    body.some(({ text }) => text === "{") && MAY_HOLD_LIST.test(`= ${body.map(({ text }) => text).join(" ")}`),
);

/** The macros in sight of a file that may expand to a braced list. */
const listMacrosOf = query((project, file: SourceFile): ReadonlySet<string> => {
  const macros = [...project.visibleFrom(file)].flatMap(({ definitions }) => definitions);
  const names = new Set(macros.filter((macro) => spellsList(project, macro)).map(({ name }) => name));
  for (let size = 0; size < names.size; ) {
    size = names.size;
    for (const { name, body } of macros) if (body.some(({ text }) => names.has(text))) names.add(name);
  }
  return names;
});

const mayHoldList = query((project, { file, start, end, tokens }: Item): boolean => {
  const text = file.text.slice(start, end);
  const macros = listMacrosOf(project, file);
  return (
    tokens !== undefined ||
    MAY_HOLD_LIST.test(text) ||
    (macros.size > 0 && (text.match(/\w+/g) ?? []).some((word) => macros.has(word)))
  );
});

/** The expressions of some kinds in some items. */
function stepsOf(project: Project, items: readonly Item[], ...kinds: Expr["kind"][]): Expr[] {
  const found: Expr[] = [];
  for (const item of items)
    for (const { steps } of project.bodiesOf(item))
      for (const expr of steps) if (kinds.includes(expr.kind)) found.push(expr);
  return found;
}

/** Whether an object of a type has one of a class in it, which a list may fill without braces of its own. */
function contains(project: Project, type: CppType, owner: Declaration, depth = 0): boolean {
  if (type.isArray || type.name === "array") return contains(project, elementOf(type), owner, depth + 1);
  const { declaration, pointers } = type;
  if (pointers > 0 || !declaration || depth > 8) return false;
  const fields = isAggregate(declaration) ? fieldsOf(declaration) : [];
  return (
    ancestry(project, declaration).classes.includes(owner) ||
    fields.some((field) => field.type && contains(project, declaredType(project, field), owner, depth + 1))
  );
}

const fillersOf = query((project, owner: Declaration): { lists: List[]; unknown: Expr | undefined } => {
  const lists: List[] = [];
  let unknown: Expr | undefined;
  const { naming, all } = handlersOf(project, owner);
  const isLlvms = (item: Expr) => isValueOrType(typeOf(project, item));
  // In C a list follows the name of its type.
  for (const expr of stepsOf(
    project,
    [...all].filter((item) => (naming.has(item) || !item.file.isC) && mayHoldList(project, item)),
    "list",
  )) {
    if (expr.kind !== "list" || expr.items.length === 0) continue;
    const types = typesFilledBy(project, expr);
    if (types?.some((type) => type.declaration === owner && type.pointers === 0)) lists.push(expr);
    else if (
      types
        ? types.some((type) => contains(project, type, owner)) &&
          expr.items.some(isLlvms) &&
          !isOwnFields(project, expr, types)
        : expr.items.some((item) => item.kind !== "literal" && (isLlvms(item) || !typeOf(project, item).isForeign))
    ) {
      unknown ??= expr;
    }
  }
  return { lists, unknown: unknown ?? parenthesizedFillerOf(project, owner) };
});

/** Since C++20 an aggregate can be filled from the arguments of a call. */
function parenthesizedFillerOf(project: Project, owner: Declaration): Expr | undefined {
  const isOwner = (type: CppType) => type.declaration === owner && type.pointers === 0;
  const mayFill = new RegExp(`emplace|\\b${owner.name}\\b(?:\\s*>|\\s+\\w+)?\\s*\\(`);
  const items = [...handlersOf(project, owner).all].filter(
    ({ file, start, end }) => !file.isC && mayFill.test(file.text.slice(start, end)),
  );
  return stepsOf(project, items, "call").find((expr) => {
    if (expr.kind !== "call" || !expr.args.some((each) => isValueOrType(typeOf(project, each)))) return false;
    const target = targetOf(project, expr);
    if (target.is === "construction") return isOwner(target.type);
    const holder = /emplace/.test(calleeName(expr)) ? receiverOf(expr) : /^make_/.test(calleeName(expr)) && expr;
    return holder && typeOf(project, holder).args.some(isOwner);
  });
}

/** Whether each value in a list is for a member of the list's own class, not of one inside it. */
function isOwnFields(project: Project, { items, designators }: List, [type, other]: readonly CppType[]): boolean {
  const fields =
    type?.declaration && type.pointers === 0 && !other && !type.declaration.bases?.length
      ? fieldsOf(type.declaration)
      : [];
  return (
    !designators.includes(-1) &&
    items.every((item, index) => {
      const field = fields[index];
      return (
        item.kind === "list" ||
        designators[index] !== undefined ||
        (field?.type &&
          (!declaredType(project, field).declaration || field.type.pointers > 0 || typeOf(project, item).declaration))
      );
    })
  );
}

/** The structured bindings that may take an object of a class apart. */
const bindingsOf = query((project, owner: Declaration): Declared[] => {
  const items = [...handlersOf(project, owner).all].filter(({ file, start, end, tokens }) =>
    Boolean(tokens ?? /\bauto\b[^=;(]*\[/.test(file.text.slice(start, end))),
  );
  const locals = items.flatMap((item) => project.bodiesOf(item)).flatMap(localsOf);
  return locals
    .flatMap(({ declarations }) => declarations)
    .filter(({ binding, value, each }) => {
      if (binding === undefined || !value) return false;
      const { declaration, name } = each ? elementOf(typeOf(project, value)) : typeOf(project, value);
      return declaration ? ancestry(project, declaration).classes.includes(owner) : name === "";
    });
});

/** Whether some list gives values to the members of a class, and so would miss or shift one that is added. */
export function hasFixedShape(project: Project, owner: Declaration): boolean {
  const { lists, unknown } = isAggregate(owner) ? fillersOf(project, owner) : { lists: [], unknown: undefined };
  if (isAggregate(owner) && handlersOf(project, owner).blind?.why === "limit") return true;
  if (hasPublicFields(owner) && bindingsOf(project, owner).length > 0) return true;
  const isCopyOrZero = (item: Expr) => isNull(item) || typeOf(project, item).declaration === owner;
  return unknown !== undefined || lists.some(({ items }) => items.length > 1 || !items.every(isCopyOrZero));
}

/** What braced lists store into a member of an aggregate. */
export function storesByList(project: Project, member: Declaration, path: Path, asked: Expr): Store[] {
  const { owner } = member.item.scope;
  if (!owner || !hasPublicFields(owner) || member.keywords.includes("static")) return [];
  const bound = bindingsOf(project, owner).find(({ local }) => local.type.isReference && !isConst(local.type))?.value;
  if (bound) return [{ at: bound, path, gap: gapAt("escape", bound, { name: member.name }) }];
  if (!isAggregate(owner)) return [];
  const { lists, unknown } = fillersOf(project, owner);
  const { blind } = handlersOf(project, owner);
  const gaps: Gap[] = [
    ...(unknown ? [gapAt("escape", unknown, { name: member.name })] : []),
    ...(blind ? [gapAt("variable", asked, { name: member.name, shortfall: blind })] : []),
  ];
  const fields = fieldsOf(owner);
  const stores = lists.flatMap((list): Store[] => {
    const [only, second] = list.items;
    if (only && !second && typeOf(project, only).declaration === owner) return [];
    let position = -1 - (owner.bases?.length ?? 0);
    const isElided = fields.some(
      (field, index) =>
        field.type?.isArray &&
        list.items[index] &&
        list.items[index].kind !== "list" &&
        list.designators[index] === undefined,
    );
    if (isElided || list.designators.includes(-1))
      return [{ at: list, path, gap: gapAt("escape", list, { name: member.name }) }];
    return list.items.flatMap((value, index) => {
      const at = list.designators[index];
      position = at === undefined ? position + 1 : fields.findIndex(({ name }) => name === tokenAt(list.body, at).text);
      return fields[position] === member ? { at: list, value, path } : [];
    });
  });
  return [...stores, ...gaps.map((gap) => ({ at: asked, path, gap }))];
}

/** The places that may overwrite an object of a class as a whole, or undefined if they are not all known. */
export const wholeWritesOf = query((project, owner: Declaration): Expr[] | undefined => {
  const cannotBeAssigned = fieldsOf(owner).some(
    ({ type }) =>
      type?.isReference || /^(?:unique_ptr|IRBuilder|LLVMContext)$/.test(type?.pointers === 0 ? type.name : ""),
  );
  if (cannotBeAssigned && !owner.members?.some(({ name }) => name === "operator=")) return [];
  const { all, blind } = handlersOf(project, owner);
  const mayBe = ({ pointers, declaration, container, args }: CppType): boolean =>
    pointers === 0 &&
    (declaration
      ? ancestry(project, declaration).classes.includes(owner) ||
        fieldsOf(declaration).some(
          (field) => declaredType(project, field).declaration === owner && field.type?.pointers === 0,
        )
      : container !== undefined && args.some(mayBe));
  const isWritable = (type: CppType) => type.constness % 2 === 0 && mayBe({ ...type, pointers: 0 });
  const overwrites = (expr: Expr) => {
    if (expr.kind === "assignment") return expr.operator === "=" && mayBe(typeOf(project, expr.target));
    if (expr.kind !== "call") return false;
    // A function that is out of sight, such as `memset` or `std::sort`, may overwrite whatever it is given.
    const target = targetOf(project, expr);
    const isUnseen = target.is === "unknown" && !target.isIndirect && expr.callee.kind === "name";
    const mayWrite = isUnseen || OVERWRITERS.has(calleeName(expr));
    return mayWrite && expr.args.some((each) => isWritable(typeOf(project, each)));
  };
  return blind ? undefined : stepsOf(project, [...all], "assignment", "call").filter(overwrites);
});
