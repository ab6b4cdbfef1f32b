import { positionFinder } from "../report/positions.js";
import type { Content } from "../workspace/content.js";
import { spelled } from "./arguments.js";
import type { Place } from "./format.js";
import type { SourceSite } from "./sites.js";

/** Describes the sites of one file, which come in order. */
export function placesOf(
  path: string,
  content: Pick<Content, "text" | "readable">,
  sites: readonly SourceSite[],
): Place[] {
  const { text, readable } = content;
  const positionOf = positionFinder(text, (piece) => readable(piece).replace(/^\ufeff/, "").length);
  return sites.map(({ name, call, token, lead, arguments: given }) => ({
    path,
    ...positionOf(token.start),
    call: name,
    family: call.family,
    function: readable(token.owner),
    branch: token.branch,
    lead: readable(lead),
    arguments: (given?.list ?? []).slice(call.position).map(({ tokens }) => readable(spelled(tokens))),
  }));
}
