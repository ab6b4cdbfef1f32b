import { diffChars } from "diff";

const plain = (word: string) => word.toLowerCase().replace(/[-_]/g, "");

/** The share of two words' letters that they do not have in common. */
function distance(a: string, b: string): number {
  const differing = diffChars(a, b).filter((part) => part.added || part.removed);
  return differing.reduce((sum, part) => sum + part.value.length, 0) / (a.length + b.length);
}

/** A question that names the known word nearest to a misspelt one, after a space; empty if none is near. */
export function didYouMean(word: string, known: Iterable<string>): string {
  let best = { word: "", distance: 0.45 };
  for (const candidate of known) {
    const apart = distance(plain(word.slice(0, 80)), plain(candidate));
    if (apart < best.distance) best = { word: candidate, distance: apart };
  }
  return best.word && ` Did you mean "${best.word}"?`;
}
