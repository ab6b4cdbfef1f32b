import type { Directive } from "../directives.js";
import type { IrFile } from "../file.js";
import type { Statement } from "../statement.js";
import { nameEnd, type Span } from "../tokens.js";
import { noOpCastAt } from "./instructions.js";

/** A check line that matches one no-op cast and nothing else. */
export interface CastCheck {
  readonly statement: Statement;
  /** Absent if the pattern begins at the opcode. */
  readonly result: Span | undefined;
  /** Absent if the pattern ends before it. */
  readonly operand: Span | undefined;
}

/** `isDeleted` knows the casts of the input, which a check such as `%x = bitcast` names but does not spell out. */
export function castCheckIn(
  file: IrFile,
  directive: Directive,
  isDeleted: (name: string) => boolean,
): CastCheck | undefined {
  if (/^(?:NOT|LABEL|SAME)$/.test(directive.suffix)) return undefined;
  if (!file.text.slice(directive.start, directive.end).includes("bitcast")) return undefined;
  const statement = file.check(directive);
  const resultEnd = nameEnd(statement.tokens, 0);
  const hasResult = statement.at(resultEnd + 1).text === "=";
  const result = hasResult ? { first: 0, last: resultEnd } : undefined;
  const opcode = hasResult ? resultEnd + 2 : Number(statement.at(0).text === "=");
  if (statement.at(opcode).text !== "bitcast") return undefined;
  const cast = noOpCastAt(statement, opcode);
  if (cast && statement.tokens.slice(cast.last + 1).every(({ kind, text }) => kind === "pattern" || text === ",")) {
    return { statement, result, operand: cast.operand };
  }
  return result && isDeleted(statement.slice(result)) ? { statement, result, operand: undefined } : undefined;
}
