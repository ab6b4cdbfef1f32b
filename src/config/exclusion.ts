import { isAbsolute, resolve, sep } from "node:path";
import picomatch from "picomatch/posix.js";
import { isWithin, nameFrom } from "../workspace/paths.js";

/** As in `.gitignore`: a pattern without an inner slash matches at any depth, and a directory takes all in it along. */
function globsFor(pattern: string, base: string): string[] {
  const portable = pattern.replaceAll(sep, "/");
  const isPath = isAbsolute(pattern) && isWithin(base, resolve(pattern));
  const glob = (isPath ? `/${nameFrom(base, resolve(pattern))}` : portable).replace(/\/+$/, "");
  const placed = glob.includes("/") ? glob.replace(/^\.?\//, "") : `**/${glob}`;
  return glob === "." || glob === "/." ? ["**"] : [placed, `${placed}/**`];
}

/** Tells whether patterns that are relative to a directory match an absolute path. */
export function excluder(patterns: readonly string[], base: string): (path: string) => boolean {
  if (patterns.length === 0) return () => false;
  const globs = patterns.flatMap((pattern) => globsFor(pattern, base));
  const matches = picomatch(globs, { dot: true });
  return (path) => matches(nameFrom(base, path));
}
