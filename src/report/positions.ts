import type { Content } from "../workspace/content.js";

export interface Position {
  readonly line: number;
  readonly column: number;
}

/**
 * Gives the line and column, from 1, of offsets that ascend. `widthOf` measures a piece of a line
 * in the unit of the columns; by default they count bytes.
 */
export function positionFinder(text: string, widthOf?: (piece: string) => number): (offset: number) => Position {
  let line = 1;
  let column = 1;
  let position = 0;
  let newline = text.indexOf("\n");
  return (offset) => {
    for (; newline >= 0 && newline < offset; newline = text.indexOf("\n", position)) {
      position = newline + 1;
      column = 1;
      line++;
    }
    column += widthOf ? widthOf(text.slice(position, offset)) : offset - position;
    position = offset;
    return { line, column };
  };
}

/** The same with columns that count UTF-16 code units. A byte order mark is no part of the first line. */
export function unitPositions({ text, readable }: Content): (offset: number) => Position {
  return positionFinder(text, (piece) => readable(piece).replace(/^\ufeff/, "").length);
}
