/** The lines of IR, which end in `\n` once `withLineFeeds` has seen the text. */
import type { Edit } from "../../text/edits.js";
import type { Range } from "../../text/ranges.js";

export function lineStartAt(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

/** The offset of the line's `\n`, or the end of the text. */
export function lineEndAt(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end < 0 ? text.length : end;
}

export function lineStartsOf(text: string): number[] {
  return [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
}

/** LLVM also reads a file whose lines end in a carriage return alone. Offsets stay as they are. */
export function withLineFeeds(text: string): string {
  return text.includes("\n") ? text : text.replaceAll("\r", "\n");
}

/** Removes a range, and its line too if nothing else is on it. A comment after it takes its place. */
export function removal(text: string, { start, end }: Range): Edit {
  const lineStart = lineStartAt(text, start);
  const lineEnd = lineEndAt(text, end);
  const rest = text.slice(end, lineEnd);
  if (/[^ \t\r]/.test(rest)) return { start, end: end + rest.search(/[^ \t]/), text: "" };
  const before = text.slice(lineStart, start);
  if (/[^ \t]/.test(before)) return { start: lineStart + before.replace(/[ \t]+$/, "").length, end, text: "" };
  return { start: lineStart, end: Math.min(lineEnd + 1, text.length), text: "" };
}
