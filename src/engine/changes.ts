/** Decides which changes of a project are made in one round. */
import type { Edit } from "../text/edits.js";
import { append, obtain } from "../text/groups.js";
import { countLeading, type Range } from "../text/ranges.js";

export interface FileEdit extends Edit {
  readonly path: string;
  /** Of insertions at one offset, a lower rank comes first. */
  readonly rank?: number;
  /** Whether it takes out a statement, whose line goes too if nothing else is on it. */
  readonly takesLine?: boolean;
  /** Whether the text that it takes out is written again elsewhere. What is in there waits for the next round. */
  readonly moves?: boolean;
}

/** Edits that land together with those of all that they require, or not at all. */
export interface Change {
  /** Equal ids merge: ten loads ask for one parameter. */
  readonly id: string;
  readonly rule: string;
  readonly path: string;
  readonly offset: number;
  readonly message: string;
  readonly edits: readonly FileEdit[];
  readonly requires?: readonly Change[];
  /** The record of a type that it takes out. */
  readonly erases?: string;
  /** The id of a change that this one makes needless. */
  readonly replaces?: string;
}

/** What a rule says about one place. */
export interface Claim {
  readonly path: string;
  readonly offset: number;
  /** Absent where there is nothing to edit, or the edit is not allowed. */
  readonly change?: Change;
  /** What to do if the record that `change` erases has to stay. */
  readonly fallback?: Change;
  /** Whether it leaves a site behind even if its change is made. */
  readonly staysOpen?: boolean;
}

export type Verdict<Each> =
  | { readonly is: "made"; readonly change: Change }
  | { readonly is: "kept"; readonly by: Each }
  | { readonly is: "open" | "gone" | "postponed" };

const isRemoval = ({ start, end }: Range): boolean => start < end;

/** The edits of one round, by file, for finding those that hold a place. */
class Footprint {
  private readonly edits = new Map<string, { edit: FileEdit; owner: Claim; isRequired: boolean }[]>();
  private readonly ids = new Map<string, string>();

  private around({ path, start, end }: FileEdit) {
    const all = this.edits.get(path) ?? [];
    const after = countLeading(all.length, (index) => (all[index]?.edit.start ?? 0) < Math.max(end, start + 1));
    // Edits are short, and few of them nest.
    return all
      .slice(Math.max(0, after - 64), after)
      .filter(({ edit }) => edit.end > start && (edit.start < end || (start === end && edit.start < start)));
  }

  coverOf(claim: Claim): FileEdit | undefined {
    const { path, offset } = claim;
    const covers = this.around({ path, start: offset, end: offset + 1, text: "" });
    return covers.find(
      ({ edit, owner }) => isRemoval(edit) && owner !== claim && (owner.offset !== offset || edit.takesLine),
    )?.edit;
  }

  /** Adds a claim's edits, unless one of them runs into an edit that is there. */
  add(owner: Claim, change: Change): boolean {
    const changes = [change, ...(change.requires ?? [])];
    const gist = (each: Change) => JSON.stringify(each.edits);
    if (changes.some((each) => this.ids.has(each.id) && this.ids.get(each.id) !== gist(each))) return false;
    const added = changes
      .filter(({ id }) => !this.ids.has(id))
      .flatMap((each) => each.edits.map((edit) => ({ edit, owner, isRequired: each !== change })));
    const collides = ({ edit, isRequired }: (typeof added)[number]) =>
      this.around(edit).some((other) => {
        const swallows =
          edit.start <= other.edit.start &&
          other.edit.end <= edit.end &&
          edit.end - edit.start > other.edit.end - other.edit.start;
        const isSwallowed = other.edit.start <= edit.start && edit.end <= other.edit.end && !swallows;
        const holdsOwner =
          other.owner.path === edit.path && edit.start <= other.owner.offset && other.owner.offset < edit.end;
        return swallows
          ? other.isRequired || edit.moves || !holdsOwner
          : !isSwallowed || isRequired || isRemoval(other.edit);
      });
    if (added.some(collides)) return false;
    for (const each of changes) this.ids.set(each.id, gist(each));
    for (const entry of added) {
      const all = obtain(this.edits, entry.edit.path, () => []);
      all.splice(
        countLeading(all.length, (index) => (all[index]?.edit.start ?? 0) <= entry.edit.start),
        0,
        entry,
      );
    }
    return true;
  }
}

/**
 * `claims` are in order, an outer one before those inside it. `needer` gives a claim, of those that stay open, that needs
 * the record which another would erase. Keeping a record can bring back the sites inside it, which may need further ones.
 */
export function select<Each extends Claim>(
  claims: readonly Each[],
  neederAmong: (open: readonly Each[]) => (eraser: Each) => Each | undefined,
): Map<Each, Verdict<Each>> {
  const kept = new Map<Each, Each>();
  for (;;) {
    const footprint = new Footprint();
    const verdicts = new Map<Each, Verdict<Each>>();
    const hasRequirements = (claim: Each) => Number((claim.change?.requires?.length ?? 0) > 0);
    for (const claim of claims.toSorted((a, b) => hasRequirements(b) - hasRequirements(a))) {
      const by = kept.get(claim);
      const change = by ? claim.fallback : claim.change;
      if (change && !footprint.coverOf(claim))
        verdicts.set(claim, footprint.add(claim, change) ? { is: "made", change } : { is: "postponed" });
      else verdicts.set(claim, by ? { is: "kept", by } : { is: "open" });
    }
    for (const claim of claims) {
      const cover = footprint.coverOf(claim);
      if (cover) verdicts.set(claim, { is: cover.moves ? "postponed" : "gone" });
    }
    const open = claims.filter(
      (claim) => verdicts.get(claim)?.is !== "gone" && (verdicts.get(claim)?.is !== "made" || claim.staysOpen),
    );
    const erasers = claims.filter(
      (claim) => claim.change?.erases && verdicts.get(claim)?.is === "made" && !kept.has(claim),
    );
    const neederOf = erasers.length > 0 ? neederAmong(open) : () => undefined;
    const before = kept.size;
    for (const eraser of erasers) {
      const needer = neederOf(eraser);
      if (needer) kept.set(eraser, needer);
    }
    if (kept.size === before) return verdicts;
  }
}

/** Each of some changes and all that they require, once, by file. */
export function changesByFile(changes: readonly Change[]): Map<string, { change: Change; edit: FileEdit }[]> {
  const all = new Map(
    changes.flatMap((change) => [...(change.requires ?? []), change]).map((change) => [change.id, change]),
  );
  for (const { replaces } of [...all.values()]) if (replaces) all.delete(replaces);
  const files = new Map<string, { change: Change; edit: FileEdit }[]>();
  for (const change of all.values()) for (const edit of change.edits) append(files, edit.path, { change, edit });
  for (const edits of files.values()) edits.sort((a, b) => (a.edit.rank ?? 0) - (b.edit.rank ?? 0));
  return files;
}
