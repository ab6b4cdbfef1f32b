import type { Range } from "../../text/ranges.js";

/** A FileCheck directive. Its range is its pattern. */
export interface Directive extends Range {
  readonly prefix: string;
  /** `NEXT`, `NOT`, `COUNT-2` and so on; empty for a plain check. */
  readonly suffix: string;
  /** Where the prefix starts. */
  readonly labelStart: number;
  /** With `{LITERAL}`, the pattern has no blocks. */
  readonly isLiteral: boolean;
  /** Whether a `RUN` line names the prefix. One that none names may be disabled, or used by another file. */
  readonly isRun: boolean;
}

const LABEL = /(?<![\w-])([\w-]+)(\{LITERAL\})?:/g;
const SUFFIX = /-(NEXT|SAME|NOT|DAG|LABEL|EMPTY|COUNT-\d+)$/;
const PROSE_LABELS =
  /^(?:NOTES?|TODO|FIXME|XXX|BUG|HACK|NB|WARNING|IMPORTANT|COM|RUN|REQUIRES|UNSUPPORTED|XFAIL|PR\d+|C)$/;

/** Finds the directive in a comment, if it has one. */
export function readDirective(
  text: string,
  comment: Range,
  prefixes: ReadonlyMap<string, unknown>,
): Directive | undefined {
  const body = text.slice(comment.start, comment.end);
  LABEL.lastIndex = 0;
  for (let match = LABEL.exec(body); match; match = LABEL.exec(body)) {
    const label = match[1] as string;
    if (label === "RUN") return undefined;
    const suffix = prefixes.has(label) ? "" : (SUFFIX.exec(label)?.[1] ?? "");
    const prefix = suffix ? label.slice(0, -suffix.length - 1) : label;
    const isRun = prefixes.has(prefix);
    if (!isRun && !suffix && !prefix.includes("CHECK")) {
      const isFirst = /^[\s;/#*]*$/.test(body.slice(0, match.index));
      if (!isFirst || !/^[A-Z][A-Z\d_-]+$/.test(prefix) || PROSE_LABELS.test(prefix)) continue;
    }
    const labelStart = comment.start + match.index;
    const start = labelStart + match[0].length;
    return { prefix, suffix, labelStart, start, end: comment.end, isLiteral: Boolean(match[2]), isRun };
  }
  return undefined;
}

/** A directive with the marker of its comment. */
export function commentOf(text: string, { labelStart, end }: Directive): Range {
  let start = labelStart;
  while (/[ \t]/.test(text[start - 1] ?? "")) start--;
  // After other words of a comment, the marker is theirs.
  while (/[;#/]/.test(text[start - 1] ?? "")) start--;
  return { start, end: text[end - 1] === "\r" ? end - 1 : end };
}
