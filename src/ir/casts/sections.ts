import type { IrFile } from "../file.js";
import type { Directive } from "../filecheck/directives.js";
import { functionsOf, type IrFunction } from "./functions.js";

/** The check lines of one FileCheck call that describe one function. */
export interface Section {
  /** Absent if the test has no such function, as when a pass makes it. */
  readonly fn: IrFunction | undefined;
  readonly directives: Directive[];
}

/** Splits checks at each line that names a function's definition, and wherever they move into another body. */
export function sectionsOf(file: IrFile, sequence: readonly Directive[]): Section[] {
  const functions = file.fact(functionsOf);
  const sections: Section[] = [];
  let isLabelled = false;
  let body: IrFunction | undefined;
  for (const directive of sequence) {
    const current = sections.at(-1);
    const label = labelOf(file.text, directive);
    const around = functions.around(directive.start);
    const hasMoved = around !== undefined && around !== body;
    body = around;
    let fn = current?.fn;
    if (label)
      fn = functions.named(label) ?? (label.includes("?") ? (around ?? functions.near(directive.start)) : undefined);
    else if (hasMoved || (!around && !isLabelled)) fn = around ?? functions.near(directive.start);
    isLabelled ||= Boolean(label);
    if (current && !label && fn === current.fn) current.directives.push(directive);
    else sections.push({ fn, directives: [directive] });
  }
  return sections;
}

/** Whether the line only says where in the output the checks are: at a function, a block, or the end of a body. */
export function isLabel(text: string, directive: Directive): boolean {
  const isBoundary = /^\s*(?:\S*:|\}|\{)?\s*$/.test(text.slice(directive.start, directive.end));
  return directive.suffix === "LABEL" || isBoundary || labelOf(text, directive) !== undefined;
}

/** The function whose definition the line expects; `@?` if it expects one that it does not name. */
function labelOf(text: string, { start, end, suffix }: Directive): string | undefined {
  const pattern = text.slice(start, end);
  const isDefinition = /^\s*(?:\{\{\^\}\})?define\b/.test(pattern) || /^\s*@[\w.$]+\(?\s*$/.test(pattern);
  if (suffix === "NOT" || (suffix !== "LABEL" && !isDefinition)) return undefined;
  const name = /@(?:"[^"]*"|[\w.$-]+)/.exec(pattern.replace(/\{\{.*?\}\}/g, " "))?.[0];
  if (name) return name;
  // A label such as `entry:` names a block.
  return isDefinition ? "@?" : /:\s*$/.test(pattern) && !/'/.test(pattern) ? undefined : "@?";
}
