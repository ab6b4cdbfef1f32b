/** What a question asks of an expression: a way into its C++ data, and then into the LLVM value or type found there. */
import type { Selector } from "../../llvm/model.js";

/**
 * `[2]` is the element at that index, and `[]` any element, or what a pointer or an iterator points to. A map's elements
 * are pairs. `&` comes first, and asks for whatever the object may hold at any time, not only now.
 */
export type DataStep = "&" | `[${string}]` | ".first" | ".second";

export type Path = readonly (DataStep | Selector)[];

const NO_STEPS: Path = [];
export const POINTEE: Path = ["type", "pointee"];

export const isPointee = (path: Path): boolean => path.length === 2 && path[0] === "type" && path[1] === "pointee";

export const isItem = (step: string | undefined): boolean => step?.[0] === "[";
export const itemAt = (index: number | undefined): DataStep => `[${index ?? ""}]`;

/** The index in `[2]`, `#2` or `(2)`. */
export function indexIn(step: string): number | undefined {
  const digits = /\d+/.exec(step)?.[0];
  return digits === undefined ? undefined : Number(digits);
}

/** A path's steps into data, without `&`, and the rest. */
export function split(path: Path): { data: Path; rest: Path; isTimeless: boolean } {
  const isTimeless = path[0] === "&";
  let length = 0;
  while (length < path.length && "&[.".includes((path[length] as string).charAt(0))) length++;
  if (length === 0) return { data: NO_STEPS, rest: path, isTimeless };
  return { data: path.slice(Number(isTimeless), length), rest: path.slice(length), isTimeless };
}

export const timeless = (path: Path): Path => (path[0] === "&" ? path : ["&", ...path]);

/** Puts steps in front of a path, after its `&`. */
export const within = (steps: Path, path: Path): Path =>
  path[0] === "&" ? ["&", ...steps, ...path.slice(1)] : [...steps, ...path];

/** The same path for any element, once the elements may have moved. */
export const anyIndex = (path: Path): Path => path.map((step) => (isItem(step) ? "[]" : step));
