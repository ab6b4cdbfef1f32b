/** Checks that edits leave the syntax whole. */
import { type Edit, editedOffsets } from "../text/edits.js";
import type { Project } from "./index/project.js";
import { lowerMacro } from "./lower/lower.js";
import type { Body } from "./lower/tree.js";
import type { SourceFile } from "./syntax/source-file.js";
import { unmatchedIn } from "./syntax/tokens.js";

function bodiesAt(project: Project, file: SourceFile, offset: number): readonly Body[] {
  const macro = file.macroAt(offset);
  return macro
    ? [lowerMacro(macro, project.environmentOf(file))]
    : project.itemsAt(file, offset).flatMap((item) => project.bodiesOf(item));
}

/** How much of some bodies is not understood. */
function faultsIn(bodies: readonly Body[]): number {
  return Math.max(0, ...bodies.map((body) => body.unknowns.length + unmatchedIn(body.tokens)));
}

/** An edit after which the function around it has more that does not parse than it had, or ends early. */
export function findBreakage(
  before: Project,
  old: SourceFile,
  after: Project,
  edits: readonly Edit[],
): Edit | undefined {
  const inEdited = editedOffsets(edits);
  const file = after.file(old.path);
  let checked = -1;
  return edits.find(({ start, end: editEnd, text }) => {
    const macro = old.macroAt(start);
    // Nothing is left of a macro that goes whole.
    if (start < checked || (macro?.start === start && macro.end <= editEnd && text === "")) return false;
    const [item, other] = macro ? [] : before.itemsAt(old, start);
    // A function with no fault now needs no comparison, for which the old one might have to be lowered again.
    if (item && !other && !old.branches.cuts(item)) {
      checked = item.end;
      const now = bodiesAt(after, file, inEdited(item.start + 1));
      if (faultsIn(now) === 0 && now.some((body) => body.item.end >= inEdited(item.end - 1))) return false;
    }
    const bodies = bodiesAt(before, old, start);
    const [first] = bodies;
    if (!first) return false;
    checked = first.item.end;
    const edited = bodiesAt(after, file, inEdited(first.item.start + 1));
    const { form, tokens, end } = first.item;
    // A stray closing brace leaves a function that parses, but is shorter.
    const endsEarly =
      form === "function" &&
      !tokens &&
      unmatchedIn(first.tokens) === 0 &&
      edited.every(({ item }) => item.end < inEdited(end - 1));
    return edited.length < bodies.length || endsEarly || faultsIn(edited) > faultsIn(bodies);
  });
}
