/** A long expression for a type that this run wrote several times, or beside a local that holds it. */
import type { FileEdit } from "../../engine/changes.js";
import { FIELD_TYPE_GETTERS } from "../../llvm/accessors.js";
import { POINTEE_ACCESSORS } from "../../llvm/classes.js";
import { triggersWhere } from "../../llvm/functions.js";
import { groupBy } from "../../text/groups.js";
import { type Project, query } from "../index/project.js";
import {
  type Call,
  calleeName,
  callTaking,
  codeOf,
  type Expr,
  holdsLabel,
  type Local,
  localOf,
  localsOf,
  type Statement,
  statementOf,
  subexpressions,
  subjectOf,
} from "../lower/tree.js";
import { classOf, kindOf, typeOf, typeOfLocal } from "../resolve/meaning.js";
import { itemsMentioning, UNLIMITED } from "../resolve/mentions.js";
import { apiOf } from "../rewrite/asking.js";
import type { History, Site } from "../site.js";
import { storesIntoLocal } from "../solve/stores.js";
import { declarationOf, mayDeclareBefore } from "../spell/declarations.js";
import { insertStatement } from "../spell/edits.js";
import { keeps } from "../spell/keeps.js";
import { isSnakeFile, isUsedIn, positionOf, seesLocal, typeNameFor } from "../spell/names.js";
import { keyOf, type Phrase, phraseOf } from "../spell/phrases.js";
import { statementStarting } from "../spell/placement.js";
import { print } from "../spell/print.js";
import { needlessAliases } from "./aliases.js";
import { isNew, isPlain, rangeOf } from "./history.js";
import { isUnread } from "./locals.js";

/** A field's type is short enough to say twice. A cast or a subscript is not. */
function isWorthAName(calls: readonly Call[]): boolean {
  const [first] = calls as [Call];
  const isClumsy = subexpressions(first).some((part) => part.kind === "index" || calleeName(part) === "cast");
  return isClumsy ? calls.length > 1 : FIELD_TYPE_GETTERS.has(calleeName(first)) && calls.length > 2;
}

const retypesNothing = query<undefined, boolean>((project) => {
  const names = triggersWhere(({ retypes }) => retypes);
  return itemsMentioning(project, names, {}, UNLIMITED).found.length === 0;
});

/** The phrase of a type. What a local's alloca or global holds stays the same where the checkout retypes nothing. */
function lastingPhraseOf(project: Project, expr: Expr): Phrase | undefined {
  const phrase = phraseOf(project, expr);
  const name = calleeName(expr);
  const subject = expr.kind === "call" ? subjectOf(expr) : undefined;
  const pointer = subject?.kind === "call" && calleeName(subject) === "cast" ? subject.args[0] : subject;
  const isAccessor = POINTEE_ACCESSORS.some(({ method, c }) => name === method || name === c);
  return phrase && isAccessor && localOf(pointer) && retypesNothing(project, undefined)
    ? { ...phrase, reads: "variables" }
    : phrase;
}

const isNewType = (history: History, site: Site, expr: Expr): boolean =>
  isNew(history, rangeOf(site.body, expr)) && isPlain(site, expr) && kindOf(site.project, expr) === "type";

function initialCodeOf({ declarations }: Local): string | undefined {
  const value = declarations[0]?.value;
  return value && codeOf(value);
}

/** Whether a local that starts with an expression's code is set once, and still holds what that expression gives. */
function holds(site: Site, local: Local, expr: Expr): boolean {
  const { project, body } = site;
  const [declared, other] = local.declarations;
  const { value, statement, step = 0 } = declared ?? {};
  if (other || !value || statement?.parent?.kind !== "block") return false;
  const [saved, phrase] = [phraseOf(project, value), lastingPhraseOf(project, expr)];
  if (!saved || !phrase || keyOf(saved) !== keyOf(phrase)) return false;
  const { name, isReference } = typeOfLocal(project, local);
  return (
    !local.isStatic &&
    !isReference &&
    (name === typeOf(project, expr).name || name === "LLVMTypeRef") &&
    local.callable === expr.callable &&
    seesLocal(positionOf(expr, "cpp"), local) &&
    storesIntoLocal(project, local, []).length === 0 &&
    !statement.parent.statements.some(holdsLabel) &&
    keeps(project, phrase, { body, from: step, to: expr.step, blockers: [step] })
  );
}

/** The edits that name a local in place of each argument which this run wrote, and which that local already holds. */
export function reuseLocals(history: History, site: Site): { name: string; edits: FileEdit[]; at: Expr }[] {
  const { body, editor } = site;
  const written = body.steps.filter(
    (expr) => (expr.kind === "call" || expr.kind === "member") && callTaking(expr) && isNewType(history, site, expr),
  );
  if (written.length === 0) return [];
  const isTaken = (expr: Expr) => found.some(({ at }) => at.first <= expr.first && expr.last <= at.last);
  const found: ReturnType<typeof reuseLocals> = [];
  // Other clean-ups remove these locals in the same round.
  const aliases = new Set(needlessAliases(history, site).map(({ local }) => local));
  const staying = localsOf(body).filter((local) => !isUnread(local) && !aliases.has(local));
  const localsByCode = groupBy(staying, initialCodeOf);
  // An outer expression comes last among the steps.
  for (const expr of written.toReversed()) {
    const local = isTaken(expr) ? undefined : localsByCode.get(codeOf(expr))?.find((each) => holds(site, each, expr));
    if (local) found.push({ name: local.name, edits: [editor.replace(expr, local.name)], at: expr });
  }
  return found;
}

/** Whether every path through a statement starts by evaluating one of some expressions. */
function alwaysStarts(statement: Statement | undefined, calls: readonly Call[]): boolean {
  if (statement?.kind === "block") return alwaysStarts(statement.statements[0], calls);
  if (calls.some((call) => statement && statementStarting(call)?.statement === statement)) return true;
  return (
    statement?.kind === "if" &&
    [...statement.arms.map(({ body }) => body), statement.otherwise].every((each) => alwaysStarts(each, calls))
  );
}

/** The statement, in a block that holds all of some expressions, that the first of them is in. */
function statementBefore(calls: readonly Call[]): Statement | undefined {
  let statement = statementOf(calls[0] as Call);
  const holdsAll = (block: Statement) =>
    block.kind === "block" && calls.every(({ first, last }) => block.first < first && last < block.last);
  while (statement?.parent && !holdsAll(statement.parent)) statement = statement.parent;
  return statement?.parent && statement.parent !== calls[0]?.body.root ? statement : undefined;
}

/** The local that a call is given right after a type, which is the pointer to it. */
function pointerAfter(type: Call): Local | undefined {
  const args = callTaking(type)?.args ?? [];
  return localOf(args[args.indexOf(type) + 1]);
}

function nameOnce(site: Site, calls: readonly Call[]): { name: string; edits: FileEdit[]; at: Expr } | undefined {
  const { project, body, editor } = site;
  const [first] = calls as [Call];
  const [statement, phrase] = [statementBefore(calls), lastingPhraseOf(project, first)];
  const taker = callTaking(first);
  if (!statement || !phrase || !taker || !isPlain(site, statement) || !alwaysStarts(statement, calls)) return undefined;
  // A function of the project's may give the type or take it, and belongs to neither API.
  const isC = [taker, first].some((call) => apiOf(site, call) === "c") || typeOf(project, first).name === "LLVMTypeRef";
  const api = isC ? "c" : "cpp";
  const text = print(project, phrase, positionOf(first, api, statement.first));
  const { start, end } = editor.rangeOf(statement);
  const isSame = (call: Call) =>
    call.callable === first.callable &&
    print(project, phrase, positionOf(call, api)) === text &&
    editor.file.branches.accompanies(start, editor.startOf(call.first)) &&
    keeps(project, phrase, { body, from: statement.step, to: call.step, blockers: [statement.step] });
  if (text === undefined || !mayDeclareBefore(body, statement) || !calls.every(isSame)) return undefined;
  const pointer = calls.map(pointerAfter).find((each) => each !== undefined);
  const name = typeNameFor(pointer?.name ?? "field", api, isSnakeFile(project, body.item.file));
  if (isUsedIn(project, body, name)) return undefined;
  const code = `${declarationOf(project, classOf(project, first) ?? "Type", name, body.item, api)} = ${text};`;
  const { edit } = insertStatement(body, { statement, start, end, isAfter: false }, code);
  return { name, edits: [edit, ...calls.map((call) => editor.replace(call, name))], at: first };
}

/** The edits that give the first such expression a local, where it is sure to be evaluated and stays the same. */
export function nameRepeatedType(history: History, site: Site): ReturnType<typeof nameOnce> {
  const written = site.body.steps.filter(
    (each): each is Call => each.kind === "call" && /Type/.test(calleeName(each)) && isNewType(history, site, each),
  );
  for (const calls of groupBy(written, codeOf).values()) {
    const found = isWorthAName(calls) ? nameOnce(site, calls) : undefined;
    if (found) return found;
  }
  return undefined;
}
