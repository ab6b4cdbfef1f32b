/** The variables of one call of FileCheck as the repaired checks define them, and how to name a value with them. */
import type { Anchor, Line } from "../output/line.js";
import { type Atom, type Lookup, type MatchedAtom, sourceOf } from "./pattern.js";

interface Binding {
  readonly text: string;
  /** The value whose name it is, with or without the sigil. */
  readonly value?: string;
  readonly owner: string;
}

/** A variable whose definition went with a check, or with a part of one. */
interface Lost {
  readonly regex: string;
  readonly isBare: boolean | undefined;
  /** If it named a no-op: how the check of that wrote the operand. */
  readonly operand?: readonly Atom[];
}

const ANY_NAME = "[^ ,)]+";

export class Variables {
  /** The function whose lines are being checked. A local name means nothing in another. */
  owner = "";
  private readonly bindings = new Map<string, Binding>();
  private readonly lost = new Map<string, Lost>();

  readonly lookup: Lookup = (name) => (this.lost.has(name) ? null : this.bindings.get(name)?.text);

  bind(atoms: readonly MatchedAtom[], line: Line): void {
    for (const { kind, name = "", start, end } of atoms) {
      if (kind !== "definition") continue;
      const anchor = line.anchors.find((one) => one.name && one.end === end && end - start >= one.name.length - 1);
      const value = anchor && start >= anchor.start ? anchor.name : undefined;
      this.forget(name);
      this.bindings.set(name, { text: line.text.slice(start, end), value, owner: this.owner });
    }
  }

  /** From here on, nothing is known of the variable. */
  forget(name: string): void {
    this.lost.delete(name);
    this.bindings.delete(name);
  }

  lose({ name = "", regex = "", isBare }: Atom, operand?: readonly Atom[]): void {
    this.forget(name);
    this.lost.set(name, { regex, isBare, operand });
  }

  /** For a use of a lost variable: the definition that it can become. */
  definitionOf({ name = "" }: Atom): Atom | undefined {
    const { regex, isBare } = this.lost.get(name) ?? {};
    return regex === undefined
      ? undefined
      : { kind: "definition", name, regex, isBare, source: `[[${name}:${regex}]]` };
  }

  /** A pattern for the value, by the variable that holds it, if one does. `preferred` wins over others. */
  useOf(value: Anchor, preferred?: string): string | undefined {
    const { name = "" } = value;
    const holders = [...this.bindings].filter(
      ([, one]) => one.value === name && (name[0] === "@" || one.owner === this.owner),
    );
    const [variable, binding] = holders.find(([holder]) => holder === preferred) ?? holders.at(-1) ?? [];
    const missing = binding ? value.end - value.start - binding.text.length : -1;
    return missing < 0 ? undefined : `${name.slice(0, missing)}[[${variable}]]`;
  }

  /** For a lost variable that named a no-op, how its operand can be written where nothing may be defined. */
  successorOf({ name = "" }: Atom): string | undefined {
    const { operand = [], regex = "" } = this.lost.get(name) ?? {};
    const isUsable = ({ kind, name = "" }: Atom) => kind === "literal" || (kind === "use" && !this.lost.has(name));
    return operand.length > 0 && regex[0] === "%" && operand.every(isUsable) ? sourceOf(operand) : undefined;
  }

  /** Of the variables that stood for the same value as this one, the first: the one to define anew. */
  heirOf(use: Atom, depth = 0): Atom | undefined {
    const { operand } = this.lost.get(use.name ?? "") ?? {};
    if (operand?.every(({ kind }) => kind === "literal")) return undefined;
    const earlier = operand?.find(({ name }) => name && this.lost.has(name));
    return earlier && depth < this.lost.size ? this.heirOf(earlier, depth + 1) : this.definitionOf(use);
  }
}

/** Ways to write a block for the name, the nearest to what it was first. */
export function blocksFor({ name, regex = "", isBare }: Atom, text: string): string[] {
  const sigil = /^[%@]/.exec(text)?.[0] ?? "";
  const [outside, inside] = isBare ? [sigil, ""] : ["", sigil];
  return [regex, `${inside}.*`, inside + ANY_NAME].map(
    (body) => outside + (name ? `[[${name}:${body}]]` : `{{${body}}}`),
  );
}
