import { blamed } from "../../engine/errors.js";
import { append } from "../../text/groups.js";
import { CONSTRAINTS, INTRINSIC, type IrRule, type Visitor } from "../rule.js";
import type { Token } from "../syntax/lexer.js";
import type { Statement } from "../syntax/statement.js";

/** The rules in the order in which they run, and for each word the ranks of those that asked for it. */
interface Schedule {
  readonly rules: readonly IrRule[];
  readonly ranksByWord: ReadonlyMap<string, readonly number[]>;
}

const schedules = new WeakMap<readonly IrRule[], Schedule>();

export function scheduleOf(unordered: readonly IrRule[]): Schedule {
  const known = schedules.get(unordered);
  if (known) return known;
  const rules = unordered.toSorted((a, b) => Number(a.respells ?? false) - Number(b.respells ?? false));
  const ranksByWord = new Map<string, number[]>();
  for (const [rank, { words = [] }] of rules.entries()) {
    for (const word of words) append(ranksByWord, word, rank);
  }
  schedules.set(unordered, { rules, ranksByWord });
  return { rules, ranksByWord };
}

function wordOf({ kind, text }: Token): string | undefined {
  if (kind === "word") return text.length > 4 && text[4] === "." && text.startsWith("llvm") ? INTRINSIC : text;
  if (kind === "pattern") return text.includes("llvm.") ? INTRINSIC : undefined;
  if (kind === "global") return text.startsWith("llvm.", text[1] === '"' ? 2 : 1) ? INTRINSIC : undefined;
  return kind === "string" && text.includes("*") ? CONSTRAINTS : undefined;
}

/** Shows a statement to the visitors, which are in the order of the schedule. */
export function dispatch(statement: Statement, { rules, ranksByWord }: Schedule, visitors: readonly Visitor[]): void {
  const { tokens } = statement;
  let rank = 0;
  try {
    for (let index = 0; index < tokens.length; index++) {
      const word = wordOf(tokens[index] as Token);
      const ranks = word === undefined ? undefined : ranksByWord.get(word);
      if (ranks) for (rank of ranks) visitors[rank]?.word?.(statement, index);
    }
    for (rank = 0; rank < visitors.length; rank++) visitors[rank]?.statement?.(statement);
  } catch (error) {
    throw blamed(`${rules[rank]?.id}`, error);
  }
}
