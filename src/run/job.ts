import type { Options } from "../engine/options.js";
import type { Language } from "../engine/source.js";
import type { Verdict } from "../repair/verdict.js";
import type { Presentation, Rendering } from "../report/render.js";
import type { Counts } from "../report/tally.js";
import type { Site } from "../trace/format.js";
import type { Extent } from "../workspace/checkout.js";
import type { Problem } from "../workspace/problem.js";
import type { Replacement } from "../workspace/write.js";

// All of these are plain data, which passes between threads.

/** The files under one root, which share their options. */
export interface Project {
  readonly root: string;
  readonly options: Options;
  readonly clangFormat: boolean;
}

/** What holds for every file of a run. */
export interface Job {
  readonly cwd: string;
  /** Where the diff applies. */
  readonly diffDirectory: string;
  readonly projects: readonly Project[];
  readonly extent: Extent;
  readonly writes: boolean;
  readonly presentation: Presentation;
  /** What `--trace` names, and the folder from which its paths start. */
  readonly trace?: { readonly root: string; readonly sites: readonly Site[] };
}

export interface Task {
  /** Absolute, through no linked directory. */
  readonly path: string;
  readonly language: Language;
  /** An index into the job's projects. */
  readonly project: number;
  /** The named directory in which it was found; absent for a file that was named itself. */
  readonly foundIn?: string;
  /** What running it as a test has shown, and the hash of the bytes for which that holds. */
  readonly repair?: { readonly verdict: Verdict; readonly hash: string };
}

/** What became of one task. With neither `problem` nor `analysed`, there was no file. */
export interface Outcome extends Rendering {
  readonly problem?: Omit<Problem, "path">;
  readonly analysed?: boolean;
  readonly counts?: Counts;
  readonly changed?: boolean;
  readonly replacement?: Replacement;
}

/** What the project phase leaves to commit and to print. */
export interface Settlement {
  /** By path, for the files about which the rules for C and C++ have something to say. */
  readonly outcomes: ReadonlyMap<string, Outcome>;
  /** Why the checkout is incomplete, if a proof failed for that. */
  readonly incomplete?: string;
}

/** A worker thread settles the project if it is given its C and C++ files, and else waits for tasks. */
export interface Assignment {
  readonly job: Job;
  readonly code?: readonly Task[];
}
