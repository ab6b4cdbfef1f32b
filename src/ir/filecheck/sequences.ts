import type { IrFile } from "../file.js";
import { prefixesOf } from "../lit/run-lines.js";
import type { Directive } from "./directives.js";

/** The check lines that each FileCheck call of the test sees, in order. Calls with the same prefixes count once. */
export function checkSequences(file: IrFile, directives = file.directives): Directive[][] {
  const groups = new Map(file.runs.map(prefixesOf).map((prefixes) => [prefixes.toSorted().join(), new Set(prefixes)]));
  for (const { prefix, isRun } of directives) if (!isRun) groups.set(prefix, new Set([prefix]));
  return [...groups.values()].map((prefixes) => directives.filter(({ prefix }) => prefixes.has(prefix)));
}
