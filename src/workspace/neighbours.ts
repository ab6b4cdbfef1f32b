import { dirname } from "node:path";
import { languageOf } from "../engine/source.js";
import { GitFailure, trackedFiles } from "./git.js";
import { gitTopLevel, listFiles } from "./listing.js";
import { isWithin, nameFrom, parentOf } from "./paths.js";

const MAX_NEIGHBOURS = 4000;
const isCpp = (name: string) => languageOf(name) === "cpp";

type Index = (prefix: string) => Iterable<string>;

function indexOf(root: string): Index {
  try {
    return gitTopLevel(root) ? trackedFiles(root) : () => [];
  } catch (error) {
    if (error instanceof GitFailure) return () => [];
    throw error;
  }
}

/** Gives the C and C++ files under the largest directory above a path that does not hold too many. */
export function neighbourFinder(root: string, limit = MAX_NEIGHBOURS): (path: string) => readonly string[] {
  const lists = new Map<string, readonly string[] | undefined>();
  const crowded = new Map<string, readonly string[]>();
  let tracked: Index | undefined;

  function listUnlessCrowded(directory: string): readonly string[] | undefined {
    // Reading git's index is far quicker than searching a large tree for untracked files.
    tracked ??= indexOf(root);
    const prefix = directory === root ? "" : `${nameFrom(root, directory)}/`;
    let count = 0;
    for (const name of tracked(prefix)) if (isCpp(name) && ++count > limit) return undefined;
    const { files } = listFiles(directory, isCpp, limit);
    return files.length > limit ? undefined : files;
  }

  function largestAbove(directory: string): readonly string[] | undefined {
    if (!lists.has(directory)) {
      const parent = directory !== root && isWithin(root, directory) && parentOf(directory);
      lists.set(directory, (parent && largestAbove(parent)) || listUnlessCrowded(directory));
    }
    return lists.get(directory);
  }

  function siblingsIn(directory: string): readonly string[] {
    const files =
      crowded.get(directory) ?? listFiles(directory, isCpp).files.filter((file) => dirname(file) === directory);
    crowded.set(directory, files);
    return files;
  }

  return (path) => largestAbove(dirname(path)) ?? siblingsIn(dirname(path));
}
