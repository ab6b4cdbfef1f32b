/** `%0` and `%x` may name a value and a type at once. */
import { lastAtOrBefore } from "../../text/ranges.js";
import type { IrFile } from "../file.js";
import type { Statement } from "../syntax/statement.js";
import { CONSTANT_WORDS, isTypeWord } from "../syntax/vocabulary.js";

export function typeNamesOf({ text }: IrFile): ReadonlySet<string> {
  return new Set(Array.from(text.matchAll(/(%(?:"[^"\n]*"|[\w.$-]+))\s*=\s*type\b/g), (match) => match[1] as string));
}

/** `%"x"` and `%x` are one name. */
export function plainName(name: string): string {
  return name[1] === '"' ? name.replace(/^%"([A-Za-z_.$-][\w.$-]*)"$/, "%$1") : name;
}

const BEFORE_A_TYPE =
  /^(?:alloca|load|volatile|atomic|getelementptr|inbounds|to|x|phi|landingpad|call|invoke|ret|define)$/;

/** The indices of the tokens that name a value or a block. */
export function valueTokens(statement: Statement, types: Pick<ReadonlySet<string>, "has">): number[] {
  const pointerStarts = statement.pointers.map(({ first }) => first);
  const values: number[] = [];
  const enclosing: number[] = [];
  for (const [index, { kind, text, partner }] of statement.tokens.entries()) {
    if (partner > index) enclosing.push(index);
    else if (partner >= 0) enclosing.pop();
    if (kind !== "local") continue;
    const opener = enclosing.at(-1) ?? -1;
    if (statement.at(opener - 1).text === "blockaddress") continue;
    if (index <= (statement.pointers[lastAtOrBefore(pointerStarts, index)]?.last ?? -1)) continue;
    if (!types.has(text) || !standsForType(statement, index, opener)) values.push(index);
  }
  return values;
}

function standsForType(statement: Statement, index: number, opener: number): boolean {
  const before = statement.at(index - 1);
  const next = statement.at(index + 1);
  const isOnLine = (first: number) => !statement.slice({ first, last: first + 1 }).includes("\n");
  if (next.text === "=") return statement.at(index + 2).text === "type";
  if (isTypeWord(before.text) || before.text === "*" || before.kind === "local") return false;
  if (BEFORE_A_TYPE.test(before.text) || (before.text === "inalloca" && statement.at(index - 2).text === "alloca"))
    return true;
  const startsValue =
    /^(?:local|global|pattern)$/.test(next.kind) || CONSTANT_WORDS.has(next.text) || /^[{<]$/.test(next.text);
  if (startsValue && isOnLine(index)) return true;
  if (before.text === "(" || before.text === "{") return true;
  if (before.text !== ",") return false;
  // After a comma stands a member or a parameter, the second operand of arithmetic or `phi`, or the result of `va_arg`.
  const isInList =
    /^[({]$/.test(statement.at(opener).text) &&
    (next.text === "," || statement.at(opener).partner === index + 1 || next.kind === "word");
  const isInBody =
    statement.at(opener).text === "{" &&
    statement.at(opener).partner === statement.tokens.length - 1 &&
    statement.setting === "code";
  if (isInList && !isInBody) return true;
  for (let i = index - 1; i > opener && isOnLine(i); i--) if (statement.at(i).text === "va_arg") return true;
  return next.text === "[" && isOnLine(index);
}

/** Gives numbered values their numbers once the `removed` ones are gone. */
export function renumbering(removed: Iterable<string>): (name: string) => string {
  const numbers = [...new Set(removed)].flatMap((name) => numberOf(name) ?? []).sort((a, b) => a - b);
  return (name) => {
    const number = numbers.length > 0 ? numberOf(name) : undefined;
    return number === undefined ? name : `%${number - lastAtOrBefore(numbers, number - 1) - 1}`;
  };
}

export function numberOf(name: string): number | undefined {
  return /^%\d+$/.test(name) ? Number(name.slice(1)) : undefined;
}
