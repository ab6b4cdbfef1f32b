import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { columnLimitOf } from "../cpp/layout/layout.js";
import { contentOf } from "../workspace/content.js";
import { parentOf } from "../workspace/paths.js";

const STYLE_FILES = [".clang-format", "_clang-format"];
const INHERITS = /^[^#\n]*\bInheritParentConfig\b/m;

/** The style file is another tool's, so one that cannot be read only leaves the width to be inferred. */
function styleIn(directory: string): string | undefined {
  try {
    const paths = STYLE_FILES.map((name) => join(directory, name));
    const path = paths.find((each) => statSync(each, { throwIfNoEntry: false })?.isFile());
    return path && contentOf(readFileSync(path)).text;
  } catch {
    return "";
  }
}

/** Gives the `ColumnLimit` of the style file nearest to a directory, and looks in each directory once. */
export function columnLimitFinder(): (directory: string) => number | undefined {
  const limits = new Map<string, number | undefined>();
  return function limitIn(directory: string): number | undefined {
    if (!limits.has(directory)) {
      const style = styleIn(directory);
      const parent = (style === undefined || INHERITS.test(style)) && parentOf(directory);
      limits.set(directory, columnLimitOf(style ?? "") ?? (parent ? limitIn(parent) : undefined));
    }
    return limits.get(directory);
  };
}
