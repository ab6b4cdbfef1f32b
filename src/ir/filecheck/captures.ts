/** When an edit removes the definition of a FileCheck variable, the next use of it becomes the definition. */

import type { Proposal } from "../../engine/finding.js";
import { mergeEdits } from "../../engine/merge.js";
import type { Edit } from "../../text/edits.js";
import { append } from "../../text/groups.js";
import { lastAtOrBefore, type Range } from "../../text/ranges.js";
import type { IrFile } from "../file.js";
import { triggersAt } from "../pass/triggers.js";
import type { Directive } from "./directives.js";
import { type Capture, captureOf, operandsOf, patternEnd } from "./patterns.js";
import { checkSequences } from "./sequences.js";

interface Occurrence extends Capture, Range {
  /** The edit that removes it. */
  readonly removedBy?: Edit;
  /** The edit that writes it; the range is then one in the text of that edit. */
  readonly writtenBy?: Edit;
  /** Whether the pattern ends with it. */
  readonly isLast: boolean;
  /** Whether it is part of an expression. */
  readonly isOperand?: boolean;
}

interface Move {
  readonly directive: Directive;
  readonly format: string | undefined;
  readonly regexes: Set<string>;
  readonly causes: Set<Edit>;
}

const DEFINITION = /\[\[(?:#\s*(?:%[^,\]]*,\s*)?)?\$?(\w+)\s*:/;
const MENTION = /\[\[(?:#[^\]\n]*|\$?\w+)/g;

const WHY_HELD = {
  note: "This stays, since it defines a FileCheck variable whose next use is on a suppressed line.",
  manual:
    "A pointee here defines a numeric variable, and the next check that uses it computes with it. " +
    "Define the variable in another check, and write `ptr`.",
};

export function keepCapturesDefined(
  file: IrFile,
  proposals: Proposal[],
  accepts: (rule: string, offset: number) => boolean,
): Proposal[] {
  const { text } = file;
  const removesDefinition = ({ start, end }: Edit) => end - start > 5 && DEFINITION.test(text.slice(start, end));
  if (!proposals.some(({ edits, isFinal }) => !isFinal && edits?.some(removesDefinition))) return proposals;

  const held = new Map<Proposal, keyof typeof WHY_HELD>();
  for (;;) {
    const fixes = proposals.filter((fix) => fix.edits && !held.has(fix) && accepts(fix.rule, fix.offset));
    const owners = new Map(fixes.flatMap((fix) => (fix.edits ?? []).map((edit) => [edit, fix] as const)));
    const moves = planMoves(file, mergeEdits(fixes));
    const heldBefore = held.size;
    for (const [use, { causes }] of moves) {
      for (const cause of causes) {
        const owner = owners.get(cause) as Proposal;
        if (use.isOperand) held.set(owner, "manual");
        else if (!use.writtenBy && !accepts(owner.rule, use.start)) held.set(owner, "note");
      }
    }
    if (held.size === heldBefore) return applyMoves(proposals, moves, owners, held);
  }
}

/** The check lines that name a variable whose definition may be removed, or in which an edit writes a variable. */
function checksOfRemovedVariables(file: IrFile, edits: readonly Edit[]): Directive[] {
  const { text } = file;
  const names = new Set<string>();
  for (const { start, end } of edits) {
    const removed = text.slice(start, end);
    if (removed.includes("[["))
      for (const [, name = ""] of removed.matchAll(new RegExp(DEFINITION, "g"))) names.add(name);
  }
  const offsets: number[] = [];
  for (const match of text.matchAll(MENTION))
    if (match[0].match(/\w+/g)?.some((word) => names.has(word))) offsets.push(match.index);
  for (const edit of edits) {
    // An insertion at the end of a line starts past its last character.
    if (edit.text.includes("[[")) offsets.push(edit.start - 1, edit.start);
  }
  return file.directivesAt(triggersAt(Int32Array.from(offsets).sort()));
}

function planMoves(file: IrFile, edits: readonly Edit[]): Map<Occurrence, Move> {
  const starts = edits.map(({ start }) => start);
  const directives = checksOfRemovedVariables(file, edits);
  const occurrences = new Map(directives.map((line) => [line, occurrencesIn(file.text, line, edits, starts)]));
  const moves = new Map<Occurrence, Move>();
  for (const sequence of checkSequences(file, directives)) {
    const lost = new Map<string, Occurrence>();
    for (const directive of sequence) {
      for (const occurrence of occurrences.get(directive) ?? []) {
        const { name, regex, removedBy } = occurrence;
        const definition = lost.get(name);
        if (regex !== undefined && removedBy) lost.set(name, occurrence);
        else if (regex !== undefined) lost.delete(name);
        else if (definition && !removedBy) {
          const move = moves.get(occurrence) ?? {
            directive,
            format: definition.format,
            regexes: new Set(),
            causes: new Set(),
          };
          moves.set(occurrence, move);
          move.regexes.add(definition.regex as string);
          move.causes.add(definition.removedBy as Edit);
          // A negative check matches nothing, so it can define nothing.
          if (directive.suffix !== "NOT") lost.delete(name);
        }
      }
    }
  }
  return moves;
}

function capturesIn(text: string, { start, end }: Range): Occurrence[] {
  const found: Occurrence[] = [];
  const line = text.slice(start, end).trimEnd();
  const opener = /\{\{|\[\[/g;
  for (let match = opener.exec(line); match; match = opener.exec(line)) {
    const close = patternEnd(line, match.index, line.length);
    opener.lastIndex = Math.max(close, match.index + 1);
    const capture = close > 0 && captureOf(line.slice(match.index, close));
    const place = { start: start + match.index, end: start + close, isLast: close === line.length };
    for (const name of close > 0 ? operandsOf(line.slice(match.index, close)) : [])
      found.push({ name, ...place, isOperand: true });
    if (capture) found.push({ ...capture, ...place });
  }
  return found;
}

/** The variables of a check line before and after the edits, in order. */
function occurrencesIn(text: string, line: Directive, edits: readonly Edit[], starts: number[]): Occurrence[] {
  const placed = capturesIn(text, line).map((occurrence): [number, Occurrence] => {
    const edit = edits[lastAtOrBefore(starts, occurrence.start)];
    const isRemoved = edit && edit.end >= occurrence.end;
    return isRemoved ? [edit.start, { ...occurrence, removedBy: edit }] : [occurrence.start, occurrence];
  });
  for (let i = lastAtOrBefore(starts, line.start - 1) + 1; (starts[i] ?? Infinity) <= line.end; i++) {
    const edit = edits[i] as Edit;
    for (const occurrence of capturesIn(edit.text, { start: 0, end: edit.text.length })) {
      const isLast = occurrence.isLast && text.slice(edit.end, line.end).trim() === "";
      placed.push([edit.start, { ...occurrence, writtenBy: edit, isLast }]);
    }
  }
  return placed.sort(([a], [b]) => a - b).map(([, occurrence]) => occurrence);
}

function definitionFor({ name, isLast }: Occurrence, { directive, format = "", regexes }: Move): string {
  // With nothing after it, `%.*` would run on into `, align 8`.
  const regex = [...regexes]
    .map((one) => (isLast ? one.replace(/^([%@][^|]*|)(?<!\\)\.([*+])$/, "$1[^,]$2") : one))
    .join("|");
  if (name.startsWith("#")) return `[[#${format}${directive.suffix === "NOT" ? "" : `${name.slice(1)}:`}${regex}]]`;
  return directive.suffix !== "NOT" ? `[[${name}:${regex}]]` : `{{${regex.endsWith("}") ? `(${regex})` : regex}}}`;
}

function applyMoves(
  proposals: readonly Proposal[],
  moves: ReadonlyMap<Occurrence, Move>,
  owners: ReadonlyMap<Edit, Proposal>,
  held: ReadonlyMap<Proposal, keyof typeof WHY_HELD>,
): Proposal[] {
  const added = new Map<Proposal, Edit[]>();
  const rewritten = new Map<Edit, string>();
  for (const [use, move] of [...moves].sort(([a], [b]) => b.start - a.start)) {
    const text = definitionFor(use, move);
    if (use.writtenBy) {
      const old = rewritten.get(use.writtenBy) ?? use.writtenBy.text;
      rewritten.set(use.writtenBy, old.slice(0, use.start) + text + old.slice(use.end));
    } else {
      const owner = owners.get([...move.causes][0] as Edit) as Proposal;
      append(added, owner, { start: use.start, end: use.end, text });
    }
  }
  return proposals.map((proposal): Proposal => {
    const { rule, offset, edits } = proposal;
    const status = held.get(proposal);
    if (status) return { rule, status, offset, message: WHY_HELD[status] };
    if (!edits) return proposal;
    const own = edits.map((edit) => (rewritten.has(edit) ? { ...edit, text: rewritten.get(edit) as string } : edit));
    return { ...proposal, edits: [...own, ...(added.get(proposal) ?? [])] };
  });
}
