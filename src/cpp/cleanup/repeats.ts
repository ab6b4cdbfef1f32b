/** A long expression for a type that this run wrote several times. */
import type { FileEdit } from "../../engine/changes.js";
import { FIELD_TYPE_GETTERS } from "../../llvm/accessors.js";
import { groupBy } from "../../text/groups.js";
import {
  type Call,
  calleeName,
  callTaking,
  codeOf,
  type Expr,
  localOf,
  type Statement,
  statementOf,
  subexpressions,
} from "../lower/tree.js";
import { classOf, kindOf } from "../resolve/meaning.js";
import { apiOf } from "../rewrite/asking.js";
import type { History, Site } from "../site.js";
import { declarationOf, mayDeclareBefore } from "../spell/declarations.js";
import { insertStatement } from "../spell/edits.js";
import { keeps } from "../spell/keeps.js";
import { isSnakeFile, isUsedIn, positionOf, typeNameFor } from "../spell/names.js";
import { phraseOf } from "../spell/phrases.js";
import { statementStarting } from "../spell/placement.js";
import { print } from "../spell/print.js";
import { isNew, isPlain, rangeOf } from "./history.js";

/** A field's type is short enough to say twice. A cast or a subscript is not. */
function isWorthAName(calls: readonly Call[]): boolean {
  const [first] = calls as [Call];
  const isClumsy = subexpressions(first).some((part) => part.kind === "index" || calleeName(part) === "cast");
  return isClumsy ? calls.length > 1 : FIELD_TYPE_GETTERS.has(calleeName(first)) && calls.length > 2;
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

function nameOnce(site: Site, calls: readonly Call[]): { name: string; edits: FileEdit[]; at: Expr } | undefined {
  const { project, body, editor } = site;
  const [first] = calls as [Call];
  const [statement, phrase] = [statementBefore(calls), phraseOf(project, first)];
  const taker = callTaking(first);
  if (!statement || !phrase || !taker || !isPlain(site, statement) || !alwaysStarts(statement, calls)) return undefined;
  const api = apiOf(site, taker);
  const text = print(project, phrase, positionOf(first, api, statement.first));
  const { start, end } = editor.rangeOf(statement);
  const isSame = (call: Call) =>
    call.callable === first.callable &&
    print(project, phrase, positionOf(call, api)) === text &&
    editor.file.branches.accompanies(start, editor.startOf(call.first)) &&
    keeps(project, phrase, { body, from: statement.step, to: call.step, blockers: [statement.step] });
  if (text === undefined || !mayDeclareBefore(body, statement) || !calls.every(isSame)) return undefined;
  const pointer = localOf(taker.args[taker.args.indexOf(first) + 1]);
  const name = typeNameFor(pointer?.name ?? "field", api, isSnakeFile(project, body.item.file));
  if (isUsedIn(project, body, name)) return undefined;
  const code = `${declarationOf(project, classOf(project, first) ?? "Type", name, body.item, api)} = ${text};`;
  const { edit } = insertStatement(body, { statement, start, end, isAfter: false }, code);
  return { name, edits: [edit, ...calls.map((call) => editor.replace(call, name))], at: first };
}

/** The edits that give the first such expression a local, where it is sure to be evaluated and stays the same. */
export function nameRepeatedType(history: History, site: Site): ReturnType<typeof nameOnce> {
  const { project, body } = site;
  const written = body.steps.filter(
    (each): each is Call =>
      each.kind === "call" &&
      /Type/.test(calleeName(each)) &&
      isNew(history, rangeOf(body, each)) &&
      kindOf(project, each) === "type" &&
      isPlain(site, each),
  );
  for (const calls of groupBy(written, codeOf).values()) {
    const found = isWorthAName(calls) ? nameOnce(site, calls) : undefined;
    if (found) return found;
  }
  return undefined;
}
