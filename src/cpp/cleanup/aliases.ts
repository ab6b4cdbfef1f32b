/** Variables that, without a cast, only rename another. */
import type { FileEdit } from "../../engine/changes.js";
import { append } from "../../text/groups.js";
import { type Project, query } from "../index/project.js";
import {
  assignmentTo,
  type Body,
  callTaking,
  type Declared,
  type Expr,
  type Extent,
  isNamed,
  type Local,
  localOf,
  localsOf,
  type Member,
  type Name,
  outermost,
} from "../lower/tree.js";
import { isConst } from "../resolve/classes.js";
import { rowOf, typeOf, typeOfLocal, variableOf } from "../resolve/meaning.js";
import { isReferredTo, narrowing } from "../rewrite/narrowing.js";
import { canVanish, wholeStatementOf } from "../rewrite/statements.js";
import type { History, Site } from "../site.js";
import { isPure } from "../solve/effects.js";
import { alongside, during, type Leg } from "../solve/legs.js";
import { keepsLocal } from "../solve/mod-ref.js";
import { type Definition, definitionsOf } from "../solve/reaching.js";
import { storesIntoLocal } from "../solve/stores.js";
import { keeps } from "../spell/keeps.js";
import { positionOf, seesLocal } from "../spell/names.js";
import { phraseOf } from "../spell/phrases.js";
import { print } from "../spell/print.js";
import { textOf } from "../spell/quoting.js";
import { editsIn, hasHiddenMention, isPlain, rangeOf } from "./history.js";
import { discardDeclaration } from "./locals.js";

const CAST = /Cast|CStr|ElementType/;
/** A copy that is read more often has a name worth keeping. */
const MOST_READS = 2;

/** Whether an edit took a cast out of some code. */
export const wasCast = (history: History, body: Body, code: Extent): boolean =>
  editsIn(history, rangeOf(body, code)).some(({ words }) => [...words].some((word) => CAST.test(word)));

/** All that may be evaluated together with a mention. An assignment of its result to a pure place comes after. */
function evaluatedWith(project: Project, mention: Name): Expr {
  let top = outermost(mention);
  if (top.kind === "unary" && top.operator === "!") top = top.operand;
  const isStored = top.kind === "assignment" && top.operator === "=" && mention.first >= top.value.first;
  return isStored && top.kind === "assignment" && isPure(project, top.target) && typeOf(project, top.target).kind
    ? top.value
    : top;
}

/** Whether a variable can be named at a mention of its copy, and holds there what it held when it was copied. */
function standsFor({ project }: Site, original: Name | Member, mention: Name, legs: readonly Leg[]): boolean {
  const local = localOf(original);
  const position = positionOf(mention, "cpp");
  if (local)
    return (
      seesLocal(position, local) && [...legs, ...alongside(mention)].every((leg) => keepsLocal(project, local, leg))
    );
  const phrase = variableOf(project, original) && phraseOf(project, original);
  // A call elsewhere in the statement may run first, or be given the variable by reference.
  const top = evaluatedWith(project, mention);
  return (
    !!phrase &&
    print(project, phrase, position) === textOf(original) &&
    [...legs, { ...during(top), to: top.step + 1 }].every((leg) => keeps(project, phrase, leg))
  );
}

/** The edits that put the original in the place of a local which, without its cast, only renames it. */
function inlineAlias(history: History, site: Site, alias: Local): FileEdit[] | undefined {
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
  const wasMore = wasCast(history, body, { first: alias.at + 1, last: declared.last });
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

/** The choice or the comparison whose operands have to agree on a class. */
function choiceAround(expr: Expr): Expr {
  const { parent } = expr;
  return parent?.kind === "conditional" || parent?.kind === "binary" ? choiceAround(parent) : expr;
}

/** The aliases that can go together. */
export function needlessAliases(history: History, site: Site): { local: Local; edits: FileEdit[] }[] {
  const aliases = localsOf(site.body).flatMap((local) => {
    const edits = inlineAlias(history, site, local);
    return edits ? { local, edits } : [];
  });
  const taken = new Set<Expr>();
  return aliases.filter(({ local }) => {
    // An alias of an alias waits until that one has gone.
    if (aliases.some((other) => other.local.mentions.some(({ holder }) => holder?.local === local))) return false;
    // An operand may get a more derived class only while the others keep theirs, so they go one at a time.
    const choices = local.mentions.map(choiceAround);
    if (choices.some((choice) => taken.has(choice))) return false;
    for (const choice of choices) taken.add(choice);
    return true;
  });
}

/** For each write of a local, the reads that it reaches, each with all that does. */
const readsByWrite = query((project, local: Local) => {
  const reads = new Map<Expr | Declared | undefined, { mention: Name; definitions: Definition[] }[]>();
  for (const mention of local.mentions) {
    if (assignmentTo(mention)) continue;
    const definitions = definitionsOf(project, mention, local, []);
    for (const { store, declared } of definitions) append(reads, declared ?? store?.at, { mention, definitions });
  }
  return reads;
});

/** The edits that name the original at each read that sees one write of its copy, if those see no other. */
export function forwardedReads(
  site: Site,
  copy: Local,
  original: Name | Member,
  write: Expr | Declared,
): FileEdit[] | undefined {
  const { project, editor } = site;
  const reads = readsByWrite(project, copy).get(write) ?? [];
  const isSame = ({ mention, definitions }: (typeof reads)[number]) => {
    const { parent } = mention;
    const isStored =
      parent?.kind === "assignment" && parent.target.kind === "index" && !typeOf(project, parent.target).container;
    const legs = definitions.map(({ leg }) => leg);
    return (
      legs.length === 1 &&
      (isStored || callTaking(mention) !== undefined) &&
      !isReferredTo(site, mention) &&
      isPlain(site, mention) &&
      standsFor(site, original, mention, legs)
    );
  };
  return reads.length > 0 && reads.length <= MOST_READS && reads.every(isSame)
    ? reads.map(({ mention }) => editor.rename(mention.at, textOf(original)))
    : undefined;
}

/** The edits that take out `Copy = Original;`, which was a cast, where the reads that see it can name the original. */
function forwardCopy(history: History, site: Site, write: Expr): FileEdit[] | undefined {
  const { project, body, editor } = site;
  if (write.kind !== "assignment" || write.operator !== "=" || !isNamed(write.value)) return undefined;
  const { target, value: original } = write;
  const [copy, statement] = [localOf(target), wholeStatementOf(write)];
  if (
    !copy ||
    !statement ||
    !wasCast(history, body, write) ||
    copy === localOf(original) ||
    copy.isStatic ||
    copy.position !== undefined
  )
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
  const reads = forwardedReads(site, copy, original, write);
  return reads && [editor.remove(statement), ...reads];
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
