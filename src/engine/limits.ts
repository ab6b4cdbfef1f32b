import { Refusal } from "./errors.js";
import type { Language } from "./source.js";

export const MAX_NESTING = 1000;

export function checkNesting(depth: number): void {
  if (depth > MAX_NESTING) throw new Refusal("nested deeper than the limit of 1,000 levels");
}

const MEGABYTE = 2 ** 20;

export function checkSize(bytes: number, language: Language): void {
  const isIr = language === "ir" || language === "mir";
  const limit = isIr ? 400 : 16;
  if (bytes > limit * MEGABYTE) {
    throw new Refusal(`larger than the limit of ${limit} MB for ${isIr ? "an IR" : "a source"} file`);
  }
}
