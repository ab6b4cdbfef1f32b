/** Reads the statements of a body. Each expression is parsed by itself, so an error spoils only its own statement. */
import { checkNesting } from "../../engine/limits.js";
import { wordSet } from "../../llvm/words.js";
import { extended } from "../../text/groups.js";
import {
  commaAfter,
  readFunctionHead,
  readName,
  readType,
  skipAttributes,
  skipTemplateHeads,
  TYPE_OPERATORS,
  UNNAMED,
} from "../syntax/declarators.js";
import type { ExpressionParser } from "../syntax/parser.js";
import { closerOf, findOutside, looksLikeMacro } from "../syntax/tokens.js";
import { ExpressionReader, type Surroundings } from "./expressions.js";
import { Locals } from "./locals.js";
import {
  type Arm,
  type Body,
  type Callable,
  childrenOf,
  type Expr,
  type Extent,
  type Local,
  type Role,
  type Statement,
} from "./tree.js";

type Fields<Each extends Statement = Statement> = Each extends Statement
  ? Omit<Each, "first" | "last" | "parent" | "step">
  : never;

const AFTER_BARE_MACRO = wordSet("case default if for return");

export class StatementReader implements Surroundings {
  callable: Callable;
  readonly expressions: ExpressionReader;
  private readonly locals: Locals;
  private depth = 0;

  constructor(
    readonly body: Body,
    parser: ExpressionParser,
  ) {
    this.callable = this.newCallable(undefined);
    this.expressions = new ExpressionReader(parser, this);
    this.locals = new Locals(body, this.expressions, () => this.callable);
  }

  lookUp(name: string): Local | undefined {
    return this.locals.lookUp(name);
  }

  private newCallable(outer: Callable | undefined): Callable {
    return {
      body: this.body,
      outer,
      parameters: [],
      defaults: [],
      returns: [],
      returnType: UNNAMED,
      entry: 0,
      exit: 0,
    };
  }

  private text(index: number): string {
    return this.body.tokens[index]?.text ?? "";
  }

  private make<Made extends Fields>(fields: Made, first: number, last: number): Statement & Made {
    const statement = Object.assign(
      { kind: fields.kind, first, last, parent: undefined, step: 0 },
      fields,
    ) as Statement & Made;
    for (const child of childrenOf(statement)) child.parent = statement;
    return statement;
  }

  holding(
    kind: "expression" | "return" | "throw" | "case",
    value: Expr | undefined,
    role: Role,
    { first, last }: Extent,
  ): Statement {
    const statement: Statement = { kind, first, last, parent: undefined, step: 0, value };
    if (value) value.holder = { role, statement };
    return statement;
  }

  private unknown(first: number, last: number): Statement {
    return this.holding("expression", this.expressions.unknown({ first, last }), "statement", { first, last });
  }

  /** A function's parameters, member initializers and block; or a declaration's default arguments. */
  readFunction(): Statement {
    const { tokens } = this.body;
    const head = readFunctionHead(tokens, skipTemplateHeads(tokens, 0), tokens.length);
    this.locals.enter();
    if (head) {
      this.locals.parameters(head.open, head.close);
      this.body.parameterList = { first: head.open, last: head.close };
      this.callable.returnType = this.body.item.defines?.type ?? head.type;
    }
    const statements: Statement[] = [];
    let index = tokens.length;
    for (const text of ["{", ":", "try"]) index = findOutside(tokens, head ? head.close + 1 : 0, index, text);
    const isTry = this.text(index) === "try";
    if (isTry) index++;
    while (/^[:,]$/.test(this.text(index))) {
      const name = readName(tokens, index + 1, tokens.length);
      if (!name) break;
      statements.push(
        this.initializer({ first: index + 1, last: name.next - 1 }, name.next, closerOf(tokens, name.next) + 1),
      );
      index = closerOf(tokens, name.next) + 1;
    }
    if (index < tokens.length) {
      const isBlock = this.text(index) === "{";
      if (!isBlock) statements.push(this.unknown(index, tokens.length - 1));
      else statements.push(isTry ? this.tryStatement(index - 1, tokens.length) : this.statement(index, tokens.length));
    }
    this.locals.leave(tokens.length);
    return this.block(statements, 0, tokens.length);
  }

  /** `Name(a)`, `Name{a, b}` or `Name = a`, for a member or a global. */
  initializer(name: Extent, from: number, end: number): Statement {
    const extent = { first: name.first, last: Math.min(end, this.body.tokens.length) - 1 };
    const { expressions } = this;
    if (readName(this.body.tokens, name.first, name.last + 1)?.next !== name.last + 1)
      return this.unknown(extent.first, extent.last);
    const target = expressions.name(name, false);
    let value: Expr;
    if (this.text(from) === "=") value = expressions.read(from + 1, end);
    else if (this.text(from) === "{") value = expressions.read(from, end);
    else {
      const args = this.locals.argumentsIn(from, extent.last);
      const [only] = args;
      const list = { kind: "list", items: args, designators: [], type: undefined } as const;
      value = only && args.length === 1 ? only : expressions.make(list, { first: from, last: extent.last });
    }
    return this.holding(
      "expression",
      expressions.make({ kind: "assignment", operator: "init", target, value }, extent),
      "statement",
      extent,
    );
  }

  block(statements: Statement[], first: number, end: number): Statement {
    return this.make({ kind: "block", statements }, first, end - 1);
  }

  sequence(first: number, end: number): Statement {
    this.locals.enter();
    let statements: Statement[] = [];
    for (let index = first; index < end; index = (statements.at(-1) as Statement).last + 1)
      statements = extended(statements, this.statement(index, end));
    this.locals.leave(end);
    return this.block(statements, first, end);
  }

  private statement(from: number, end: number): Statement {
    checkNesting(++this.depth - 2);
    const statement = this.dispatch(Math.min(skipAttributes(this.body.tokens, from), end - 1), end);
    this.depth--;
    return statement;
  }

  /** The body of a branch or a loop, which has a scope of its own. A label does not count as its statement. */
  private substatement(first: number, end: number): Statement {
    if (first >= end) return this.make({ kind: "block", statements: [] }, end - 1, end - 1);
    this.locals.enter();
    let latest = this.statement(first, end);
    const statements = [latest];
    while ((latest.kind === "case" || latest.kind === "label") && latest.last + 1 < end) {
      latest = this.statement(latest.last + 1, end);
      statements.push(latest);
    }
    this.locals.leave(latest.last);
    return statements.length > 1 ? this.block(statements, first, latest.last + 1) : latest;
  }

  private dispatch(first: number, end: number): Statement {
    const { tokens } = this.body;
    const word = this.text(first);
    const opens = this.text(first + 1) === "(" || (word === "if" && this.text(first + 1) === "constexpr");
    if (word === "{") {
      const close = closerOf(tokens, first, end);
      const block = this.sequence(first + 1, close);
      block.first = first;
      block.last = Math.min(close, end - 1);
      return block;
    }
    if (word === "if" && opens) return this.ifStatement(first, end);
    if ((word === "while" || word === "for" || word === "switch") && opens) return this.headed(word, first, end);
    if (word === "try" && this.text(first + 1) === "{") return this.tryStatement(first, end);
    if (word === "do") {
      const body = this.substatement(first + 1, end);
      const close = closerOf(tokens, body.last + 2, end);
      if (this.text(body.last + 1) !== "while" || close >= end) return this.unknown(first, body.last);
      const condition = this.condition(body.last + 3, close);
      return this.make(
        { kind: "loop", condition, body, runsOnce: true },
        first,
        this.text(close + 1) === ";" ? close + 1 : close,
      );
    }
    if (word === "case") {
      const colon = Math.min(findOutside(tokens, first, end, ":"), end - 1);
      return this.holding("case", this.expressions.read(first + 1, colon), "other", { first, last: colon });
    }
    if (this.text(first + 1) === ":" && tokens[first]?.kind === "word") {
      return this.make(
        word === "default" ? { kind: "case", value: undefined } : { kind: "label", name: word },
        first,
        first + 1,
      );
    }
    const isKeyword = word === "return" || word === "throw";
    if (tokens[first]?.kind === "word" && !isKeyword && !this.lookUp(word)) {
      const macro = this.macroStatement(first, end);
      if (macro) return macro;
    }
    const semicolon = findOutside(tokens, first, end, ";");
    const last = Math.min(semicolon, end - 1);
    if ((word === "break" || word === "continue") && semicolon <= first + 1)
      return this.make({ kind: word }, first, last);
    if (word === "goto" && semicolon === first + 2)
      return this.make({ kind: "goto", name: this.text(first + 1) }, first, last);
    if (isKeyword) {
      const value = semicolon > first + 1 ? this.expressions.read(first + 1, semicolon) : undefined;
      return this.holding(word, value, word === "return" ? "return" : "other", { first, last });
    }
    if (word === ";" || word === "using" || word === "static_assert" || word === "_Static_assert")
      return this.holding("expression", undefined, "statement", { first, last });
    const statement = this.simple(first, semicolon, "statement");
    statement.last = last;
    return statement;
  }

  /** A macro that could not be expanded: before a block it is taken for a loop, and it may lack its semicolon. */
  private macroStatement(first: number, end: number): Statement | undefined {
    const { tokens } = this.body;
    const last = this.text(first + 1) === "(" ? closerOf(tokens, first + 1, end) : first;
    const next = last + 1 < end ? tokens[last + 1] : undefined;
    if (last >= end || !next) return undefined;
    if (last === first)
      return (next.text === ";" || AFTER_BARE_MACRO.has(next.text)) &&
        (looksLikeMacro(this.text(first)) || tokens[first]?.hides)
        ? this.unknown(first, first)
        : undefined;
    if (next.text !== "{" && next.kind !== "word") return undefined;
    if (/^(?:case|default|else)$/.test(next.text)) return this.unknown(first, last);
    if (TYPE_OPERATORS.has(this.text(first))) return undefined;
    const [condition, body] = [this.unknown(first, last), this.substatement(last + 1, end)];
    return this.make({ kind: "loop", condition, body, runsOnce: false }, first, body.last);
  }

  private simple(first: number, end: number, role: Role): Statement {
    const extent = { first, last: Math.max(first, end - 1) };
    if (this.text(first) === "typedef") return this.unknown(first, extent.last);
    return (
      this.locals.declaration(first, end, role === "condition") ??
      this.holding("expression", this.expressions.read(first, end), role, extent)
    );
  }

  private condition(first: number, end: number): Statement {
    return this.simple(first, end, "condition");
  }

  /** What stands in the parentheses of an `if` or a `switch`. */
  private clause(open: number, close: number): Pick<Arm, "init" | "condition"> {
    const semicolon = findOutside(this.body.tokens, open + 1, close, ";");
    const init = semicolon < close ? this.simple(open + 1, semicolon, "statement") : undefined;
    return { init, condition: this.condition(init ? semicolon + 1 : open + 1, close) };
  }

  private ifStatement(first: number, end: number): Statement {
    let arms: Arm[] = [];
    let otherwise: Statement | undefined;
    let last = first;
    for (let at = first; ; at = last + 2) {
      const open = this.text(at + 1) === "(" ? at + 1 : at + 2;
      const close = closerOf(this.body.tokens, open, end);
      this.locals.enter();
      const { init, condition } = this.clause(open, close);
      const body = this.substatement(close + 1, end);
      arms = extended(arms, { first: at, init, condition, body });
      last = body.last;
      if (last + 1 >= end || this.text(last + 1) !== "else") break;
      if (this.text(last + 2) === "if") continue;
      otherwise = this.substatement(last + 2, end);
      last = otherwise.last;
      break;
    }
    for (const _ of arms) this.locals.leave(last);
    return this.make({ kind: "if", arms, otherwise }, first, last);
  }

  private headed(word: string, first: number, end: number): Statement {
    const { tokens } = this.body;
    const close = closerOf(tokens, first + 1, end);
    const semicolon = findOutside(tokens, first + 2, close, ";");
    const second = findOutside(tokens, semicolon + 1, close, ";");
    this.locals.enter();
    let head: { init?: Statement; condition?: Statement; update?: Statement };
    if (word !== "for") head = this.clause(first + 1, close);
    else if (second < close) {
      const init = semicolon > first + 2 ? this.simple(first + 2, semicolon, "statement") : undefined;
      const condition = second > semicolon + 1 ? this.condition(semicolon + 1, second) : undefined;
      head = { init, condition, update: close > second + 1 ? this.simple(second + 1, close, "statement") : undefined };
    } else head = { condition: this.rangeClause(first + 2, close) };
    const body = this.substatement(close + 1, end);
    this.locals.leave(body.last);
    if (word === "switch") return this.make({ kind: "switch", ...head, body }, first, body.last);
    return this.make({ kind: "loop", ...head, body, runsOnce: false }, first, body.last);
  }

  private rangeClause(first: number, end: number): Statement {
    const colon = findOutside(this.body.tokens, first, end, ":");
    const value = colon < end && this.expressions.read(colon + 1, end);
    const statement = value && this.locals.declaration(first, colon);
    if (!statement) return this.unknown(first, end - 1);
    value.holder = { role: "range", statement };
    for (const declared of statement.declared) Object.assign(declared, { value, each: true });
    return statement;
  }

  private tryStatement(first: number, end: number): Statement {
    const body = this.statement(first + 1, end);
    const handlers: Statement[] = [];
    let { last } = body;
    while (last + 1 < end && this.text(last + 1) === "catch") {
      const close = closerOf(this.body.tokens, last + 2, end);
      this.locals.enter();
      const caught = this.locals.declaration(last + 3, close);
      for (const declared of caught?.declared ?? [])
        declared.value = this.expressions.unknown({ first: last + 1, last: last + 1 });
      const block = this.substatement(close + 1, end);
      this.locals.leave(block.last);
      handlers.push(this.make({ kind: "block", statements: caught ? [caught, block] : [block] }, last + 1, block.last));
      last = block.last;
    }
    return this.make({ kind: "try", body, handlers }, first, last);
  }

  lambda(extent: Extent): Expr {
    const { tokens } = this.body;
    const close = closerOf(tokens, extent.first);
    const outer = this.callable;
    const captures: Local[] = [];
    const captured = new Set<string>();
    let hasDefault = false;
    this.locals.enter();
    for (let first = extent.first + 1; first < close; first = commaAfter(tokens, first, close) + 1) {
      const end = commaAfter(tokens, first, close);
      const nameAt = /^[&*]$/.test(this.text(first)) ? first + 1 : first;
      if (nameAt === end || this.text(first) === "=") hasDefault = true;
      else captured.add(this.text(nameAt));
      if (nameAt + 1 >= end) continue;
      const value = this.expressions.read(this.text(nameAt + 1) === "=" ? nameAt + 2 : nameAt + 1, end);
      const statement = this.make({ kind: "declaration", declared: [] }, first, end - 1);
      const type = { ...UNNAMED, name: "auto", isReference: nameAt > first };
      const declared = this.locals.declare({ name: this.text(nameAt), nameAt, type }, { first, last: end - 1 }, {});
      declared.value = value;
      value.holder = { role: "initializer", statement, local: declared.local };
      captures.push(declared.local);
    }
    const inner = this.newCallable(outer);
    inner.captured = hasDefault ? undefined : captured;
    this.callable = inner;
    this.locals.enter();
    if (this.text(close + 1) === "(") this.locals.parameters(close + 1, closerOf(tokens, close + 1));
    const brace = findOutside(tokens, close + 1, extent.last, "{");
    const arrow = findOutside(tokens, close + 1, brace, "->");
    inner.returnType = arrow < brace ? readType(tokens, arrow + 1, brace) : { ...UNNAMED, name: "auto" };
    const block = this.statement(brace, extent.last + 1);
    this.locals.leave(extent.last);
    this.locals.leave(extent.last);
    this.callable = outer;
    inner.lambda = this.expressions.make({ kind: "lambda", inner, captures, block }, extent);
    return inner.lambda;
  }
}
