import { type Edit, growthOf } from "../text/edits.js";
import type { Unit } from "./program/unit.js";
import { functionAround, hasSyntaxError } from "./syntax/forms.js";
import { parsesCleanly } from "./syntax/parser.js";
import type { Node } from "./syntax/tree.js";

/** The start of an edit after which the statement around it no longer parses. */
export function findBreakage(before: Unit, after: Unit, edits: readonly Edit[]): number | undefined {
  const checked = new Map<Node, boolean>();
  const isBroken = (unit: Unit, offset: number) => {
    const macro = unit.macroAt(offset);
    const node = (macro?.tree ?? unit.trees()[0])?.root.at(offset);
    const statement = node?.closest(({ parent }) =>
      /^(compound_statement|case_statement|item|macro_body)$/.test(parent?.type ?? ""),
    );
    if (!statement || node?.type === "compound_statement" || node?.type === "case_statement") return false;
    if (!checked.has(statement)) checked.set(statement, hasSyntaxError(statement));
    return checked.get(statement);
  };
  // Next to an older error, the parser may place that one differently after any edit.
  const wasBroken = (offset: number) => {
    const tree = before.macroAt(offset)?.tree ?? before.trees()[0];
    const holder = tree && (functionAround(tree.root.at(offset)) ?? tree.root);
    return holder?.type === "macro_body" ? hasSyntaxError(holder) : !parsesCleanly(holder?.code ?? "");
  };
  let growth = 0;
  for (const edit of edits) {
    if (isBroken(after, edit.start + growth) && !wasBroken(edit.start)) return edit.start;
    growth += growthOf(edit);
  }
  return undefined;
}
