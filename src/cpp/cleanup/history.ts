/** Which parts of a function this run's edits have touched. A clean-up removes only what they made pointless. */

import { append } from "../../text/groups.js";
import { contains, type Range } from "../../text/ranges.js";
import { query } from "../index/project.js";
import { offsetsOfWord } from "../index/words.js";
import { type Body, childrenOf, type Extent, type Local, type Statement, tokenAt } from "../lower/tree.js";
import type { History, Site } from "../site.js";
import type { Place } from "../syntax/source-file.js";

export const placeAt = (body: Body, token: number): Place => ({
  file: body.item.file,
  offset: tokenAt(body, token).anchor,
});

/** Whether no macro has a part in some tokens, and no `#if` stands among them. */
export function isPlain({ body, editor }: Site, { first, last }: Extent): boolean {
  const [one, other] = [tokenAt(body, first), tokenAt(body, last)];
  return (
    one.frame === editor.frame &&
    other.frame === editor.frame &&
    !editor.file.branches.cuts({ start: one.start, end: other.end })
  );
}

export function rangeOf(body: Body, { first, last }: Extent): Range {
  const { anchor, text } = tokenAt(body, Math.min(last, body.tokens.length - 1));
  return { start: tokenAt(body, first).anchor, end: anchor + text.length };
}

export function editsIn({ edits }: History, { start, end }: Range): History["edits"] {
  return edits.filter((edit) => edit.end >= start && edit.start <= end);
}

/** Whether an edit took some word out of a range. */
export const hasLostWords = (history: History, range: Range): boolean =>
  editsIn(history, range).some(({ words }) => words.size > 0);

/** Whether one edit wrote all of a range. */
export const isNew = ({ edits }: History, range: Range): boolean => edits.some((edit) => contains(edit, range));

/** The same, for an edit that took no word out. */
export const isInserted = ({ edits }: History, range: Range): boolean =>
  edits.some((edit) => edit.words.size === 0 && contains(edit, range));

/** The offsets at which an edit took out a mention of a local. */
export function lostMentionsOf(history: History, body: Body, local: Local): number[] {
  const scope = rangeOf(body, { first: local.at, last: local.scopeEnd });
  return editsIn(history, scope).flatMap(({ start, words }) => (words.has(local.name) ? start : []));
}

/** For the name of each local, and for `*`: the tokens that spell or hide it, but are no expression and no declaration. */
const unreadWordsOf = query((_, { tokens, mentions, locals }: Body) => {
  const words = new Map<string, number[]>();
  for (const [at, { kind, text, hides = [] }] of tokens.entries()) {
    if (kind === "word" && !mentions[at] && locals.get(text)?.every((local) => local.at !== at))
      append(words, text, at);
    for (const word of hides) append(words, word, at);
  }
  return words;
});

/** Whether a local may be named where the analysis does not see it: in a dead branch, a type, or what was not understood. */
export function hasHiddenMention({ project, body }: Site, local: Local): boolean {
  const { file } = body.item;
  const { start, end } = rangeOf(body, { first: local.at, last: local.scopeEnd });
  const isInDeadCode =
    file.branches.cuts({ start, end }) &&
    offsetsOfWord(file.text, local.name, start, end).some((offset) => file.branches.releasesAt(offset).length === 0);
  const unread = unreadWordsOf(project, body);
  const isInScope = (at: number) => local.at < at && at <= local.scopeEnd;
  return isInDeadCode || [local.name, "*"].some((word) => unread.get(word)?.some(isInScope));
}

/** All statements of a body, those of its lambdas too. */
export function statementsOf(body: Body): Statement[] {
  const all = [body.root, ...body.steps.flatMap((expr) => (expr.kind === "lambda" ? expr.block : []))];
  for (const statement of all) for (const child of childrenOf(statement)) all.push(child);
  return all;
}
