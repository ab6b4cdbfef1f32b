import { realpathSync } from "node:fs";
import { editsByFinding } from "../engine/attribution.js";
import { Refusal, RuleFailure } from "../engine/errors.js";
import { checkSize } from "../engine/limits.js";
import type { Migration } from "../engine/passes.js";
import type { CodeMigration } from "../engine/project.js";
import { editsCode, migrateFile } from "../migrate.js";
import { withVerdict } from "../repair/verdict.js";
import { render } from "../report/render.js";
import { countsOf } from "../report/tally.js";
import { withSeenTypes } from "../trace/annotate.js";
import { formatted } from "../workspace/clang-format.js";
import { storedBytes } from "../workspace/content.js";
import { hashOf } from "../workspace/journal.js";
import { isWithin, nameFrom } from "../workspace/paths.js";
import { causeOf, codeOf, PassedOver } from "../workspace/problem.js";
import { readBytes, scratchBuffer, sourceContent } from "../workspace/read.js";
import { CHANGED } from "../workspace/write.js";
import type { Job, Outcome, Project, Task } from "./job.js";

/** A walk follows no link. One to a file inside the tree needs no word: that file has its own turn. */
function linkOutcome({ path, foundIn }: Task): Outcome {
  try {
    if (foundIn && isWithin(foundIn, realpathSync.native(path))) return {};
    return { problem: { kind: "skipped", message: "a link out of the tree; name it to migrate it" } };
  } catch {
    return { problem: { kind: "skipped", message: "a link that leads to no file" } };
  }
}

function failure(error: unknown, task: Task): Outcome {
  const failed = (message: string): Outcome => ({ problem: { kind: "error", message } });
  if (error instanceof PassedOver) return { problem: { kind: error.kind, message: error.message } };
  if (error instanceof Refusal || error instanceof RuleFailure) return failed(error.message);
  if (!(error instanceof Error && "syscall" in error)) return failed(`internal error: ${causeOf(error)}`);
  if (codeOf(error) === "ELOOP") return linkOutcome(task);
  if (codeOf(error) === "ENOENT" && task.foundIn) {
    // Git lists a file that was deleted but not yet committed.
    return task.path.includes("\ufffd") ? failed("cannot read: its name is not UTF-8") : {};
  }
  return failed(`cannot read: ${causeOf(error)}`);
}

/** Formatting a check comment or a literal that holds IR would break it, so only edited code is formatted. */
function withCodeFormatted(path: string, original: string, migration: Migration): Migration {
  const shares = [...editsByFinding(migration)].filter(([finding]) => editsCode(finding.rule));
  const chosen = new Set(shares.flatMap(([, edits]) => edits));
  return formatted(path, original, migration, (edit) => chosen.has(edit));
}

/** Reads, migrates and renders files, on any thread. It writes nothing and never throws. */
export class Handler {
  /** A run that writes keeps each file's bytes, to see whether it has changed since. */
  private readonly scratch: Buffer | undefined;

  constructor(private readonly job: Job) {
    this.scratch = job.writes ? undefined : scratchBuffer();
  }

  /** `given` stands in for the file's own bytes, and `code` is its part of the project's migration. */
  handle(task: Task, given?: Buffer, code?: CodeMigration): Outcome {
    try {
      const { language } = task;
      if (given) checkSize(given.length, language);
      return this.migrate(task, given ?? readBytes(task.path, language, this.scratch), code);
    } catch (error) {
      return failure(error, task);
    }
  }

  private migrate({ path, language, project: index, repair }: Task, before: Buffer, code?: CodeMigration): Outcome {
    const { cwd, diffDirectory, projects, writes, presentation, trace } = this.job;
    const project = projects[index] as Project;
    const content = sourceContent(before);
    const source = { path, language, text: content.text };
    let migration = migrateFile(source, project.options, code);
    if (repair && repair.hash !== hashOf(before)) throw new Refusal(CHANGED);
    if (repair) migration = withVerdict(source, migration, repair.verdict);
    if (migration.findings.length === 0) {
      const { deferred, assumable } = migration.hints;
      return deferred + assumable > 0 ? { analysed: true, counts: countsOf(migration) } : { analysed: true };
    }
    if (project.clangFormat) migration = withCodeFormatted(path, content.text, migration);
    if (trace) {
      const findings = withSeenTypes(migration.findings, nameFrom(trace.root, path), content, trace.sites);
      migration = { text: migration.text, edits: migration.edits, hints: migration.hints, findings };
    }
    const changed = migration.edits.length > 0;
    const report = { name: nameFrom(cwd, path), diffName: nameFrom(diffDirectory, path), content, migration };
    const replacement = writes && changed ? { before, after: storedBytes(content, migration.text) } : undefined;
    return { analysed: true, counts: countsOf(migration), changed, replacement, ...render(report, presentation) };
  }
}
