/** What is known of each file from its own text and the macros that it sees, and how much of that is kept in memory. */
import type { Body } from "../lower/tree.js";
import type { Declaration, Item, Outline } from "../syntax/declarations.js";
import type { SourceFile } from "../syntax/source-file.js";

/** It outlives a round that changes neither the file nor its macros. All but the file can be worked out again. */
export class Unit {
  outline: Outline | undefined;
  byName: ReadonlyMap<string, readonly Declaration[]> | undefined;
  readonly bodies = new Map<Item, readonly Body[]>();
  /** By the start of an item. It is small, and stays. */
  readonly pasted = new Map<number, readonly string[] | undefined>();
  /** In tokens of lowered code. */
  weight = 0;

  constructor(readonly file: SourceFile) {}
}

/** A declaration takes as much memory as this many tokens of lowered code. */
export const DECLARATION_WEIGHT = 2;
/** In tokens, of about 250 bytes each. */
export const DEFAULT_CAPACITY = 1_500_000;
/** The share that stays when room is made. */
const KEPT = 0.6;

export class Memory {
  /** Least recently used first. */
  private readonly units = new Set<Unit>();
  private weight = 0;

  constructor(private readonly capacity: number) {}

  use(unit: Unit, weight = 0): void {
    this.units.delete(unit);
    this.units.add(unit);
    unit.weight += weight;
    this.weight += weight;
  }

  isLarge(): boolean {
    return this.weight > this.capacity / 2;
  }

  /** Gives whether it had to release anything. */
  makeRoom(): boolean {
    if (this.weight <= this.capacity) return false;
    for (const unit of this.units) if (this.weight > this.capacity * KEPT) this.release(unit);
    return true;
  }

  keepOnly(isWanted: (unit: Unit) => boolean): void {
    for (const unit of this.units) if (!isWanted(unit)) this.release(unit);
  }

  private release(unit: Unit): void {
    this.units.delete(unit);
    this.weight -= unit.weight;
    unit.weight = 0;
    unit.outline = unit.byName = undefined;
    unit.bodies.clear();
  }
}
