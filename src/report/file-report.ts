import type { Finding, Status } from "../engine/finding.js";
import type { Migration } from "../engine/passes.js";
import type { Finding as LocatedFinding } from "../public-types.js";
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
