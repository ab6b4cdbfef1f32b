import { layOut } from "../../src/cpp/layout/layout.js";
import { applyEdits } from "../../src/text/edits.js";

/** `«old|new»` marks an edit. */
export function parse(marked) {
  const edits = [];
  let original = "";
  for (const [, kept, old, text] of marked.matchAll(/([^«]*)(?:«([^|]*)\|([^»]*)»)?/g)) {
    original += kept;
    if (old === undefined) continue;
    edits.push({ start: original.length, end: original.length + old.length, text });
    original += old;
  }
  return { original, edits };
}

export function laidOut(marked, limit) {
  const { original, edits } = parse(marked);
  return applyEdits(original, layOut(original, edits, limit));
}

export const lines = (...each) => `${each.join("\n")}\n`;
