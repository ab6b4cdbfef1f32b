import { isReached, listed, mismatchOf, type Site, type Trace } from "./format.js";
import { likeness } from "./likeness.js";
import { functionKey, matchSites } from "./match.js";

/** In the order of the report. */
export const KINDS = ["changed", "not-reached", "unmatched", "unchecked"] as const;

interface Difference {
  readonly kind: (typeof KINDS)[number];
  /** Which source `site` is in: the older one only if the newer has no match for it. */
  readonly source: "older" | "newer";
  readonly site: Site;
  readonly before: readonly string[];
  readonly after: readonly string[];
  readonly message: string;
}

export interface Comparison {
  readonly differences: readonly Difference[];
  /** How many sites ran in both, with the same types. */
  readonly same: number;
  /** Those of the newer source that neither run reached. */
  readonly neverReached: readonly Site[];
}

const without = (types: readonly string[], others: readonly string[]) => types.filter((type) => !others.includes(type));

/** Where an `#if` holds a call for each release, one ran before and its twin runs now. */
function followBranches(matches: Map<Site, Site>, newer: readonly Site[]): void {
  const ranBefore = (site: Site) => {
    const match = matches.get(site);
    return match !== undefined && isReached(match);
  };
  const newlyReached = new Set(newer.filter((site) => isReached(site) && !ranBefore(site)));
  for (const lost of newer.filter((site) => !isReached(site) && ranBefore(site))) {
    const twins = [...newlyReached].filter(
      (site) => functionKey(site) === functionKey(lost) && site.family === lost.family && site.branch !== lost.branch,
    );
    const distance = (site: Site) => Math.abs(site.line - lost.line);
    const [twin] = twins.sort((a, b) => likeness(lost, b) - likeness(lost, a) || distance(a) - distance(b));
    if (!twin) continue;
    newlyReached.delete(twin);
    matches.set(twin, matches.get(lost) as Site);
    matches.delete(lost);
  }
}

function verdictOn(site: Site, older: Site | undefined): Pick<Difference, "kind" | "message"> | undefined {
  const [before, after] = [older?.types ?? [], site.types];
  const [gained, lost] = [without(after, before), without(before, after)];
  const changed = (message: string) => ({ kind: "changed", message }) as const;
  const unchecked = (message: string) => ({ kind: "unchecked", message }) as const;

  if (before.length > 0 && gained.length > 0)
    return changed(`was ${listed(lost.length > 0 ? lost : before)}, is ${listed(gained)}`);
  if (site.wrong) return changed(mismatchOf(site.wrong));
  if (site.unprobed) return unchecked(`has no probe: ${site.unprobed}`);
  if (!isReached(site)) {
    return older && isReached(older) ? { kind: "not-reached", message: `ran before, and does not now` } : undefined;
  }
  if (!older) return { kind: "unmatched", message: "ran, and matches no site of the older source" };
  if (older.unprobed) return unchecked(`had no probe: ${older.unprobed}`);
  if (!isReached(older)) return unchecked("runs now, and did not before");
  if (site.unread || older.unread)
    return unchecked(`ran ${site.unread ? "now" : "before"} with no type that a probe can read`);
  return lost.length > 0 ? changed(`was also ${listed(lost)}, is only ${listed(after)}`) : undefined;
}

/** A wrong type often ends a test early, so that other sites miss a few types. One that has a new type comes first. */
function suspicion({ kind, site, before, after }: Difference): number {
  if (kind !== "changed") return 0;
  return site.wrong || without(after, before).length > 0 ? 1 : 1 - after.length / before.length;
}

export function compare(before: Trace, after: Trace): Comparison {
  const matches = matchSites(before.sites, after.sites);
  const matched = new Set(matches.values());
  followBranches(matches, after.sites);

  const differences: Difference[] = [];
  const neverReached: Site[] = [];
  let same = 0;
  for (const site of after.sites) {
    const older = matches.get(site);
    const verdict = verdictOn(site, older);
    if (verdict) differences.push({ ...verdict, source: "newer", site, before: older?.types ?? [], after: site.types });
    else if (isReached(site)) same++;
    else neverReached.push(site);
  }
  for (const site of before.sites.filter((each) => isReached(each) && !matched.has(each))) {
    const message = "ran in the older source, and matches no site of the newer";
    differences.push({ kind: "unmatched", source: "older", site, before: site.types, after: [], message });
  }
  differences.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || suspicion(b) - suspicion(a));
  return { differences, same, neverReached };
}
