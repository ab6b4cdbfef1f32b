/** `opaquify --trace`: says in a manual finding which types the tests saw at its site. */
import type { Finding } from "../engine/finding.js";
import { asBytes, type Content } from "../workspace/content.js";
import { listed, type Site } from "./format.js";
import { matchSites } from "./match.js";
import { placesOf } from "./places.js";
import { type SourceSite, sitesIn } from "./sites.js";

/** The site whose call starts at an offset, or else the innermost one whose first operand holds it. */
function siteAt(sites: readonly SourceSite[], offset: number): SourceSite | undefined {
  return (
    sites.find(({ start, token }) => start <= offset && offset < token.end) ??
    sites.findLast(({ call, arguments: given }) => {
      const { opener, tokens } = given?.list[call.position] ?? {};
      return opener && opener.end <= offset && offset < (tokens?.at(-1)?.end ?? 0);
    })
  );
}

function remarkOn({ types, wrong, unread, unprobed }: Site): string | undefined {
  if (wrong) return `The trace saw a pointer to ${listed([...new Set(wrong.map(({ pointee }) => pointee))])} here.`;
  if (types.length > 0) return `The trace saw ${listed(types)} here.`;
  return unread || unprobed ? undefined : "The traced tests never came here.";
}

/** `path` is from the top of the checkout. The file may have been edited since the trace was recorded. */
export function withSeenTypes(
  findings: readonly Finding[],
  path: string,
  content: Content,
  traced: readonly Site[],
): readonly Finding[] {
  const recorded = findings.some(({ status }) => status === "manual")
    ? traced.filter((site) => site.path === path)
    : [];
  if (recorded.length === 0) return findings;
  const sites = sitesIn(path, content.text);
  const places = placesOf(path, content, sites);
  const matches = matchSites(recorded, places);
  return findings.map((finding) => {
    const site = finding.status === "manual" && siteAt(sites, finding.offset);
    const place = site && places[sites.indexOf(site)];
    const match = place && matches.get(place);
    const remark = match && remarkOn(match);
    if (!remark) return finding;
    const seen = asBytes(remark);
    const { message, writtenMessage } = finding;
    return {
      ...finding,
      seen,
      message: `${message} ${seen}`,
      writtenMessage: writtenMessage && `${writtenMessage} ${seen}`,
    };
  });
}
