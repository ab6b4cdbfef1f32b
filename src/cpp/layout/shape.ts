/** The nesting of brackets and operators in a row of tokens, which need not be balanced. */
import type { Token } from "../../text/c-lexer.js";
import { CONTROL_WORD } from "./statements.js";

/** The indices of its first and last token. */
export interface Span {
  readonly first: number;
  readonly last: number;
}

/** Operands, with one operator of this precedence between each two. */
export interface Chain extends Span {
  readonly precedence: number;
  readonly operands: readonly Shape[];
}

/** One operand, such as `B.CreateLoad(P)->getType()`. */
export interface Term extends Span {
  readonly groups: readonly Group[];
  /** The indices of its own `.` and `->`. */
  readonly members: readonly number[];
  /** Whether it starts with `{`. */
  readonly isList?: boolean;
}

/** What a bracket or a `return` holds. A `tied` one must start on the line of its opener. */
export interface Group {
  readonly kind: "arguments" | "parameters" | "condition" | "parentheses" | "tied";
  readonly content: Shape;
}

export type Shape = Chain | Term;

export const COMMA = 1;
export const ASSIGNMENT = 2;
export const CONDITIONAL = 3;
export const RELATION = 10;
export const SHIFT = 12;

/** Numbered as in clang-format, where the number is also the price of a break. */
const PRECEDENCES: ReadonlyMap<string, number> = new Map(
  [
    ",",
    "= += -= *= /= %= &= |= ^= <<=",
    "? :",
    "||",
    "&&",
    "|",
    "^",
    "&",
    "== !=",
    "< > <= >=",
    "<=>",
    "<<",
    "+ -",
    "* / %",
  ].flatMap((operators, index) => operators.split(" ").map((operator) => [operator, index + COMMA] as const)),
);

export const isOpener = ({ text }: Token): boolean => text === "(" || text === "[" || text === "{";
export const isCloser = ({ text }: Token): boolean => text === ")" || text === "]" || text === "}";
export const isMember = ({ text }: Token): boolean => text === "." || text === "->";

class Parser {
  /** For each opener, the index of its closer, which is past the end if it has none. */
  private readonly closers = new Map<number, number>();

  constructor(
    private readonly tokens: readonly Token[],
    private readonly span: Span,
  ) {
    const open: number[] = [];
    for (let index = span.first; index <= span.last; index++) {
      const token = this.at(index);
      const isInAngles = () => open.length > 0 && this.at(open.at(-1) as number).text === "<";
      if (isCloser(token)) while (isInAngles()) open.pop();
      if (isOpener(token) || (token.text === "<" && !this.isSpaced(index))) open.push(index);
      else if (open.length > 0 && (isCloser(token) || (token.text === ">" && isInAngles())))
        this.closers.set(open.pop() as number, index);
    }
    for (const index of open) if (isOpener(this.at(index))) this.closers.set(index, span.last + 1);
  }

  private at(index: number): Token {
    return this.tokens[index] as Token;
  }

  private isSpaced(index: number): boolean {
    return index > 0 && this.at(index - 1).end < this.at(index).start;
  }

  /** Blanks tell `a * b` from `T *p`. */
  private precedenceAt(index: number): number | undefined {
    const precedence = PRECEDENCES.get(this.at(index).text);
    if (precedence === undefined || precedence <= CONDITIONAL) return precedence;
    const before = this.at(index - 1);
    const followsOperand = before.kind !== "punctuator" || isCloser(before);
    return followsOperand && this.isSpaced(index) === this.isSpaced(index + 1) ? precedence : undefined;
  }

  shape(first: number, last: number): Shape {
    if (first < last && this.at(first).text === "return")
      return { first, last, groups: [{ kind: "tied", content: this.shape(first + 1, last) }], members: [] };
    let precedence = Infinity;
    let operators: number[] = [];
    for (let index = first; index < last; index = (this.closers.get(index) ?? index) + 1) {
      if (index === first || index - 1 === operators.at(-1) || this.closers.has(index)) continue;
      const own = this.at(index).text === ";" ? COMMA : this.precedenceAt(index);
      if (own === undefined || own > precedence) continue;
      if (own < precedence) operators = [];
      precedence = own;
      operators.push(index);
    }
    if (operators.length === 0) return this.term(first, last);
    const bounds = [first - 1, ...operators];
    const operands = bounds.map((bound, index) => this.shape(bound + 1, (bounds[index + 1] ?? last + 1) - 1));
    return { first, last, precedence, operands };
  }

  private term(first: number, last: number): Term {
    const groups: Group[] = [];
    const members: number[] = [];
    for (let index = first; index <= last; index++) {
      if (index > first && isMember(this.at(index))) members.push(index);
      const closer = this.closers.get(index);
      if (closer === undefined) continue;
      if (closer > index + 1 && isOpener(this.at(index)))
        groups.push({ kind: this.kindOf(index, closer), content: this.shape(index + 1, closer - 1) });
      index = closer;
    }
    return { first, last, groups, members, isList: this.at(first).text === "{" };
  }

  private kindOf(opener: number, closer: number): Group["kind"] {
    const before = this.tokens[opener - 1];
    if (before && CONTROL_WORD.test(before.text)) return "condition";
    if (closer > this.span.last || this.at(opener).text === "[") return "tied";
    if (this.at(opener).text === "{") return "arguments";
    if (!before || before.text === "return" || (before.kind !== "word" && before.text !== ">"))
      return before && isCloser(before) ? "tied" : "parentheses";
    return this.declaresName(opener + 1, closer) ? "parameters" : "arguments";
  }

  /** Whether a list starts like `Type Name` or `Type *Name`. */
  private declaresName(first: number, closer: number): boolean {
    for (let index = first + 1; index < closer && !/^[,(]$/.test(this.at(index).text); index++) {
      const before = this.at(index - 1);
      if (before.kind !== "word" || before.text === "new") continue;
      const { kind, text } = this.at(index);
      if (kind === "word" || ((text === "*" || text === "&") && !this.precedenceAt(index))) return true;
    }
    return false;
  }
}

export function shapeOf(tokens: readonly Token[], span: Span): Shape {
  return new Parser(tokens, span).shape(span.first, span.last);
}

export function* chainsIn(shape: Shape): Generator<Chain> {
  if ("operands" in shape) yield shape;
  const parts = "operands" in shape ? shape.operands : shape.groups.map(({ content }) => content);
  for (const part of parts) yield* chainsIn(part);
}
