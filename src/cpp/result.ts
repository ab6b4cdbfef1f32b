/** Turns the drafts into plain data, once every line number is known. */
import type { Cause, Finding } from "../engine/finding.js";
import type { CodeMigration } from "../engine/project.js";
import { applyEdits, type Edit, editedOffsets } from "../text/edits.js";
import { obtain } from "../text/groups.js";
import { lineEndOf, lineStartOf } from "../text/lines.js";
import { lastAtOrBefore } from "../text/ranges.js";
import type { Draft, Entry } from "./draft.js";
import type { Sources } from "./index/sources.js";
import { layOut } from "./layout/layout.js";
import { LOCATION } from "./spell/causes.js";

interface Lines {
  readonly original: string;
  readonly edits: readonly Edit[];
  before(offset: number): number;
  after(offset: number): number;
}

function lineFinder(text: () => string): (offset: number) => number {
  let starts: number[] | undefined;
  return (offset) => {
    starts ??= Array.from(text().matchAll(/\n/g), ({ index }) => index + 1);
    return lastAtOrBefore(starts, offset) + 2;
  };
}

export function resultsOf(drafts: ReadonlyMap<string, Draft>, sources: Sources): Map<string, CodeMigration> {
  const known = new Map<string, Lines>();
  const linesOf = (path: string): Lines =>
    obtain(known, path, () => {
      const draft = drafts.get(path);
      const original = draft?.original ?? sources.text(path) ?? "";
      const edits = draft ? layOut(original, draft.edits, draft.target.columnLimit) : [];
      const [inEdited, lineInEdited] = [editedOffsets(edits), lineFinder(() => applyEdits(original, edits))];
      return { original, edits, before: lineFinder(() => original), after: (offset) => lineInEdited(inEdited(offset)) };
    });
  const spell = (text: string, home: string | undefined, when: "before" | "after") =>
    text.replace(
      LOCATION,
      (_, offset: string, path: string) =>
        `${path === home ? "line " : `${sources.checkout.display(path)}:`}${linesOf(path)[when](Number(offset))}`,
    );

  function causeOf({ path, offset, reason, remedy }: NonNullable<Entry["cause"]>): Cause {
    const { original, before, after } = linesOf(path);
    const start = lineStartOf(original, offset);
    const sentence = spell(reason, undefined, "before");
    const sourceLine = original.slice(start, lineEndOf(original, offset));
    return {
      path: sources.checkout.display(path),
      line: before(offset),
      column: offset - start + 1,
      writtenLine: after(offset),
      sourceLine,
      reason: `${sentence.replace(/^[a-z]/, (letter) => letter.toUpperCase())}.`,
      remedy,
    };
  }

  const results = new Map<string, CodeMigration>();
  for (const [path, { fixes, open, suppressed, failure }] of drafts) {
    const hints = { deferred: 0, assumable: 0 };
    const findings: Finding[] = [];
    const reported = new Set<string>();
    for (const { rule, status, offset, message: text, edits, cause } of failure ? [] : [...fixes, ...open.values()]) {
      if (status === "deferred" || status === "assumable") {
        hints[status]++;
        continue;
      }
      const key = `${rule} ${status} ${offset}`;
      if (reported.has(key) && !edits?.length) continue;
      reported.add(key);
      const [message, written] = [spell(text, path, "before"), spell(text, path, "after")];
      findings.push({
        rule,
        status,
        offset,
        message,
        edits,
        writtenMessage: written === message ? undefined : written,
        cause: cause && causeOf(cause),
      });
    }
    const edits = failure ? [] : linesOf(path).edits;
    if (failure || findings.length + suppressed.size + hints.deferred + hints.assumable + edits.length > 0) {
      results.set(path, { edits, findings, hints, suppressed: [...suppressed.values()], failure });
    }
  }
  return results;
}
