import type { Edit } from "../../text/edits.js";
import type { Range } from "../../text/ranges.js";
import { lineEndAt, lineStartAt } from "./document.js";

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
