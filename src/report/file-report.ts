import type { Cause, Finding, Status } from "../engine/finding.js";
import type { Migration } from "../engine/passes.js";
import type { Finding as LocatedFinding, Cause as PublicCause } from "../public-types.js";
import { editedOffsets } from "../text/edits.js";
import { asUnicode, type Content } from "../workspace/content.js";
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
  const moved = left.map(({ offset, message, writtenMessage, cause, ...rest }) => ({
    ...rest,
    offset: inEdited(offset),
    message: writtenMessage ?? message,
    cause: cause && { ...cause, line: cause.writtenLine },
  }));
  return { ...report, content: { ...report.content, text }, migration: { text, edits: [], findings: moved, hints } };
}

export function readableCause({ path, line, column, reason, remedy }: Cause, { readable }: Content): PublicCause {
  return { path: asUnicode(path), line, column, reason: readable(reason), remedy: readable(remedy) };
}

/** Each finding as people and machines get it, beside the engine's own. */
export function* locatedFindings(
  { content, migration }: Pick<FileReport, "content" | "migration">,
  leftOut?: Status,
): Generator<[LocatedFinding, Finding]> {
  const positionOf = positionFinder(content.text);
  for (const finding of migration.findings) {
    const { rule, status, offset, message, cause } = finding;
    if (status === leftOut) continue;
    const { line, column } = positionOf(offset);
    const located = { rule, status, line, column, message: content.readable(message) };
    yield [cause ? { ...located, cause: readableCause(cause, content) } : located, finding];
  }
}

export function publicFindings(report: Pick<FileReport, "content" | "migration">): LocatedFinding[] {
  return Array.from(locatedFindings(report), ([finding]) => finding);
}
