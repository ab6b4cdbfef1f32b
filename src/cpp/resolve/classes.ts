/** Finds what a written type means: one of LLVM's classes, a container, or a class of the project's own. */

import { C_HANDLES } from "../../llvm/accessors.js";
import { FOREIGN_NAMESPACES, FRAMEWORK_BASES, HOMONYMS, type Kind, kindOfClass } from "../../llvm/classes.js";
import { CONTAINERS, type Container, ITERATORS, NUMBER_TYPES, SIZE_TYPES } from "../../llvm/library.js";
import { obtain } from "../../text/groups.js";
import { type Project, query, table } from "../index/project.js";
import type { Declaration, Item } from "../syntax/declarations.js";
import { readType, type TypeName, UNNAMED } from "../syntax/declarators.js";
import { isClangCodeGen, usedNamespaces } from "./dialect.js";
import { isInnerType } from "./inner-types.js";

export interface CppType {
  readonly name: string;
  /** The class of LLVM's that it is or derives from. */
  readonly llvm?: string;
  readonly kind?: Kind;
  /** The definition of a class of the project's. */
  readonly declaration?: Declaration;
  readonly container?: Container;
  /** Whether it is known to be no class of the project's. */
  readonly isForeign?: boolean;
  readonly args: readonly CppType[];
  /** An array and an iterator count as one more. */
  readonly pointers: number;
  readonly isArray?: boolean;
  readonly isReference?: boolean;
  readonly constness: number;
}

/** All types are copies of this one, and so have one layout. */
export const UNKNOWN_TYPE: CppType = {
  name: "",
  llvm: undefined,
  kind: undefined,
  declaration: undefined,
  container: undefined,
  isForeign: undefined,
  args: [],
  pointers: 0,
  constness: 0,
  isArray: undefined,
  isReference: undefined,
};
const MAX_ALIASES = 16;

export const isNumber = ({ name, pointers }: CppType): boolean => pointers === 0 && NUMBER_TYPES.test(name);
export const isConst = ({ constness, pointers, isArray }: CppType): boolean =>
  ((constness >> (isArray ? pointers - 1 : pointers)) & 1) === 1;

export const isValueOrType = ({ kind }: CppType): boolean => kind === "value" || kind === "type";

/** Whether it is a handle without a star, as the types of the C API are. */
export const isRef = ({ name }: { readonly name: string }): boolean => name.endsWith("Ref");

/** Whether it is or points to one object, and is no array of them. */
export const isSingle = (type: CppType): boolean => !type.isArray && type.pointers <= (isRef(type) ? 0 : 1);

/** `const Type *`, which has `getPointerTo` but which no instruction takes. */
export const isConstType = (type: CppType): boolean =>
  type.kind === "type" && type.pointers === 1 && !isRef(type) && type.constness % 2 === 1;

/** One of LLVM's classes, held as LLVM's functions return it. */
export function llvmType(name: string): CppType {
  const kind = kindOfClass(name);
  const isPointer = (kind === "value" && name !== "Use") || kind === "type" || kind === "module";
  return { ...UNKNOWN_TYPE, name, llvm: kind && name, kind, isForeign: true, pointers: Number(isPointer) };
}

/** Whether a variable of this type holds one value or type of LLVM's, or a number. */
export function isScalar(type: CppType): boolean {
  return isNumber(type) || (type.kind !== undefined && isSingle(type));
}

/** What `*` or an iterator gives. */
export function elementOf(type: CppType): CppType {
  const { pointers, container, args } = type;
  if (pointers > 0) return { ...type, pointers: pointers - 1, isArray: false, isReference: false };
  if (container === "map") {
    const pair = type.name === "StringMap" ? [llvmType("StringRef"), ...args] : args;
    return { ...UNKNOWN_TYPE, name: "pair", container: "pair", isForeign: true, args: pair };
  }
  return (container && container !== "pair" && args[0]) || UNKNOWN_TYPE;
}

export const pointerTo = (type: CppType): CppType => ({
  ...type,
  pointers: type.pointers + 1,
  isArray: false,
  isReference: false,
});

/** The namespaces and classes in which an item's names are looked up. */
export const pathOf = (item: Item): readonly string[] => item.defines?.scope ?? item.scope.path;

/** Whether a declaration at namespace level, or a class's nested type, can be meant by a name in an item. */
export function isInScope(project: Project, { scope }: Declaration, qualifier: readonly string[], item: Item): boolean {
  const last = scope.at(-1);
  if (qualifier.length > 0) return last === qualifier.at(-1);
  if (last === undefined || pathOf(item).includes(last) || usedNamespaces(project, item.file).has(last)) return true;
  const owner = ownerAround(project, item);
  return (
    owner !== undefined &&
    ancestry(project, owner).classes.some(({ name, scope: outer }) => name === last || outer.includes(last))
  );
}

function isLlvms({ name, scope, item }: Declaration): boolean {
  const isClangs = scope.at(-1) === "CodeGen" && /^(?:address|builder)$/.test(kindOfClass(name) ?? "");
  return (
    isClangs ||
    (scope.join() === "llvm" && kindOfClass(name) !== undefined) ||
    (C_HANDLES.test(name) && !item.scope.owner)
  );
}

function foreignType(project: Project, { name, qualifier, within, args }: TypeName, item: Item): CppType {
  // `std::vector<T>::reference` and `std::decay_t<T>` may be a class of the project's.
  const isComputed = within?.args.length ? !SIZE_TYPES.has(name) : args.length > 0 && name.endsWith("_t");
  if (isComputed) return { ...UNKNOWN_TYPE, name };
  const container = CONTAINERS.get(name);
  if (container || NUMBER_TYPES.test(name) || qualifier[0] === "std")
    return { ...UNKNOWN_TYPE, name, container, isForeign: true };
  const kind = kindOfClass(name);
  const last = qualifier.at(-1);
  const isHomonym = () =>
    HOMONYMS.has(name) && [...project.outline(item.file).namespaces].some((each) => FOREIGN_NAMESPACES.has(each));
  const isClangs = kind === "address" || name.startsWith("CG");
  const fits = isClangs
    ? isClangCodeGen(project, item.file)
    : last === "llvm" || last === "polly" || (!last && !isHomonym());
  if (kind && fits) return { ...llvmType(name), pointers: 0 };
  return { ...UNKNOWN_TYPE, name, isForeign: last === "llvm" || (kind !== undefined && !isClangs) };
}

const typesByScope = table<string, Map<string, CppType>>();

/** The items of one scope of a file mean the same by a name. */
const typesIn = query((project, item: Item) =>
  obtain(
    typesByScope(project),
    `${item.file.path} ${pathOf(item)} ${item.scope.owner?.item.start}`,
    () => new Map<string, CppType>(),
  ),
);

function namedType(project: Project, written: TypeName, item: Item, depth: number): CppType {
  const { name, qualifier } = written;
  const macros = project.macrosAt(item.file, name, item.start);
  const macro = macros.length === 1 ? macros[0] : undefined;
  if (macro && !macro.parameters && !macro.body.some(({ text }) => text === name))
    return resolveType(project, readType(macro.body, 0, macro.body.length), item, depth + 1);
  if (qualifier.length === 0 && isInnerType(project, item, name)) return { ...UNKNOWN_TYPE, name };
  const key = qualifier.length > 0 ? `${qualifier}:${name}` : name;
  return obtain(typesIn(project, item), key, () => declaredAs(project, written, item, depth));
}

function declaredAs(project: Project, written: TypeName, item: Item, depth: number): CppType {
  const { name, qualifier } = written;
  const found = project
    .declarationsSeenFrom(item.file, name)
    .filter((each) => (each.kind === "class" || each.kind === "alias") && isInScope(project, each, qualifier, item));
  const owner = found.length > 1 ? ownerAround(project, item) : undefined;
  const classes = owner ? ancestry(project, owner).classes : [];
  // A type of the class or of a base hides those of all namespaces.
  const nearness = ({ item: { scope } }: Declaration) =>
    scope.owner && classes.includes(scope.owner) ? classes.length - classes.indexOf(scope.owner) : 0;
  const rank = (each: Declaration) =>
    nearness(each) * 100 +
    each.scope.filter((segment) => pathOf(item).includes(segment) || qualifier.includes(segment)).length * 4 +
    (each.members ? 2 : Number(each.kind === "alias"));
  const best = found.reduce<Declaration | undefined>(
    (kept, each) => (!kept || rank(each) > rank(kept) ? each : kept),
    undefined,
  );
  if (!best) return foreignType(project, written, item);
  if (isLlvms(best)) return { ...llvmType(name), pointers: 0 };
  // Which of two namespaces is meant depends on where their `using`s stand.
  const isRival = (each: Declaration) => rank(each) === rank(best) && `${each.scope}` !== `${best.scope}`;
  if (best.members && found.some(isRival)) return { ...UNKNOWN_TYPE, name };
  if (best.target?.members) return { ...classType(project, best.target), pointers: best.type?.pointers ?? 0 };
  if (best.kind === "class" || !best.type) return best.members ? classType(project, best) : { ...UNKNOWN_TYPE, name };
  // `typedef struct S S` and `using llvm::Value` keep the name.
  if (best.type.name === name && best.type.qualifier.length === 0) return { ...UNKNOWN_TYPE, name };
  return resolveType(
    project,
    best.type,
    { ...best.item, file: item.file, start: item.start, end: item.start },
    depth + 1,
  );
}

export function classType(project: Project, declaration: Declaration): CppType {
  const { classes, foreign } = ancestry(project, declaration);
  // A constructor or an operator of its own may put anything into a container, or take it from elsewhere.
  const isPlain = () =>
    !classes.some(({ name, members }) => members?.some((each) => each.name === name || /^operator\W/.test(each.name)));
  const base = foreign.find(({ kind, container }) => kind ?? (container && isPlain()));
  return { ...(base ?? UNKNOWN_TYPE), name: declaration.name, declaration, isForeign: false };
}

export function resolveType(project: Project, written: TypeName, item: Item, depth = 0): CppType {
  const { name, within, pointers, constness, isArray, isReference } = written;
  if (name === "" || depth > MAX_ALIASES) return UNKNOWN_TYPE;
  const base =
    within && ITERATORS.test(name)
      ? pointerTo(elementOf(resolveType(project, within, item, depth + 1)))
      : namedType(project, written, item, depth);
  const args =
    written.args.length > 0 && base.args.length === 0
      ? written.args.map((each) => resolveType(project, each, item, depth + 1))
      : base.args;
  const { llvm, kind, declaration, container, isForeign } = base;
  return {
    name: base.name,
    llvm,
    kind,
    declaration,
    container,
    isForeign,
    args,
    pointers: base.pointers + pointers,
    constness: base.constness | (constness << base.pointers),
    isArray: isArray ?? (pointers === 0 && base.isArray),
    isReference: isReference ?? base.isReference,
  };
}

export const declaredType = query((project: Project, { type, item, target }: Declaration): CppType => {
  const written = type ?? UNNAMED;
  return target?.members
    ? { ...classType(project, target), pointers: written.pointers, isArray: written.isArray }
    : resolveType(project, written, item);
});

interface Ancestry {
  /** The class itself, then its bases that the project defines. */
  readonly classes: readonly Declaration[];
  readonly foreign: readonly CppType[];
  /** Whether some base is out of sight, and so may declare anything. */
  readonly isOpen: boolean;
}

export const ancestry: (project: Project, declaration: Declaration) => Ancestry = query<Declaration, Ancestry>(
  (project, declaration) => {
    const bases = (declaration.bases ?? []).map((base) => resolveType(project, base, declaration.item));
    const inherited = bases.flatMap((base) => (base.declaration ? ancestry(project, base.declaration) : []));
    const foreign = bases.filter((base) => !base.declaration);
    return {
      classes: [...new Set([declaration, ...inherited.flatMap(({ classes }) => classes)])],
      foreign: [...foreign, ...inherited.flatMap((each) => each.foreign)],
      isOpen:
        inherited.some(({ isOpen }) => isOpen) ||
        foreign.some(({ kind, container, name }) => !kind && !container && !FRAMEWORK_BASES.test(name)),
    };
  },
  { classes: [], foreign: [], isOpen: true },
);

/** The class that a declaration is a member of, also where it is defined outside the class. */
export const ownerOf = query<Declaration, Declaration | undefined>((project, { scope, item, keywords }) => {
  let { owner } = item.scope;
  while (owner && owner.name === "" && owner.item.scope.owner && owner.keywords.includes("union"))
    owner = owner.item.scope.owner;
  if (scope.length <= item.scope.path.length) return keywords.includes("friend") ? undefined : owner;
  const written = { ...UNNAMED, name: scope.at(-1) as string };
  const candidates = project.declarationsSeenFrom(item.file, written.name).filter(({ members }) => members);
  const outer = scope.at(-2);
  return (
    candidates.find((each) => each.scope.at(-1) === outer) ??
    candidates.find((each) => each.item.file === item.file) ??
    candidates[0]
  );
}, undefined);

export function ownerAround(project: Project, item: Item): Declaration | undefined {
  return item.defines ? ownerOf(project, item.defines) : item.scope.owner;
}

const membersByName = query((_, declaration: Declaration) => {
  const members = new Map<string, Declaration[]>();
  for (const pending = [...(declaration.members ?? [])]; pending.length > 0; ) {
    const member = pending.shift() as Declaration;
    if (member.name === "") pending.push(...(member.members ?? []));
    else if (!member.keywords.includes("friend")) obtain(members, member.name, () => []).push(member);
  }
  return members;
});

/** The members of that name in the nearest class that has any. A `using` brings in those of the bases. */
export function membersNamed(project: Project, declaration: Declaration, name: string): Declaration[] {
  const found: Declaration[] = [];
  for (const each of ancestry(project, declaration).classes) {
    const own = membersByName(project, each).get(name) ?? [];
    found.push(...own.filter(({ kind }) => kind === "function" || kind === "variable"));
    if (found.length > 0 && !own.some(({ kind }) => kind === "alias")) break;
  }
  return found;
}

/** The overloads of an operator that an object of a class of the project's has. */
export const operatorsOf = (project: Project, { declaration, pointers }: CppType, operator: string): Declaration[] =>
  declaration && pointers === 0 ? membersNamed(project, declaration, `operator${operator}`) : [];

/** Unlike an owner, a friend has one too. */
export const classAround = (project: Project, declaration: Declaration): Declaration | undefined =>
  ownerOf(project, declaration) ?? declaration.item.scope.owner;

export const isMember = (project: Project, declaration: Declaration): boolean =>
  classAround(project, declaration) !== undefined;

/** Whether only the files that hold its declaration can name it. */
export function isInternal(project: Project, declaration: Declaration): boolean {
  return (
    declaration.item.scope.isInternal || (declaration.keywords.includes("static") && !isMember(project, declaration))
  );
}

/** Whether two declarations are of the same variable, or of functions of the same name and scope. */
export function areNamesakes(project: Project, one: Declaration, other: Declaration): boolean {
  if (one === other) return true;
  if (one.name !== other.name || one.kind !== other.kind || one.scope.at(-1) !== other.scope.at(-1)) return false;
  const [owner, otherOwner] = [ownerOf(project, one), ownerOf(project, other)];
  if (owner && otherOwner)
    return (
      owner === otherOwner ||
      (owner.item.file === otherOwner.item.file && owner.name !== "" && `${owner.scope}` === `${otherOwner.scope}`)
    );
  const [file, otherFile] = [one.item.file, other.item.file];
  const areApart = isInternal(project, one) || isInternal(project, other);
  return !areApart || project.visibleFrom(file).has(otherFile) || project.visibleFrom(otherFile).has(file);
}
