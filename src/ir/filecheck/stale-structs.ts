import type { IrFile } from "../file.js";

const DEFINITION = /(%(?:"[^"\n]*"|[\w.$-]+)|%?\[\[(\$?\w+):[^\n=]*\]\]) = type /g;
const MENTION = /%(?:"[^"\n]*"|[\w.$-]+)|\[\[\$?\w+\]\]/g;
const AFTER_MENTION = / ?(?:(\*|addrspace)|= type )/y;

/** Looks for the rarest letter first, since every typed test is asked. */
function mayCheckStruct(text: string): boolean {
  for (let at = text.indexOf("ype "); at >= 0; at = text.indexOf("ype ", at + 1)) {
    if (text.startsWith("= t", at - 3) && /:[^\n]*$/.test(text.slice(Math.max(0, at - 200), at))) return true;
  }
  return false;
}

/** Where a check expects the definition of a struct that the test mentions, but only behind pointers. */
export function unusedStructChecks(file: IrFile): number[] {
  const { text } = file;
  const checks: { name: string; offset: number }[] = [];
  for (const region of mayCheckStruct(text) ? file.regionsMatching(/ = type /g) : []) {
    const directive = region.kind === "comment" && file.directiveIn(region);
    if (!directive || directive.suffix === "NOT") continue;
    for (const match of text.slice(directive.start, directive.end).matchAll(DEFINITION)) {
      checks.push({ name: match[2] ? `[[${match[2]}]]` : (match[1] as string), offset: directive.start + match.index });
    }
  }
  const pointedTo = new Set<string>();
  const byValue = new Set<string>();
  for (const match of checks.length > 0 ? text.matchAll(MENTION) : []) {
    AFTER_MENTION.lastIndex = match.index + match[0].length;
    const after = AFTER_MENTION.exec(text);
    if (!after) byValue.add(match[0]);
    else if (after[1]) pointedTo.add(match[0]);
  }
  return checks.filter(({ name }) => pointedTo.has(name) && !byValue.has(name)).map(({ offset }) => offset);
}
