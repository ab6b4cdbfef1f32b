/** Turns tokens into expressions, by way of the shape that tree-sitter finds in them. */
import { wordSet } from "../../llvm/words.js";
import { named, readName, readType, type TypeName } from "../syntax/declarators.js";
import type { ExpressionParser, Shape } from "../syntax/parser.js";
import { angleCloserOf, closerOf, findOutside, wordsAt } from "../syntax/tokens.js";
import {
  type Body,
  type Callable,
  type Expr,
  type Extent,
  type Local,
  type Name,
  partsOf,
  tokenAt,
  type Unknown,
} from "./tree.js";

/** What an expression needs from the statements around it. */
export interface Surroundings {
  readonly body: Body;
  readonly callable: Callable;
  lookUp(name: string): Local | undefined;
  lambda(extent: Extent): Expr;
}

const C_KEYWORDS =
  "void bool char short int long signed unsigned float double const volatile struct union enum true false";
const KEYWORDS = { c: wordSet(C_KEYWORDS), cpp: wordSet(`${C_KEYWORDS} new delete this template typename not and or`) };
const UNEVALUATED = wordSet("sizeof alignof _Alignof __alignof__ offsetof noexcept typeid");
const LANGUAGE_CASTS = wordSet("static_cast const_cast reinterpret_cast dynamic_cast");
const LITERALS: Readonly<Record<string, string>> = { number: "0", string: '""', character: "0" };
const OPERATORS: Readonly<Record<string, string>> = { not: "!", and: "&&", or: "||" };

type Fields<Each extends Expr = Expr> = Each extends Expr
  ? Omit<Each, "body" | "callable" | "parent" | "holder" | "parentheses" | "step" | "firstStep" | "first" | "last">
  : never;

/** The words that the parser sees, and the tokens that each stands for. */
interface Words {
  readonly texts: string[];
  readonly extents: Extent[];
}

class NotUnderstood extends Error {}

/** What all kinds of expression have, in one layout. */
class Lowered {
  kind = "";
  parent: unknown;
  holder: unknown;
  parentheses = 0;
  step = 0;
  firstStep = 0;

  constructor(
    readonly body: Body,
    readonly callable: Callable,
    readonly first: number,
    readonly last: number,
  ) {}
}

export class ExpressionReader {
  constructor(
    private readonly parser: ExpressionParser,
    private readonly around: Surroundings,
  ) {}

  make<Made extends Fields>(fields: Made, { first, last }: Extent): Extract<Expr, { kind: Made["kind"] }> {
    const { body, callable } = this.around;
    const expr = Object.assign(new Lowered(body, callable, first, last), fields) as unknown as Extract<
      Expr,
      { kind: Made["kind"] }
    >;
    for (const part of partsOf(expr)) part.parent = expr;
    return expr;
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
    return this.make({ kind: "name", name: type.name, at, type, local }, extent);
  }

  /** The expression that the tokens from `first` up to `end` spell. */
  read(first: number, end: number): Expr {
    const extent = { first, last: Math.max(first, end - 1) };
    const words = this.wordsOf(first, end);
    const shape = words && words.texts.length > 0 && this.parser.shapeOf(words.texts);
    try {
      return shape ? this.convert(shape, words) : this.unknown(extent);
    } catch (error) {
      if (error instanceof NotUnderstood) return this.unknown(extent);
      throw error;
    }
  }

  /** A lambda, a block in parentheses, an unevaluated operand and an unexpanded macro are one word each. */
  private wordsOf(from: number, end: number): Words | undefined {
    const { tokens, item } = this.around.body;
    const keywords = item.file.isC ? KEYWORDS.c : KEYWORDS.cpp;
    const words: Words = { texts: [], extents: [] };
    for (let first = from; first < end; first++) {
      const { kind, text, hides } = tokenAt(this.around.body, first);
      const following = tokens[first + 1]?.text;
      let last = first;
      let word = LITERALS[kind] ?? (kind === "word" && !keywords.has(text) ? "a" : text);
      if (word === "a" && (text === "throw" || text === "operator" || text.startsWith("co_")) && !item.file.isC)
        return undefined;
      if ((hides || UNEVALUATED.has(text)) && following === "(") last = closerOf(tokens, first + 1, end);
      else if (text === "sizeof") word = text;
      else if (text === "(" && following === "{" && !/^[a>\]]$/.test(words.texts.at(-1) ?? ""))
        last = closerOf(tokens, first, end);
      else if (text === "[" && !/^[a0)\]]$|^"|^(?:delete|this)$/.test(words.texts.at(-1) ?? "")) {
        const after = closerOf(tokens, first, end) + 1;
        const brace =
          /^[={.[]$/.test(tokens[after]?.text ?? "=") && tokens[after]?.text !== "{"
            ? end
            : findOutside(tokens, after, end, "{");
        if (brace < end) last = closerOf(tokens, brace, end);
      }
      if (last >= end) return undefined;
      words.texts.push(last > first ? "a" : word);
      words.extents.push({ first, last });
      first = last;
    }
    return words;
  }

  private nameIn({ first, last }: Extent) {
    const { tokens } = this.around.body;
    if (first === last) return { type: named(tokenAt(this.around.body, first).text), nameAt: first };
    const name = readName(tokens, first, last + 1);
    if (name?.next !== last + 1) throw new NotUnderstood();
    return name;
  }

  private convert(shape: Shape, words: Words): Expr {
    const { body } = this.around;
    const extentOf = ({ first, last }: Shape) => ({
      first: (words.extents[first] as Extent).first,
      last: (words.extents[last] as Extent).last,
    });
    const extent = extentOf(shape);
    const { children } = shape;
    const child = (index: number): Shape => {
      const found = children.at(index);
      if (!found) throw new NotUnderstood();
      return found;
    };
    const part = (index: number) => this.convert(child(index), words);
    const between = (from: number, to: number) => {
      const operator = words.texts.slice(from, to).join("");
      return OPERATORS[operator] ?? operator;
    };
    const typeIn = (of: Shape) => readType(body.tokens, extentOf(of).first, extentOf(of).last + 1);
    const argumentsOf = (list: Shape) => list.children.map((each) => this.convert(each, words));
    switch (shape.type) {
      case "identifier":
        return this.word(extent);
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
        const { text } = tokenAt(body, extent.last);
        const digits = text
          .replaceAll("'", "")
          .replace(/[uUlL]+$/, "")
          .replace(/^0(?=\d)/, "0o");
        const value = shape.type === "number_literal" ? Number(digits) : Number(text === "true");
        return this.make(
          { kind: "literal", sort: "number", value: Number.isInteger(value) ? value : undefined },
          extent,
        );
      }
      case "string_literal":
      case "concatenated_string":
        return this.make({ kind: "literal", sort: "string", value: undefined }, extent);
      case "sizeof_expression":
        return this.make({ kind: "literal", sort: "other", value: undefined }, extent);
      case "this":
        return this.make({ kind: "this" }, extent);
      case "parenthesized_expression": {
        const inner = part(0);
        inner.parentheses++;
        return inner;
      }
      case "field_expression": {
        const { type, nameAt: at } = this.nameIn(extentOf(child(-1)));
        const isArrow = words.texts[child(0).last + 1] === "->";
        if (!isArrow && words.texts[child(0).last + 1] !== ".") throw new NotUnderstood();
        return this.make({ kind: "member", name: type.name, at, type, object: part(0), isArrow }, extent);
      }
      case "subscript_expression": {
        const [index] = argumentsOf(child(1));
        return index ? this.make({ kind: "index", object: part(0), index }, extent) : this.unknown(extent);
      }
      case "call_expression": {
        const [callee, args] = [part(0), argumentsOf(child(1))];
        const [operand] = args;
        const type = callee.kind === "name" && LANGUAGE_CASTS.has(callee.name) ? callee.type.args[0] : undefined;
        if (type && operand) return this.make({ kind: "cast", type, operand }, extent);
        return this.make({ kind: "call", form: "call", callee, args, open: extentOf(child(1)).first }, extent);
      }
      case "new_expression": {
        const [type, list] = children.filter((each, index) => index > 0 || each.type !== "argument_list");
        if (!type || !/identifier|template_type/.test(type.type) || list?.type === "new_declarator")
          return this.newArray(extent);
        const callee = this.name(extentOf(type), false);
        const open = list ? extentOf(list).first : extent.last;
        return this.make({ kind: "call", form: "new", callee, args: list ? argumentsOf(list) : [], open }, extent);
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
        const left = extentOf(child(0));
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
        return this.list(child(1), words, extent, typeIn(child(0)));
      case "initializer_list":
        return this.list(shape, words, extent, undefined);
      default:
        return this.unknown(extent);
    }
  }

  /** `new T[n]` gives memory that holds no value yet, as `calloc` does. */
  private newArray(extent: Extent): Expr {
    const isPlain = !this.around.body.tokens
      .slice(extent.first, extent.last + 1)
      .some(({ text }) => /^[({=]|^[-+]{2}/.test(text));
    return isPlain ? this.make({ kind: "literal", sort: "null", value: undefined }, extent) : this.unknown(extent);
  }

  private word(extent: Extent): Expr {
    const { text, hides } = tokenAt(this.around.body, extent.first);
    if (text === "[") return this.around.lambda(extent);
    if (UNEVALUATED.has(text)) return this.make({ kind: "literal", sort: "other", value: undefined }, extent);
    if (hides || extent.last > extent.first) return this.unknown(extent);
    return text === "nullptr" || text === "NULL"
      ? this.make({ kind: "literal", sort: "null", value: undefined }, extent)
      : this.name(extent);
  }

  private list({ children }: Shape, words: Words, extent: Extent, type: TypeName | undefined): Expr {
    const isPair = ({ type: kind }: Shape) => kind === "initializer_pair";
    const items = children.map((each) => this.convert(isPair(each) ? (each.children.at(-1) as Shape) : each, words));
    const designators = children.map((each) => {
      const field = each.children.at(-2);
      if (!isPair(each)) return undefined;
      return field?.type === "field_designator" ? (words.extents[field.last] as Extent).first : -1;
    });
    return this.make({ kind: "list", items, designators, type }, extent);
  }
}

/** The chain of calls and member accesses around a name, up to the end of its own arguments. */
export function postfixAround(body: Body, at: number): Extent {
  const { tokens } = body;
  const isWord = (index: number) =>
    tokens[index]?.kind === "word" && !/^(?:return|else|if|while)$/.test(tokens[index].text);
  const openerOf = (close: number, open: string) => {
    const closes = (index: number) =>
      (open === "<" ? angleCloserOf(tokens, index) : closerOf(tokens, index, close + 1)) === close;
    let index = close - 1;
    while (index >= 0 && !(tokens[index]?.text === open && closes(index))) index--;
    return index;
  };
  const OPENERS: Readonly<Record<string, string>> = { ")": "(", "]": "[", ">": "<" };
  let first = at;
  while (/^(?:\.|->|::)$/.test(tokens[first - 1]?.text ?? "")) {
    let index = first - 2;
    for (let open = OPENERS[tokens[index]?.text ?? ""]; open; open = OPENERS[tokens[index]?.text ?? ""]) {
      first = Math.max(0, openerOf(index, open));
      index = first - 1;
    }
    if (!isWord(index)) break;
    first = index;
  }
  if (tokens[first - 1]?.text === "new") first--;
  return { first, last: tokens[at + 1]?.text === "(" ? Math.min(closerOf(tokens, at + 1), tokens.length - 1) : at };
}
