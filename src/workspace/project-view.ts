import { readFileSync, statSync } from "node:fs";
import { dirname, relative } from "node:path";
import type { ProjectView } from "../engine/analyser.js";
import { languageOf } from "../engine/source.js";
import { listFiles } from "./listing.js";

const MAX_NEIGHBOURS = 4000;
const isCpp = (name: string) => languageOf(name) === "cpp";

export function createProjectView(root: string, isMigrated: (path: string) => boolean): ProjectView {
  const lists = new Map<string, readonly string[]>();
  const under = (directory: string) => {
    if (!lists.has(directory)) lists.set(directory, listFiles(directory, isCpp).files);
    return lists.get(directory) ?? [];
  };
  return {
    isMigrated,
    display: (path) => Buffer.from(relative(".", path)).toString("latin1"),
    read(path) {
      try {
        return statSync(path).isFile() ? readFileSync(path, "latin1") : undefined;
      } catch {
        return undefined;
      }
    },
    sourcesNear(path) {
      let directory = dirname(path);
      while (directory !== root && under(dirname(directory)).length <= MAX_NEIGHBOURS) directory = dirname(directory);
      return under(directory);
    },
  };
}
