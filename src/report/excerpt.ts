/** Lines of source for a terminal. */
import type { Content } from "../workspace/content.js";
import { printableLine } from "./escape.js";
import { cellsOf, paint, type Style } from "./style.js";

/** A printable line, in two parts: up to a place, and from it on. */
export type Excerpt = readonly [before: string, after: string];

const REACH = 1000;
const GUTTER = 6;
const LEAST_ROOM = 12;
const ELLIPSIS = "...";

export function excerptAt({ text, readable }: Content, offset: number): Excerpt {
  const shown = (piece = "") => printableLine(readable(piece)).replaceAll("\t", "    ");
  const before = text.slice(Math.max(0, offset - REACH), offset).split("\n");
  return [shown(before.at(-1)), shown(text.slice(offset, offset + REACH).split("\n")[0])];
}

/** As many of these characters, from the first on, as fit. */
function fitting(characters: readonly string[], room: number): string[] {
  let cells = 0;
  const kept: string[] = [];
  for (const character of characters) {
    cells += cellsOf(character);
    if (cells > room) break;
    kept.push(character);
  }
  return kept;
}

/** Cuts a line on either side of its place, until it fits. */
export function cutTo([before, after]: Excerpt, columns: number): Excerpt {
  const room = Math.max(LEAST_ROOM, columns);
  if (cellsOf(before + after) <= room) return [before, after];
  let left = before.trimStart();
  const leftRoom = Math.max(Math.floor(room / 2), room - cellsOf(after));
  if (cellsOf(left) > leftRoom)
    left =
      ELLIPSIS +
      fitting([...left].reverse(), leftRoom - ELLIPSIS.length)
        .reverse()
        .join("");
  const rightRoom = room - cellsOf(left);
  if (cellsOf(after) <= rightRoom) return [left, after];
  return [left, fitting([...after], rightRoom - ELLIPSIS.length).join("") + ELLIPSIS];
}

/** The line with its number, and a caret under the place. */
export function withCaret(excerpt: Excerpt, line: number, style: Style): string[] {
  const number = String(line).padStart(GUTTER);
  const [before, after] = cutTo(excerpt, style.columns - number.length - " | ".length);
  const margin = (label: string) => paint(style, "dim", `${label.padStart(number.length)} |`);
  return [
    `${margin(number)} ${before}${after}`,
    `${margin("")} ${" ".repeat(cellsOf(before))}${paint(style, "yellow", "^")}`,
  ];
}
