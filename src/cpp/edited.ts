import { blaming } from "../engine/errors.js";
import { countLeading } from "../text/ranges.js";
import type { Draft } from "./draft.js";
import type { CppRule, History, Outcome, Site } from "./site.js";
import { Unwritable } from "./spell/edits.js";
import type { SourceFile } from "./syntax/source-file.js";
import { unmatchedIn } from "./syntax/tokens.js";
import { type Setting, siteFor, type Visit } from "./visits.js";

/** A clean-up that cannot be written, as across an `#if`, is left out. */
function outcomesOf(rule: CppRule, history: History, site: Site): Outcome[] {
  try {
    return [rule.cleanUp?.(history, site) ?? []].flat();
  } catch (error) {
    if (error instanceof Unwritable) return [];
    throw error;
  }
}

/** What the clean-ups say in the functions that have just changed. */
export function visitEdited(
  file: SourceFile,
  { history, latest }: Draft,
  cleanUps: readonly CppRule[],
  setting: Setting,
): Visit[] {
  const { project } = setting;
  const countBefore = (offset: number) =>
    countLeading(history.length, (index) => (history[index]?.start ?? 0) < offset);
  const items = new Set(latest.flatMap(({ start }) => project.itemsAt(file, start)));
  return [...items].flatMap((item) => {
    const [body, other] = project.bodiesOf(item);
    // What is unused in one configuration may be used in another.
    if (!body || other || body.isFragment || item.tokens || unmatchedIn(body.tokens) > 0) return [];
    const edits = history.slice(countBefore(item.start), countBefore(item.end + 1));
    return cleanUps.flatMap((rule) => {
      const site = siteFor(setting, rule, { body, at: body.tokens.length - 1 }, false);
      return blaming(rule.id, () => outcomesOf(rule, { edits }, site)).map((outcome) => {
        const offset = outcome.at?.offset ?? item.start;
        return {
          rule,
          file,
          offset,
          start: outcome.edits?.[0]?.start ?? offset,
          end: outcome.edits?.[0]?.end ?? offset,
          outcome,
        };
      });
    });
  });
}
