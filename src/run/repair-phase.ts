/** Runs the tests that the migration changes. Nothing is written meanwhile, so a test still finds its inputs as they were. */
import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { isSelected, OPAQUE_BY_DEFAULT } from "../engine/options.js";
import { languageOf } from "../engine/source.js";
import { Suppressions } from "../engine/suppression.js";
import { withLineFeeds } from "../ir/syntax/lines.js";
import { migrateFile } from "../migrate.js";
import { runsOf } from "../repair/lit/runner.js";
import { repairTest } from "../repair/repair.js";
import { openToolchain, type ToolChoice, type Toolchain } from "../repair/toolchain.js";
import { REPAIR_CHECK, type Verdict } from "../repair/verdict.js";
import { grouped } from "../report/style.js";
import { withBlankMark } from "../text/byte-order-mark.js";
import { contentOf } from "../workspace/content.js";
import { bytesAt, commitOf, GitFailure } from "../workspace/git.js";
import { hashOf } from "../workspace/journal.js";
import { gitTopLevel } from "../workspace/listing.js";
import { isWithin, nameFrom } from "../workspace/paths.js";
import { causeOf, UsageError } from "../workspace/problem.js";
import { readBytes, sourceContent } from "../workspace/read.js";
import { abortingOnSignal } from "../workspace/signals.js";
import type { Project, Task } from "./job.js";
import type { Plan } from "./plan.js";

export interface RepairRequest extends ToolChoice {
  /** The git revision that has the originals. */
  readonly base: string | undefined;
}

interface RepairResult {
  /** The plan's, each test with its verdict. */
  readonly tasks: readonly Task[];
  readonly remark: string;
}

const isTestKind = ({ language }: Task) => language === "ir" || language === "mir";

/** The commit that the revision names, in each repository that holds one of the tests. */
function commitsOf(tests: readonly Task[], base: string, cwd: string): Map<string, string> {
  const known = new Map<string, string | undefined>();
  const commits = new Map<string, string>();
  for (const { path } of tests) {
    const top = gitTopLevel(dirname(path), known);
    if (!top) throw new UsageError(`--repair-base: ${nameFrom(cwd, path)} is in no git repository.`);
    try {
      commits.set(top, commits.get(top) ?? commitOf(top, base));
    } catch (error) {
      if (error instanceof GitFailure)
        throw new UsageError(`--repair-base: git finds no commit "${base}": ${error.message}`);
      throw error;
    }
  }
  return commits;
}

/** What cannot be read or migrated here fails again, and is reported, when the file has its own turn. */
function unlessFailing<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

class Tests {
  private readonly topLevels = new Map<string, string | undefined>();

  constructor(
    private readonly plan: Plan,
    private readonly toolchain: Toolchain,
    private readonly commits: ReadonlyMap<string, string>,
  ) {}

  async verdictOn({ path, language, project }: Task): Promise<Task["repair"]> {
    const { root, options } = this.plan.projects[project] as Project;
    if (!isSelected(REPAIR_CHECK, options) || options.minLlvm < OPAQUE_BY_DEFAULT) return undefined;
    const top = gitTopLevel(dirname(path), this.topLevels) ?? (isWithin(this.plan.cwd, root) ? this.plan.cwd : root);
    const commit = this.commits.get(top);
    const onDisk = (name: string) =>
      unlessFailing(() => {
        const real = realpathSync.native(join(top, name));
        return isWithin(top, real) ? readBytes(real, "ir") : undefined;
      });
    const asItWas = (name: string) => (commit && bytesAt(top, commit, name)) || onDisk(name);
    const migratedOf = (name: string, bytes: Buffer, kind = languageOf(name)) =>
      unlessFailing(
        () => migrateFile({ path: join(top, name), language: kind, text: sourceContent(bytes).text }, options).text,
      );
    const asMigrated = (name: string) => {
      const bytes = onDisk(name);
      const text = bytes && migratedOf(name, bytes);
      return text ? Buffer.from(text, "latin1") : bytes;
    };

    const name = nameFrom(top, path);
    const bytes = onDisk(name);
    const text = bytes && migratedOf(name, bytes, language);
    if (!bytes || !text || runsOf(withLineFeeds(text)).length === 0) return undefined;
    const original = unlessFailing(() => contentOf((commit && bytesAt(top, commit, name)) || bytes).text);
    // Git may have changed the line ends on checkout.
    if (!original || original.replaceAll("\r\n", "\n") === text.replaceAll("\r\n", "\n")) return undefined;
    const source = { path, language, text };
    const suppressions = new Suppressions(source);
    const verdict = await repairTest(
      { path: name, text: asLlvmReads(original), readInput: asItWas },
      { path: name, text: asLlvmReads(text), readInput: asMigrated },
      this.toolchain,
      (offset) => ![REPAIR_CHECK, "ir-pointer-type"].some((rule) => suppressions.covers(rule, source, offset)),
    ).catch((error): Verdict => {
      this.toolchain.opaque.signal.throwIfAborted();
      return { kind: "left", offset: 0, message: `This test could not be run to its end: ${causeOf(error)}.` };
    });
    return { verdict, hash: hashOf(bytes) };
  }
}

const asLlvmReads = (text: string) => withBlankMark(withLineFeeds(text));

function summaryOf(tasks: readonly Task[]): string {
  const count = (kind: Verdict["kind"]) => grouped(tasks.filter(({ repair }) => repair?.verdict.kind === kind).length);
  return (
    `Tests that the migration changes: ${count("passing")} passing, ${count("repaired")} repaired, ` +
    `${count("left")} left for a person, ${count("notRunnable")} not runnable.`
  );
}

export function repairPhase(
  plan: Plan,
  request: RepairRequest,
  progress: (done: number, total: number) => void,
): Promise<RepairResult> {
  const candidates = plan.tasks.filter(isTestKind);
  const commits = request.base === undefined ? new Map() : commitsOf(candidates, request.base, plan.cwd);
  return abortingOnSignal(async (signal) => {
    const toolchain = await openToolchain(request, signal);
    if (typeof toolchain === "string") {
      const advice = "Name a build of LLVM 16 or older with --typed-tools.";
      return { tasks: plan.tasks, remark: `No check is repaired: ${toolchain}. ${advice}` };
    }
    const tests = new Tests(plan, toolchain, commits);
    const verdicts = new Map<Task, Task["repair"]>();
    const waiting = candidates.values();
    const work = async () => {
      for (const task of waiting) {
        verdicts.set(task, await tests.verdictOn(task));
        progress(verdicts.size, candidates.length);
        // A signal is heard only between turns.
        await setImmediate();
        signal.throwIfAborted();
      }
    };
    // Each has to remove its scratch folder before a signal may end the process.
    const ends = await Promise.allSettled(Array.from({ length: Math.min(plan.jobs, candidates.length) }, work));
    for (const end of ends) if (end.status === "rejected") throw end.reason;
    const tasks = plan.tasks.map((task) => ({ ...task, repair: verdicts.get(task) }));
    return { tasks, remark: summaryOf(tasks) };
  });
}
