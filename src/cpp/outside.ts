/** The sites in files that are not being migrated, which may still need the records of those that are. */
import { obtain } from "../text/groups.js";
import type { Project } from "./index/project.js";
import { isTemplate } from "./index/sources.js";
import type { Expr } from "./lower/tree.js";
import { forwardSlice } from "./solve/forward-slice.js";
import type { Item } from "./syntax/declarations.js";
import type { Macro, SourceFile } from "./syntax/source-file.js";
import type { Hit, Triggers } from "./triggers.js";
import { type Setting, type Visit, visitHits } from "./visits.js";

/** How many times a record is followed into other functions. */
const MAX_HOPS = 8;

export interface Reached {
  readonly sites: readonly Visit[];
  /** The records that go on past a limit, and so may reach any site. */
  readonly unfollowed: ReadonlySet<Expr | undefined>;
}

export class Outside {
  private readonly hits = new Map<string, readonly Hit[]>();

  constructor(
    private readonly targets: ReadonlySet<string>,
    private readonly triggers: Triggers,
  ) {}

  /** The triggers of the rules that may need a type. */
  private hitsIn({ sources }: Project, path: string): readonly Hit[] {
    if (this.targets.has(path) || path === "" || isTemplate(path)) return [];
    return obtain(this.hits, path, () =>
      this.triggers
        .hitsIn(sources.peek(path) ?? "")
        .map((hit) => ({ ...hit, rules: hit.rules.filter(({ isOptional }) => !isOptional) }))
        .filter(({ rules }) => rules.length > 0),
    );
  }

  reachedBy(project: Project, records: readonly Expr[], settingFor: (file: SourceFile) => Setting): Reached {
    const mayAsk = records.length > 0 && project.sources.paths().some((path) => this.hitsIn(project, path).length > 0);
    const unfollowed = new Set<Expr>();
    const items = new Set<Item>();
    for (const record of mayAsk ? records : []) {
      const { exprs, isCut } = forwardSlice(project, [record], { derives: true, hops: MAX_HOPS });
      if (isCut) unfollowed.add(record);
      else for (const { body } of exprs) items.add(body.item);
    }
    const files = new Map<SourceFile, Set<Item | Macro>>();
    for (const item of items) {
      // A site may also stand in the body of a macro that the item expands.
      const tokens = project.bodiesOf(item).flatMap((body) => body.tokens);
      for (const each of [item, ...tokens.flatMap(({ frame }) => frame.expansion?.macro ?? [])])
        obtain(files, each.file, () => new Set()).add(each);
    }
    const sites = [...files].flatMap(([file, ranges]) => {
      const hits = this.hitsIn(project, file.path).filter(({ offset }) =>
        [...ranges].some(({ start, end }) => start <= offset && offset < end),
      );
      return hits.length > 0 ? visitHits(file, hits, settingFor(file)) : [];
    });
    return { sites, unfollowed };
  }
}
