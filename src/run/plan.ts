import { realpathSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, resolve } from "node:path";
import { type Configuration, Configurations, FILE_NAME } from "../config/config-file.js";
import { excluder } from "../config/exclusion.js";
import { optionsFrom, type Settings } from "../config/settings.js";
import type { Extent } from "../workspace/checkout.js";
import { gitTopLevel, listFiles } from "../workspace/listing.js";
import { commonAncestor, isWithin, nameFrom, parentOf, realPathSoFar } from "../workspace/paths.js";
import { causeOf, type Problem } from "../workspace/problem.js";
import type { Job, Project, Task } from "./job.js";

export interface Plan extends Pick<Job, "cwd" | "diffDirectory" | "projects" | "extent"> {
  /** In order of their paths. */
  readonly tasks: readonly Task[];
  readonly problems: readonly Problem[];
  /** Sentences for the summary. */
  readonly remarks: readonly string[];
  readonly jobs: number;
  readonly format: Settings["format"];
}

/** Decides which files a run handles, and with which options. A mistake in a configuration stops it here. */
class Planner {
  private readonly configurations: Configurations;
  private readonly tasks = new Map<string, Task>();
  private readonly projects: Project[] = [];
  /** Whether each named path is a directory. */
  private readonly named = new Map<string, boolean>();
  private readonly projectOfRoot = new Map<string, number>();
  private readonly topLevels = new Map<string, string | undefined>();
  private readonly problems: Problem[] = [];
  private readonly remarks = new Set<string>();
  private readonly flagExcludes: (path: string) => boolean;
  private leadingSettings: Settings | undefined;

  constructor(
    private readonly flags: Settings,
    private readonly cwd: string,
  ) {
    this.configurations = new Configurations(cwd);
    this.flagExcludes = excluder(flags.exclude ?? [], cwd);
  }

  addPaths(names: readonly string[]): void {
    const { named } = this;
    for (const name of names) {
      try {
        // An empty name, as an unset shell variable leaves it, does not mean the working directory.
        const path = realpathSync.native(name && resolve(this.cwd, name));
        const stats = statSync(path);
        if (!stats.isDirectory() && !stats.isFile()) throw new Error("not a regular file");
        named.set(path, stats.isDirectory());
      } catch (error) {
        this.problems.push({
          kind: "error",
          path: name && resolve(this.cwd, name),
          message: `cannot read: ${causeOf(error)}`,
        });
      }
    }
    // A directory sorts before what is in it, so the order of the arguments decides nothing.
    for (const path of [...named.keys()].sort()) {
      if (named.get(path)) this.addDirectory(path);
      else this.addFile(path);
    }
  }

  addFile(path: string): void {
    this.named.set(path, false);
    const directory = dirname(path);
    const excludedBy = this.excludedBy(path, this.flagExcluder(gitTopLevel(directory, this.topLevels) ?? directory));
    const skip = (message: string) => this.problems.push({ kind: "skipped", path, message });
    if (excludedBy) skip(`excluded by ${excludedBy}`);
    else if (!this.configurations.languageOf(path)) skip("not a kind of file that opaquify migrates");
    else this.addTask(path);
  }

  private addDirectory(directory: string): void {
    const flagExcludes = this.flagExcluder(directory);
    const excludedBy = this.excludedBy(directory, flagExcludes);
    if (excludedBy) {
      this.problems.push({ kind: "skipped", path: directory, message: `excluded by ${excludedBy}` });
      return;
    }
    this.leadingSettings ??= this.nearestConfiguration(directory)?.settings ?? {};
    // A configuration is listed so that it is read, and a mistake in it shows, though no known kind of file is near.
    const isWanted = (path: string) => this.configurations.languageOf(path) !== undefined || path.endsWith(FILE_NAME);
    const { files, problems, repositories, gitFailure } = listFiles(directory, isWanted);
    if (gitFailure) this.remarks.add(`The ignore files were read without git (${gitFailure}).`);
    for (const path of repositories) {
      problems.push({ kind: "skipped", path, message: "another repository; name it to migrate it" });
    }
    for (const problem of problems) if (!this.excludedBy(problem.path, flagExcludes)) this.problems.push(problem);
    for (const path of files) if (!this.excludedBy(path, flagExcludes)) this.addTask(path, directory);
  }

  /** A pattern of `--exclude` is relative to the working directory, or to what was named. */
  private flagExcluder(base: string): (path: string) => boolean {
    const fromBase = excluder(this.flags.exclude ?? [], base);
    return (path) => this.flagExcludes(path) || (path !== base && fromBase(path));
  }

  private excludedBy(path: string, flagExcludes: (path: string) => boolean): string | undefined {
    if (flagExcludes(path)) return "--exclude";
    for (const { excludes, name } of this.configurations.above(dirname(path))) if (excludes(path)) return name;
    return undefined;
  }

  private nearestConfiguration(directory: string): Configuration | undefined {
    return [...this.configurations.above(directory)].at(-1);
  }

  private addTask(path: string, foundIn?: string): void {
    const language = this.configurations.languageOf(path);
    if (!language || this.tasks.has(path)) return;
    const directory = dirname(path);
    const configuration = this.nearestConfiguration(directory);
    const root = configuration?.directory ?? gitTopLevel(directory, this.topLevels) ?? foundIn ?? directory;
    const stored = configuration?.settings ?? {};
    this.leadingSettings ??= stored;
    let project = this.projectOfRoot.get(root);
    if (project === undefined) {
      const clangFormat = this.flags.clangFormat ?? stored.clangFormat ?? false;
      project = this.projects.push({ root, options: optionsFrom(this.flags, stored), clangFormat }) - 1;
      this.projectOfRoot.set(root, project);
    }
    this.tasks.set(path, { path, language, project, foundIn });
  }

  /** Where the evidence for these tasks' C and C++ lies. */
  private extentOf(tasks: readonly Task[]): Extent {
    const { cwd, named } = this;
    // A container starts in the root of the file system, which is nobody's project.
    const holdsAll = parentOf(cwd) !== undefined && [...named.keys()].every((path) => isWithin(cwd, path));
    const roots = new Set<string>();
    const rootless = new Set<string>();
    for (const { path, language, foundIn } of tasks) {
      if (language !== "cpp") continue;
      const directory = dirname(path);
      const root = gitTopLevel(directory, this.topLevels) ?? this.configurations.holders(directory)[0];
      if (root ?? holdsAll) roots.add(root ?? cwd);
      else rootless.add(foundIn ?? directory);
    }
    return { roots: [...roots], rootless: [...rootless], named: [...named.keys()].filter((path) => named.get(path)) };
  }

  finish(): Plan {
    const { cwd, projects } = this;
    const tasks = [...this.tasks.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
    // Neither `git apply` nor `patch` takes a name that starts with `../`.
    const [root = cwd, ...otherRoots] = tasks.every(({ path }) => isWithin(cwd, path))
      ? []
      : projects.map((project) => project.root);
    const stored = this.leadingSettings ?? this.nearestConfiguration(cwd)?.settings;
    const { jobs = availableParallelism(), format } = { ...stored, ...this.flags };
    const problems = this.problems.map((problem) => ({
      ...problem,
      path: problem.path ? nameFrom(cwd, problem.path) : '""',
    }));
    const extent = this.extentOf(tasks);
    return {
      cwd,
      diffDirectory: commonAncestor(root, otherRoots),
      extent,
      projects,
      tasks,
      problems,
      remarks: [...this.remarks],
      jobs,
      format,
    };
  }
}

export function planPaths(names: readonly string[], flags: Settings, cwd: string): Plan {
  const planner = new Planner(flags, cwd);
  planner.addPaths(names);
  return planner.finish();
}

/** The plan for source that comes from elsewhere, but stands for the named file. */
export function planStandIn(name: string, flags: Settings, cwd: string): Plan {
  const planner = new Planner(flags, cwd);
  // An editor may name a file that is not saved yet.
  planner.addFile(realPathSoFar(resolve(cwd, name)));
  return planner.finish();
}
