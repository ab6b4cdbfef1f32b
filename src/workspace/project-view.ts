import { realpathSync } from "node:fs";
import type { ProjectView } from "../engine/analyser.js";
import { asBytes, contentOf } from "./content.js";
import { neighbourFinder } from "./neighbours.js";
import { nameFrom } from "./paths.js";
import { readBytes, sourceContent } from "./read.js";
import { keepingRecent } from "./recent.js";
import { isReadOnly } from "./write.js";

export interface ViewSettings {
  readonly root: string;
  readonly cwd: string;
  /** The C and C++ files that the run was asked to migrate. */
  readonly targets: readonly string[];
  readonly writes: boolean;
}

const CACHED_FILES = 32;

/** A source that cannot be read has no facts to give; if it is a target too, its own turn reports that. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** It reads from the disk, so no C or C++ file may be written while it is in use. */
export function createProjectView({ root, cwd, targets, writes }: ViewSettings): ProjectView {
  const migrated = new Map<string, boolean>();
  let targetSet: ReadonlySet<string> | undefined;

  function willBeEdited(path: string): boolean {
    targetSet ??= new Set(targets);
    const real = realpathSync.native(path);
    return targetSet.has(real) && Boolean(sourceContent(readBytes(real, "cpp"))) && !(writes && isReadOnly(real));
  }

  return {
    sourcesNear: neighbourFinder(root),
    display: (path) => asBytes(nameFrom(cwd, path)),
    isMigrated(path) {
      if (!migrated.has(path)) migrated.set(path, attempt(() => willBeEdited(path)) ?? false);
      return migrated.get(path) === true;
    },
    read: keepingRecent(CACHED_FILES, (path) =>
      attempt(() => contentOf(readBytes(realpathSync.native(path), "cpp")).text),
    ),
  };
}
