/** Where a trigger stands in lowered code. */

import { API_OWNERS } from "../llvm/classes.js";
import { FUNCTIONS } from "../llvm/functions.js";
import { countLeading } from "../text/ranges.js";
import { type Project, query } from "./index/project.js";
import { lowerAround } from "./lower/lower.js";
import { type Body, type Expr, isNamed, tokenAt } from "./lower/tree.js";
import { ownerAround } from "./resolve/classes.js";
import { isOutOfLine } from "./syntax/declarations.js";
import type { SourceFile } from "./syntax/source-file.js";
import { type CodeToken, isQualified } from "./syntax/tokens.js";

/** A token of a body. */
export interface Occurrence {
  readonly body: Body;
  readonly at: number;
}

/** The tokens of a body, by where they are written. */
const tokensInOrder = query((_, { tokens }: Body): Int32Array => {
  const order = Int32Array.from(tokens.keys());
  const startOf = (at: number) => (tokens[at] as CodeToken).start;
  return order.every((at) => at === 0 || startOf(at - 1) <= startOf(at))
    ? order
    : order.sort((a, b) => startOf(a) - startOf(b) || a - b);
});

export function occurrencesIn(
  project: Project,
  bodies: readonly Body[],
  file: SourceFile,
  offset: number,
): Occurrence[] {
  const found: Occurrence[] = [];
  for (const body of bodies) {
    const order = tokensInOrder(project, body);
    const from = countLeading(order.length, (index) => tokenAt(body, order[index] as number).start < offset);
    for (const at of order.subarray(from)) {
      const { start, frame, isPasted } = tokenAt(body, at);
      if (start !== offset) break;
      if (frame.file === file && !isPasted) found.push({ body, at });
    }
  }
  return found;
}

/** The definitions of LLVM's own API are never sites. */
export function isInsideApi(project: Project, { item }: Body): boolean {
  const { defines } = item;
  const owner = ownerAround(project, item);
  const name = owner?.name ?? (defines && isOutOfLine(defines) ? defines.scope.at(-1) : undefined);
  if (name !== undefined && name !== "llvm")
    return API_OWNERS.has(name) && (!owner || /^(?:llvm|CodeGen)$/.test(owner.scope.at(-1) ?? ""));
  return (
    FUNCTIONS.get(defines?.name ?? "")?.some(
      ({ owner: kind }) =>
        kind === "c" ||
        (kind !== "clang" && project.outline(item.file).namespaces.has("llvm") && (kind === "free" || kind === "any")),
    ) === true
  );
}

/** Whether a token that has no expression is a call or a member in code that was not understood. */
function isSalvageable({ body, at }: Occurrence): boolean {
  const { tokens, unknowns, parameterList } = body;
  const isCalled = tokens[at + 1]?.text === "(" && at !== (parameterList?.first ?? 0) - 1;
  return unknowns.some(({ first, last }) => first <= at && at <= last) && (isCalled || isQualified(tokens, at));
}

/** How many tokens a template argument may stand after its template's name. */
const MAX_ARGUMENT_DISTANCE = 12;

/** The expression at a token: its own, or for a template argument that of the name before it. */
export function mentionAt(project: Project, occurrence: Occurrence): Expr | undefined {
  const { body, at } = occurrence;
  const own = body.mentions[at];
  if (own) return own;
  const salvaged =
    isSalvageable(occurrence) && lowerAround(body, at, project.environmentOf(body.item.file)).mentions[at];
  if (salvaged) return salvaged;
  for (let index = at - 1; index >= Math.max(0, at - MAX_ARGUMENT_DISTANCE); index--) {
    const outer = body.mentions[index];
    if (isNamed(outer) && outer.last > at && outer.at < at) return outer;
  }
  return undefined;
}
