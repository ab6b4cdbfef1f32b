import type { Status } from "../engine/finding.js";

/** How a stream is shown. */
export interface Style {
  readonly isTerminal: boolean;
  readonly hasColour: boolean;
  readonly columns: number;
}

export const PLAIN: Style = { isTerminal: false, hasColour: false, columns: 80 };

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;
export type Colour = keyof typeof CODES;

export const STATUS_COLOURS: Readonly<Record<Status, Colour>> = { fixed: "green", manual: "yellow", note: "cyan" };

export function paint(style: Style, colour: Colour, text: string): string {
  return style.hasColour ? `\x1b[${CODES[colour]}m${text}\x1b[0m` : text;
}

const WIDE =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]/gu;
const UNSEEN = /\p{Cc}\[\d+m|\p{Mn}|\p{Cf}/gu;

/** How many columns of a terminal a text takes. */
export function cellsOf(text: string): number {
  return [...text.replace(UNSEEN, "").replace(WIDE, "  ")].length;
}

/** Breaks prose at spaces; `indent` starts each later line. A word that is too long, such as a path, stays whole. */
export function wrapped(text: string, columns: number, indent = ""): string {
  const lines = [""];
  for (const word of text.split(/(?<=\S) (?=\S)/)) {
    const line = lines.pop() as string;
    if (line === "") lines.push(word);
    else if (cellsOf(`${line} ${word}`) <= columns) lines.push(`${line} ${word}`);
    else lines.push(line, indent + word);
  }
  return lines.join("\n");
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

// toLocaleString would load ICU's data, which takes longer than a small run.
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}
