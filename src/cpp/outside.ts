/** The sites in files that are not being migrated, which may still need the records of those that are. */
import { obtain } from "../text/groups.js";
import { type Project, query } from "./index/project.js";
import { isTemplate } from "./index/sources.js";
import type { Expr } from "./lower/tree.js";
import { forwardSlice } from "./solve/forward-slice.js";
import type { Item } from "./syntax/declarations.js";
import type { Macro } from "./syntax/source-file.js";
import type { Hit, Triggers } from "./triggers.js";

/** How many times a record is followed into other functions. */
const MAX_HOPS = 8;

export interface Reached {
  readonly hits: readonly { readonly path: string; readonly hit: Hit }[];
  /** Whether the record goes on past a limit, and so may reach any site. */
  readonly isCut: boolean;
}

/** A site may also stand in the body of a macro that an item expands. */
const stretchesOf = query((project, item: Item): (Item | Macro)[] => {
  const macros = new Set<Macro>();
  for (const { tokens } of project.bodiesOf(item))
    for (const { frame } of tokens) if (frame.expansion) macros.add(frame.expansion.macro);
  return [item, ...macros];
});

const NOWHERE: Reached = { hits: [], isCut: false };

export class Outside {
  private hasHits: boolean | undefined;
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

  /** The triggers in the functions that a record may go into, from any of its readings. */
  reachedBy(project: Project, readings: readonly Expr[]): Reached {
    if (readings.length === 0) return NOWHERE;
    this.hasHits ??= project.sources.paths().some((path) => this.hitsIn(project, path).length > 0);
    if (!this.hasHits) return NOWHERE;
    const stretches = new Set<Item | Macro>();
    for (const record of readings) {
      const { bodies, isCut } = forwardSlice(project, [record], {
        derives: true,
        hops: MAX_HOPS,
        isAllOrNothing: true,
      });
      if (isCut) return { hits: [], isCut };
      for (const { item } of bodies) for (const stretch of stretchesOf(project, item)) stretches.add(stretch);
    }
    const hits = [...stretches].flatMap(({ file: { path }, start, end }) =>
      this.hitsIn(project, path)
        .filter(({ offset }) => start <= offset && offset < end)
        .map((hit) => ({ path, hit })),
    );
    return { hits, isCut: false };
  }
}
