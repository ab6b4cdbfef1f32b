import { Refusal } from "./errors.js";

export const MAX_NESTING = 1000;

export function checkNesting(depth: number): void {
  if (depth > MAX_NESTING) throw new Refusal("nested deeper than the limit of 1,000 levels");
}
