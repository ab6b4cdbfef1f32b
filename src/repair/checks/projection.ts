/** Carries the changes between two output lines over to the pattern that matched the first of them. */
import { contains, type Range } from "../../text/ranges.js";
import type { Change } from "../output/changes.js";
import type { Anchor, Line } from "../output/line.js";
import { type Atom, atomsOf, type Dialect, type MatchedAtom, Matcher, patternFor, sourceOf } from "./pattern.js";
import { blocksFor, type Variables } from "./variables.js";

/** Atoms and changes that overlap, and so are rewritten together. */
interface Cluster {
  start: number;
  end: number;
  readonly atoms: MatchedAtom[];
  readonly changes: Change[];
}

const overlap = (a: Range, b: Range) => a.start < b.end && b.start < a.end;

const growthOf = (changes: readonly Change[]) =>
  changes.reduce((sum, { start, end, after }) => sum + after.end - after.start - (end - start), 0);

function clustersOf(atoms: readonly MatchedAtom[], changes: readonly Change[]): Cluster[] {
  const whole = { start: atoms[0]?.start ?? 0, end: atoms.at(-1)?.end ?? 0 };
  const parts = [
    ...changes
      .filter((change) => overlap(change, whole))
      .map((change) => ({ ...change, atoms: [], changes: [change] })),
    ...atoms.map((atom) => ({ ...atom, atoms: [atom], changes: [] })),
  ].sort((a, b) => a.start - b.start || Number(a.end > a.start) - Number(b.end > b.start));
  const clusters: Cluster[] = [];
  for (const { start, end, atoms, changes } of parts) {
    const last = clusters.at(-1);
    if (!last || start >= last.end) clusters.push({ start, end, atoms, changes });
    else {
      last.end = Math.max(last.end, end);
      last.atoms.push(...atoms);
      last.changes.push(...changes);
    }
  }
  return clusters;
}

export class Projection {
  /** What the pattern has defined so far, from the opaque line. */
  private readonly defined = new Map<string, string>();
  private readonly values = new Map<string | undefined, string>();

  constructor(
    private readonly line: Line,
    private readonly variables: Variables,
    private readonly dialect: Dialect,
  ) {}

  /** The pattern for the opaque line. `atoms` matched the typed one. */
  of(atoms: readonly MatchedAtom[], changes: readonly Change[]): string {
    const clusters = clustersOf(atoms, changes);
    const rewritten = clusters.map((cluster, index) => {
      if (cluster.changes.length === 0 && cluster.atoms.every(({ kind }) => kind === "literal"))
        return sourceOf(cluster.atoms);
      const earlier = changes.filter((change) => change.end <= cluster.start && !cluster.changes.includes(change));
      const start = cluster.start + growthOf(earlier);
      const target = this.line.text.slice(start, start + cluster.end - cluster.start + growthOf(cluster.changes));
      // With nothing after it, `%.*` would run on into the rest of the line.
      const rest = index === clusters.length - 1 ? this.line.text.slice(start + target.length) : "";
      return this.rewrite(cluster, target, rest);
    });
    return rewritten.join("").trim();
  }

  private rewrite(cluster: Cluster, target: string, rest: string): string {
    const { atoms, changes, start, end } = cluster;
    const kept = sourceOf(atoms);
    // A pattern may start or stop in the middle of a word.
    const open = { before: (atoms[0]?.start ?? start) > start, after: (atoms.at(-1)?.end ?? end) < end };
    const isWhole = changes.length === 1 && changes[0]?.start === start && changes[0].end === end;
    const value = isWhole ? changes[0]?.value : undefined;
    const isName = (atom: Atom) => atom.kind === "use" && value;
    if (this.fits(kept, target, open) && (!open.after || value || changes.length === 0))
      return this.taken(kept, target, value);
    const revived = atoms.map((atom) => (isName(atom) ? undefined : this.variables.definitionOf(atom)) ?? atom);
    const candidates = value ? this.spellings(value, atoms, target) : [sourceOf(revived), this.aroundBlocks(cluster)];
    const choice = candidates.find((candidate) => this.fits(candidate, target, {}, rest));
    return this.taken(choice ?? patternFor(target), target, value);
  }

  /** Ways to name a value that keep the check as tight as it was. */
  private spellings(value: Anchor, atoms: readonly Atom[], text: string): string[] {
    const use = atoms.find(({ kind }) => kind === "use");
    const block =
      atoms.find(({ kind }) => kind === "definition") ?? (use ? undefined : atoms.find(({ regex }) => regex));
    if (block) return blocksFor(block, text);
    const known = this.values.get(value.name) ?? this.variables.useOf(value, use?.name);
    if (known) return [known];
    const heir = use && this.variables.heirOf(use);
    return heir && !this.defined.has(heir.name ?? "") ? blocksFor(heir, text) : [];
  }

  /** Keeps each block that reaches beyond the changes, as `{{.*}}` does in `{{.*}}* %p`, and spells out the rest. */
  private aroundBlocks({ atoms, changes }: Cluster): string {
    const blocks = atoms.filter((atom) => atom.kind !== "literal" && !changes.some((change) => contains(change, atom)));
    const exposed = changes.filter((change) => !blocks.some((block) => contains(block, change)));
    const spelled = exposed.map((change) => {
      const text = this.line.text.slice(change.after.start, change.after.end);
      const own = atoms.filter((atom) => contains(change, atom));
      const [spelling] = change.value
        ? this.spellings(change.value, own, text).filter((one) => this.fits(one, text))
        : [];
      return { ...change, source: spelling ?? patternFor(text) };
    });
    return sourceOf(
      [...blocks, ...spelled.map((one) => ({ ...one, kind: "literal" as const }))].sort((a, b) => a.start - b.start),
    );
  }

  private match(pattern: string, text: string, open: { before?: boolean; after?: boolean }) {
    const lookup = (name: string) => this.defined.get(name) ?? this.variables.lookup(name);
    const anchored = `${open.before ? "" : "{{^}}"}${pattern}${open.after ? "" : "{{$}}"}`;
    return new Matcher(atomsOf(anchored), lookup, this.dialect).find(text);
  }

  private fits(pattern: string, target: string, open = {}, rest = ""): boolean {
    if (!this.match(pattern, target, open)) return false;
    const runsOn = (this.match(pattern, target + rest, { after: true })?.at(-1)?.end ?? 0) > target.length;
    return !runsOn || !pattern.includes("[[");
  }

  private taken(pattern: string, target: string, value: Anchor | undefined): string {
    for (const { kind, name = "", start, end } of this.match(pattern, target, { before: true, after: true }) ?? []) {
      if (kind !== "definition") continue;
      this.defined.set(name, target.slice(start, end));
      if (value && start <= 1 && end === target.length)
        this.values.set(value.name, `${target.slice(0, start)}[[${name}]]`);
    }
    return pattern;
  }
}
