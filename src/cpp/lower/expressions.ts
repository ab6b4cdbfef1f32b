/** Turns tokens into expressions, by way of the shape that tree-sitter finds in them. */
import { wordSet } from "../../llvm/words.js";
import { obtain } from "../../text/groups.js";
import { commaAfter, named, readName, readType, type TypeName } from "../syntax/declarators.js";
import type { ExpressionParser, Shape } from "../syntax/parser.js";
import { closerOf, wordsAt } from "../syntax/tokens.js";
import { type Fields, makeCall, makeExpr, makeMember, makeName } from "./make.js";
import type { Literal } from "./tree.js";
import {
  type Body,
  type Callable,
  type Expr,
  type Extent,
  type Local,
  type Name,
  tokenAt,
  type Unknown,
} from "./tree.js";
import { parse, UNEVALUATED } from "./words.js";

/** What an expression needs from the statements around it. */
export interface Surroundings {
  readonly body: Body;
  readonly callable: Callable;
  lookUp(name: string): Local | undefined;
  lambda(extent: Extent): Expr;
}

const NONE: readonly Expr[] = [];
const LANGUAGE_CASTS = wordSet("static_cast const_cast reinterpret_cast dynamic_cast");
const OPERATORS = new Map(Object.entries({ not: "!", and: "&&", or: "||" }));

/** For each word of a shape, its first token. */
type Starts = readonly number[];

class NotUnderstood extends Error {}

const firstOf = (shape: Shape, starts: Starts): number => starts[shape.first] as number;
const lastOf = (shape: Shape, starts: Starts): number => (starts[shape.last + 1] as number) - 1;
const extentOf = (shape: Shape, starts: Starts): Extent => ({
  first: firstOf(shape, starts),
  last: lastOf(shape, starts),
});

function childOf({ children }: Shape, index: number): Shape {
  const found = children.at(index);
  if (!found) throw new NotUnderstood();
  return found;
}

export class ExpressionReader {
  /** A body repeats its names. */
  private readonly plainNames = new Map<string, TypeName>();

  constructor(
    private readonly parser: ExpressionParser,
    private readonly around: Surroundings,
  ) {}

  make<Made extends Fields>(fields: Made, extent: Extent): Extract<Expr, { kind: Made["kind"] }> {
    return makeExpr(fields, this.around.callable, extent);
  }

  unknown(extent: Extent): Unknown {
    const words = new Set<string>();
    const { tokens } = this.around.body;
    for (let index = extent.first; index <= extent.last; index++) {
      if (UNEVALUATED.has(tokens[index]?.text ?? "") && tokens[index + 1]?.text === "(")
        index = closerOf(tokens, index + 1, extent.last);
      for (const word of wordsAt(tokens, index)) words.add(word);
      for (const word of tokens[index]?.hides ?? []) words.add(word);
    }
    return this.make({ kind: "unknown", words }, extent);
  }

  name(extent: Extent, mayBeLocal = true): Name {
    const { type, nameAt: at } = this.nameIn(extent);
    const local = mayBeLocal && at === extent.first ? this.around.lookUp(type.name) : undefined;
    return makeName(this.around.callable, extent, at, type, local);
  }

  /** The expression that the tokens from `first` up to `end` spell. */
  read(first: number, end: number): Expr {
    const parsed = parse(this.parser, this.around.body, first, end);
    try {
      if (parsed) return this.convert(parsed.shape, parsed.starts);
    } catch (error) {
      if (!(error instanceof NotUnderstood)) throw error;
    }
    return this.unknown({ first, last: Math.max(first, end - 1) });
  }

  private literal(sort: Literal["sort"], extent: Extent, value?: number): Expr {
    return this.make({ kind: "literal", sort, value }, extent);
  }

  private nameIn({ first, last }: Extent) {
    const { tokens } = this.around.body;
    if (first === last)
      return { type: obtain(this.plainNames, tokenAt(this.around.body, first).text, named), nameAt: first };
    const name = readName(tokens, first, last + 1);
    if (name?.next !== last + 1) throw new NotUnderstood();
    return name;
  }

  /** The shape of a call may leave its arguments out. Each is then parsed by itself. */
  private argumentsOf(list: Shape, starts: Starts): readonly Expr[] {
    const { body } = this.around;
    const close = lastOf(list, starts);
    if (list.children.length > 0) return list.children.map((each) => this.convert(each, starts));
    if (firstOf(list, starts) + 1 === close) return NONE;
    const args: Expr[] = [];
    for (let from = firstOf(list, starts) + 1; from <= close; ) {
      const comma = commaAfter(body.tokens, from, close);
      const parsed = parse(this.parser, body, from, comma);
      if (!parsed) throw new NotUnderstood();
      // In `f(a < b, c > d)` the comma only seems to be one of a template.
      let { shape } = parsed;
      for (; shape.type === "comma_expression"; shape = childOf(shape, 1))
        args.push(this.convert(childOf(shape, 0), parsed.starts));
      args.push(this.convert(shape, parsed.starts));
      from = comma + 1;
    }
    // An array that has grown has room to spare.
    return args.slice();
  }

  /** The operator that the words from `from` up to `to` spell. */
  private operator(starts: Starts, from: number, to: number): string {
    if (to - from > 2) throw new NotUnderstood();
    let operator = "";
    for (let word = from; word < to; word++) operator += tokenAt(this.around.body, starts[word] as number).text;
    return OPERATORS.get(operator) ?? operator;
  }

  private convert(shape: Shape, starts: Starts): Expr {
    const extent = extentOf(shape, starts);
    if (shape.type === "identifier") return this.word(extent);
    if (shape.type === "field_expression") {
      const { type, nameAt: at } = this.nameIn(extentOf(childOf(shape, -1), starts));
      const access = tokenAt(this.around.body, lastOf(childOf(shape, 0), starts) + 1).text;
      if (access !== "->" && access !== ".") throw new NotUnderstood();
      return makeMember(this.convert(childOf(shape, 0), starts), extent, at, type, access === "->");
    }
    if (shape.type !== "call_expression") return this.convertOther(shape, starts, extent);
    const callee = this.convert(childOf(shape, 0), starts);
    const args = this.argumentsOf(childOf(shape, 1), starts);
    const type = callee.kind === "name" && LANGUAGE_CASTS.has(callee.name) ? callee.type.args[0] : undefined;
    if (type && args[0]) return this.make({ kind: "cast", type, operand: args[0] }, extent);
    return makeCall("call", callee, args, extent, firstOf(childOf(shape, 1), starts));
  }

  private convertOther(shape: Shape, starts: Starts, extent: Extent): Expr {
    const { body } = this.around;
    const { children } = shape;
    const child = (index: number) => childOf(shape, index);
    const part = (index: number) => this.convert(child(index), starts);
    const between = (from: number, to: number) => this.operator(starts, from, to);
    const typeIn = (of: Shape) => readType(body.tokens, firstOf(of, starts), lastOf(of, starts) + 1);
    switch (shape.type) {
      case "qualified_identifier":
      case "template_function":
      case "template_type":
      case "type_identifier":
      case "primitive_type": {
        const name = this.name(extent);
        // `a < b > (c)` with a variable in front is two comparisons.
        if (name.local && extent.last > extent.first) throw new NotUnderstood();
        return name;
      }
      case "number_literal":
      case "true":
      case "false": {
        const { kind, text } = tokenAt(body, extent.last);
        const digits = text.length === 1 ? text : text.replace(/'|[uUlL]+$/g, "").replace(/^0(?=\d)/, "0o");
        const value = shape.type === "number_literal" ? Number(digits) : Number(text === "true");
        return this.literal("number", extent, Number.isInteger(value) && kind !== "character" ? value : undefined);
      }
      case "string_literal":
      case "concatenated_string":
        return this.literal("string", extent);
      case "sizeof_expression":
        return this.literal("other", extent);
      case "this":
        return this.make({ kind: "this" }, extent);
      case "parenthesized_expression": {
        const inner = part(0);
        inner.parentheses++;
        return inner;
      }
      case "subscript_expression": {
        const [index] = child(1).children.map((each) => this.convert(each, starts));
        return index ? this.make({ kind: "index", object: part(0), index }, extent) : this.unknown(extent);
      }
      case "new_expression": {
        const [type, list] = children.filter((each, index) => index > 0 || each.type !== "argument_list");
        if (!type || !/identifier|template_type/.test(type.type) || list?.type === "new_declarator")
          return this.newArray(extent);
        const callee = this.name(extentOf(type, starts), false);
        const open = list ? firstOf(list, starts) : extent.last;
        return makeCall("new", callee, list ? this.argumentsOf(list, starts) : NONE, extent, open);
      }
      case "assignment_expression":
        return this.make(
          { kind: "assignment", operator: between(child(0).last + 1, child(1).first), target: part(0), value: part(1) },
          extent,
        );
      case "binary_expression":
      case "comma_expression":
        return this.make(
          { kind: "binary", operator: between(child(0).last + 1, child(1).first), left: part(0), right: part(1) },
          extent,
        );
      case "unary_expression":
      case "pointer_expression":
      case "update_expression":
      case "delete_expression":
      case "parameter_pack_expansion": {
        const at = child(0).first === shape.first ? shape.last : shape.first;
        return this.make({ kind: "unary", operator: between(at, at + 1), operand: part(0) }, extent);
      }
      case "conditional_expression":
        return this.make({ kind: "conditional", condition: part(0), whenTrue: part(1), whenFalse: part(2) }, extent);
      case "cast_expression": {
        const type = typeIn(child(0));
        const operand = part(1);
        const left = extentOf(child(0), starts);
        const variable = left.first === left.last && this.around.lookUp(type.name);
        if (!variable) return this.make({ kind: "cast", type, operand }, extent);
        // `(a) & b` and `(a) - 1` only look like casts.
        if (operand.kind !== "unary" || operand.first !== left.last + 2) return this.unknown(extent);
        return this.make(
          { kind: "binary", operator: operand.operator, left: this.name(left), right: operand.operand },
          extent,
        );
      }
      case "compound_literal_expression":
        return this.list(child(1), starts, extent, typeIn(child(0)));
      case "initializer_list":
        return this.list(shape, starts, extent, undefined);
      default:
        return this.unknown(extent);
    }
  }

  /** `new T[n]` gives memory that holds no value yet, as `calloc` does. */
  private newArray(extent: Extent): Expr {
    const isPlain = !this.around.body.tokens
      .slice(extent.first, extent.last + 1)
      .some(({ text }) => /^[({=]|^[-+]{2}/.test(text));
    return isPlain ? this.literal("null", extent) : this.unknown(extent);
  }

  private word(extent: Extent): Expr {
    const { text, hides } = tokenAt(this.around.body, extent.first);
    if (text === "[") return this.around.lambda(extent);
    if (UNEVALUATED.has(text)) return this.literal("other", extent);
    if (hides || extent.last > extent.first) return this.unknown(extent);
    return text === "nullptr" || text === "NULL" ? this.literal("null", extent) : this.name(extent);
  }

  private list({ children }: Shape, starts: Starts, extent: Extent, type: TypeName | undefined): Expr {
    const isPair = ({ type: kind }: Shape) => kind === "initializer_pair";
    const items = children.map((each) => this.convert(isPair(each) ? (each.children.at(-1) as Shape) : each, starts));
    const designators = children.map((each) => {
      const field = each.children.at(-2);
      if (!isPair(each)) return undefined;
      return field?.type === "field_designator" && each.children.length === 2 ? starts[field.last] : -1;
    });
    return this.make({ kind: "list", items, designators, type }, extent);
  }
}
