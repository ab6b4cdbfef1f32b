/** What a name that is no local refers to. */

import { tokensOf } from "../../text/c-lexer.js";
import { append } from "../../text/groups.js";
import { type Project, query } from "../index/project.js";
import type { Body, Extent, Name } from "../lower/tree.js";
import type { Declaration, Item } from "../syntax/declarations.js";
import { templateParametersIn } from "../syntax/declarators.js";
import type { SourceFile } from "../syntax/source-file.js";
import { closerOf, findOutside } from "../syntax/tokens.js";
import {
  ancestry,
  type CppType,
  declaredType,
  isInScope,
  isMember,
  isNumber,
  membersNamed,
  ownerAround,
  pathOf,
  resolveType,
} from "./classes.js";

/** The class that qualifies a name, as `Base` does in `Base::run`. */
export function qualifyingType(project: Project, { type, body }: Name): CppType | undefined {
  return type.within && resolveType(project, type.within, body.item);
}

/** The names that a function declares besides its locals, each with the tokens for which it does. */
const innerNamesOf = query((_, { tokens }: Body) => {
  const names = new Map<string, Extent[]>();
  for (const name of templateParametersIn(tokens)) append(names, name, { first: 0, last: tokens.length });
  const blocks: number[] = [];
  for (const [first, { text }] of tokens.entries()) {
    if (text === "{") blocks.push(first);
    else if (text === "}") blocks.pop();
    const block = blocks.at(-1);
    if (block === undefined || !/^(?:using|typedef|enum)$/.test(text)) continue;
    const words = tokens.slice(first, findOutside(tokens, first, tokens.length, ";")).map((each) => each.text);
    const declared =
      text === "enum"
        ? words.filter((_word, index) => words.includes("{") && /^(?:enum|class|[{,])$/.test(words[index - 1] ?? ""))
        : [words[2] === "=" || words[1] === "namespace" ? words[1] : words.at(-1)];
    for (const name of declared) append(names, name ?? "", { first, last: closerOf(tokens, block) });
  }
  return names;
});

/** The names that the unscoped enumerations among some items of a file declare. */
function enumeratorsAmong(project: Project, file: SourceFile, test: (item: Item) => boolean): ReadonlySet<string> {
  const isEnumeration = ({ start }: Item) =>
    /^(?:typedef\s+)?enum\b(?!\s+(?:class|struct)\b)/.test(file.text.slice(start, start + 40));
  const tokens = project
    .outline(file)
    .items.filter((item) => test(item) && isEnumeration(item))
    .flatMap(({ start, end }) => tokensOf(file.text, start, end).filter(({ kind }) => kind !== "comment"));
  return new Set(tokens.filter((_, index) => /^[{,]$/.test(tokens[index - 1]?.text ?? "")).map(({ text }) => text));
}

const enumeratorsOf = query((project, owner: Declaration) =>
  enumeratorsAmong(project, owner.item.file, ({ scope }) => scope.owner === owner),
);

const namespaceEnumeratorsIn = query((project, file: SourceFile) =>
  enumeratorsAmong(project, file, ({ scope }) => !scope.owner && scope.path.length > 0),
);

/** Whether a namespace's enumerator may hide a number from an item. It could not stand for any other variable. */
function hidesNumber(project: Project, item: Item, name: string): boolean {
  const isOuterNumber = (each: Declaration) =>
    each.kind === "variable" && each.scope.length < pathOf(item).length && isNumber(declaredType(project, each));
  return (
    project.declarationsSeenFrom(item.file, name).some(isOuterNumber) &&
    [...project.visibleFrom(item.file)].some((file) => namespaceEnumeratorsIn(project, file).has(name))
  );
}

/** Whether a name is a template parameter at a token, an alias that a block declares, or an enumerator of an inner scope. */
export function isInnerName(project: Project, body: Body, name: string, at: number): boolean {
  const scopes = innerNamesOf(project, body).get(name) ?? [];
  const owner = ownerAround(project, body.item);
  const classes = owner ? ancestry(project, owner).classes : [];
  return (
    classes.some((each) => enumeratorsOf(project, each).has(name)) ||
    scopes.some(({ first, last }) => first <= at && at <= last) ||
    body.item.scope.owner?.templateParameters?.includes(name) === true ||
    hidesNumber(project, body.item, name)
  );
}

/** Whether a name that only some blocks of a function declare, or may import with a namespace, is out of scope at a token. */
export function isOutOfScope(project: Project, body: Body, name: string, at: number): boolean {
  const names = innerNamesOf(project, body);
  if (names.has(name)) return !isInnerName(project, body, name, at);
  return names.get("namespace")?.some(({ first, last }) => at < first || last < at) === true;
}

const isUsing = (each: Declaration, name: string): boolean =>
  each.kind === "alias" && each.name === name && each.type?.name === name;

/** The functions and variables that a name may mean: members of the classes around it, else those of namespaces. */
export function lookUp(project: Project, name: Name): Declaration[] {
  const { item, isFragment } = name.body;
  const { qualifier } = name.type;
  const qualifying = qualifyingType(project, name)?.declaration;
  if (qualifying) return membersNamed(project, qualifying, name.name);
  const isPlain = qualifier.length === 0 && name.body.tokens[name.at - 1]?.text !== "::";
  for (let owner = isPlain && ownerAround(project, item); owner; owner = owner.item.scope.owner) {
    const members = membersNamed(project, owner, name.name);
    // A `using` may bring in a member of a base that is out of sight.
    if (members.length > 0 || owner.members?.some((each) => isUsing(each, name.name))) return members;
  }
  const namesakes = project.declarationsSeenFrom(item.file, name.name);
  const usings = namesakes.filter((each) => isUsing(each, name.name) && isInScope(project, each, qualifier, item));
  const isUsed = (each: Declaration) =>
    usings.some(({ type }) => isInScope(project, each, type?.qualifier ?? [], item));
  const found = namesakes
    .filter((each) => (each.kind === "function" || each.kind === "variable") && !isMember(project, each))
    .filter(
      (each) => isInScope(project, each, qualifier, item) || isUsed(each) || (isFragment && each.kind === "function"),
    );
  const variables = found.filter(({ kind }) => kind === "variable");
  if (variables.length === 0) return found;
  if (isPlain && isInnerName(project, name.body, name.name, name.at)) return [];
  // A `using namespace` may be in another scope, so what it brings in hides nothing for certain.
  const isAround = ({ scope }: Declaration) => scope.every((each) => isPlain && pathOf(item).includes(each));
  const depth = Math.max(...variables.map(({ scope }) => scope.length));
  const inner = variables.filter(({ scope }) => scope.length === depth);
  return qualifier.length > 0 || inner.length === variables.length || inner.every(isAround) ? inner : [];
}
