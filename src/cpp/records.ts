import type { Site } from "./sites.js";
import { contains } from "./syntax/mask.js";
import type { Node } from "./syntax/tree.js";
import { recordsOn, type Trail } from "./types/model.js";

/** Which fixes are made, once the records that unfixed sites need are set aside. */
export interface Verdict {
  /** For each fix that is withheld, a site that needs its record. */
  readonly kept: ReadonlyMap<Site, Site>;
  /** The sites in code that another fix removes. */
  readonly gone: ReadonlySet<Site>;
}

/** Decides for the sites of one file. `elsewhere` holds unfixed sites of other files. */
export function weighRecords(
  sites: readonly Site[],
  isMade: (site: Site) => boolean,
  elsewhere: readonly Site[],
): Verdict {
  const fixes = sites.filter(isMade);
  let kept = new Map<Site, Site>();
  // Keeping a record can bring back a site inside it, which may need further records.
  for (;;) {
    const gone = sitesRemovedBy(
      fixes.filter((fix) => !kept.has(fix)),
      sites,
    );
    const unfixed = [...sites.filter((site) => !gone.has(site) && !isMade(site)), ...elsewhere];
    const next = recordsNeededBy(
      unfixed,
      fixes.filter(({ erases }) => erases),
    );
    if (next.size <= kept.size) return { kept, gone };
    kept = next;
  }
}

function recordsNeededBy(unfixed: readonly Site[], erasers: readonly Site[]): Map<Site, Site> {
  const byKey = new Map(erasers.map((eraser) => [eraser.node.key, eraser]));
  const kept = new Map<Site, Site>();
  const seen = new Set<Trail>();
  const wholes = new Set<Node>();
  for (const site of unfixed) {
    for (const { record, isWhole } of recordsOn(site.needs, seen)) {
      const isNewWhole = isWhole && !wholes.has(record) && wholes.add(record);
      const needed = isNewWhole
        ? erasers.filter(({ node }) => node.file === record.file && contains(record, node))
        : [byKey.get(record.key)];
      for (const eraser of needed) if (eraser && !kept.has(eraser)) kept.set(eraser, site);
    }
  }
  return kept;
}

function sitesRemovedBy(fixes: readonly Site[], sites: readonly Site[]): Set<Site> {
  const removals = fixes
    .flatMap((fix) =>
      [...(fix.edits ?? []), ...(fix.removes ? [fix.removes] : [])].map(({ start, end }) => ({ start, end, fix })),
    )
    .sort((a, b) => a.start - b.start || b.end - a.end);
  const gone = new Set<Site>();
  let next = 0;
  let open: typeof removals = [];
  for (const site of sites) {
    while ((removals[next]?.start ?? Infinity) <= site.offset) open.push(removals[next++] as (typeof removals)[number]);
    open = open.filter(({ end }) => end > site.offset);
    // A fix that rewrites a call in place leaves what other rules say about that call.
    if (open.some(({ fix }) => fix !== site && (fix.offset !== site.offset || fix.removes))) gone.add(site);
  }
  return gone;
}
