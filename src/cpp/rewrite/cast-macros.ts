/** A macro that does nothing but cast a variable in place goes with its cast, and so does each of its invocations. */
import type { Change, FileEdit } from "../../engine/changes.js";
import { lineStartOf } from "../../text/lines.js";
import { offsetsOfWord } from "../index/words.js";
import { type Assignment, isLabel, localOf, numberIn, type Statement, subexpressions, tokenAt } from "../lower/tree.js";
import type { Site } from "../site.js";
import { editorAt, restOfLine } from "../spell/edits.js";
import { spellingsOf } from "../spell/invocations.js";
import type { Macro } from "../syntax/source-file.js";
import { closeMarks, openMarks } from "../syntax/tokens.js";
import { checkOf, sparesLabels } from "./failure-checks.js";
import { canVanish, mayGoToo, neighbourOf, wholeStatementOf } from "./statements.js";

/** The `do { … } while (0);` that holds just some statements, or else the only one of them. */
function wrapperOf(statements: readonly Statement[]): Statement | undefined {
  const [first, second] = statements;
  const block = first?.parent;
  const loop = block?.parent;
  const isWrapper =
    block?.kind === "block" &&
    block.statements.length === statements.length &&
    loop?.kind === "loop" &&
    loop.runsOnce &&
    loop.condition?.kind === "expression" &&
    numberIn(loop.condition.value) === 0;
  if (isWrapper) return loop;
  return second ? undefined : first;
}

/** The invocation, with its `;`, that expands to an assignment and its check and to nothing else. */
function invocationOf(site: Site, write: Assignment): Statement | undefined {
  const { body, editor } = site;
  const check = checkOf(write);
  const statement = wrapperOf([wholeStatementOf(write), check].filter((each) => each !== undefined));
  if (!statement || (check && !sparesLabels(site, check))) return undefined;
  const { first, last } = statement;
  const { anchor } = tokenAt(body, write.value.first);
  const isExpanded = (at: number) => body.tokens[at]?.anchor === anchor;
  const isWhole =
    tokenAt(body, first).frame.expansion !== undefined &&
    openMarks(tokenAt(body, first)).some(({ frame }) => frame === editor.frame) &&
    closeMarks(tokenAt(body, last - 1)).some(({ frame }) => frame === editor.frame) &&
    [first, last - 1].every(isExpanded) &&
    ![first - 1, last].some(isExpanded);
  return isWhole && tokenAt(body, last).text === ";" && !tokenAt(body, last).frame.expansion ? statement : undefined;
}

/** Whether a definition has its lines to itself, with no comment above it and no `#undef` that would be left behind. */
function standsAlone({ file: { text }, name, start, end }: Macro, mentions: number): boolean {
  const lineStart = lineStartOf(text, start);
  const above = text.slice(lineStartOf(text, Math.max(0, lineStart - 2)), lineStart);
  return (
    start === lineStart &&
    restOfLine(text, end) !== undefined &&
    !/\/\/|\*\//.test(above) &&
    offsetsOfWord(text, name).length === mentions
  );
}

/**
 * The edits that take out the macro around `X = cast(X)`. Each expansion requires the removal of its own invocation, and
 * the macro goes only if all of them agree.
 */
export function removeCastMacro(
  site: Site,
  write: Assignment,
): { name: string; edits: FileEdit[]; requires: Change[] } | undefined {
  const { project, body, editor, rule } = site;
  const macro = editor.frame.expansion?.macro;
  const mentions = macro && !body.isFragment ? spellingsOf(project, macro) : [];
  const statement = mentions.length > 0 ? invocationOf(site, write) : undefined;
  if (!macro || !statement || !standsAlone(macro, mentions.length)) return undefined;
  const { file, name, start, end } = macro;
  const isInvocation = (token: number) => mentions.includes(tokenAt(body, token).anchor);
  const offset = tokenAt(body, statement.first).anchor;
  const outer = { ...site, editor: editorAt(body, statement.last) };
  const [before, after] = [neighbourOf(statement, -1), neighbourOf(statement, 1)];
  // Two that go together could leave a label with nothing after it.
  const strandsLabel =
    isLabel(before) && after !== undefined && (isInvocation(after.first) || mayGoToo(project, after));
  // No clean-up would see a variable go that only the macro's body names.
  const strandsLocal = subexpressions(write).some(
    (part) => tokenAt(body, part.first).frame.expansion && localOf(part)?.mentions.every(({ at }) => isInvocation(at)),
  );
  if (!isInvocation(statement.first) || strandsLabel || strandsLocal) return undefined;
  if (!canVanish(outer, statement) || site.objectionTo(rule, { file, offset })) return undefined;
  const { path } = file;
  const edits = [outer.editor.remove(statement)];
  return {
    name,
    edits: [{ path, start, end, text: "", takesLine: true }],
    requires: [{ id: `invocation ${offset} ${path}`, rule, path, offset, message: "", edits }],
  };
}
