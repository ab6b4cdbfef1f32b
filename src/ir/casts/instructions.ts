import { pointerTypeAt } from "../syntax/constants.js";
import type { Statement } from "../syntax/statement.js";
import { findOutsideBrackets, nameEnd, type Span } from "../syntax/tokens.js";
import { plainName } from "./names.js";

/** A `bitcast` instruction from a pointer to a pointer. The span starts at its opcode and holds its metadata. */
interface NoOpCast extends Span {
  readonly operand: Span;
}

export function noOpCastAt(statement: Statement, first: number): NoOpCast | undefined {
  if (statement.at(first).text !== "bitcast") return undefined;
  const source = pointerTypeAt(statement, first + 1);
  if (!source) return undefined;
  const to = findOutsideBrackets(statement.tokens, { first: source.last + 2, last: statement.tokens.length - 1 }, "to");
  const target = to < 0 ? undefined : pointerTypeAt(statement, to + 1);
  const isSame = statement.setting === "check" ? source.text[0] === target?.text[0] : source.text === target?.text;
  const operand = { first: source.last + 1, last: to - 1 };
  if (!target || !isSame || findOutsideBrackets(statement.tokens, operand, "=") >= 0) return undefined;
  let { last } = target;
  while (isAttachment(statement, last + 1)) {
    last = nameEnd(statement.tokens, last + 3);
    if (statement.at(last + 1).start === statement.at(last).end) last = Math.max(last, statement.at(last + 1).partner);
  }
  return { first, last, operand };
}

/** `, !dbg !7` */
function isAttachment(statement: Statement, comma: number): boolean {
  const node = statement.at(comma + 2).kind;
  return (
    statement.at(comma).text === "," &&
    statement.at(comma + 1).kind === "metadata" &&
    (node === "metadata" || node === "pattern")
  );
}

export interface NamedCast extends NoOpCast {
  readonly name: string;
}

/** The no-op casts of a function that have a result, by its name. Their spans start at that name. */
export function namedCastsIn(body: Statement): Map<string, NamedCast> {
  const casts = new Map<string, NamedCast>();
  for (let index = 2; index < body.tokens.length; index++) {
    const cast =
      body.at(index - 1).text === "=" && body.at(index - 2).kind === "local" ? noOpCastAt(body, index) : undefined;
    const name = cast && plainName(body.at(index - 2).text);
    if (cast && name) casts.set(name, { ...cast, first: index - 2, name });
  }
  return casts;
}

/** What each cast stands for, seen through other casts. Those that lead into a cycle, as dead code may, are left out. */
export function sourcesOf(body: Statement, casts: ReadonlyMap<string, NamedCast>): Map<string, string> {
  const sources = new Map<string, string | undefined>();
  for (const name of casts.keys()) {
    const chain: string[] = [];
    let value = name;
    for (let cast = casts.get(value); cast && !sources.has(value); cast = casts.get(value)) {
      sources.set(value, undefined);
      chain.push(value);
      value = plainName(body.slice(cast.operand));
    }
    const source = sources.has(value) ? sources.get(value) : value;
    for (const link of chain) sources.set(link, source);
  }
  return new Map([...sources].filter((entry): entry is [string, string] => entry[1] !== undefined));
}
