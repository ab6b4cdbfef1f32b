/**
 * Chooses the line breaks of an expression, by the prices and the indents of clang-format.
 *
 * As there, a break must follow an operand that takes several lines. So the best layout of each
 * shape depends only on its `Slot`, and is worked out once for each.
 */

import { obtain } from "../../text/groups.js";
import type { FileStyle } from "./file-style.js";
import {
  ASSIGNMENT,
  type Chain,
  COMMA,
  CONDITIONAL,
  type Group,
  RELATION,
  SHIFT,
  type Shape,
  type Term,
} from "./shape.js";

/** The tokens as they would stand on one line. */
export interface Row {
  readonly starts: readonly number[];
  readonly ends: readonly number[];
  /** The tokens that must start a line: each is an operator of a chain, or follows one. */
  readonly pinned: readonly number[];
}

/** Where a shape is to go. */
export interface Slot {
  readonly column: number;
  /** The column that a continuation indent is added to. */
  readonly base: number;
  /** The width of what must follow on its last line. */
  readonly tail: number;
  readonly depth: number;
  /** Whether an operator's continuation lines need an indent, to stand out from a list around it. */
  readonly isOperand?: boolean;
  /** Whether a list that does not fit on one line gets a line for each item. */
  readonly stacks?: boolean;
}

export interface Plan {
  readonly price: number;
  /** The tokens that start a line, each with its column. */
  readonly breaks: readonly (readonly [token: number, column: number])[];
}

const PRICES = {
  excessColumn: 1e6,
  firstBreak: 15,
  depth: 20,
  member: 150,
  listBelow: 150,
  lateAssignment: 40,
  /** Of a break after `=` or `(`, in a file that rather aligns. */
  shunned: 100,
} as const;
const OPENER_PRICES: Readonly<Record<Group["kind"], number>> = {
  arguments: 19,
  parameters: 100,
  condition: Infinity,
  parentheses: Infinity,
  tied: Infinity,
};

const FREE: Plan = { price: 0, breaks: [] };
const IMPOSSIBLE: Plan = { price: Infinity, breaks: [] };

/** Of two at one price, the later fills its first lines more. */
const cheaper = (earlier: Plan, later: Plan): Plan => (later.price <= earlier.price ? later : earlier);

function joined(before: Plan, token: number, column: number, price: number, after: Plan): Plan {
  return { price: before.price + price + after.price, breaks: [...before.breaks, [token, column], ...after.breaks] };
}

class Breaker {
  private readonly plans = new Map<string, Plan>();

  constructor(
    private readonly row: Row,
    private readonly style: FileStyle,
  ) {}

  /** From the start of one token to the start of another. */
  private distance(from: number, to: number): number {
    return (this.row.starts[to] as number) - (this.row.starts[from] as number);
  }

  private width(first: number, last: number): number {
    return (this.row.ends[last] as number) - (this.row.starts[first] as number);
  }

  private hasPin(first: number, last: number): boolean {
    return this.row.pinned.some((token) => token > first && token <= last);
  }

  private flat(first: number, last: number, column: number, tail: number): Plan {
    if (this.hasPin(first, last)) return IMPOSSIBLE;
    const excess = column + this.width(first, last) + tail - this.style.width;
    return excess > 0 ? { price: excess * PRICES.excessColumn, breaks: [] } : FREE;
  }

  private remembered(key: string, work: () => Plan): Plan {
    return obtain(this.plans, key, work);
  }

  place(shape: Shape, slot: Slot): Plan {
    if (this.flat(shape.first, shape.last, slot.column, slot.tail) === FREE) return FREE;
    return this.remembered(`${shape.first} ${shape.last} ${slot.column} ${slot.base} ${slot.tail}`, () =>
      "operands" in shape ? this.chain(shape, slot) : this.term(shape, shape.first, slot),
    );
  }

  /** The column of the later lines of a chain. */
  private indentOf({ first, precedence, operands }: Chain, { column, base, isOperand }: Slot): number {
    const { aligns, continuationIndent } = this.style;
    if (precedence === COMMA && (aligns || column === base)) return column;
    if (precedence === ASSIGNMENT || !aligns) return base + continuationIndent;
    const toOperator = this.distance(first, (operands[0] as Shape).last + 1);
    if (precedence === SHIFT && toOperator < this.style.width / 4) return column + toOperator;
    return column + (isOperand || precedence === CONDITIONAL ? continuationIndent : 0);
  }

  /** The token that starts the line if the chain is broken before this operand. */
  private breakBefore({ precedence }: Chain, { first }: Shape): number {
    if (this.row.pinned.includes(first)) return first;
    const { breaksBeforeChoices, breaksBeforeOperators } = this.style;
    const leads = precedence === CONDITIONAL ? breaksBeforeChoices : precedence === SHIFT || breaksBeforeOperators;
    return this.row.pinned.includes(first - 1) || (leads && precedence > ASSIGNMENT) ? first - 1 : first;
  }

  private chain(chain: Chain, slot: Slot): Plan {
    const { operands, precedence } = chain;
    const { aligns } = this.style;
    const isAssignment = precedence === ASSIGNMENT;
    const afterEquals = aligns ? (this.style.breaksAssignments ? precedence : PRICES.shunned) : PRICES.lateAssignment;
    const price = PRICES.depth * slot.depth + (isAssignment ? afterEquals : precedence);
    const mayBreakLateOperand = operands.length === 2 || isAssignment || precedence === RELATION;
    const indent = this.indentOf(chain, slot);
    const rests = new Map<number, Plan>();

    /** The best plan for the operands from one on, whose line starts with the token `start` at `column`. */
    const linesFrom = (from: number, start: number, column: number): Plan => {
      let best = IMPOSSIBLE;
      for (let index = from; index < operands.length; index++) {
        const operand = operands[index] as Shape;
        const own = column + this.distance(start, operand.first);
        if (this.hasPin(start, operand.first) || (index > from && own > this.style.width)) break;
        const next = operands[index + 1];
        const token = next && this.breakBefore(chain, next);
        const tail = token ? this.width(chain.first, token - 1) - this.width(chain.first, operand.last) : slot.tail;
        const base = aligns && !isAssignment ? own : from > 0 ? column : slot.base;
        const line =
          index === from || mayBreakLateOperand
            ? this.place(operand, { column: own, base, tail, depth: slot.depth, isOperand: !isAssignment })
            : this.flat(operand.first, operand.last, own, tail);
        if (!next || !token) return cheaper(best, line);
        // A `:` stands under its `?`.
        const isUnderQuestion = precedence === CONDITIONAL && aligns && from === 0 && index === 1;
        const at = isUnderQuestion ? own - this.distance(operand.first - 1, operand.first) : indent;
        const rest = (!isUnderQuestion && rests.get(index)) || linesFrom(index + 1, token, at);
        if (!isUnderQuestion) rests.set(index, rest);
        const extra =
          (from === 0 ? PRICES.firstBreak : 0) +
          (isAssignment && "isList" in next && next.isList ? PRICES.listBelow : 0);
        best = cheaper(best, joined(line, token, at, price + extra, rest));
        if ((precedence === CONDITIONAL && from > 0) || (precedence === COMMA && slot.stacks)) break;
      }
      return best;
    };
    return linesFrom(0, chain.first, slot.column);
  }

  /** The part of a term from the token `start` on. */
  private term(term: Term, start: number, slot: Slot): Plan {
    const { aligns, continuationIndent } = this.style;
    const indent = start > term.first ? slot.column : (aligns ? slot.column : slot.base) + continuationIndent;
    const price = PRICES.firstBreak + PRICES.depth * slot.depth + PRICES.member;
    const brokenAt = (member: number, before: Plan) => {
      const rest = this.remembered(`member ${member} ${indent} ${slot.tail}`, () =>
        this.term(term, member, { ...slot, column: indent, base: indent }),
      );
      return joined(before, member, indent, price, rest);
    };
    let best = this.flat(start, term.last, slot.column, slot.tail);
    for (const member of term.members) {
      const before = member > start ? this.flat(start, member - 1, slot.column, 0) : IMPOSSIBLE;
      if (before.price < best.price) best = cheaper(best, brokenAt(member, before));
    }
    for (const group of term.groups) {
      const { first, last } = group.content;
      if (first <= start || this.hasPin(start, first)) continue;
      const member = term.members.find((index) => index > last);
      const tailTo = (end: number) => this.width(start, end) - this.width(start, last);
      const column = slot.column + this.distance(start, first);
      const base =
        aligns && (member || group.kind === "condition" || group.kind === "parentheses") ? column : slot.base;
      const head = this.flat(start, first - 1, slot.column, 0).price;
      const stacks = !this.style.packs;
      const inside = (tail: number) => {
        const plan = this.group(group, { column, base, tail, depth: slot.depth + 1, stacks }, slot.base);
        return plan.breaks.length > 0 ? { ...plan, price: plan.price + head } : IMPOSSIBLE;
      };
      if (!this.hasPin(last, term.last)) {
        const plan = inside(tailTo(term.last) + slot.tail);
        // Another call is lost behind arguments that take several lines.
        const hidesCall = aligns && group !== term.groups.at(-1) && member !== undefined;
        best = cheaper(best, hidesCall ? { ...plan, price: plan.price + price + 1 } : plan);
      }
      if (member && !this.hasPin(last, member) && best.price > price)
        best = cheaper(best, brokenAt(member, inside(tailTo(member - 1))));
    }
    return best;
  }

  private group({ kind, content }: Group, slot: Slot, lineBase: number): Plan {
    const beside = this.place(content, slot);
    const price =
      PRICES.firstBreak +
      PRICES.depth * slot.depth +
      Math.max(OPENER_PRICES[kind], this.style.breaksAssignments ? 0 : PRICES.shunned * 0.75);
    const column = (slot.base === slot.column ? lineBase : slot.base) + this.style.continuationIndent;
    if (beside.price <= price || column >= slot.column) return beside;
    const below = this.place(content, { ...slot, column, base: column });
    return cheaper(joined(FREE, content.first, column, price, below), beside);
  }
}

/** Undefined if no layout keeps the pinned breaks. */
export function bestBreaks(shape: Shape, row: Row, slot: Slot, style: FileStyle): Plan["breaks"] | undefined {
  const { price, breaks } = new Breaker(row, style).place(shape, slot);
  return price < Infinity ? breaks : undefined;
}
