import { isAbsolute, resolve, sep } from "node:path";
import picomatch from "picomatch/posix.js";
import { isWithin, nameFrom } from "../workspace/paths.js";

/** macOS stores accents apart from their letters, and a pattern that was pasted may hold a no-break space. */
const comparable = (name: string) => name.normalize().replaceAll("\u00a0", " ");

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
  const globs = patterns.flatMap((pattern) => globsFor(pattern.trim(), base));
  // picomatch would take these for a regular expression's.
  const literal = (glob: string) => comparable(glob).replace(/\\.|[()|]/g, (mark) => mark.padStart(2, "\\"));
  const matches = picomatch(globs.map(literal), { dot: true });
  return (path) => matches(comparable(nameFrom(base, path)));
}
