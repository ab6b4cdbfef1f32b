import { blaming } from "../engine/errors.js";
import type { Proposal } from "../engine/finding.js";
import type { RuleInfo } from "../engine/rule.js";

/** Shows each site to each rule, which returns the message of a note if one is due. */
export function notesOn<Rule extends RuleInfo, Site extends { readonly offset: number }>(
  sites: readonly Site[],
  rules: readonly Rule[],
  visit: (rule: Rule, site: Site) => string | undefined,
): Proposal[] {
  return sites.flatMap((site) =>
    rules.flatMap((rule): Proposal[] => {
      const message = blaming(rule.id, () => visit(rule, site));
      return message ? [{ rule: rule.id, status: "note", offset: site.offset, message }] : [];
    }),
  );
}
