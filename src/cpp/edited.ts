import { blaming } from "../engine/errors.js";
import { countLeading } from "../text/ranges.js";
import type { Draft } from "./draft.js";
import type { CppRule } from "./site.js";
import type { SourceFile } from "./syntax/source-file.js";
import { unmatchedIn } from "./syntax/tokens.js";
import { type Setting, siteFor, type Visit } from "./visits.js";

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
      const outcomes = [blaming(rule.id, () => rule.cleanUp?.({ edits }, site)) ?? []].flat();
      return outcomes.map((outcome) => {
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
