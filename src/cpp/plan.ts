import type { Edit } from "../text/edits.js";
import type { Program } from "./program/program.js";
import { type Verdict, weighRecords } from "./records.js";
import { type Fix, tidy } from "./rewrite/tidy.js";
import type { Site } from "./sites.js";
import type { Node } from "./syntax/tree.js";

const MAX_ROUNDS = 6;

/** What becomes of the fixes that the rules propose for one file. */
export interface Plan extends Verdict {
  /** The fixes that are made, with the edits that tidy up after them. */
  readonly edits: ReadonlyMap<Site, readonly Edit[]>;
  /** For each cast that stays because it holds the last use of something that cannot go: its name. */
  readonly lastUses: ReadonlyMap<Site, string>;
  /** The parameters that nothing reads any more, each with a fix that dropped a use. */
  readonly unusedParameters: ReadonlyMap<Node, Site>;
}

export function planFixes(
  program: Program,
  sites: readonly Site[],
  accepted: ReadonlySet<Site>,
  elsewhere: readonly Site[],
): Plan {
  const lastUses = new Map<Site, string>();
  const cautious = new Set<Site>();
  for (let round = 1; ; round++) {
    const isMade = (site: Site) => accepted.has(site) && !lastUses.has(site);
    const { kept, gone } = weighRecords(sites, isMade, elsewhere);
    const fixes = new Map<Fix, Site>();
    for (const site of sites) {
      if (!isMade(site) || kept.has(site) || gone.has(site)) continue;
      fixes.set({ ...site, edits: [...((cautious.has(site) ? site.keepingUses : site.edits) ?? [])] }, site);
    }
    let isSettled = true;
    const unusedParameters = new Map<Node, Site>();
    for (const { name, droppedBy, parameter } of tidy(program, [...fixes.keys()])) {
      const culprits = droppedBy.flatMap((fix) => fixes.get(fix) ?? []);
      if (parameter && culprits[0]) unusedParameters.set(parameter, culprits[0]);
      if (parameter) continue;
      const adaptable = culprits.find((site) => site.keepingUses && !cautious.has(site));
      const optional = culprits.find((site) => site.isOptional);
      if (round === MAX_ROUNDS || !(adaptable ?? optional)) continue;
      if (adaptable) cautious.add(adaptable);
      else if (optional) lastUses.set(optional, name);
      isSettled = false;
    }
    if (isSettled)
      return {
        kept,
        gone,
        lastUses,
        unusedParameters,
        edits: new Map([...fixes].map(([fix, site]) => [site, fix.edits])),
      };
  }
}
