/** Variables that, without a cast, only rename another. */
import type { FileEdit } from "../../engine/changes.js";
import { append } from "../../text/groups.js";
import { query } from "../index/project.js";
import {
  callTaking,
  type Expr,
  isNamed,
  type Local,
  localOf,
  type Member,
  type Name,
  outermost,
} from "../lower/tree.js";
import { isConst } from "../resolve/classes.js";
import { rowOf, typeOf, typeOfLocal, variableOf } from "../resolve/meaning.js";
import { isReferredTo, narrowing } from "../rewrite/narrowing.js";
import { canVanish, wholeStatementOf } from "../rewrite/statements.js";
import type { History, Site } from "../site.js";
import { during, type Leg } from "../solve/legs.js";
import { keepsLocal } from "../solve/mod-ref.js";
import { type Definition, definitionsOf } from "../solve/reaching.js";
import { storesIntoLocal } from "../solve/stores.js";
import { positionOf, seesLocal } from "../spell/names.js";
import { phraseOf } from "../spell/phrases.js";
import { print, textOf } from "../spell/print.js";
import { keeps } from "../spell/transport.js";
import { editsIn, hasHiddenMention, isPlain, rangeOf } from "./history.js";

import { discardDeclaration } from "./locals.js";

const CAST = /Cast|CStr|ElementType/;

/** Whether a variable can be named at a mention of its copy, and holds there what it held when it was copied. */
function standsFor({ project }: Site, original: Name | Member, mention: Name, legs: readonly Leg[]): boolean {
  const local = localOf(original);
  const position = positionOf(mention, "cpp");
  if (local) return seesLocal(position, local) && legs.every((leg) => keepsLocal(project, local, leg));
  const phrase = variableOf(project, original) && phraseOf(project, original);
  // A call elsewhere in the statement may run first, or be given the variable by reference.
  const top = outermost(mention);
  return (
    !!phrase &&
    print(project, phrase, position) === textOf(original) &&
    [...legs, { ...during(top), to: top.step + 1 }].every((leg) => keeps(project, phrase, leg))
  );
}

/** The edits that put the original in the place of a local which, without its cast, only renames it. */
export function inlineAlias(history: History, site: Site, alias: Local): FileEdit[] | undefined {
  const { project, body, editor } = site;
  const [declared, other] = alias.declarations;
  const { value, statement } = declared ?? {};
  // A member of another object is too long to repeat.
  const isShort =
    value?.kind === "name" || (value?.kind === "member" && value.object.kind === "name" && alias.mentions.length === 1);
  const original = isShort && isPlain(site, value) ? value : undefined;
  if (
    !original ||
    !value ||
    !declared ||
    other ||
    statement?.kind !== "declaration" ||
    statement.parent?.kind !== "block" ||
    alias.isStatic ||
    alias.mentions.length === 0
  )
    return undefined;
  const wasMore = editsIn(history, {
    start: rangeOf(body, { first: alias.at, last: alias.at }).end,
    end: rangeOf(body, declared).end,
  }).some(({ words }) => [...words].some((word) => CAST.test(word)));
  const [own, given] = [
    typeOfLocal(project, alias),
    original.kind === "name" && original.local ? typeOfLocal(project, original.local) : typeOf(project, original),
  ];
  const isCopy =
    !own.isReference &&
    own.kind === given.kind &&
    own.kind !== undefined &&
    own.pointers === given.pointers &&
    isConst({ ...own, pointers: 0 }) === isConst({ ...given, pointers: 0 });
  if (!wasMore || !isCopy || storesIntoLocal(project, alias, []).length > 0 || hasHiddenMention(site, alias))
    return undefined;
  const isSame = (mention: Name) =>
    isPlain(site, mention) &&
    mention.callable === alias.callable &&
    standsFor(
      site,
      original,
      mention,
      definitionsOf(project, mention, alias, []).map(({ leg }) => leg),
    ) &&
    narrowing(site, mention, own.name, given.name)?.length === 0 &&
    // `P = Alias` would become an assignment to itself.
    !(
      mention.parent?.kind === "assignment" &&
      isNamed(mention.parent.target) &&
      mention.parent.target.name === original.name
    ) &&
    (own.name === given.name || rowOf(project, mention.parent)?.signature?.family !== "call");
  const removal = alias.mentions.every(isSame) ? discardDeclaration(site, declared) : undefined;
  return removal && [...removal, ...alias.mentions.map((mention) => editor.rename(mention.at, textOf(original)))];
}

/** For each write of a local, the reads that it reaches, each with all that does. */
const readsByWrite = query((project, local: Local) => {
  const reads = new Map<Expr | undefined, { mention: Name; definitions: Definition[] }[]>();
  for (const mention of local.mentions) {
    if (mention.parent?.kind === "assignment" && mention.parent.target === mention) continue;
    const definitions = definitionsOf(project, mention, local, []);
    for (const { store } of definitions) append(reads, store?.at, { mention, definitions });
  }
  return reads;
});

/** The edits that take out `Copy = Original;`, which was a cast, where one read alone sees it and can name the original. */
function forwardCopy(history: History, site: Site, write: Expr): FileEdit[] | undefined {
  const { project, body, editor } = site;
  if (write.kind !== "assignment" || write.operator !== "=" || !isNamed(write.value)) return undefined;
  const { target, value: original } = write;
  const [copy, statement] = [localOf(target), wholeStatementOf(write)];
  const wasCast = editsIn(history, rangeOf(body, write)).some(({ words }) =>
    [...words].some((each) => CAST.test(each)),
  );
  if (!copy || !statement || !wasCast || copy === localOf(original) || copy.isStatic || copy.position !== undefined)
    return undefined;
  const [own, given] = [typeOfLocal(project, copy), typeOf(project, original)];
  const isOwn =
    own.kind === "value" &&
    !own.isReference &&
    own.name === given.name &&
    own.pointers === given.pointers &&
    copy.mentions.every(({ callable }) => callable === copy.callable) &&
    storesIntoLocal(project, copy, []).every(({ isExact, at }) => isExact && at.kind === "assignment") &&
    !hasHiddenMention(site, copy);
  if (!isOwn || !isPlain(site, statement) || !isPlain(site, original) || !canVanish(site, statement)) return undefined;
  const [read, other] = readsByWrite(project, copy).get(write) ?? [];
  const [definition, rival] = read?.definitions ?? [];
  return read &&
    definition &&
    !other &&
    !rival &&
    callTaking(read.mention) &&
    !isReferredTo(site, read.mention) &&
    isPlain(site, read.mention) &&
    standsFor(site, original, read.mention, [definition.leg])
    ? [editor.remove(statement), editor.rename(read.mention.at, textOf(original))]
    : undefined;
}

/** The copies that can go together: none is of a variable that another one writes. */
export function needlessCopies(history: History, site: Site): { write: Expr; edits: FileEdit[] }[] {
  const [written, read] = [new Set<Local | undefined>(), new Set<Local | undefined>()];
  return site.body.steps.flatMap((write) => {
    if (write.kind !== "assignment") return [];
    const [copy, original] = [localOf(write.target), localOf(write.value)];
    const edits = !read.has(copy) && !written.has(original) && forwardCopy(history, site, write);
    if (!edits) return [];
    written.add(copy);
    read.add(original);
    return { write, edits };
  });
}
