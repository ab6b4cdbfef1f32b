/** Which value of a function's typed output is which in its opaque output, whatever their names. */
import type { Anchor, Gep, Line } from "./line.js";
import { areEqual, CONSTANT, type Offset, sumOf } from "./offsets.js";

/** A chain of `getelementptr`s is followed this far. */
const LONGEST_CHAIN = 32;

function nameOf(line: Line, anchor: Anchor): string {
  return anchor.name ?? line.text.slice(anchor.start, anchor.end);
}

/** The values of one function in one mode. */
class Values {
  private readonly definitions = new Map<string, Line>();

  constructor(lines: readonly Line[]) {
    for (const line of lines) for (const value of line.defines) this.definitions.set(nameOf(line, value), line);
  }

  /** The value itself, seen through no-ops. In dead code those may form a cycle. */
  sourceOf(name: string): string {
    const seen = new Set<string>();
    let source = name;
    for (
      let line = this.definitions.get(source);
      line?.copyOf && !seen.has(source);
      line = this.definitions.get(source)
    ) {
      seen.add(source);
      source = nameOf(line, line.copyOf);
    }
    return source;
  }

  /** The address that a `getelementptr` computes: from its base, from that one's base, and so on. */
  *addressesOf(start: Line): Generator<{ base: string; offset: Offset }> {
    let offset: Offset = new Map();
    let line: Line | undefined = start;
    for (let steps = 0; line?.gep?.offset && steps < LONGEST_CHAIN; steps++) {
      const base = this.sourceOf(nameOf(line, line.gep.base));
      offset = sumOf(offset, line.gep.offset);
      yield { base, offset };
      line = this.definitions.get(base);
    }
  }
}

export class ValueMap {
  private readonly typed: Values;
  private readonly opaque: Values;
  private readonly counterparts = new Map<string, string>();

  constructor(before: readonly Line[], after: readonly Line[], pairs: readonly (readonly [Line, Line])[]) {
    this.typed = new Values(before);
    this.opaque = new Values(after);
    for (const [a, b] of pairs) {
      for (const [index, value] of a.defines.entries()) {
        const other = b.defines[index];
        if (other) this.counterparts.set(nameOf(a, value), nameOf(b, other));
      }
    }
  }

  /** Whether two lines with equal keys do the same to the same values. */
  agree(a: Line, b: Line): boolean {
    if (a.anchors.length !== b.anchors.length || !a.promises.every((promise) => b.promises.includes(promise)))
      return false;
    const isSameValue = (anchor: Anchor, index: number) =>
      !anchor.name || a.defines.includes(anchor) || this.areSame(anchor.name, nameOf(b, b.anchors[index] as Anchor));
    if (!a.gep || !b.gep) return a.anchors.every(isSameValue);
    if (a.gep.form === b.gep.form && a.anchors.every(isSameValue)) return keepsBounds(a.gep, b.gep);
    // A check that lost its last index would match an address with any index there.
    if (b.gep.endsWithValue && !a.gep.endsWithValue) return false;
    // Another element type is right only if it leads to the same byte.
    const addresses = [...this.opaque.addressesOf(b)];
    return [...this.typed.addressesOf(a)].some(({ base, offset }) => {
      const renamed = new Map(
        [...offset].map(([term, bytes]) => [term === CONSTANT ? term : this.counterpartOf(term), bytes]),
      );
      return addresses.some((other) => areEqual(renamed, other.offset) && this.areSame(base, other.base));
    });
  }

  private counterpartOf(name: string): string {
    return this.counterparts.get(name) ?? name;
  }

  /** A name whose definition is not in sight, such as the entry block's, is paired where it is first used. */
  private areSame(typed: string, opaque: string): boolean {
    const source = this.typed.sourceOf(typed);
    const other = this.opaque.sourceOf(opaque);
    if (source[0] !== "%") return source === other;
    if (!this.counterparts.has(source)) this.counterparts.set(source, other);
    return this.counterpartOf(source) === other;
  }
}

function keepsBounds(a: Gep, b: Gep): boolean {
  return b.isInBounds || !a.isInBounds;
}
