import { lastAtOrBefore } from "../text/ranges.js";
import { type Directive, directivesIn, KEYWORD } from "./directives.js";
import type { Finding } from "./finding.js";
import type { Source } from "./source.js";
import { didYouMean } from "./suggest.js";

export const UNUSED_SUPPRESSION = "unused-suppression";

const SUFFIXES = ["", "-next-line", "-begin", "-end", "-file"];
const ANY_RULE = "*";

/** The text `[start, end)` that a comment covers. */
interface Range {
  readonly directive: Directive;
  /** The comment's place among those of its file, which no edit changes. */
  readonly rank: number;
  readonly start: number;
  end: number;
}

interface Mistake {
  readonly offset: number;
  readonly message: string;
}

interface Coverage {
  readonly ranges: readonly Range[];
  readonly mistakes: readonly Mistake[];
  at(offset: number): readonly Range[];
}

function indexed(ranges: readonly Range[]): Coverage["at"] {
  const bounds = [...new Set(ranges.flatMap(({ start, end }) => [start, end]))].sort((a, b) => a - b);
  const covering = bounds.map((): Range[] => []);
  for (const range of ranges) {
    for (let index = lastAtOrBefore(bounds, range.start); (bounds[index] as number) < range.end; index++) {
      covering[index]?.push(range);
    }
  }
  return (offset) => covering[lastAtOrBefore(bounds, offset)] ?? [];
}

const NO_COVERAGE: Coverage = { ranges: [], mistakes: [], at: () => [] };

function readCoverage(source: Source): Coverage {
  const directives = directivesIn(source);
  if (directives.length === 0) return NO_COVERAGE;
  const ranges: Range[] = [];
  const mistakes: Mistake[] = [];
  const open: Range[] = [];
  const fileEnd = source.text.length + 1;
  for (const [rank, directive] of directives.entries()) {
    const { offset, suffix, rules, lineStart, lineEnd } = directive;
    const cover = (start: number, end: number) => ranges[ranges.push({ directive, rank, start, end }) - 1] as Range;
    if (suffix === "") cover(lineStart, lineEnd);
    else if (suffix === "-next-line") cover(lineEnd, source.text.indexOf("\n", lineEnd) + 1 || fileEnd);
    else if (suffix === "-file") cover(0, fileEnd);
    else if (suffix === "-begin") open.push(cover(lineStart, fileEnd));
    else if (suffix === "-end") {
      const sameRules = open.findLastIndex((range) => range.directive.rules.join() === rules.join());
      const [begun] = open.splice(rules.length > 0 ? sameRules : -1, 1);
      if (begun) begun.end = lineEnd;
      else mistakes.push({ offset, message: `No ${KEYWORD}-begin is open here. Remove this comment.` });
    } else {
      const known = SUFFIXES.map((each) => KEYWORD + each);
      mistakes.push({ offset, message: `${KEYWORD}${suffix} has no effect.${didYouMean(KEYWORD + suffix, known)}` });
    }
  }
  for (const { directive } of open) {
    mistakes.push({ offset: directive.offset, message: `No ${KEYWORD}-end follows, so this reaches the file's end.` });
  }
  return { ranges, mistakes, at: indexed(ranges) };
}

const coverages = new WeakMap<Source, Coverage>();

function coverageOf(source: Source): Coverage {
  const coverage = coverages.get(source) ?? readCoverage(source);
  coverages.set(source, coverage);
  return coverage;
}

/** Answers what comments suppress in one file, as it was read or since edited, and remembers which were needed. */
export class Suppressions {
  private readonly used = new Set<string>();

  /** A source that is known to have no such comment, as most have none. */
  private bare: Source | undefined;

  constructor(private readonly original: Source) {}

  covers(rule: string, source: Source, offset: number): boolean {
    if (source === this.bare) return false;
    const coverage = coverageOf(source);
    if (coverage.ranges.length === 0) this.bare = source;
    let covered = false;
    for (const { directive, rank } of coverage.at(offset)) {
      // A comment for all rules must not hide the note that says it is unused.
      const isForAll = directive.rules.length === 0 && rule !== UNUSED_SUPPRESSION;
      if (!isForAll && !directive.rules.includes(rule)) continue;
      covered = true;
      this.used.add(`${rank} ${isForAll ? ANY_RULE : rule}`);
    }
    return covered;
  }

  /** Notes on the comments that do nothing. `ran` says whether a rule, or with none all rules, ran completely. */
  notes(known: ReadonlyMap<string, unknown>, ran: (rule?: string) => boolean): Finding[] {
    const { ranges, mistakes } = coverageOf(this.original);
    const complaintAbout = (rule: string, rank: number): string | undefined => {
      if (rule === UNUSED_SUPPRESSION || this.used.has(`${rank} ${rule}`)) return undefined;
      if (rule === ANY_RULE) return ran() ? "This comment suppresses nothing. Remove it." : undefined;
      if (!known.has(rule)) return `No rule is named "${rule}".${didYouMean(rule, known.keys())}`;
      return ran(rule) ? `${rule} finds nothing here. Remove the suppression.` : undefined;
    };
    const unused = ranges.flatMap(({ directive: { offset, rules }, rank }) =>
      (rules.length > 0 ? rules : [ANY_RULE]).flatMap((rule) => {
        const message = complaintAbout(rule, rank);
        return message ? [{ offset, message }] : [];
      }),
    );
    return [...mistakes, ...unused]
      .filter(({ offset }) => !this.covers(UNUSED_SUPPRESSION, this.original, offset))
      .map((mistake) => ({ rule: UNUSED_SUPPRESSION, status: "note", ...mistake }));
  }
}
