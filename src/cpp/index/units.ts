/** What is known of each file from its own text and the macros that it sees, and how much of that is kept in memory. */
import type { Digest } from "../lower/digest.js";
import type { Body } from "../lower/tree.js";
import type { Declaration, Item, Outline } from "../syntax/declarations.js";
import type { SourceFile } from "../syntax/source-file.js";

/** It outlives a round that changes neither the file nor its macros. All but the file can be worked out again. */
export class Unit {
  outline: Outline | undefined;
  byName: ReadonlyMap<string, readonly Declaration[]> | undefined;
  readonly bodies = new Map<Item, readonly Body[]>();
  /** By the start of an item. It is small, and stays. */
  readonly digests = new Map<number, Digest | undefined>();
  /** How many tokens its bodies have. */
  tokens = 0;

  constructor(readonly file: SourceFile) {}
}

/** A declaration takes as much memory as this many tokens of lowered code. */
const DECLARATION_WEIGHT = 3;
/** In tokens, of about 250 bytes each. */
export const DEFAULT_CAPACITY = 2_000_000;
/** The share that stays when room is made. */
const KEPT = 0.6;

const weightOf = (outline: Outline | undefined): number => (outline?.declarations.length ?? 0) * DECLARATION_WEIGHT;

export class Memory {
  /** Least recently used first. */
  private readonly units = new Set<Unit>();
  private weight = 0;

  constructor(private readonly capacity: number) {}

  use(unit: Unit): void {
    this.units.delete(unit);
    this.units.add(unit);
  }

  holdOutline(unit: Unit, outline: Outline | undefined): void {
    unit.outline = outline;
    this.weight += weightOf(outline);
    this.use(unit);
  }

  holdBodies(unit: Unit, item: Item, bodies: readonly Body[]): void {
    unit.bodies.set(item, bodies);
    for (const { tokens } of bodies) {
      unit.tokens += tokens.length;
      this.weight += tokens.length;
    }
    this.use(unit);
  }

  isLarge(): boolean {
    return this.weight > this.capacity / 2;
  }

  /** Gives whether it had to release anything. Outlines go last: for their size, they take the longest to make again. */
  makeRoom(): boolean {
    if (this.weight <= this.capacity) return false;
    const isFull = () => this.weight > this.capacity * KEPT;
    for (const unit of this.units) if (isFull()) this.releaseBodies(unit);
    for (const unit of this.units) if (isFull()) this.release(unit);
    return true;
  }

  keepOnly(isWanted: (unit: Unit) => boolean): void {
    for (const unit of this.units) if (!isWanted(unit)) this.release(unit);
  }

  private releaseBodies(unit: Unit): void {
    this.weight -= unit.tokens;
    unit.tokens = 0;
    unit.bodies.clear();
  }

  private release(unit: Unit): void {
    this.releaseBodies(unit);
    this.units.delete(unit);
    this.weight -= weightOf(unit.outline);
    unit.outline = unit.byName = undefined;
  }
}
