/** What a terminal shows after the last file: a few notes for each rule, and then the manual work by its cause. */
import type { Cause, Finding } from "../public-types.js";
import { printable } from "./escape.js";
import { cutTo, type Excerpt, excerptAt, withCaret } from "./excerpt.js";
import { type FileReport, locatedFindings } from "./file-report.js";
import { cellsOf, counted, grouped, paint, type Style, wrapped } from "./style.js";
import type { Tally } from "./tally.js";
import { findingLine, placeOf } from "./text.js";

/** A finding with all that a terminal may show of it. It is plain data, which passes between threads. */
export interface Item extends Finding {
  readonly path: string;
  readonly excerpt: Excerpt;
  readonly seen?: string;
  readonly cause?: Cause & { readonly excerpt: Excerpt };
}

/** The findings that share a cause, or one that has none. */
type Decision = readonly [Item, ...Item[]];

const NOTES_PER_RULE = 3;
const SITES_PER_CAUSE = 5;
const MOST_DECISIONS = 15;
const INDENT = "    ";
/** A site's source is left out where less of it would fit. */
const LEAST_SOURCE = 24;

/** Counts the notes of each rule, and says of each whether it is among those to show. */
function noteQuota(): (rule: string) => boolean {
  const counts = new Map<string, number>();
  return (rule) => {
    const count = counts.get(rule) ?? 0;
    counts.set(rule, count + 1);
    return count < NOTES_PER_RULE;
  };
}

export function itemsOf(report: FileReport): Item[] {
  const { name: path, content } = report;
  const isShown = noteQuota();
  const items: Item[] = [];
  for (const [finding, { offset, cause, seen }] of locatedFindings(report, "fixed")) {
    if (finding.status === "note" && !isShown(finding.rule)) continue;
    const excerpt = cause && excerptAt({ ...content, text: cause.sourceLine }, cause.column - 1);
    const shownCause = finding.cause && excerpt && { ...finding.cause, excerpt };
    items.push({
      ...finding,
      path,
      excerpt: excerptAt(content, offset),
      cause: shownCause,
      seen: seen && content.readable(seen),
    });
  }
  return items;
}

function siteLine(site: Item, style: Style): string {
  const place = `${INDENT}  ${placeOf(site.path, site)}`;
  const room = style.columns - cellsOf(place) - "  ".length;
  const [before, after] = site.excerpt;
  return room < LEAST_SOURCE
    ? place
    : `${place}  ${paint(style, "dim", cutTo([before.trimStart(), after], room).join(""))}`;
}

function seenLines({ seen }: Item, style: Style): string[] {
  return seen ? [wrapped(INDENT + INDENT + printable(seen), style.columns, INDENT + INDENT)] : [];
}

function decisionLines(sites: Decision, style: Style): string[] {
  const [first] = sites;
  const { cause } = first;
  const prose = (text: string) => wrapped(text, style.columns, INDENT);
  if (!cause) return [prose(findingLine(first.path, first, style)), ...withCaret(first.excerpt, first.line, style)];
  const rules = [...new Set(sites.map(({ rule }) => rule))].sort().join(", ");
  // "And 1 more" would take the same room as that one.
  const shown = sites.length > SITES_PER_CAUSE + 1 ? sites.slice(0, SITES_PER_CAUSE) : sites;
  return [
    prose(
      `${paint(style, "bold", `${placeOf(cause.path, cause)}:`)} ${paint(style, "yellow", "manual:")} ${printable(cause.reason)}`,
    ),
    ...withCaret(cause.excerpt, cause.line, style),
    prose(INDENT + paint(style, "green", printable(cause.remedy))),
    prose(`${INDENT}That would settle ${counted(sites.length, "finding")} ${paint(style, "dim", `[${rules}]`)}:`),
    ...shown.flatMap((site) => [siteLine(site, style), ...seenLines(site, style)]),
    ...(shown === sites ? [] : [`${INDENT}  and ${grouped(sites.length - shown.length)} more`]),
  ];
}

export class Agenda {
  private readonly notes: Item[] = [];
  private readonly isShown = noteQuota();
  private readonly byCause = new Map<string | Item, [Item, ...Item[]]>();

  /** Items must come in the order of their files. */
  add(items: readonly Item[]): void {
    for (const item of items) {
      const { status, rule, cause } = item;
      if (status === "note") {
        if (this.isShown(rule)) this.notes.push(item);
        continue;
      }
      const key = cause ? JSON.stringify([cause.path, cause.line, cause.column, cause.reason]) : item;
      if (!this.byCause.get(key)?.push(item)) this.byCause.set(key, [item]);
    }
  }

  /** The largest first. */
  private decisions(): Decision[] {
    return [...this.byCause.values()].sort((a, b) => b.length - a.length);
  }

  /** Where to start, for the summary: the largest cause may have scrolled out of sight by then. */
  advice(): string | undefined {
    const [largest, next] = this.decisions();
    const cause = next && largest && largest.length > 1 && largest[0].cause;
    return cause ? `Start at ${placeOf(cause.path, cause)}, which would settle ${grouped(largest.length)}.` : undefined;
  }

  private noteLines({ byRule }: Tally, style: Style): string[] {
    return [...new Set(this.notes.map(({ rule }) => rule))].sort().flatMap((rule) => {
      const shown = this.notes.filter((note) => note.rule === rule);
      const rest = (byRule.get(rule)?.note ?? 0) - shown.length;
      const lines = shown.map((note) => findingLine(note.path, note, style));
      if (rest > 0) lines.push(`${INDENT}and ${counted(rest, "more note")}: --check lists them, marked [${rule}].`);
      return lines.map((line) => wrapped(line, style.columns, INDENT));
    });
  }

  text(tally: Tally, style: Style): string {
    const decisions = this.decisions();
    const findingsIn = (some: readonly Decision[]) => some.reduce((sum, sites) => sum + sites.length, 0);
    const total = findingsIn(decisions);
    const rest = decisions.slice(MOST_DECISIONS);
    const heading = `${counted(total, "manual finding")} come down to ${counted(decisions.length, "decision")}${decisions.length > 1 ? ", the largest first" : ""}.`;
    const remainder =
      `Not shown: ${counted(rest.length, "more decision")}, for ${counted(findingsIn(rest), "finding")}. ` +
      "--check lists every finding, and --format json adds each one's cause.";
    const blocks = [
      this.noteLines(tally, style),
      total > decisions.length ? [wrapped(paint(style, "bold", heading), style.columns)] : [],
      ...decisions.slice(0, MOST_DECISIONS).map((sites) => decisionLines(sites, style)),
      rest.length > 0 ? [wrapped(remainder, style.columns)] : [],
    ];
    return blocks.map((lines) => (lines.length > 0 ? `\n${lines.join("\n")}\n` : "")).join("");
  }
}
