/** Searches the checkout for a name, through the macros that mention it or paste it together. */
import { tokensOf } from "../../text/c-lexer.js";
import { type Project, query } from "../index/project.js";
import { type Audience, isTemplate } from "../index/sources.js";
import { offsetsOfWord } from "../index/words.js";
import { type Body, type Expr, isNamed, localAt, placeOfToken } from "../lower/tree.js";
import { isPassedOver } from "../syntax/branches.js";
import { type Declaration, type Item, isOutOfLine } from "../syntax/declarations.js";
import type { Macro, Place, SourceFile } from "../syntax/source-file.js";
import { type CodeToken, closerOf, isQualified, wordsAt } from "../syntax/tokens.js";
import {
  ancestry,
  areNamesakes,
  classAround,
  declaredType,
  isInternal,
  isMember,
  membersNamed,
  ownerAround,
  ownerOf,
  pathOf,
  resolveType,
} from "./classes.js";

/** Why a search may have missed something. */
export type Blindness =
  | { readonly why: "unparsed"; readonly at: Place }
  | { readonly why: "limit" }
  | { readonly why: "checkout"; readonly reason: string };

export interface Search<Found> {
  readonly found: readonly Found[];
  readonly blind: Blindness | undefined;
}

/** How many files and functions may mention a name before a search for it gives up. */
interface Limit {
  readonly files: number;
  readonly items: number;
}

const FOR_DATA: Limit = { files: 150, items: 400 };
const FOR_CALLERS: Limit = { files: 24, items: 64 };
const FOR_DECLARATIONS: Limit = { files: 48, items: Infinity };
export const UNLIMITED: Limit = { files: Infinity, items: Infinity };
export const FOR_ALL: Limit = { files: 150, items: Infinity };
const MAIN_SOURCE = /\.(?:c|cc|cp|cpp|cxx|c\+\+|cu|mm)$/i;

/** Which files can name a declaration. */
export function audienceOf(project: Project, declaration: Declaration): Audience {
  const owner = classAround(project, declaration);
  const home = (owner ?? declaration).item.file.path;
  const isConfined = isInternal(project, owner ?? declaration) || (owner !== undefined && MAIN_SOURCE.test(home));
  if (!owner && !isConfined && declaration.kind !== "class") return {};
  const className = (owner ?? declaration).name;
  if (MAIN_SOURCE.test(home) || className === "") return { home };
  const isPrivate =
    owner && declaration.item.scope.access === "private" && project.sources.offsetsOf(home, "friend").length === 0;
  return { home, className, isPrivate };
}

/** Why files that can name a declaration may be missing from the checkout. */
export function blindnessFor(project: Project, declaration: Declaration): Blindness | undefined {
  const owner = classAround(project, declaration);
  const isConfined = owner !== undefined || declaration.kind === "class" || isInternal(project, declaration);
  const reason =
    isConfined && MAIN_SOURCE.test((owner ?? declaration).item.file.path) ? undefined : project.sources.whyIncomplete();
  return reason === undefined ? undefined : { why: "checkout", reason };
}

/** For each macro of a file that pastes: which words it can make. */
const pastersIn = query((_, file: SourceFile): { macro: Macro; makes: RegExp }[] =>
  file.definitions.flatMap((macro) => {
    const pieces = macro.body.map(({ text, kind }) => {
      if (macro.parameters?.includes(text)) return ".*";
      // A `!` marks what can be no part of a word.
      if (kind === "punctuator") return text === "##" ? text : "!";
      return text.replace(/\W/g, "!");
    });
    const patterns = pieces
      .join(" ")
      .split(/(?<!##) (?!##)/)
      .filter((run) => run.includes("##") && !run.includes("!"));
    const source = patterns.map((run) => run.replaceAll(" ## ", "").replace(/(?:\.\*)+/g, ".*")).join("|");
    return source ? { macro, makes: new RegExp(`^(?:${source})$`) } : [];
  }),
);

const pastersSeeing = query((project, path: string) =>
  project.sources.pastersSeeing(path).flatMap((each) => pastersIn(project, project.file(each))),
);

/** The offsets of a file's words, outside comments and literals. */
const wordsIn = query((_, { text }: SourceFile) => {
  const skipped: number[] = [];
  const collect = (from: number, to: number) => {
    for (const { kind, start, end } of tokensOf(text, from, to)) {
      if (kind === "directive") collect(start + 1, end);
      else if (kind === "comment" || kind === "string") skipped.push(start, end);
    }
  };
  collect(0, text.length);
  return (word: string) =>
    offsetsOfWord(text, word).filter((offset) => skipped.findLastIndex((bound) => bound <= offset) % 2 !== 0);
});

/** The items in which a word may stand once macros are expanded. */
export function itemsMentioning(
  project: Project,
  words: readonly string[],
  audience: Audience,
  limit = FOR_DATA,
): Search<Item> {
  const items = new Set<Item>();
  let blind: Blindness | undefined;
  const pending = new Set(words);
  for (const word of pending) {
    const paths = items.size > limit.items ? undefined : project.sources.filesHolding(word, audience, limit.files);
    if (!paths || paths.length > limit.files) return { found: [], blind: { why: "limit" } };
    for (const path of paths) {
      if (items.size > limit.items) break;
      const file = project.file(path);
      const isMixed = isTemplate(file.path);
      for (const offset of project.sources.offsetsOf(path, word)) {
        if (file.branches.releasesAt(offset).length === 0 && !isMixed) continue;
        const macro = file.macroAt(offset);
        const around = isMixed || macro ? [] : project.itemsAt(file, offset);
        if (macro && !isMixed) {
          if (macro.body.some(({ start }) => start === offset) && !macro.parameters?.includes(word))
            pending.add(macro.name);
        } else if (around.length > 0) for (const item of around) items.add(item);
        else if (isMixed || project.refused.has(file) || isInSkippedBranch(project, file, word, offset))
          blind ??= { why: "unparsed", at: { file, offset } };
      }
    }
  }
  return items.size > limit.items ? { found: [], blind: { why: "limit" } } : { found: [...items], blind };
}

function isInSkippedBranch(project: Project, file: SourceFile, word: string, offset: number): boolean {
  for (let branch = file.branches.at(offset); branch; branch = branch.parent) {
    if (isPassedOver(branch)) return wordsIn(project, file)(word).includes(offset);
  }
  return false;
}

/** The expressions at the tokens that spell a word, in the order of evaluation. */
export function mentionsIn({ tokens, mentions }: Body, word: string): Expr[] {
  const found: Expr[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const mention = mentions[at];
    if (mention && (mention.kind === "list" ? tokens[at]?.text : isNamed(mention) && mention.name) === word)
      found.push(mention);
  }
  return found.sort((a, b) => a.step - b.step);
}

/** A word of an item that is in none of the configurations that were lowered. */
function unreadMentionIn(project: Project, item: Item, word: string): Place | undefined {
  const { file, start, end } = item;
  const bodies = project.bodiesOf(item);
  const isRead = (offset: number) =>
    bodies.some(({ tokens }) => tokens.some((token) => token.start === offset && token.frame.file === file));
  const isLive = (offset: number) => offset >= start && offset < end && file.branches.releasesAt(offset).length > 0;
  const offset =
    bodies.length === 0 ? start : wordsIn(project, file)(word).find((each) => isLive(each) && !isRead(each));
  return offset === undefined ? undefined : { file, offset };
}

/** The class of what stands before a `.` or `->`, if that is a local and some members of it. */
function objectBefore(project: Project, body: Body, dot: number): Declaration | undefined {
  const { text = "", kind } = body.tokens[dot - 1] ?? {};
  if (kind !== "word" || !/^(?:\.|->)$/.test(body.tokens[dot]?.text ?? "")) return undefined;
  if (!isQualified(body.tokens, dot - 1)) {
    const local = localAt(body, text, dot);
    return local && resolveType(project, local.type, body.item).declaration;
  }
  const owner = objectBefore(project, body, dot - 2);
  const [member] = owner ? membersNamed(project, owner, text) : [];
  return member && declaredType(project, member).declaration;
}

const decltypesIn = query((_, { tokens }: Body) => {
  const found: number[] = [];
  for (let at = 0; at < tokens.length; at++) if ((tokens[at] as CodeToken).text === "decltype") found.push(at);
  return found;
});

/** A mention, in code that is not understood, that may be of a declaration. */
function unknownMentionIn(project: Project, body: Body, declaration: Declaration): Place | undefined {
  const { name } = declaration;
  const { item, tokens } = body;
  // Outside a class, only what follows a dot can be a member.
  const isBare = !isMember(project, declaration) || item.form === "other" || pathOf(item).length > 0;
  const wordAmong = (words: ReadonlySet<string>) =>
    isBare || (!item.file.isC && (words.has("class") || words.has("struct"))) ? name : `.${name}`;
  const mayMean = (index: number, word: string) => {
    if (tokens[index]?.hides?.includes(word)) return true;
    if (!wordsAt(tokens, index).includes(word)) return false;
    const owner = objectBefore(project, body, index - 1);
    const members = owner ? membersNamed(project, owner, name) : [];
    return (
      members.length === 0 ||
      members.some((each) => areNamesakes(project, each, declaration) || each.kind === "function")
    );
  };
  // A call that is never evaluated still has to fit its function.
  for (const at of declaration.kind === "function" ? decltypesIn(project, body) : []) {
    if (tokens.slice(at, closerOf(tokens, at + 1)).some(({ text }) => text === name)) return placeOfToken(body, at);
  }
  for (const { first, last, words } of body.unknowns) {
    const word = wordAmong(words);
    if (!words.has(word)) continue;
    for (let index = first; index <= last; index++) if (mayMean(index, word)) return placeOfToken(body, index);
  }
  return undefined;
}

/** Whether a name by itself, in an item, is sure not to mean a member that each object has. */
function isApartFrom(project: Project, item: Item, member: Declaration): boolean {
  const { defines, file } = item;
  if (!defines) return false;
  const owner = ownerAround(project, item);
  // A header may be included inside a class.
  if (!owner) return !isOutOfLine(defines) && MAIN_SOURCE.test(file.path);
  const own = membersNamed(project, owner, member.name);
  if (own.length > 0) return !own.some((each) => areNamesakes(project, each, member));
  const { classes, foreign } = ancestry(project, owner);
  // Another definition, as in another branch of an `#if`, may have other bases.
  const isDefinedOnce = ({ name }: Declaration) =>
    project.declarationsSeenFrom(file, name).filter(({ members }) => members).length === 1;
  return foreign.length === 0 && classes.every(isDefinedOnce);
}

/** Outside its class a member is named after `.`, `->` or `::`, and an item with no such mention need not be lowered. */
function cannotName(project: Project, item: Item, declaration: Declaration): boolean {
  const { kind, keywords, name } = declaration;
  if (kind !== "variable" || !declaration.item.scope.owner || keywords.includes("static")) return false;
  return isApartFrom(project, item, declaration) && project.digestOf(item)?.selected?.includes(name) === false;
}

/** Every expression that may mean a declaration, among others with its name. A list stands for its designator. */
export const mentionsOf = query((project, declaration: Declaration): Search<Expr> => {
  const { name } = declaration;
  const audience = audienceOf(project, declaration);
  const home = (ownerOf(project, declaration) ?? declaration).item.file.path;
  const direct = itemsMentioning(project, [name], audience, declaration.kind === "function" ? FOR_CALLERS : FOR_DATA);
  if (direct.blind?.why === "limit") return { found: [], blind: direct.blind };
  const pasters = pastersSeeing(project, home).filter(({ makes }) => makes.test(name));
  const pasted = pastingItems(
    project,
    home,
    pasters.map(({ macro }) => macro.name),
  );
  let blind = direct.blind ?? pasted.blind ?? blindnessFor(project, declaration);
  const found: Expr[] = [];
  const mayPaste = (item: Item) => project.digestOf(item)?.pasted.includes(name) ?? true;
  for (const item of new Set([...direct.found, ...pasted.found.filter(mayPaste)])) {
    if (cannotName(project, item, declaration)) continue;
    const bodies = project.bodiesOf(item);
    const unread =
      bodies.length === 0 || bodies.some(({ isFragment }) => isFragment)
        ? unreadMentionIn(project, item, name)
        : undefined;
    const at = unread ?? bodies.flatMap((body) => unknownMentionIn(project, body, declaration) ?? [])[0];
    if (at) blind ??= { why: "unparsed", at };
    for (const body of bodies) found.push(...mentionsIn(body, name));
  }
  return { found, blind };
});

const invocations = query((project, key: string): Search<Item> => {
  const [home = "", macro = ""] = key.split("\0");
  return itemsMentioning(project, [macro], { home });
});

function pastingItems(project: Project, home: string, macros: readonly string[]): Search<Item> {
  const searches = [...new Set(macros)].map((macro) => invocations(project, `${home}\0${macro}`));
  return {
    found: searches.flatMap(({ found }) => found),
    blind: searches.find(({ blind }) => blind?.why === "limit")?.blind,
  };
}

/** The declarations of a name in all the files that can name a declaration. */
export const namesakesOf = query((project, declaration: Declaration): Search<Declaration> => {
  const { name } = declaration;
  const word = name.replace(/^~/, "").replace(/^operator\W.*/, "operator");
  const { found, blind } = itemsMentioning(project, [word], audienceOf(project, declaration), FOR_DECLARATIONS);
  const files = new Set([declaration.item.file, ...found.map(({ file }) => file)]);
  return {
    found: [...files].flatMap((file) => project.declarationsIn(file, name)),
    blind: blind?.why === "limit" ? blind : blindnessFor(project, declaration),
  };
});

/** The items that may expand a macro, or undefined if they are not all known. */
export const expansionsOf = query((project, macro: Macro): readonly Item[] | undefined => {
  const { path } = macro.file;
  const { found, blind } = invocations(project, `${path}\0${macro.name}`);
  return blind || (!MAIN_SOURCE.test(path) && project.sources.whyIncomplete()) ? undefined : found;
});
