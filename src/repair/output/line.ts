/**
 * Reads a line of a tool's output so that what opaque pointers may change drops out of it: pointee types,
 * constant casts, the way that a `getelementptr` counts, intrinsic suffixes, and the names of values.
 */

import { noOpCastAt } from "../../ir/casts/instructions.js";
import { valueTokens } from "../../ir/casts/names.js";
import { remangle } from "../../ir/intrinsics/mangling.js";
import { constantOpener, noOpConstantAt, pointerTypeAt } from "../../ir/syntax/constants.js";
import { lex } from "../../ir/syntax/lexer.js";
import { pointerTest } from "../../ir/syntax/look-alikes.js";
import { Statement } from "../../ir/syntax/statement.js";
import { itemsIn, type Span } from "../../ir/syntax/tokens.js";
import { typeEnd } from "../../ir/syntax/types.js";
import { applyEdits } from "../../text/edits.js";
import type { Range } from "../../text/ranges.js";
import type { Layout } from "./layout.js";
import { CONSTANT, type Offset, offsetOf } from "./offsets.js";

/** A token that the other mode's line must have too. */
export interface Anchor extends Range {
  /** For a value or a block, its name with the sigil; a label in the text has none. */
  readonly name?: string;
}

export interface Gep {
  readonly base: Anchor;
  readonly offset: Offset | undefined;
  /** Its element type and its constant indices. */
  readonly form: string;
  readonly isInBounds: boolean;
  readonly endsWithValue: boolean;
}

export interface Line {
  readonly text: string;
  /** Equal for two lines that differ only as the pointer mode may make them. */
  readonly key: string;
  readonly anchors: readonly Anchor[];
  /** The tokens, with each pointer type as one. */
  readonly words: readonly Range[];
  /** The values and blocks that it defines. */
  readonly defines: readonly Anchor[];
  /** For a cast between pointers or an all-zero `getelementptr`, its operand. */
  readonly copyOf?: Anchor;
  readonly gep?: Gep;
  /** What it says of arguments that are globals. LLVM infers more of that once a global has no cast around it. */
  readonly promises: readonly string[];
  readonly isTypeDefinition: boolean;
}

const INFERRED = /^(?:nonnull|noundef|dereferenceable)$/;
const LABEL = /^(?:[\w.$-]+|"[^"]*")(?=:(?: |$))/;

function intrinsicKey(name: string): string {
  return applyEdits(name, remangle(name, new Map(), true)).replace(/\.p0(?=\.|$)/g, "");
}

export function readLine(text: string, layout: Layout): Line {
  return new LineReader(text, layout).read();
}

class LineReader {
  private readonly line: Statement;
  private readonly values: ReadonlySet<number>;
  private readonly anchors: Anchor[] = [];
  private readonly keys: string[] = [];
  private readonly promises: string[] = [];
  private gep: Gep | undefined;

  constructor(
    private readonly text: string,
    private readonly layout: Layout,
  ) {
    // Comments are output too. A label becomes one token, whatever it holds.
    const masked = text.replaceAll(";", ":").replace(LABEL, (label) => "_".repeat(label.length));
    const tokens = lex(masked, { start: 0, end: text.length }, "code");
    this.line = new Statement({ text, setting: "code", tokens, isPointer: pointerTest(tokens, "ir") });
    this.values = new Set(valueTokens(this.line, { has: (name) => layout.isTypeName(name) }));
  }

  read(): Line {
    const { line, text, anchors, promises } = this;
    const label = LABEL.exec(text)?.[0];
    if (label) this.add({ start: 0, end: label.length, name: `%${label}` }, "%");
    this.walk({ first: label ? 1 : 0, last: line.tokens.length - 1 });
    const { gep } = this;
    const hasResult = this.values.has(0) && line.at(1).text === "=";
    const isOfElement = this.keys.some((key) => /^\+-?\d/.test(key));
    const cast = hasResult && !isOfElement ? noOpCastAt(line, 2) : undefined;
    const castOperand = cast && anchors.find(({ start }) => start >= line.at(cast.operand.first).start);
    const isLocal = ({ name }: Anchor) => name?.[0] === "%";
    return {
      text,
      key: this.keys.join(" "),
      anchors,
      words: this.words(),
      defines: label || hasResult ? anchors.slice(0, 1) : line.at(0).text === "define" ? anchors.filter(isLocal) : [],
      copyOf: gep?.offset?.size === 0 && !isOfElement ? gep.base : castOperand,
      gep,
      promises,
      isTypeDefinition: line.at(1).text === "=" && line.at(2).text === "type",
    };
  }

  private words(): Range[] {
    const { line } = this;
    const words: Range[] = [];
    for (let index = 0; index < line.tokens.length; index++) {
      const { start } = line.at(index);
      index = this.pointerEnd(index) ?? index;
      words.push({ start, end: line.at(index).end });
    }
    return words;
  }

  private pointerEnd(index: number): number | undefined {
    const { line } = this;
    if (line.at(index).text !== "ptr") return line.pointerAt(index)?.last;
    return line.at(index + 1).text === "addrspace" ? Math.max(index, line.at(index + 2).partner) : index;
  }

  private add(anchor: Anchor, key: string): void {
    this.anchors.push(anchor);
    this.keys.push(key);
  }

  private walk({ first, last }: Span): void {
    for (let index = first; index <= last; index++) index = this.step(index);
  }

  /** Reads what starts at the token, and returns its last token. */
  private step(index: number): number {
    const { line } = this;
    const { kind, text, start, end } = line.at(index);
    const pointerEnd = this.pointerEnd(index);
    if (pointerEnd !== undefined) {
      const spelling = line.pointerAt(index)?.spelling ?? line.slice({ first: index, last: pointerEnd });
      if (spelling !== "ptr") this.keys.push(spelling);
      return pointerEnd;
    }
    const folded =
      kind === "word" ? (this.constant(index) ?? this.instruction(index) ?? this.attribute(index)) : undefined;
    if (folded !== undefined) return folded;
    if (text.startsWith("@llvm.")) this.add({ start, end }, intrinsicKey(text));
    else if (this.values.has(index)) this.add({ start, end, name: text }, "%");
    else if (kind !== "global") this.add({ start, end }, text);
    else this.add({ start, end, name: text }, this.globalKey(index, index));
    return index;
  }

  /** As an operand, a global may take the place of a value that was a cast of it. `last` ends the constant that holds it. */
  private globalKey(index: number, last: number): string {
    return index === 0 || this.line.at(last + 1).text === "(" ? this.line.at(index).text : "%";
  }

  /** Of a constant cast or `getelementptr`, its base and the bytes that it adds remain. */
  private constant(index: number): number | undefined {
    const { line } = this;
    let bytes = 0n;
    let base: Span | undefined;
    for (let open = constantOpener(line, index); open >= 0; open = constantOpener(line, base.first)) {
      const cast = noOpConstantAt(line, base?.first ?? index);
      const parts =
        cast || line.at(open - 1).text === "bitcast" ? undefined : this.gepParts(itemsIn(line.tokens, open));
      if (!cast && !parts?.offset) break;
      bytes += parts?.offset?.get(CONSTANT) ?? 0n;
      base = (cast?.operand ?? parts?.base) as Span;
    }
    if (!base) return undefined;
    this.walk(base);
    const last = Math.max(base.last, line.at(constantOpener(line, index)).partner);
    if (line.at(base.last).kind === "global") this.keys.splice(-1, 1, this.globalKey(base.last, last));
    if (bytes !== 0n) this.keys.push(`+${bytes}`);
    return last;
  }

  private gepParts([type, pointer, ...rest]: readonly Span[]) {
    const { line } = this;
    const baseType = pointer && pointerTypeAt(line, pointer.first);
    if (!type || !pointer || !baseType || baseType.last >= pointer.last) return undefined;
    const indices = rest.filter(({ first }) => line.at(first).kind !== "metadata");
    const offset = offsetOf(line, type, indices, this.layout);
    return { type, baseType: baseType.text, base: { first: baseType.last + 1, last: pointer.last }, indices, offset };
  }

  /** The key of a `getelementptr` instruction has its operands that are values; `gep` has the rest. */
  private instruction(index: number): number | undefined {
    const { line } = this;
    if (index !== 2 || line.at(index).text !== "getelementptr") return undefined;
    const isInBounds = line.at(index + 1).text === "inbounds";
    const parts = this.gepParts(itemsIn(line.tokens, isInBounds ? index + 1 : index));
    if (!parts || typeEnd(line.tokens, parts.type.first) !== parts.type.last) return undefined;
    const { start, end } = line.at(index);
    this.add({ start, end }, `getelementptr ${parts.baseType}`);
    const count = this.anchors.length;
    this.walk(parts.base);
    const base = this.anchors[count];
    const form = [line.opaqueText(parts.type)];
    for (const span of parts.indices) {
      const isValue = this.values.has(span.last);
      if (isValue) this.step(span.last);
      form.push(line.opaqueText({ first: span.first, last: span.last - Number(isValue) }));
    }
    const { last } = parts.indices.at(-1) ?? parts.base;
    const endsWithValue = this.values.has(last);
    if (base) this.gep = { base, offset: parts.offset, form: form.join(), isInBounds, endsWithValue };
    return last;
  }

  private attribute(index: number): number | undefined {
    const { line } = this;
    const endOf = (first: number) =>
      line.at(first + 1).text === "(" ? Math.max(first, line.at(first + 1).partner) : first;
    if (line.at(index).text === "elementtype") return endOf(index);
    if (!INFERRED.test(line.at(index).text)) return undefined;
    let value = index;
    while (/^(?:word|number)$/.test(line.at(value).kind) && constantOpener(line, value) < 0) value = endOf(value) + 1;
    const isGlobal = line.at(value).kind === "global" && line.at(value + 1).text !== "(";
    if (!isGlobal && constantOpener(line, value) < 0) return undefined;
    this.promises.push(`${this.anchors.length} ${line.slice({ first: index, last: endOf(index) })}`);
    return endOf(index);
  }
}
