import { realpathSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";

export function withSeparator(directory: string): string {
  return directory.endsWith(sep) ? directory : directory + sep;
}

/** Whether an absolute path is the directory or lies under it. */
export function isWithin(directory: string, path: string): boolean {
  return path === directory || path.startsWith(withSeparator(directory));
}

/** The name of an absolute path as seen from a directory, with forward slashes. */
export function nameFrom(directory: string, path: string): string {
  const prefix = withSeparator(directory);
  const name = path.startsWith(prefix) ? path.slice(prefix.length) : relative(directory, path) || ".";
  return sep === "/" ? name : name.replaceAll(sep, "/");
}

export function parentOf(path: string): string | undefined {
  const parent = dirname(path);
  return parent === path ? undefined : parent;
}

/** The deepest directory that holds all of these. */
export function commonAncestor(first: string, others: readonly string[]): string {
  const parent = parentOf(first);
  return !parent || others.every((other) => isWithin(first, other)) ? first : commonAncestor(parent, others);
}

/** Resolves the links in as much of a path as exists. */
export function realPathSoFar(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    const parent = parentOf(path);
    return parent ? join(realPathSoFar(parent), basename(path)) : path;
  }
}
