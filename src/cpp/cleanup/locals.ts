/** Locals and assignments that an edit has left without a purpose. */
import type { FileEdit } from "../../engine/changes.js";
import { CHECKED_CASTS } from "../../llvm/classes.js";
import {
  type Assignment,
  assignmentTo,
  type Call,
  calleeName,
  type Declared,
  type Expr,
  isLabel,
  isNamed,
  isNull,
  type Local,
  type Name,
  receiverOf,
  type Statement,
  tokenAt,
} from "../lower/tree.js";
import { typeOf, typeOfLocal } from "../resolve/meaning.js";
import { alternativeTo, checkOf, removeFailureCheck } from "../rewrite/failure-checks.js";
import { canVanish, wholeStatementOf } from "../rewrite/statements.js";
import type { History, Site } from "../site.js";
import { actsByItself, isPure } from "../solve/effects.js";
import { runsCode } from "../solve/hidden-calls.js";
import { mayFollow } from "../solve/legs.js";
import { definitionsOf } from "../solve/reaching.js";
import { storesIntoLocal } from "../solve/stores.js";
import { mayDeclareBefore } from "../spell/declarations.js";
import {
  hasHiddenMention,
  hasLostWords,
  isInserted,
  isPlain,
  lostMentionsOf,
  rangeOf,
  statementsOf,
} from "./history.js";

/** The statement `Local = …;` that a mention is the target of. */
function plainWriteOf(mention: Name): Assignment | undefined {
  const write = assignmentTo(mention);
  return write?.operator === "=" && wholeStatementOf(write) ? write : undefined;
}

const writesOf = (local: Local): Assignment[] => local.mentions.flatMap((mention) => plainWriteOf(mention) ?? []);

/** The locals of which an edit took out a mention, and that are mentioned nowhere out of sight. */
export function affectedLocals(history: History, site: Site): Local[] {
  const words = new Set(history.edits.flatMap((edit) => [...edit.words]));
  const locals = [...words].flatMap((word) => site.body.locals.get(word) ?? []);
  return locals.filter(
    (local) => lostMentionsOf(history, site.body, local).length > 0 && !hasHiddenMention(site, local),
  );
}

/** The pointer types that a local is given in `if (!(Local = LLVMPointerType(…)))`. */
const checkedValuesOf = ({ mentions }: Local): Call[] =>
  mentions.flatMap((mention) => {
    const write = assignmentTo(mention);
    const value =
      write?.value.kind === "call" && calleeName(write.value) === "LLVMPointerType" ? write.value : undefined;
    return write && value && !wholeStatementOf(write) && (checkOf(write) ?? alternativeTo(write)) ? value : [];
  });

export const isUnread = (local: Local): boolean =>
  writesOf(local).length + checkedValuesOf(local).length === local.mentions.length;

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

export function discardDeclaration(site: Site, declared: Declared): FileEdit[] | undefined {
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
  // An object of unknown class that comes from a call with effects may be a guard.
  const mayGuard = local.type.pointers === 0 && local.declarations.some(({ value }) => !isPure(site.project, value));
  const isPlainData =
    !runsCode(site.project, type, true) ||
    /^(?:QualType|CharUnits|LangAS)$/.test(type.name) ||
    (/^(?:auto|)$/.test(type.name) && !mayGuard);
  if (!isPlainData || (type.isReference && local.mentions.length > 0)) return undefined;
  const edits = [
    ...local.declarations.map((declared) => discardDeclaration(site, declared)),
    ...writesOf(local).map((write) => discard(site, wholeStatementOf(write) as Statement, write.value)),
    ...checkedValuesOf(local).map((value) =>
      isPure(site.project, value) ? removeFailureCheck(site, value, true) : undefined,
    ),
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
  const reads = local.mentions.filter((mention) => !plainWriteOf(mention));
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

/** The edits that give a local which this run declared its first value, where every other mention follows that. */
export function joinFirstStore(history: History, site: Site, local: Local): FileEdit[] | undefined {
  const { body, editor } = site;
  const [declared, other] = local.declarations;
  const { statement, value } = declared ?? {};
  if (other || !value || !isNull(value) || statement?.kind !== "declaration" || statement.parent?.kind !== "block")
    return undefined;
  const { start, end } = rangeOf(body, statement);
  if (!isInserted(history, { start, end })) return undefined;
  const [write] = writesOf(local).toSorted((a, b) => a.first - b.first);
  const next = write && wholeStatementOf(write);
  const block = next?.parent;
  const isFirst =
    write &&
    next &&
    block?.kind === "block" &&
    write.callable === local.callable &&
    isPlain(site, statement) &&
    isPlain(site, next) &&
    isPlain(site, write.target) &&
    local.mentions.every(
      (mention) =>
        mention === write.target ||
        (mention.first > next.last &&
          mention.first < block.last &&
          editor.file.branches.accompanies(editor.startOf(next.first), tokenAt(body, mention.first).anchor)),
    ) &&
    mayDeclareBefore(body, next) &&
    !statementsOf(body).some(
      (each) => isLabel(each) && each.first > next.last && local.mentions.some(({ first }) => first > each.first),
    ) &&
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
  return statement && hasLostWords(history, rangeOf(site.body, write)) ? discard(site, statement, value) : undefined;
}
