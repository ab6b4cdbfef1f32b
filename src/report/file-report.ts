import type { Finding, Status } from "../engine/finding.js";
import type { Migration } from "../engine/passes.js";
import type { Finding as LocatedFinding } from "../public-types.js";
import { editedOffsets } from "../text/edits.js";
import type { Content } from "../workspace/content.js";
import { positionFinder } from "./positions.js";

/** What there is to say about one file. */
export interface FileReport {
  /** Relative to the working directory. */
  readonly name: string;
  /** Relative to the directory in which the diff applies. */
  readonly diffName: string;
  readonly content: Content;
  readonly migration: Migration;
}

/** What is left to do once the edits are written, at its place in the new text. */
export function afterWriting(report: FileReport): FileReport {
  const { text, edits, findings, hints } = report.migration;
  const left = findings.filter(({ status }) => status !== "fixed");
  const inEdited = editedOffsets(left.length > 0 ? edits : []);
  const moved = left.map((finding) => ({ ...finding, offset: inEdited(finding.offset) }));
  return { ...report, content: { ...report.content, text }, migration: { text, edits: [], findings: moved, hints } };
}

/** Each finding as people and machines get it, beside the engine's own. */
export function* locatedFindings(
  { content, migration }: Pick<FileReport, "content" | "migration">,
  leftOut?: Status,
): Generator<[LocatedFinding, Finding]> {
  const positionOf = positionFinder(content.text);
  for (const finding of migration.findings) {
    const { rule, status, offset, message } = finding;
    if (status === leftOut) continue;
    const { line, column } = positionOf(offset);
    yield [{ rule, status, line, column, message: content.readable(message) }, finding];
  }
}

export function publicFindings(report: Pick<FileReport, "content" | "migration">): LocatedFinding[] {
  return Array.from(locatedFindings(report), ([finding]) => finding);
}
