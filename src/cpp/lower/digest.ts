/** The words of an item once its macros are expanded. Finding them is much quicker than lowering it. */
import type { Item } from "../syntax/declarations.js";
import { expandMacros, type MacroLookup } from "../syntax/macros.js";
import { isQualified } from "../syntax/tokens.js";
import { configurationsOf } from "./configurations.js";

export interface Digest {
  /** The words that macros paste together. */
  readonly pasted: readonly string[];
  /** The words that may name a member of another class than the item's own. Undefined if any word may. */
  readonly selected: readonly string[] | undefined;
}

export function digestOf(item: Item, macros: MacroLookup): Digest {
  const { configurations, isComplete } = configurationsOf(item);
  const [pasted, selected] = [new Set<string>(), new Set<string>()];
  let isKnown = isComplete;
  for (const configuration of configurations) {
    const tokens = expandMacros(configuration.tokens, macros);
    for (const [index, { kind, text, isPasted, hides }] of tokens.entries()) {
      if (kind !== "word") continue;
      if (isPasted) pasted.add(text);
      if (isQualified(tokens, index)) selected.add(text);
      // A local class may derive from any other.
      if (hides || (!item.file.isC && (text === "class" || text === "struct"))) isKnown = false;
    }
  }
  return { pasted: [...pasted], selected: isKnown ? [...selected] : undefined };
}
