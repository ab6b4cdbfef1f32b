/** IR inside the string literals of another language. */
import type { AnalysisContext } from "../engine/analyser.js";
import type { Proposal } from "../engine/finding.js";
import type { Source } from "../engine/source.js";
import { runIrPass } from "../ir/pass/pass.js";
import type { IrRule } from "../ir/rule.js";
import { HOLE_MARK, lex } from "../ir/syntax/lexer.js";
import { withLineFeeds } from "../ir/syntax/lines.js";
import { definesFunction, isIrLine } from "../ir/syntax/looks-like-ir.js";
import type { Edit } from "../text/edits.js";
import { lastAtOrBefore, type Range } from "../text/ranges.js";
import { moduleDocument } from "./ll.js";

/**
 * A range of the source that gives part of a string's value: `text` as it stands, an `escape` as its `value`, and a
 * `hole`, such as `${type}`, as one opaque token. A `fixed` piece, such as `'*'`, has a `value` too, and no edit may
 * touch it. An edit may drop or repeat a hole only if it `isPure`. What lies between two pieces, such as the quotes of
 * joined literals, is never edited.
 */
export type Piece =
  | (Range & { readonly kind: "text" })
  | (Range & { readonly kind: "escape" | "fixed"; readonly value: string })
  | (Range & { readonly kind: "hole"; readonly isPure: boolean });

const ESCAPE = /\\(?:\r?\n|x[\da-fA-F]{1,2}|u\{[\da-fA-F]+\}|u[\da-fA-F]{4}|[0-7]{1,3}|.)/gs;
const ESCAPED: Readonly<Record<string, string>> = { n: "\n", t: "\t", r: "\r", "\n": "", "\r\n": "" };

/** The pieces of the inside of a literal that has the backslash escapes of C or JavaScript. */
export function escapedPieces(text: string, { start, end }: Range): Piece[] {
  const pieces: Piece[] = [];
  let from = start;
  for (const match of text.slice(start, end).matchAll(ESCAPE)) {
    const at = start + match.index;
    if (at > from) pieces.push({ kind: "text", start: from, end: at });
    from = at + match[0].length;
    pieces.push({ kind: "escape", start: at, end: from, value: valueOfEscape(match[0].slice(1)) });
  }
  if (end > from) pieces.push({ kind: "text", start: from, end });
  return pieces;
}

function valueOfEscape(body: string): string {
  const isOctal = /^[0-7]/.test(body);
  if (!isOctal && !/^[xu]./.test(body)) return ESCAPED[body] ?? body;
  const code = isOctal ? Number.parseInt(body, 8) : Number.parseInt(body.replace(/^[xu]\{?/, ""), 16);
  return code > 1 && code < 128 ? String.fromCharCode(code) : "?";
}

function valuesOf(text: string, pieces: readonly Piece[]): string[] {
  return pieces.map((piece, index) => {
    if (piece.kind === "text") return text.slice(piece.start, piece.end).replaceAll(HOLE_MARK, "?");
    return piece.kind === "hole" ? `${HOLE_MARK}${index}${HOLE_MARK}` : piece.value;
  });
}

/** Lines that IR has, but that show nothing by themselves. */
const NEUTRAL_LINE = /^\s*(?:$|;|[{}\]]\s*$|[\w.$"-]+:|ret void|unreachable|target |source_filename|attributes |\$)/;

/** Whether the string is IR beyond doubt: it defines a function, or its first telling line is IR, or half of them are. */
export function isProvablyIr(text: string, pieces: readonly Piece[]): boolean {
  const tokensOf = (line: string) => lex(line, { start: 0, end: line.length }, "code");
  const all = valuesOf(text, pieces).join("").split("\n");
  const lines = all.filter((line) => !NEUTRAL_LINE.test(line.replace(MARKED_HOLE, "")));
  if (lines.length > 0 && (isIrLine(lines[0] as string) || lines.filter(isIrLine).length * 2 >= lines.length))
    return true;
  return all.some((line) => /^\s*(?:define|target|source_filename) /.test(line) && definesFunction(tokensOf(line)));
}

/** Stands for a part of a string that is filled in at run time. */
export const HOLE = "\0";

export function spelledBy(pieces: readonly Piece[], text: string): string {
  const spelling = (piece: Piece) =>
    piece.kind === "text" ? text.slice(piece.start, piece.end) : piece.kind === "hole" ? HOLE : piece.value;
  return pieces.map(spelling).join("");
}

/** A word and a hole, such as `load ${name}*`, could be a message or a glob. */
const TOO_SHORT_TO_TELL = new RegExp(String.raw`^\s*\w+ ${HOLE}\**\s*$`);

/** The pieces that are IR, if any are. A hole at the start may be indentation, or the IR so far. */
export function irPiecesOf(pieces: readonly Piece[], text: string): readonly Piece[] | undefined {
  const readings = pieces[0]?.kind === "hole" ? [pieces, pieces.slice(1)] : [pieces];
  return readings.find((reading) => isProvablyIr(text, reading) && !TOO_SHORT_TO_TELL.test(spelledBy(reading, text)));
}

/** Runs the IR rules over the string that the pieces spell. Offsets in the result are the source's. */
export function migrateEmbeddedIr(
  source: Source,
  pieces: readonly Piece[],
  rules: readonly IrRule[],
  context: AnalysisContext,
): Proposal[] {
  const literal = new Literal(withLineFeeds(source.text), pieces);
  const accepts = (rule: string, offset: number) => context.accepts(rule, source, literal.sourceOffset(offset));
  const proposals = runIrPass(moduleDocument(literal.value), rules, { options: context.options, accepts });
  return proposals.map(({ rule, status, edits, ...found }): Proposal => {
    const offset = literal.sourceOffset(found.offset);
    const message = literal.withHoles(found.message);
    if (edits && !literal.keepsEffects(edits)) {
      const reason = "Left as it is, since the edit would drop or repeat a part that is filled in at run time.";
      return { rule, status: "manual", offset, message: `${message} ${reason}` };
    }
    return { rule, status, offset, message, edits: edits?.flatMap((edit) => literal.sourceEdits(edit)) };
  });
}

const MARKED_HOLE = new RegExp(`${HOLE_MARK}(\\d+)${HOLE_MARK}`, "g");

/** The value of a string, and the way back from it to the source. */
class Literal {
  readonly value: string;
  private readonly starts: number[] = [];

  constructor(
    private readonly text: string,
    private readonly pieces: readonly Piece[],
  ) {
    const values = valuesOf(text, pieces);
    let length = 0;
    for (const value of values) {
      this.starts.push(length);
      length += value.length;
    }
    this.value = values.join("");
  }

  sourceOffset(offset: number): number {
    const index = lastAtOrBefore(this.starts, offset);
    const piece = this.pieces[index] as Piece;
    return piece.kind === "text" ? piece.start + offset - (this.starts[index] as number) : piece.start;
  }

  withHoles(text: string): string {
    return text.replace(MARKED_HOLE, (_, index) => {
      const { start, end } = this.pieces[Number(index)] as Piece;
      return this.text.slice(start, end);
    });
  }

  keepsEffects(edits: readonly Edit[]): boolean {
    const effects = (text: string) =>
      [...text.matchAll(MARKED_HOLE)]
        .filter((match) => {
          const piece = this.pieces[Number(match[1])];
          return piece?.kind === "hole" && !piece.isPure;
        })
        .join();
    const touchesFixed = (start: number, end: number) =>
      this.pieces
        .slice(lastAtOrBefore(this.starts, start), lastAtOrBefore(this.starts, end - 1) + 1)
        .some(({ kind }) => kind === "fixed");
    return edits.every(
      ({ start, end, text }) => !touchesFixed(start, end) && effects(this.value.slice(start, end)) === effects(text),
    );
  }

  /** One edit for each piece that the edit covers; the first takes the new text. */
  sourceEdits({ start, end, text }: Edit): Edit[] {
    const edits: Edit[] = [];
    // An insertion belongs to what comes before it.
    const first = Math.max(0, lastAtOrBefore(this.starts, start === end ? start - 1 : start));
    for (let i = first; i === first || (this.starts[i] ?? Infinity) < end; i++) {
      const piece = this.pieces[i] as Piece;
      const shift = piece.start - (this.starts[i] as number);
      const isText = piece.kind === "text";
      const from = isText ? Math.max(piece.start, start + shift) : start === end ? piece.end : piece.start;
      const to = isText ? Math.min(piece.end, end + shift) : piece.end;
      const last = edits.at(-1);
      if (last?.end === from) edits[edits.length - 1] = { ...last, end: to };
      else edits.push({ start: from, end: to, text: last ? "" : this.encode(text) });
    }
    return edits;
  }

  /** New text is copied from the string, so a character is escaped the way the string escapes it. */
  private encode(text: string): string {
    const escaped = text.replace(/["'`\\]/g, (char) => {
      const model = this.pieces.find((piece) => piece.kind === "escape" && piece.value === char);
      return model ? this.text.slice(model.start, model.end) : char;
    });
    return this.withHoles(escaped);
  }
}
