/** Removes the no-op casts of one function. */
import type { Edit } from "../../text/edits.js";
import { type IrFile, TYPE_ANNOTATION } from "../file.js";
import { lineEndAt, removal } from "../syntax/lines.js";
import type { Statement } from "../syntax/statement.js";
import type { IrFunction } from "./functions.js";
import { type NamedCast, namedCastsIn, sourcesOf } from "./instructions.js";
import { numberOf, plainName, renumbering, typeNamesOf, valueTokens } from "./names.js";

export interface CastRemoval {
  /** For each cast that goes, where it stands and the edits that come with it. */
  readonly casts: readonly { readonly offset: number; readonly edits: readonly Edit[] }[];
  /** The value for which each stood, by the names from before the renumbering. */
  readonly sources: ReadonlyMap<string, string>;
  /** The opcode of each numbered instruction. */
  readonly opcodes: ReadonlyMap<string, string>;
  /** Why the function must stay as it is, if it must. */
  readonly obstacle: string | undefined;
}

export function planRemoval(
  file: IrFile,
  fn: IrFunction,
  accepts: (offset: number) => boolean,
): CastRemoval | undefined {
  if (!file.text.slice(fn.start, fn.end).includes("bitcast")) return undefined;
  const body = file.code(fn);
  const found = new Map([...namedCastsIn(body)].filter(([, { first }]) => accepts(body.at(first).start)));
  const sources = sourcesOf(body, found);
  const casts = [...found.values()].filter(({ name }) => sources.has(name));
  if (casts.length === 0) return undefined;

  const renumber = renumbering(sources.keys());
  const edits = new Map(casts.map((cast) => [cast.name, [deletionOf(file.text, body, cast)]]));
  const renumbered = edits.get(casts.find(({ name }) => numberOf(name) !== undefined)?.name ?? "") ?? [];
  const opcodes = new Map<string, string>();
  let next = 0;
  for (const index of valueTokens(body, file.fact(typeNamesOf))) {
    const { text, start, end } = body.at(index);
    if (body.at(index + 1).text === "=") opcodes.set(text, body.at(index + 2).text);
    while ((casts[next]?.last ?? Infinity) < index) next++;
    if ((casts[next]?.first ?? Infinity) <= index) continue;
    const name = plainName(text);
    const value = renumber(sources.get(name) ?? name);
    if (value !== name) (edits.get(name) ?? renumbered).push({ start, end, text: value });
  }
  for (const edit of blockRenumbering(file.text, body, renumber)) renumbered.push(edit);

  const isSuppressed = [...edits.values()].some((list) => list.some(({ start }) => !accepts(start)));
  return {
    casts: casts.map(({ name, first }) => ({ offset: body.at(first).start, edits: edits.get(name) ?? [] })),
    sources,
    opcodes,
    obstacle: isSuppressed ? "a line that would have to change is suppressed" : obstacleTo(file, fn, body, sources),
  };
}

function deletionOf(text: string, body: Statement, { first, last }: NamedCast): Edit {
  const { end } = body.at(last);
  const [, gap = "", comment = ""] = /^([ \t]*;)(.*)/.exec(text.slice(end, lineEndAt(text, end))) ?? [];
  const annotation = TYPE_ANNOTATION.test(comment) ? gap.length + comment.length : 0;
  return removal(text, { start: body.at(first).start, end: end + annotation });
}

/** The labels of numbered blocks, and the comments in which LLVM prints them. */
function blockRenumbering(text: string, body: Statement, renumber: (name: string) => string): Edit[] {
  const edits: Edit[] = [];
  const add = (start: number, digits: string) => {
    const number = renumber(`%${digits}`).slice(1);
    if (number !== digits) edits.push({ start, end: start + digits.length, text: number });
  };
  for (const [index, token] of body.tokens.entries()) {
    if (token.kind === "number" && body.at(index + 1).text === ":") add(token.start, token.text);
  }
  for (const { start, end } of body.comments) {
    const comment = text.slice(start, end);
    if (!/^; ?(?:preds =|<label>:)/.test(comment)) continue;
    for (const match of comment.matchAll(/(?<=%|<label>:)\d+\b/g)) add(start + match.index, match[0]);
  }
  return edits;
}

function obstacleTo(
  file: IrFile,
  fn: IrFunction,
  body: Statement,
  sources: ReadonlyMap<string, string>,
): string | undefined {
  if (body.tokens.some(({ kind }) => kind === "pattern")) return "a part that is filled in at run time may use them";
  const { orderedGlobals, numberedBlockOwners, machineNames } = file.fact(outsideUses);
  const usesOrderedGlobal = orderedGlobals.size > 0 && [...sources.values()].some((source) => !source.startsWith("%"));
  if (usesOrderedGlobal || body.tokens.some(({ text }) => text === "uselistorder"))
    return "`uselistorder` counts the uses of its values";
  const renumbers = [...sources.keys()].some((name) => numberOf(name) !== undefined);
  if (renumbers && (numberedBlockOwners.has(fn.name) || orderedGlobals.has(fn.name)))
    return "one of its blocks is named by number from outside";
  const machineBody = file.document.foreignUses?.(fn.name.slice(1).replaceAll('"', ""));
  const names = machineBody === undefined ? machineNames : machineNamesIn(machineBody);
  const isNamed = [...sources.keys()].some((name) => names.has(name)) || (renumbers && names.has(ANY_NUMBER));
  return isNamed ? "machine IR names its values" : undefined;
}

const ANY_NUMBER = "%0";

function machineNamesIn(text: string): Set<string> {
  const names = Array.from(text.matchAll(/%ir(?:-block)?\.("[^"\n]*"|[\w.$-]+)/g), (match) =>
    plainName(`%${match[1]}`),
  );
  return new Set(names.map((name) => (numberOf(name) === undefined ? name : ANY_NUMBER)));
}

function outsideUses({ text }: IrFile) {
  const captured = (pattern: RegExp) => new Set(Array.from(text.matchAll(pattern), (match) => match[1] as string));
  return {
    orderedGlobals: captured(/^[ \t]*uselistorder(?:_bb)?\b[^@%\n]*(?:%[^@\n]*)?(@(?:"[^"]*"|[\w.$-]+))/gm),
    numberedBlockOwners: captured(/blockaddress\s*\(\s*(@(?:"[^"]*"|[\w.$-]+))\s*,\s*%\d/g),
    machineNames: machineNamesIn(text),
  };
}
