/** Checks that name a no-op cast which the test's own passes now fold away. */
import type { Edit } from "../../text/edits.js";
import type { IrFile } from "../file.js";
import type { Directive } from "../filecheck/directives.js";
import { checkSequences } from "../filecheck/sequences.js";
import { foldsCasts, prefixesOf } from "../lit/run-lines.js";
import { nameEnd } from "../syntax/tokens.js";
import type { IrFunction } from "./functions.js";
import { namedCastsIn, sourcesOf } from "./instructions.js";
import { numberOf, typeNamesOf, valueTokens } from "./names.js";
import { sectionsOf } from "./sections.js";

interface FoldedUse extends Edit {
  readonly name: string;
}

/** `names` are those of the casts that the file has. */
export function foldedUses(file: IrFile, names: ReadonlySet<string>): FoldedUse[] {
  const patternOf = ({ start, end }: Directive) => file.text.slice(start, end);
  const keeping = new Set(file.runs.flatMap((run) => (foldsCasts(run) ? [] : prefixesOf(run))));
  const isCandidate = (directive: Directive) =>
    directive.isRun &&
    directive.suffix !== "NOT" &&
    !keeping.has(directive.prefix) &&
    (patternOf(directive).match(/%[\w.$-]+/g) ?? []).some((name) => names.has(name));
  const candidates = new Set(file.directives.filter(isCandidate));
  const uses = new Map<number, FoldedUse>();
  const sections = candidates.size > 0 ? checkSequences(file).flatMap((sequence) => sectionsOf(file, sequence)) : [];
  for (const { fn, directives } of sections) {
    const lines = directives.filter((directive) => candidates.has(directive)).map((directive) => file.check(directive));
    if (!fn || lines.length === 0) continue;
    const sources = sourcesIn(file, fn);
    // A name that a check defines is expected to stay, or belongs to another instruction.
    for (const line of lines) if (line.at(1).text === "=") sources.delete(line.at(0).text);
    for (const line of lines) {
      for (const index of valueTokens(line, file.fact(typeNamesOf))) {
        const { text: name, start, end } = line.at(index);
        const text = sources.get(name);
        if (text && nameEnd(line.tokens, index) === index) uses.set(start, { name, start, end, text });
      }
    }
  }
  return [...uses.values()].sort((a, b) => a.start - b.start);
}

/** Numbers change as a pass deletes instructions, so only names are of use. */
function sourcesIn(file: IrFile, fn: IrFunction): Map<string, string> {
  const body = file.code(fn);
  const sources = [...sourcesOf(body, namedCastsIn(body))];
  return new Map(
    sources.filter((pair) => pair.every((name) => /^[%@]\S+$/.test(name) && numberOf(name) === undefined)),
  );
}
