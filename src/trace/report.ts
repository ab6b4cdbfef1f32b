/** What the two commands print. */
import { printable, toJson } from "../report/escape.js";
import { counted, grouped } from "../report/style.js";
import type { Comparison, KINDS } from "./compare.js";
import { isReached, mismatchOf, type Site, type Trace } from "./format.js";
import type { Recording } from "./record.js";

const lines = (all: readonly string[]) => all.map((line) => `${printable(line)}\n`).join("");
const at = (site: Site, kind: string, message = "") =>
  `${site.path}:${site.line}: ${kind}: ${site.call} ${message}`.trimEnd();

export function recordedSites({ passed, sites }: Trace): string {
  // After a build that failed, a list of every site would only bury the compiler's error.
  const unreached = passed || sites.some(isReached) ? sites.filter((site) => !isReached(site) && !site.unprobed) : [];
  return lines([
    ...unreached.map((site) => at(site, "never reached")),
    ...sites.flatMap((site) => (site.unprobed ? at(site, "not probed", `has no probe: ${site.unprobed}`) : [])),
    ...sites.flatMap((site) => (site.unread ? at(site, "not read", "ran with no type that a probe can read") : [])),
    ...sites.flatMap((site) => (site.wrong ? at(site, "wrong type", mismatchOf(site.wrong)) : [])),
  ]);
}

function whyEmpty({ trace, namesOriginal, pointingBack, leftOut, failure }: Recording): string {
  const compilesOriginal =
    "names the original checkout, so the build probably compiled the sources there, which have no probes";
  if (trace.sites.length === 0) return "The checkout has no call that needs an element type. Run this at its top.";
  if (namesOriginal) return `The command ${compilesOriginal}. Use relative paths.`;
  if (pointingBack[0]) return `${pointingBack[0]} ${compilesOriginal}. Let the command configure a new build folder.`;
  if (leftOut[0]) return `The command probably needs the build folder ${leftOut[0]}.`;
  if (failure)
    return "The command probably failed before it ran a test. It runs in a copy of the checkout, which --keep keeps.";
  return "The command must build the project and then run it: a program or a build folder outside the checkout has no probes.";
}

export function recordingSummary(recording: Recording, out: string): string {
  const { trace, failure, leftOut, passedOver, kept } = recording;
  const count = (test: (site: Site) => unknown) => trace.sites.filter(test).length;
  const reached = count(isReached);
  const unprobed = count((site) => site.unprobed);
  const notes = [
    ...passedOver.map((name) => `${name} has no probes: it is another repository, or cannot be listed.`),
    ...leftOut.map(
      (name) =>
        `${name} was not copied: that build folder points back at the original sources. Let the command configure a new one.`,
    ),
    ...(kept ? [`the probed copy is kept in ${kept}`] : []),
    ...(failure ? [`error: ${failure}.`] : []),
    ...(reached === 0 ? [`error: no probe was reached. ${whyEmpty(recording)}`] : []),
  ];
  return lines([
    ...notes.map((note) => `opaquify-trace: ${note}`),
    `${counted(trace.sites.length, "site")}: ${grouped(reached)} reached, ${grouped(trace.sites.length - reached - unprobed)} never reached, ` +
      `${grouped(unprobed)} not probed; ${grouped(count((site) => site.wrong))} with a wrong type. Wrote ${out}.`,
  ]);
}

function countsOf({ differences, same, neverReached }: Comparison) {
  const count = (kind: (typeof KINDS)[number]) => differences.filter((each) => each.kind === kind).length;
  return {
    same,
    changed: count("changed"),
    notReached: count("not-reached"),
    unmatched: count("unmatched"),
    unchecked: count("unchecked"),
    neverReached: neverReached.length,
  };
}

const LABELS = {
  changed: "changed type",
  "not-reached": "no longer reached",
  unmatched: "unmatched",
  unchecked: "unchecked",
};

export function comparedSites({ differences, neverReached }: Comparison): string {
  return lines([
    ...neverReached.map((site) => at(site, "never reached")),
    ...differences.map(({ site, kind, message }) => at(site, LABELS[kind], message)),
  ]);
}

/** `failed` names the traces whose command failed. */
export function comparisonSummary(comparison: Comparison, failed: readonly string[]): string {
  const { same, changed, notReached, unmatched, unchecked, neverReached } = countsOf(comparison);
  return lines([
    ...failed.map((name) => `opaquify-trace: the command of ${name} failed, so its sites may have seen fewer types.`),
    `${counted(same, "site")} with the same types, ${grouped(changed)} changed, ${grouped(notReached)} no longer reached, ` +
      `${grouped(unmatched)} unmatched, ${grouped(unchecked)} unchecked; ${grouped(neverReached)} never reached.`,
  ]);
}

export function comparisonJson(comparison: Comparison): string {
  const placeOf = ({ path, line, column, call }: Site) => ({ path, line, column, call });
  const list = (items: readonly unknown[]) => `[${items.map((item) => `\n${toJson(item)}`).join(",")}]`;
  const differences = list(
    comparison.differences.map(({ site, kind, ...rest }) => ({ kind, ...placeOf(site), ...rest })),
  );
  const neverReached = list(comparison.neverReached.map(placeOf));
  return `{"version":1,"differences":${differences},\n"neverReached":${neverReached},\n"summary":${toJson(countsOf(comparison))}}\n`;
}
