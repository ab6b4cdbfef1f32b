import type { Range } from "../../text/ranges.js";

/** One statement of IR, or the text of a one-line comment without its marker. */
export interface Region extends Range {
  readonly kind: "code" | "comment";
}

/** What a host hands to the IR pass. */
export interface IrDocument {
  readonly text: string;
  /** Whether the file is written in a language of the C family, so that only its check lines hold IR. */
  readonly isFrontendTest?: boolean;
  /** Where its modules are; a test of a front end has none. */
  readonly modules: readonly Range[];
  /** The regions that hold a trigger. Comments come in order, and so does code. */
  regions(triggers: Triggers): Iterable<Region>;
  /** Text outside the module that names a function's values, as a MIR body does. */
  foreignUses?(functionName: string): string;
}

/** Says which parts of a text are worth lexing. It is asked from left to right. */
export interface Triggers {
  /** The offset of the first trigger that has not been taken, or Infinity. */
  readonly next: number;
  /** Takes the triggers before `end`, and says whether there were any. */
  take(end: number): boolean;
}
