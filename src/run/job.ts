import type { Options } from "../engine/options.js";
import type { Presentation, Rendering } from "../report/render.js";
import type { Counts } from "../report/tally.js";
import type { Problem } from "../workspace/problem.js";
import type { Replacement } from "../workspace/write.js";

// All of these are plain data, which passes between threads.

/** The files under one root, which share their options and their facts. */
export interface Project {
  readonly root: string;
  readonly options: Options;
  readonly clangFormat: boolean;
  /** The C and C++ files that the run was asked to migrate. */
  readonly targets: readonly string[];
}

/** What holds for every file of a run. */
export interface Job {
  readonly cwd: string;
  /** Where the diff applies. */
  readonly diffDirectory: string;
  readonly projects: readonly Project[];
  readonly writes: boolean;
  readonly presentation: Presentation;
}

export interface Task {
  /** Absolute, through no linked directory. */
  readonly path: string;
  /** An index into the job's projects. */
  readonly project: number;
  /** The named directory in which it was found; absent for a file that was named itself. */
  readonly foundIn?: string;
}

/** What became of one task. With neither `problem` nor `analysed`, there was no file. */
export interface Outcome extends Rendering {
  readonly problem?: Omit<Problem, "path">;
  readonly analysed?: boolean;
  readonly counts?: Counts;
  readonly changed?: boolean;
  readonly replacement?: Replacement;
}
