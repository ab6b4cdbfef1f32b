/** Updates the check lines of a test whose no-op casts are deleted. */
import type { Edit } from "../../text/edits.js";
import type { IrFile } from "../file.js";
import { commentOf, type Directive } from "../filecheck/directives.js";
import { checkSequences } from "../filecheck/sequences.js";
import { removal } from "../syntax/lines.js";
import { type CastCheck, castCheckIn } from "./cast-checks.js";
import type { IrFunction } from "./functions.js";
import type { CastRemoval } from "./removal.js";
import { type Section, sectionsOf } from "./sections.js";
import { type Change, Substitution } from "./substitution.js";

interface CheckUpdate {
  readonly directive: Directive;
  readonly isDeleted: boolean;
  readonly edits: readonly Edit[];
}

export function updateChecks(
  file: IrFile,
  removals: ReadonlyMap<IrFunction, CastRemoval>,
  isLeftAlone: (fn: IrFunction | undefined, directive: Directive) => boolean,
  accepts: (offset: number) => boolean,
): CheckUpdate[] {
  const sequences = checkSequences(file);
  const runs = sequences.map((sequence) => sectionsOf(file, sequence));
  const removalOf = ({ fn }: Section) => fn && removals.get(fn);
  const deleted = new Map<Directive, CastCheck>();
  for (const section of runs.flat()) {
    for (const directive of section.directives) {
      if (isLeftAlone(section.fn, directive)) continue;
      const cast = castCheckIn(file, directive, (name) => removalOf(section)?.sources.has(name) ?? false);
      if (cast && accepts(directive.start)) deleted.set(directive, cast);
    }
  }

  for (;;) {
    const blocked = new Set<Directive>();
    const changes = new Map<Directive, Change>();
    for (const [index, sections] of runs.entries()) {
      const substitution = new Substitution(file, deleted);
      for (const section of sections) substitution.follow(section, removalOf(section));
      keepNextLinesRight(file.text, sequences[index] as Directive[], deleted, substitution);
      for (const directive of substitution.blocked) blocked.add(directive);
      for (const [directive, change] of substitution.changes) {
        // A line that several calls read must come out the same for all.
        const other = changes.get(directive) ?? change;
        const isAgreed = JSON.stringify(other.edits) === JSON.stringify(change.edits);
        const isPossible = isAgreed && (change.edits.length === 0 || accepts(directive.start));
        if (!isPossible) for (const cause of [...change.causes, ...other.causes]) blocked.add(cause);
        changes.set(directive, isPossible ? change : { edits: [], causes: [] });
      }
    }
    if (blocked.size === 0) return updatesOf(file, deleted, changes);
    for (const directive of blocked) deleted.delete(directive);
  }
}

/** A `-NEXT` after a deleted check that could skip lines must be able to skip them itself. */
function keepNextLinesRight(
  text: string,
  sequence: readonly Directive[],
  deleted: ReadonlyMap<Directive, CastCheck>,
  { blocked, changes }: Substitution,
): void {
  let skipper: Directive | undefined;
  for (const [index, directive] of sequence.entries()) {
    const previous = sequence[index - 1];
    if (deleted.has(directive)) {
      if (directive.suffix !== "NEXT") skipper = directive;
      continue;
    }
    if (previous && deleted.has(previous) && directive.suffix === "SAME") blocked.add(previous);
    if (skipper && directive.suffix === "EMPTY") blocked.add(skipper);
    if (skipper && directive.suffix === "NEXT") {
      const start = directive.labelStart + directive.prefix.length;
      const padding = text.startsWith("  ", directive.start) ? " ".repeat("-NEXT".length) : "";
      const change = changes.get(directive);
      change?.edits.unshift({
        start,
        end: directive.start,
        text: text.slice(start + "-NEXT".length, directive.start) + padding,
      });
      change?.causes.push(skipper);
    }
    if (directive.suffix !== "NOT") skipper = undefined;
  }
  // FileCheck rejects a prefix that has no line.
  const kept = new Set(sequence.filter((directive) => !deleted.has(directive)).map(({ prefix }) => prefix));
  for (const directive of sequence) if (!kept.has(directive.prefix)) blocked.add(directive);
}

function updatesOf(
  file: IrFile,
  deleted: ReadonlyMap<Directive, CastCheck>,
  changes: ReadonlyMap<Directive, Change>,
): CheckUpdate[] {
  return file.directives.flatMap((directive) => {
    const isDeleted = deleted.has(directive);
    const edits = isDeleted
      ? [removal(file.text, commentOf(file.text, directive))]
      : (changes.get(directive)?.edits ?? []);
    return edits.length > 0 ? [{ directive, isDeleted, edits }] : [];
  });
}
