/** The checks of a test before and after its migration, and what a repair does to each. */
import { diffArrays } from "diff";
import { commentOf, type Directive, readDirective } from "../../ir/filecheck/directives.js";
import { lineEndAt, lineStartAt, removal } from "../../ir/syntax/lines.js";
import type { Edit } from "../../text/edits.js";

/** A directive in one text of the test. */
interface Written extends Directive {
  /** From 0. */
  readonly line: number;
  readonly pattern: string;
}

export interface Check {
  readonly original: Written;
  /** Absent if the migration has deleted it. */
  readonly migrated: Written | undefined;
  pattern: string;
  suffix: string;
  isDeleted: boolean;
  /** New checks with its prefix, to stand before it. */
  preceding: { suffix: string; pattern: string }[];
}

function directivesIn(text: string, prefixes: ReadonlyMap<string, unknown>): Written[] {
  const found: Written[] = [];
  for (let start = 0, line = 0; start < text.length; line++) {
    const end = lineEndAt(text, start);
    const directive = readDirective(text, { start, end }, prefixes);
    if (directive?.isRun) found.push({ ...directive, line, pattern: text.slice(directive.start, end).trim() });
    start = end + 1;
  }
  return found;
}

/** What no migration changes of a check: its prefix, and the first plain word of its pattern. */
function keyOf({ prefix, pattern }: Written): string {
  const bare = pattern.replace(/\{\{.*?\}\}|\[\[.*?\]\]|%[\w.$-]*|\b(?:ptr|i\d+|float|double|x)\b/g, " ");
  return `${prefix} ${/@?[A-Za-z_]\w*/.exec(bare)?.[0]}`;
}

export function pairChecks(original: string, migrated: string, prefixes: readonly string[]): Check[] {
  const known = new Map(prefixes.map((prefix) => [prefix, true]));
  const before = directivesIn(original, known);
  const after = directivesIn(migrated, known);
  const partners: (Written | undefined)[] = [];
  if (before.length === after.length) partners.push(...after);
  else {
    let next = 0;
    for (const { count, added, removed } of diffArrays(before.map(keyOf), after.map(keyOf))) {
      for (let i = 0; i < count && !added; i++) partners.push(removed ? undefined : after[next + i]);
      if (!removed) next += count;
    }
  }
  return before.map((one, index) => {
    const partner = partners[index];
    const { pattern, suffix } = partner ?? one;
    return { original: one, migrated: partner, pattern, suffix, isDeleted: !partner, preceding: [] };
  });
}

/** The edits of the migrated text that make the check what the repair wants. */
export function editsOf({ migrated, pattern, suffix, isDeleted, preceding }: Check, text: string): Edit[] {
  if (!migrated) return [];
  const comment = commentOf(text, migrated);
  if (isDeleted) return [removal(text, comment)];
  const patternStart = migrated.start + text.slice(migrated.start, migrated.end).indexOf(migrated.pattern);
  const head = text.slice(migrated.labelStart, patternStart);
  /** Patterns that stood in one column stay in it. */
  const headWith = (other: string) => {
    const label = `${migrated.prefix}${other && `-${other}`}${migrated.isLiteral ? "{LITERAL}" : ""}:`;
    return /\s\s$/.test(head) ? `${label} `.padEnd(head.length) : label + head.slice(head.indexOf(":") + 1);
  };
  const lineStart = lineStartAt(text, comment.start);
  const margin =
    text.slice(lineStart, comment.start).replace(/\S.*/, "") + text.slice(comment.start, migrated.labelStart);
  const lineEnd = text[comment.end] === "\r" ? "\r\n" : "\n";
  const added = preceding.map((one) => margin + headWith(one.suffix) + one.pattern + lineEnd).join("");
  const edits: Edit[] = added ? [{ start: lineStart, end: lineStart, text: added }] : [];
  const suffixStart = migrated.labelStart + migrated.prefix.length;
  if (suffix !== migrated.suffix)
    edits.push({ start: suffixStart, end: patternStart, text: headWith(suffix).slice(migrated.prefix.length) });
  if (pattern !== migrated.pattern)
    edits.push({ start: patternStart, end: patternStart + migrated.pattern.length, text: pattern });
  return edits;
}
