/** Finds which site of an older source each site of a newer one is. */

import { groupBy } from "../text/groups.js";
import type { Place } from "./format.js";
import { likeness } from "./likeness.js";

/** The same statement, but for its type. */
const SAME = 0.985;
/** Enough to take a site in another function or branch for the same. */
const CLOSE = 0.6;

type Pair<A, B> = readonly [A, B];
type Pairing = <A extends Place, B extends Place>(older: readonly A[], newer: readonly B[]) => Pair<A, B>[];

/** The pairs, in the order of both lists, that are most alike in sum. */
function aligned<A extends Place, B extends Place>(older: readonly A[], newer: readonly B[], least = 0): Pair<A, B>[] {
  const width = newer.length + 1;
  const sums = new Float64Array((older.length + 1) * width);
  const sumFrom = (i: number, j: number) => sums[i * width + j] as number;
  const sumWithPair = (i: number, j: number) => {
    const score = likeness(older[i] as A, newer[j] as B);
    // Squared, so that one good pair outweighs two poor ones.
    return score > least ? score ** 2 + sumFrom(i + 1, j + 1) : -1;
  };
  for (let i = older.length - 1; i >= 0; i--) {
    for (let j = newer.length - 1; j >= 0; j--) {
      sums[i * width + j] = Math.max(sumWithPair(i, j), sumFrom(i + 1, j), sumFrom(i, j + 1));
    }
  }
  const pairs: Pair<A, B>[] = [];
  for (let i = 0, j = 0; i < older.length && j < newer.length; ) {
    if (sumFrom(i, j) === sumWithPair(i, j)) pairs.push([older[i++] as A, newer[j++] as B]);
    else if (sumFrom(i, j) === sumFrom(i + 1, j)) i++;
    else j++;
  }
  return pairs;
}

/** The pairs, in any order, in which neither site has another that is so alike. */
const unrivalled =
  (least: number): Pairing =>
  (older, newer) =>
    older.flatMap((a) => {
      const [b, rival] = newer.filter((other) => likeness(a, other) >= least);
      return b && !rival && older.every((other) => other === a || likeness(other, b) < least) ? [[a, b] as const] : [];
    });

export const functionKey = (site: Place): string => `${site.path}\0${site.function}`;

/** Maps each newer site that has a match to the older one. The surest evidence is used first. */
export function matchSites<A extends Place, B extends Place>(older: readonly A[], newer: readonly B[]): Map<B, A> {
  const matches = new Map<B, A>();
  const olderLeft = new Set(older);
  const newerLeft = new Set(newer);

  function pairWithin(keyOf: (site: Place) => string, pairing: Pairing): void {
    const olderGroups = groupBy(olderLeft, keyOf);
    for (const [key, group] of groupBy(newerLeft, keyOf)) {
      for (const [a, b] of pairing(olderGroups.get(key) ?? [], group)) {
        matches.set(b, a);
        olderLeft.delete(a);
        newerLeft.delete(b);
      }
    }
  }

  pairWithin(functionKey, unrivalled(SAME));
  pairWithin(functionKey, (a, b) => aligned(a, b, CLOSE));
  pairWithin(functionKey, unrivalled(CLOSE));
  // A site that moved to another function of its file, and then a function that moved to another file.
  pairWithin(({ path }) => path, unrivalled(SAME));
  pairWithin(functionKey, aligned);
  pairWithin(
    ({ path }) => path,
    (a, b) => aligned(a, b, CLOSE),
  );
  pairWithin(
    (site) => site.function,
    (a, b) => aligned(a, b, CLOSE),
  );
  pairWithin(({ family }) => family, unrivalled(SAME));

  // A file's only lost site of its kind, where a new helper has the only new one.
  const known = new Set(older.map(functionKey));
  pairWithin(
    ({ path, family }) => `${path}\0${family}`,
    ([a, ...lost], [b, ...added]) =>
      a && b && lost.length + added.length === 0 && !known.has(functionKey(b)) ? [[a, b]] : [],
  );
  return matches;
}
