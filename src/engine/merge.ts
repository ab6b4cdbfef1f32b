import type { Edit } from "../text/edits.js";
import { RuleFailure } from "./errors.js";

interface Fix {
  readonly rule: string;
  readonly edits?: readonly Edit[];
}

/**
 * Puts the edits of many fixes in order. An edit inside text that another removes goes with that
 * text; insertions at one offset keep the order in which they were proposed.
 */
export function mergeEdits(fixes: readonly Fix[]): Edit[] {
  const all: Edit[] = [];
  for (const fix of fixes) for (const edit of fix.edits ?? []) all.push(edit);
  if (areApart(all)) return all;
  all.sort((a, b) => a.start - b.start || Number(b.start === b.end) - Number(a.start === a.end) || b.end - a.end);

  const merged: Edit[] = [];
  let last: Edit | undefined;
  for (const edit of all) {
    if (!last || edit.start >= last.end) {
      merged.push(edit);
      last = edit;
    } else if (conflicts(last, edit)) {
      const ruleOf = (owned: Edit | undefined) => fixes.find((fix) => fix.edits?.some((e) => e === owned))?.rule;
      throw new RuleFailure(`${ruleOf(edit)}`, `its edit overlaps one by ${ruleOf(last)}`);
    }
  }
  return merged;
}

function areApart(edits: readonly Edit[]): boolean {
  for (let i = 1; i < edits.length; i++) if ((edits[i] as Edit).start <= (edits[i - 1] as Edit).end) return false;
  return true;
}

function conflicts(outer: Edit, inner: Edit): boolean {
  const rivals = inner.start === outer.start && inner.end === outer.end && inner.text !== outer.text;
  return rivals || inner.end > outer.end;
}
