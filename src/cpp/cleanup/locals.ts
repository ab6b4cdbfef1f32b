/** Locals and assignments that an edit has left without a purpose. */
import type { FileEdit } from "../../engine/changes.js";
import { CHECKED_CASTS } from "../../llvm/classes.js";
import {
  type Assignment,
  calleeName,
  type Declared,
  type Expr,
  isNamed,
  isNull,
  type Local,
  type Name,
  outermost,
  receiverOf,
  type Statement,
  tokenAt,
} from "../lower/tree.js";
import { isConst } from "../resolve/classes.js";
import { rowOf, typeOf, typeOfLocal, variableOf } from "../resolve/meaning.js";
import { narrowing } from "../rewrite/narrowing.js";
import { canVanish, wholeStatementOf } from "../rewrite/statements.js";
import type { History, Site } from "../site.js";
import { actsByItself, isPure, runsCode } from "../solve/effects.js";
import { during, type Leg, mayFollow } from "../solve/legs.js";
import { keepsLocal } from "../solve/mod-ref.js";
import { definitionsOf } from "../solve/reaching.js";
import { storesIntoLocal } from "../solve/stores.js";
import { positionOf, seesLocal } from "../spell/names.js";
import { phraseOf } from "../spell/phrases.js";
import { print } from "../spell/print.js";
import { keeps } from "../spell/transport.js";
import { editsIn, hasHiddenMention, isPlain, lostMentionsOf, rangeOf } from "./history.js";

function assignmentTo(mention: Name): Assignment | undefined {
  const { parent } = mention;
  return parent?.kind === "assignment" &&
    parent.target === mention &&
    parent.operator === "=" &&
    wholeStatementOf(parent)
    ? parent
    : undefined;
}

const writesOf = (local: Local): Assignment[] => local.mentions.flatMap((mention) => assignmentTo(mention) ?? []);

/** The locals of which an edit took out a mention, and that are mentioned nowhere out of sight. */
export function affectedLocals(history: History, site: Site): Local[] {
  const words = new Set(history.edits.flatMap((edit) => [...edit.words]));
  const locals = [...words].flatMap((word) => site.body.locals.get(word) ?? []);
  return locals.filter(
    (local) => lostMentionsOf(history, site.body, local).length > 0 && !hasHiddenMention(site, local),
  );
}

export const isUnread = (local: Local): boolean => writesOf(local).length === local.mentions.length;

/** The smallest call that holds all the side effects of an expression. */
function effectIn(site: Site, expr: Expr): Expr | undefined {
  if (expr.kind !== "call") return undefined;
  const [only, other] = [receiverOf(expr) ?? [], ...expr.args].flat().filter((part) => !isPure(site.project, part));
  return (only && !other && !actsByItself(site.project, expr) && effectIn(site, only)) || expr;
}

/** Takes out a statement that only gives a variable a value, but for that value's side effects. */
function discard(site: Site, statement: Statement, value: Expr | undefined): FileEdit[] | undefined {
  const { editor, project } = site;
  if (!isPlain(site, statement)) return undefined;
  if (isPure(project, value))
    return statement.kind === "declaration" || canVanish(site, statement) ? [editor.remove(statement)] : undefined;
  const effect = value && value.kind === "call" && value.form === "call" && effectIn(site, value);
  return effect && isPlain(site, effect)
    ? editor.rewrap(editor.rangeOf(statement), editor.rangeOf(effect), "", ";")
    : undefined;
}

function discardDeclaration(site: Site, declared: Declared): FileEdit[] | undefined {
  const { editor, project, body } = site;
  const { statement, value } = declared;
  if (statement?.kind !== "declaration" || declared.each || declared.binding !== undefined || !isPlain(site, statement))
    return undefined;
  if (
    statement.parent?.kind === "if" &&
    statement.parent.arms.some(({ condition }) => condition === statement) &&
    value
  ) {
    // `if (auto *P = dyn_cast<T>(X))` becomes `if (isa<T>(X))`.
    const test = CHECKED_CASTS.get(calleeName(value));
    const renaming =
      test && value.kind === "call" && isNamed(value.callee) ? [editor.rename(value.callee.at, test)] : [];
    return [editor.splice(editor.startOf(statement.first), editor.rangeOf(value, true).start, ""), ...renaming];
  }
  if (statement.parent?.kind !== "block") return undefined;
  const position = statement.declared.indexOf(declared);
  if (statement.declared.length === 1) return discard(site, statement, value);
  const [previous, next] = [statement.declared[position - 1], statement.declared[position + 1]];
  if (!isPure(project, value)) return undefined;
  const { start, end } = rangeOf(body, declared);
  return [
    previous
      ? editor.splice(rangeOf(body, previous).end, end, "")
      : editor.splice(start, rangeOf(body, next as Declared).start, ""),
  ];
}

/** The edits that take out a local which nothing reads, with its assignments. */
export function removeLocal(site: Site, local: Local): FileEdit[] | undefined {
  const type = typeOfLocal(site.project, local);
  const isPlainData = !runsCode(site.project, type, true) || /^(?:QualType|CharUnits|LangAS|auto|)$/.test(type.name);
  if (!isPlainData || (type.isReference && local.mentions.length > 0)) return undefined;
  const edits = [
    ...local.declarations.map((declared) => discardDeclaration(site, declared)),
    ...writesOf(local).map((write) => discard(site, wholeStatementOf(write) as Statement, write.value)),
  ];
  return edits.includes(undefined) ? undefined : (edits.flat() as FileEdit[]);
}

/** The assignments to a local that only a read which has gone could see. */
export function deadStoresOf(history: History, site: Site, local: Local): { write: Assignment; edits: FileEdit[] }[] {
  const { project, body } = site;
  const isOwn =
    !local.isStatic &&
    !typeOfLocal(project, local).isReference &&
    local.mentions.every(({ callable }) => callable === local.callable);
  if (
    !isOwn ||
    isUnread(local) ||
    !typeOfLocal(project, local).kind ||
    storesIntoLocal(project, local, []).some(({ isExact }) => !isExact)
  )
    return [];
  const reads = local.mentions.filter((mention) => !assignmentTo(mention));
  const live = new Set(reads.flatMap((read) => definitionsOf(project, read, local, []).map(({ store }) => store?.at)));
  const lost = lostMentionsOf(history, body, local);
  const stepAt = (offset: number) =>
    body.steps.findLast(({ first }) => tokenAt(body, first).anchor <= offset)?.step ?? 0;
  return writesOf(local).flatMap((write) => {
    const served =
      !live.has(write) &&
      lost.some(
        (offset) =>
          offset >= rangeOf(body, write).end &&
          mayFollow(project, body, write.step, Math.max(write.step, stepAt(offset))),
      );
    const edits = served ? discard(site, wholeStatementOf(write) as Statement, write.value) : undefined;
    return edits ? { write, edits } : [];
  });
}

/** The edits that give a local which this run declared its first value, where only declarations stand between the two. */
export function joinFirstStore(history: History, site: Site, local: Local): FileEdit[] | undefined {
  const { body, editor } = site;
  const [declared, other] = local.declarations;
  const { statement, value } = declared ?? {};
  if (other || !value || !isNull(value) || statement?.kind !== "declaration" || statement.parent?.kind !== "block")
    return undefined;
  const { start, end } = rangeOf(body, statement);
  const isOurs = history.edits.some((edit) => edit.words.size === 0 && edit.start <= start && end <= edit.end);
  if (!isOurs) return undefined;
  const next = statement.parent.statements.find(({ first, kind }) => first > statement.last && kind !== "declaration");
  const write = writesOf(local).find((each) => wholeStatementOf(each) === next);
  const isFirst =
    next &&
    write &&
    isPlain(site, { first: statement.first, last: next.last }) &&
    isPlain(site, write.target) &&
    local.mentions.every((mention) => mention === write.target || mention.first > next.last) &&
    !hasHiddenMention(site, local);
  if (!isFirst) return undefined;
  const at = editor.startOf(next.first);
  return [editor.remove(statement), editor.splice(at, at, editor.file.text.slice(start, editor.startOf(local.at)))];
}

/** The edit that takes out `P = P;`, if that is what an edit made of an assignment. */
export function removeSelfAssignment(history: History, site: Site, write: Expr): FileEdit[] | undefined {
  if (write.kind !== "assignment" || write.operator !== "=") return undefined;
  const { target, value } = write;
  const isSelf = target.kind === "name" && value.kind === "name" && target.local && target.local === value.local;
  const statement = isSelf && typeOf(site.project, target).kind ? wholeStatementOf(write) : undefined;
  return statement && editsIn(history, rangeOf(site.body, write)).some(({ words }) => words.size > 0)
    ? discard(site, statement, value)
    : undefined;
}

/** Whether a variable can be named at a mention of its copy, and holds there what it held when it was copied. */
function standsFor({ project }: Site, original: Name, mention: Name, legs: readonly Leg[]): boolean {
  const { local } = original;
  const position = positionOf(mention, "cpp");
  if (local) return seesLocal(position, local) && legs.every((leg) => keepsLocal(project, local, leg));
  const phrase = variableOf(project, original) && original.first === original.last && phraseOf(project, original);
  // A call elsewhere in the statement may run first, or be given the variable by reference.
  const top = outermost(mention);
  return (
    !!phrase &&
    print(project, phrase, position) === original.name &&
    [...legs, { ...during(top), to: top.step + 1 }].every((leg) => keeps(project, phrase, leg))
  );
}

/** The edits that put the original in the place of a local which, without its cast, only renames it. */
export function inlineAlias(history: History, site: Site, alias: Local): FileEdit[] | undefined {
  const { project, body, editor } = site;
  const [declared, other] = alias.declarations;
  const { value, statement } = declared ?? {};
  const original = value?.kind === "name" ? value : undefined;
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
  }).some(({ words }) => [...words].some((word) => /Cast|CStr|ElementType/.test(word)));
  const [own, given] = [
    typeOfLocal(project, alias),
    original.local ? typeOfLocal(project, original.local) : typeOf(project, original),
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
    !(mention.parent?.kind === "unary" && mention.parent.operator === "&") &&
    !mention.holder?.local?.type.isReference &&
    // `P = Alias` would become an assignment to itself.
    !(
      mention.parent?.kind === "assignment" &&
      mention.parent.target.kind === "name" &&
      mention.parent.target.name === original.name
    ) &&
    (own.name === given.name || rowOf(project, mention.parent)?.signature?.family !== "call");
  const removal = alias.mentions.every(isSame) ? discardDeclaration(site, declared) : undefined;
  return removal && [...removal, ...alias.mentions.map((mention) => editor.rename(mention.at, original.name))];
}
