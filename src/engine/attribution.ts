import type { Edit } from "../text/edits.js";
import { append } from "../text/groups.js";
import { lastAtOrBefore } from "../text/ranges.js";
import type { Finding } from "./finding.js";
import type { Migration } from "./passes.js";

/**
 * Shares the final edits out among the findings, each edit to one. Findings whose edits nest or were
 * joined cannot be applied apart, so the first of them gets all.
 */
export function editsByFinding({ edits, findings }: Migration): Map<Finding, Edit[]> {
  const starts = edits.map((edit) => edit.start);
  const places = new Map(edits.map((edit, index) => [edit, index]));
  const placeOf = (edit: Edit) => places.get(edit) ?? Math.max(0, lastAtOrBefore(starts, edit.start));
  const leaders = findings.map((_, rank) => rank);
  const leaderOf = (rank: number): number => {
    let leader = rank;
    while (leaders[leader] !== leader) leader = leaders[leader] as number;
    leaders[rank] = leader;
    return leader;
  };

  const owners: (number | undefined)[] = edits.map(() => undefined);
  for (const [rank, finding] of findings.entries()) {
    for (const place of finding.edits?.map(placeOf) ?? []) {
      const joined = [leaderOf(rank), leaderOf(owners[place] ?? rank)];
      owners[place] = rank;
      leaders[Math.max(...joined)] = Math.min(...joined);
    }
  }

  const shares = new Map<Finding, Edit[]>();
  let owner = owners.find((rank) => rank !== undefined) ?? 0;
  for (const [place, edit] of edits.entries()) {
    // An edit that no rule made, such as a formatter's, goes with the one before it.
    owner = owners[place] ?? owner;
    append(shares, findings[leaderOf(owner)] as Finding, edit);
  }
  return shares;
}
