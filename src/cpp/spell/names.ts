/** How a file writes LLVM's names, and which names are in reach at a token. */

import { NUMBER_TYPES } from "../../llvm/library.js";
import { obtain } from "../../text/groups.js";
import { type Project, query, table } from "../index/project.js";
import {
  type Body,
  type Callable,
  callOf,
  type Expr,
  type Local,
  localAt,
  localsOf,
  outermost,
  tokenAt,
} from "../lower/tree.js";
import {
  ancestry,
  isInScope,
  isMember,
  membersNamed,
  ownerAround,
  ownerOf,
  pathOf,
  resolveType,
} from "../resolve/classes.js";
import { isInnerName, lookUp } from "../resolve/names.js";
import type { Declaration, Item } from "../syntax/declarations.js";
import { UNNAMED } from "../syntax/declarators.js";
import type { SourceFile } from "../syntax/source-file.js";
import { closerOf, isQualified } from "../syntax/tokens.js";

export type Api = "c" | "cpp";

/** A place in a body at which code is written. */
export interface Position {
  readonly body: Body;
  readonly callable: Callable;
  /** A token. */
  readonly at: number;
  /** The expression that it is written in or before. */
  readonly near: Expr;
  readonly api: Api;
}

export const positionOf = (near: Expr, api: Api, at = near.first): Position => ({
  body: near.body,
  callable: near.callable,
  at,
  near,
  api,
});

/** Whether a variable or a member has a name of LLVM's, as a parameter `Type` does. */
function isHidden(project: Project, name: string, item: Item): boolean {
  const owner = ownerAround(project, item);
  if (owner && membersNamed(project, owner, name).length > 0) return true;
  return item.form === "function" && project.bodiesOf(item).some(({ locals }) => locals.has(name));
}

/** Whether a `using namespace` outside any function is in force for an item. */
function isOpenedFor(project: Project, namespace: string, item: Item): boolean {
  const reaches = ({ file, start, scope }: Item) =>
    (file !== item.file || start < item.start) && scope.path.every((segment) => pathOf(item).includes(segment));
  return [...project.visibleFrom(item.file)].some((file) =>
    project.outline(file).usings.some((using) => using.namespace === namespace && reaches(using.item)),
  );
}

/** Whether new code in an item can leave `llvm::` off a name. */
export function mayBeBare(project: Project, name: string, item: Item): boolean {
  const { file } = item;
  const type = resolveType(project, { ...UNNAMED, name }, item);
  if (/^[A-Z]/.test(name) && (type.declaration || (type.isForeign && !type.llvm) || type.name !== name)) return false;
  const isBefore = (each: Item) => each.file !== file || each.start < item.start;
  const isImported = project
    .declarationsSeenFrom(file, name)
    .some(
      (each) => each.type?.qualifier.at(-1) === "llvm" && isBefore(each.item) && isInScope(project, each, [], item),
    );
  return item.scope.path[0] === "llvm" || isImported || isOpenedFor(project, "llvm", item);
}

const leanings = table<SourceFile, Map<string, number>>();

/** A name of LLVM's, as the author of a file would write it. */
export function llvmName(project: Project, name: string, item: Item): string {
  const { file } = item;
  const count = (pattern: string) => file.text.match(new RegExp(pattern, "g"))?.length ?? 0;
  const leaning = (word: string) =>
    obtain(
      obtain(leanings(project), file, () => new Map<string, number>()),
      word,
      () => count(`(?<![:\\w/])${word}\\b(?=\\s*[*:<&(])`) - count(`(?<!using )llvm::${word}\\b`),
    );
  const prefersBare = (leaning(name) || leaning("(?:Value|Type|Function)")) >= 0;
  const isClangs = /^(?:dyn_cast|cast|isa)$/.test(name) && project.outline(file).namespaces.has("clang");
  const isBare = isClangs || (prefersBare && mayBeBare(project, name, item));
  return isBare && !isHidden(project, name, item) ? name : `llvm::${name}`;
}

function isCaptured(name: string, inner: Callable | undefined, home: Callable | undefined): boolean {
  return (
    inner === home || !inner?.outer || ((inner.captured?.has(name) ?? true) && isCaptured(name, inner.outer, home))
  );
}

/** Whether to name a local in a lambda would make a `[=]` copy an object, which a builder or a context forbids. */
function wouldCopy(local: Local, inner: Callable | undefined): boolean {
  const { name, pointers } = local.type;
  if (!inner?.lambda || inner === local.callable || pointers > 0 || name.endsWith("Ref") || NUMBER_TYPES.test(name))
    return false;
  const { body, first, last } = inner.lambda;
  const isNamedInside = local.mentions.some(({ at }) => first < at && at < last);
  return (tokenAt(body, first + 1).text === "=" && !isNamedInside) || wouldCopy(local, inner.outer);
}

/** Whether to name a local in a lambda would make a `[&]` refer to it, when the lambda may run after it has gone. */
function mayDangle(local: Local, inner: Callable | undefined): boolean {
  if (!inner?.lambda || inner === local.callable || local.type.isReference) return false;
  const { body, first, last, holder } = inner.lambda;
  const isNamedInside = ({ at, mentions }: Local) => at < first && mentions.some(({ at }) => first < at && at < last);
  const isCalledHere = holder?.local?.mentions.every((each) => callOf(each) && each.callable === inner.outer);
  // A lambda that already refers to a local does not run after that one has gone.
  const listed = body.tokens.slice(first, closerOf(body.tokens, first)).map(({ text }) => text);
  const isBound = (other: Local) =>
    !other.isStatic &&
    !other.type.isReference &&
    other.scopeEnd <= local.scopeEnd &&
    !listed.includes(other.name) &&
    isNamedInside(other);
  const isSafe =
    listed[1] !== "&" ||
    listed.includes(local.name) ||
    callOf(inner.lambda) ||
    isCalledHere ||
    localsOf(body).some(isBound);
  return !isSafe || mayDangle(local, inner.outer);
}

/** A default argument can name neither a parameter nor its object. */
const isInDefault = ({ callable, near }: Position): boolean =>
  callable.defaults.some((each) => each === outermost(near));

export function seesLocal(position: Position, local: Local): boolean {
  const { body, callable, at } = position;
  const { branches } = body.item.file;
  const anchor = tokenAt(body, at).anchor;
  const isCompiled = local.declarations.length > 1 || branches.accompanies(tokenAt(body, local.at).anchor, anchor);
  const isDeclared = local.name !== "" && local.declarations.some(({ last }) => last < at);
  return (
    localAt(body, local.name, at) === local &&
    isDeclared &&
    isCompiled &&
    !isInDefault(position) &&
    (local.isStatic ||
      (isCaptured(local.name, callable, local.callable) && !wouldCopy(local, callable) && !mayDangle(local, callable)))
  );
}

/** Whether to name a member in a lambda would make it capture its object, when it may run after that has gone. */
function mayOutliveSelf(project: Project, { lambda, outer, body }: Callable): boolean {
  if (!lambda || !outer) return false;
  const isCalledHere = lambda.holder?.local?.mentions.every((each) => callOf(each) && each.callable === outer);
  const namesSelf = (each: Expr) =>
    each.first > lambda.first &&
    each.last < lambda.last &&
    (each.kind === "this" ||
      (each.kind === "name" && !each.local && lookUp(project, each).some((found) => isMember(project, found))));
  return !(callOf(lambda) || isCalledHere || body.steps.some(namesSelf)) || mayOutliveSelf(project, outer);
}

export function seesSelf(project: Project, position: Position): boolean {
  const { body, callable } = position;
  const { defines } = body.item;
  const owner = ownerAround(project, body.item);
  const isStatic =
    defines && owner && membersNamed(project, owner, defines.name).some(({ keywords }) => keywords.includes("static"));
  return (
    !isStatic && !isInDefault(position) && isCaptured("this", callable, undefined) && !mayOutliveSelf(project, callable)
  );
}

/** Whether a name means a declaration at a position, and may be used there. */
export function seesDeclaration(
  project: Project,
  { body, at }: Position,
  declaration: Declaration,
  isQualified: boolean,
): boolean {
  const { item } = body;
  const { name } = declaration;
  const around = ownerAround(project, item);
  const owner = ownerOf(project, declaration);
  if (!isQualified && (localAt(body, name, at) || isInnerName(project, body, name, at))) return false;
  if (owner) {
    const { access } = declaration.item.scope;
    const isVisible =
      project.visibleFrom(item.file).has(owner.item.file) &&
      (owner.item.file !== item.file || owner.item.start <= item.start);
    // In a template, a bare name does not find the members of a base that depends on its parameters.
    const mayDepend = around !== owner && [around, owner].every((each) => each?.keywords.includes("template"));
    if (mayDepend && !isQualified) return false;
    const isInherited = around !== undefined && ancestry(project, around).classes.includes(owner);
    return (
      isVisible && (access === "public" || around === owner || (access === "protected" && isInherited && !isQualified))
    );
  }
  const namespace = isQualified ? undefined : declaration.scope.at(-1);
  if (namespace !== undefined && !pathOf(item).includes(namespace) && !isOpenedFor(project, namespace, item))
    return false;
  const isDeclared = (each: Declaration) =>
    each.kind === declaration.kind &&
    !isMember(project, each) &&
    (each.item.file !== item.file ||
      (each.item.end <= item.start && item.file.branches.accompanies(each.item.start, item.start))) &&
    (each === declaration || (each.keywords.includes("extern") && !declaration.keywords.includes("static")));
  const rivals = project
    .declarationsSeenFrom(item.file, name)
    .filter((each) => isQualified || isInScope(project, each, [], item));
  return (
    rivals.some(isDeclared) &&
    rivals.every(({ scope }) => `${scope}` === `${declaration.scope}`) &&
    !(around && membersNamed(project, around, name).length > 0)
  );
}

const wordsOf = query(
  (_, { tokens }: Body) => new Set(tokens.flatMap(({ text }, index) => (isQualified(tokens, index) ? [] : text))),
);

/** A name for the type that goes with a variable, in the convention of that variable's own. */
export function typeNameFor(name: string, api: Api, isSnakeFile: boolean): string {
  const [, stem = name, trailing = ""] = /^(.*?)(_?)$/.exec(name) ?? [];
  // The pointee of `PtrTy` is `ElemTy`, and that of `fooPtrType` is `fooElemType`.
  const [, subject, suffix] = /^(\w*?)(?:^ptr|Ptr|^pointer|Pointer|^P)?(Ty|Type|^ty|^type)$/.exec(stem) ?? [];
  if (suffix && api === "cpp" && !/elem/i.test(stem))
    return `${subject}${subject || /^[A-Z]/.test(stem) ? "Elem" : "elem"}T${suffix.slice(1)}${trailing}`;
  if (/^[A-Z]/.test(stem)) return `${stem}ElemTy${trailing}`;
  const isSnake = stem.includes("_") || (!/[A-Z]/.test(stem) && (api === "c" || isSnakeFile));
  if (!isSnake) return `${stem}ElemTy${trailing}`;
  if (/._(?:type_ptr|ptr_type)$/.test(stem)) return `${stem.slice(0, -"_type_ptr".length)}_type${trailing}`;
  // The pointee of `ptr_type` is `elem_type`, and that of `msg_ty` is `msg_elem_ty`.
  const [, owner, ending] = /^(\w*?)(?:(?<![a-z])(?:ptr|pointer)_)?(?<![a-z])(ty|type)$/.exec(stem) ?? [];
  // What `msg_ptr` points to is of `msg_type`.
  if (!ending) return `${stem.replace(/^(?:ptr|pointer)$/, "elem").replace(/(?<=.)_ptr$/, "")}_type${trailing}`;
  return `${owner}${/elem/.test(stem) ? "pointee" : "elem"}_${ending}${trailing}`;
}

export const isSnakeFile = query(
  (_, { text }: SourceFile) =>
    (text.match(/[*&]\s?[a-z]+_[a-z]/g)?.length ?? 0) > (text.match(/[*&]\s?[a-z]+[A-Z]/g)?.length ?? 0),
);

/** The first name like the one wanted that nothing in reach has, and that no other new variable was given. */
export function freshName(
  project: Project,
  wanted: string,
  home: Item,
  claimant: string,
  isUsed: (name: string) => boolean,
): string {
  const claims = obtain(project.newNames, `${home.start} ${home.file.path}`, () => new Map<string, string>());
  const other = wanted.replace(/elem_type$/, "pointee_type").replace(/(?<!pointee|elem)_type(?=_?$)/, "_elem_type");
  const plain = [...new Set([wanted, other])];
  for (let tried = 0; ; tried++) {
    const name = plain[tried] ?? `${wanted}${tried - plain.length + 2}`;
    if (claims.get(name) === claimant) return name;
    if (claims.has(name) || isUsed(name)) continue;
    claims.set(name, claimant);
    return name;
  }
}

/** A member of another class does not count: `msg_type = m->msg_type` is what a maintainer would write. */
export function isUsedIn(project: Project, { item }: Body, name: string): boolean {
  const owner = ownerAround(project, item);
  return (
    (owner !== undefined && membersNamed(project, owner, name).length > 0) ||
    project.bodiesOf(item).some((body) => wordsOf(project, body).has(name)) ||
    project.declarationsSeenFrom(item.file, name).some((each) => !isMember(project, each)) ||
    project.macrosAt(item.file, name, item.end).length > 0
  );
}
