import type { IrFile } from "../file.js";
import type { Directive } from "../filecheck/directives.js";
import { checkSequences } from "../filecheck/sequences.js";
import type { Statement } from "../syntax/statement.js";
import { nameEnd, type Span } from "../syntax/tokens.js";
import type { IrFunction } from "./functions.js";
import { noOpCastAt } from "./instructions.js";
import { isLabel, sectionsOf } from "./sections.js";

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

/** The functions for which a check expects some `bitcast`, without showing of what. */
export function functionsWithVagueChecks(
  file: IrFile,
  isDeleted: (fn: IrFunction, name: string) => boolean,
): Set<IrFunction> {
  const functions = new Set<IrFunction>();
  const isVague = (fn: IrFunction, directive: Directive) =>
    directive.suffix !== "NOT" &&
    /(?:^|=|\}\})\s*bitcast\s*(?:\{\{.*\}\})?\s*$/.test(file.text.slice(directive.start, directive.end)) &&
    !castCheckIn(file, directive, (name) => isDeleted(fn, name));
  for (const { fn, directives } of checkSequences(file).flatMap((sequence) => sectionsOf(file, sequence))) {
    if (fn && directives.some((directive) => isVague(fn, directive))) functions.add(fn);
  }
  return functions;
}

/** The checks of casts that are all that a call of FileCheck tests of a function, each with that function. */
export function soleCastChecks(
  file: IrFile,
  isDeleted: (fn: IrFunction | undefined, name: string) => boolean,
): Map<Directive, IrFunction | undefined> {
  const sole = new Map<Directive, IrFunction | undefined>();
  for (const sequence of checkSequences(file)) {
    const tests = new Map<unknown, { fn: IrFunction | undefined; checks: Directive[] }>();
    for (const section of sectionsOf(file, sequence)) {
      const { fn, directives } = section;
      const test = tests.get(fn ?? section) ?? { fn, checks: [] };
      tests.set(fn ?? section, test);
      for (const directive of directives) if (!isLabel(file.text, directive)) test.checks.push(directive);
    }
    for (const { fn, checks } of tests.values()) {
      if (!checks.every((check) => castCheckIn(file, check, (name) => isDeleted(fn, name)))) continue;
      for (const check of checks) sole.set(check, fn);
    }
  }
  return sole;
}
