import { unitPositions } from "../report/positions.js";
import type { Content } from "../workspace/content.js";
import { spelled } from "./arguments.js";
import type { Place } from "./format.js";
import type { SourceSite } from "./sites.js";

/** Describes the sites of one file, which come in order. */
export function placesOf(path: string, content: Content, sites: readonly SourceSite[]): Place[] {
  const { readable } = content;
  const positionOf = unitPositions(content);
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
