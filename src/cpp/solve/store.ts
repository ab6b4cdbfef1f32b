/** One way in which a variable may get a value. */
import type { Expr } from "../lower/tree.js";
import { type Gap, gapAt } from "./gaps.js";
import type { Path } from "./paths.js";

export interface Store {
  /** Where it takes effect; for one that lingers, from where on it may. */
  readonly at: Expr;
  /** What is stored is found by following `path` from `value`. With neither this nor a gap, elements only move or go. */
  readonly value?: Expr;
  readonly path: Path;
  readonly gap?: Gap;
  /** Whether it is sure to overwrite what was asked about. */
  readonly isExact?: boolean;
  /** Whether it may happen whenever code out of sight runs. */
  readonly lingers?: boolean;
  /** Whether it may move elements to other indices. */
  readonly shifts?: boolean;
}

export const NONE: readonly Store[] = [];

export const escapeAt = (at: Expr): Store[] => [{ at, path: [], gap: gapAt("escape", at), lingers: true }];
export const clobber = (at: Expr): Store[] => [{ at, path: [], gap: gapAt("escape", at) }];
export const weak = (stores: readonly Store[]): Store[] => stores.map((store) => ({ ...store, isExact: false }));
