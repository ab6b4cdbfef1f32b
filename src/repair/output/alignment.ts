/** Says what became of each line of the typed output in the opaque one. */
import { diffArrays } from "diff";
import { Layout } from "./layout.js";
import { type Line, readLine } from "./line.js";
import { ValueMap } from "./values.js";

/** Lines count from 0. */
type Fate =
  /** It is there, and differs only as the pointer mode may make it. */
  | { readonly kind: "kept"; readonly line: number }
  /** It did nothing, or defined a type, and is gone. */
  | { readonly kind: "gone" }
  /** Something else changed. `line` is what stands in its place, if anything does. */
  | { readonly kind: "changed"; readonly line?: number };

/** Where the output about a function starts: in IR, assembly, machine IR, or an analysis. */
const FUNCTION =
  /^ ?define [^@]*(@(?:"[^"]*"|[\w.$-]+))|^\S+: [;#/@]+ (@\S+)$|^name: (\S+)|(?:for|in) function:? '?([\w.$-]+)/;

/** More differences than this in one function are taken for no likeness at all. */
const MOST_DIFFERENCES = 2000;

/** One mode's output, read on demand. */
export class Output {
  /** For each line, the function that it is about, or follows. */
  readonly owners: string[] = [];
  readonly functions = new Map<string, number[]>();
  private readonly layout: Layout;
  private readonly lines: Line[] = [];

  /** The test's `source` has the types that an analysis mentions and does not define. */
  constructor(
    readonly texts: readonly string[],
    source: string,
  ) {
    this.layout = new Layout(`${texts.join("\n")}\n${source}`);
    const counts = new Map<string, number>();
    let owner = "";
    for (const [index, text] of texts.entries()) {
      const name = FUNCTION.exec(text)?.slice(1).join("");
      if (name) owner = `${name} ${counts.set(name, (counts.get(name) ?? 0) + 1).get(name)}`;
      this.owners.push(owner);
      if (name || index === 0) this.functions.set(owner, []);
      this.functions.get(owner)?.push(index);
    }
  }

  at(index: number): Line {
    this.lines[index] ??= readLine(this.texts[index] ?? "", this.layout);
    return this.lines[index];
  }

  /** Whether the line may come and go with the pointer mode. */
  isIncidental(index: number): boolean {
    const { copyOf, isTypeDefinition } = this.at(index);
    return Boolean(copyOf) || isTypeDefinition;
  }
}

export class Alignment {
  private readonly fates = new Map<number, Fate>();
  private readonly origins = new Map<number, number>();
  private readonly aligned = new Set<string>();

  constructor(
    readonly typed: Output,
    readonly opaque: Output,
  ) {}

  fateOf(line: number): Fate {
    this.align(this.typed.owners[line] ?? "");
    return this.fates.get(line) ?? { kind: this.typed.isIncidental(line) ? "gone" : "changed" };
  }

  /** The typed line that an opaque one was. */
  originOf(line: number): number | undefined {
    this.align(this.opaque.owners[line] ?? "");
    return this.origins.get(line);
  }

  private align(owner: string): void {
    if (this.aligned.has(owner)) return;
    this.aligned.add(owner);
    const { typed, opaque } = this;
    const before = typed.functions.get(owner) ?? [];
    const after = opaque.functions.get(owner) ?? [];
    if (
      before.length === after.length &&
      before.every((line, i) => typed.texts[line] === opaque.texts[after[i] as number])
    ) {
      for (const [i, line] of before.entries()) this.keep(line, after[i] as number);
      return;
    }
    const pairs = this.pairLasting(
      before.filter((line) => !typed.isIncidental(line)),
      after.filter((line) => !opaque.isIncidental(line)),
    );
    const values = new ValueMap(
      before.map((line) => typed.at(line)),
      after.map((line) => opaque.at(line)),
      pairs.map(([a, b]) => [typed.at(a), opaque.at(b)]),
    );
    for (const [a, b] of pairs) {
      if (values.agree(typed.at(a), opaque.at(b))) this.keep(a, b);
      else this.fates.set(a, { kind: "changed", line: b });
    }
    this.pairIncidental(before, after, values);
  }

  private keep(typed: number, opaque: number): void {
    this.fates.set(typed, { kind: "kept", line: opaque });
    this.origins.set(opaque, typed);
  }

  /** Pairs lines with equal keys, and notes what stands in the place of the others. */
  private pairLasting(before: readonly number[], after: readonly number[]): [number, number][] {
    const keys = (output: Output, lines: readonly number[]) => lines.map((line) => output.at(line).key);
    const options = { maxEditLength: MOST_DIFFERENCES };
    const pairs: [number, number][] = [];
    let [a, b] = [0, 0];
    let removed: number[] = [];
    for (const part of diffArrays(keys(this.typed, before), keys(this.opaque, after), options) ?? []) {
      for (let i = 0; i < part.count; i++) {
        const replaced = part.added ? removed[i] : undefined;
        if (replaced !== undefined) this.fates.set(replaced, { kind: "changed", line: after[b + i] });
        if (!part.added && !part.removed) pairs.push([before[a + i] as number, after[b + i] as number]);
      }
      removed = part.removed ? before.slice(a, a + part.count) : [];
      if (!part.added) a += part.count;
      if (!part.removed) b += part.count;
    }
    // The blank line before the type definitions goes with the last of them.
    for (const line of before) {
      const isMargin = this.typed.texts[line] === "" && this.typed.at(line + 1).isTypeDefinition;
      if (isMargin && !after.some((other) => this.opaque.at(other + 1).isTypeDefinition))
        this.fates.set(line, { kind: "gone" });
    }
    return pairs;
  }

  /** A type is paired by its name, and a no-op with one of the same value that lies between the same lines. */
  private pairIncidental(before: readonly number[], after: readonly number[], values: ValueMap): void {
    const { typed, opaque } = this;
    const types = new Map(
      after.filter((line) => opaque.at(line).isTypeDefinition).map((line) => [nameOf(opaque, line), line]),
    );
    let next = after[0] ?? Infinity;
    let waiting: number[] = [];
    const settle = () => {
      const free: number[] = [];
      for (; next <= (after.at(-1) ?? -1) && !this.origins.has(next); next++)
        if (opaque.at(next).copyOf) free.push(next);
      // Those that have kept their names choose first.
      for (const needsName of [true, false]) {
        for (const a of waiting.filter((line) => !this.fates.has(line))) {
          const fits = (b: number) =>
            !this.origins.has(b) &&
            (!needsName || (nameOf(typed, a) === nameOf(opaque, b) && !/^%\d/.test(nameOf(typed, a)))) &&
            typed.at(a).key === opaque.at(b).key &&
            values.agree(typed.at(a), opaque.at(b));
          const b = free.find(fits);
          if (b !== undefined) this.keep(a, b);
        }
      }
      waiting = [];
    };
    for (const line of before) {
      const fate = this.fates.get(line);
      if (typed.at(line).copyOf) waiting.push(line);
      else if (fate?.kind === "kept") {
        if (waiting.length > 0) settle();
        next = fate.line + 1;
      }
    }
    settle();
    for (const a of before.filter((line) => typed.at(line).isTypeDefinition)) {
      const b = types.get(nameOf(typed, a));
      if (b !== undefined && typed.at(a).key === opaque.at(b).key) this.keep(a, b);
      else if (b !== undefined && !/^%\d/.test(nameOf(typed, a))) this.fates.set(a, { kind: "changed", line: b });
    }
  }
}

function nameOf(output: Output, line: number): string {
  const { text, anchors } = output.at(line);
  return text.slice(anchors[0]?.start, anchors[0]?.end);
}
