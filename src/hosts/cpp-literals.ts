import type { Analyser } from "../engine/analyser.js";
import type { IrRule } from "../ir/rule.js";
import { type Lexeme, lexemesOf } from "../text/c-lexer.js";
import { escapedPieces, isProvablyIr, migrateEmbeddedIr, type Piece } from "./embedded.js";

import { withLineFeeds } from "./ll.js";

const IR_WORDS = /(?<![#\w])de(?:fine|clare) [^\n@]{1,400}@|[%@][\w.]+ = [a-z]|store i\d|\* @\w|\* blockaddress/;

/** Groups the literals that the compiler joins into one. */
function* joinedLiterals(text: string): Generator<Lexeme[]> {
  let group: Lexeme[] = [];
  let end = 0;
  for (const lexeme of lexemesOf(text)) {
    if (group.length > 0 && !/^[\s\\]*(?:u8)?R?$/.test(text.slice(end, lexeme.start))) {
      yield group;
      group = [];
    }
    if (lexeme.kind !== "comment") group.push(lexeme);
    end = lexeme.end;
  }
  if (group.length > 0) yield group;
}

const FORMAT_CALL = /(?:printf|[fF]ormat\w*|fmt)\s*\([^;"]*$/;
const PLACEHOLDER = /%%|%[-+#\d.]*(?:ll?|z)?[sdiuxXc]|\{\d*\}/g;

/** In a format string a placeholder takes an argument, so it must be neither dropped nor repeated. */
function withPlaceholders(text: string, piece: Piece): Piece[] {
  if (piece.kind !== "text") return [piece];
  const pieces: Piece[] = [];
  let from = piece.start;
  for (const match of text.slice(piece.start, piece.end).matchAll(PLACEHOLDER)) {
    const start = piece.start + match.index;
    if (start > from) pieces.push({ kind: "text", start: from, end: start });
    from = start + match[0].length;
    const range = { start, end: from };
    pieces.push(
      match[0] === "%%" ? { ...range, kind: "escape", value: "%" } : { ...range, kind: "hole", isPure: false },
    );
  }
  return from < piece.end ? [...pieces, { kind: "text", start: from, end: piece.end }] : pieces;
}

function piecesOf(text: string, literals: readonly Lexeme[]): Piece[] {
  const pieces = literals.flatMap(({ kind, inside }): Piece[] =>
    kind === "raw-string" ? [{ kind: "text", ...inside }] : escapedPieces(text, inside),
  );
  const start = literals[0]?.start ?? 0;
  const isFormat = FORMAT_CALL.test(text.slice(Math.max(0, start - 200), start));
  return isFormat ? pieces.flatMap((piece) => withPlaceholders(text, piece)) : pieces;
}

/** Migrates the string literals of C and C++ that hold IR. */
export function cppLiteralAnalyser(rules: readonly IrRule[]): Analyser {
  return {
    languages: ["cpp"],
    analyse(source, context) {
      const text = withLineFeeds(source.text);
      if (!IR_WORDS.test(text)) return [];
      return [...joinedLiterals(text)].flatMap((literals) => {
        if (!literals.some(({ inside }) => /[*@]|bitcast/.test(text.slice(inside.start, inside.end)))) return [];
        const pieces = piecesOf(text, literals);
        return isProvablyIr(text, pieces) ? migrateEmbeddedIr(source, pieces, rules, context) : [];
      });
    },
  };
}
