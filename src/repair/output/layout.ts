/** The sizes of types, as far as they are needed to tell whether two `getelementptr`s reach the same byte. */
import { lex, type Token } from "../../ir/syntax/lexer.js";
import { itemsIn, type Span, tokenAt } from "../../ir/syntax/tokens.js";
import { addressSpaceOf } from "../../ir/syntax/types.js";

/** In bytes. */
interface Shape {
  /** With the padding that an array of it has. */
  readonly size: bigint;
  readonly alignment: bigint;
  /** Of a scalar or a vector. */
  readonly bits?: bigint;
  readonly element?: Shape;
  readonly fields?: readonly { readonly offset: bigint; readonly shape: Shape }[];
}

const DEFAULT_LAYOUT = "p:64:64-i1:8-i8:8-i16:16-i32:32-i64:32";
const FLOAT_BITS = new Map(
  Object.entries({ half: 16, bfloat: 16, float: 32, double: 64, x86_fp80: 80, fp128: 128, ppc_fp128: 128 }),
);

const roundUp = (size: bigint, alignment: bigint) => ((size + alignment - 1n) / alignment) * alignment;

export class Layout {
  /** From a kind such as `i32` or `p1` to its numbers, in bits. */
  private readonly specifications = new Map<string, bigint[]>();
  private readonly definitions = new Map<string, string>();
  private readonly shapes = new Map<string, Shape | undefined>();

  /** Of two definitions of a type, or two data layouts, the first counts. */
  constructor(module: string) {
    const layout = /^\s*target datalayout = "(.*)"/m.exec(module)?.[1];
    for (const [, kind = "", numbers = ""] of `${DEFAULT_LAYOUT}-${layout}`.matchAll(/(?:^|-)([pifv]\d*)((?::\d+)+)/g))
      this.specifications.set(kind === "p" ? "p0" : kind, numbers.slice(1).split(":").map(BigInt));
    for (const [, name = "", body = ""] of module.matchAll(/^ *(%(?:"[^"\n]*"|[\w.$-]+)) *= *type (.*)/gm))
      if (!this.definitions.has(name)) this.definitions.set(name, body);
  }

  isTypeName(name: string): boolean {
    return this.definitions.has(name);
  }

  /** Undefined for a type whose size is not a known number. */
  shapeOf(tokens: readonly Token[], { first, last }: Span): Shape | undefined {
    const { text, kind } = tokenAt(tokens, first);
    const isTyped = tokenAt(tokens, last).text === "*";
    if (isTyped || text === "ptr") {
      const space = addressSpaceOf(tokens, isTyped ? last - 1 : last);
      const [bits = 64n, alignment] = this.specifications.get(`p${space}`) ?? this.specifications.get("p0") ?? [];
      return scalar(bits, alignment);
    }
    if (kind === "local") return this.named(text);
    if (text === "{") return this.struct(tokens, first, false);
    if (text === "<" && tokenAt(tokens, first + 1).text === "{") return this.struct(tokens, first + 1, true);
    if (text === "[" || text === "<") return this.sequence(tokens, { first, last });
    if (/^i[1-9]\d*$/.test(text)) return this.integer(BigInt(text.slice(1)));
    const bits = FLOAT_BITS.get(text);
    return bits === undefined ? undefined : scalar(BigInt(bits), this.specifications.get(`f${bits}`)?.[0]);
  }

  private named(name: string): Shape | undefined {
    if (this.shapes.has(name)) return this.shapes.get(name);
    // A type that holds itself has no size.
    this.shapes.set(name, undefined);
    const body = this.definitions.get(name) ?? "";
    const tokens = lex(body, { start: 0, end: body.length }, "code");
    const shape = this.shapeOf(tokens, { first: 0, last: tokens.length - 1 });
    this.shapes.set(name, shape);
    return shape;
  }

  /** An integer is aligned as the next wider one that the layout lists, or else as the widest. */
  private integer(bits: bigint): Shape {
    const listed = [...this.specifications.keys()]
      .filter((kind) => kind[0] === "i")
      .map((kind) => Number(kind.slice(1)));
    const wider = listed.filter((width) => width >= bits);
    const model = wider.length > 0 ? Math.min(...wider) : Math.max(...listed);
    return scalar(bits, this.specifications.get(`i${model}`)?.[0]);
  }

  private sequence(tokens: readonly Token[], { first, last }: Span): Shape | undefined {
    const digits = tokenAt(tokens, first + 1).text;
    const element = /^\d+$/.test(digits) && this.shapeOf(tokens, { first: first + 3, last: last - 1 });
    if (!element) return undefined;
    const count = BigInt(digits);
    if (tokenAt(tokens, first).text === "[")
      return { size: count * element.size, alignment: element.alignment, element };
    const bits = count * (element.bits ?? 0n);
    return { ...scalar(bits, this.specifications.get(`v${bits}`)?.[0]), element };
  }

  private struct(tokens: readonly Token[], open: number, isPacked: boolean): Shape | undefined {
    const fields = [];
    let size = 0n;
    let alignment = 1n;
    for (const member of itemsIn(tokens, open)) {
      const shape = this.shapeOf(tokens, member);
      if (!shape) return undefined;
      const offset = isPacked ? size : roundUp(size, shape.alignment);
      fields.push({ offset, shape });
      size = offset + shape.size;
      if (!isPacked && shape.alignment > alignment) alignment = shape.alignment;
    }
    return { size: roundUp(size, alignment), alignment, fields };
  }
}

/** With no alignment of its own, a type is aligned to its size, rounded up to a power of two. */
function scalar(bits: bigint, alignmentBits: bigint | undefined): Shape {
  const bytes = (bits + 7n) / 8n;
  let alignment = (alignmentBits ?? 0n) / 8n;
  if (alignment === 0n) for (alignment = 1n; alignment < bytes; ) alignment *= 2n;
  return { size: roundUp(bytes, alignment), alignment, bits };
}
