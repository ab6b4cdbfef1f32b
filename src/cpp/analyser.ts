import type { Analyser, AnalysisContext } from "../engine/analyser.js";
import { blaming } from "../engine/errors.js";
import type { Proposal } from "../engine/finding.js";
import type { Source } from "../engine/source.js";
import { findBreakage } from "./breakage.js";
import { sitesElsewhere, sitesInCallees } from "./dependents.js";
import { planFixes } from "./plan.js";
import type { ProjectView } from "./program/includes.js";
import { Program } from "./program/program.js";
import { Unit } from "./program/unit.js";
import { finishEdit } from "./rewrite/edits.js";
import type { CppRule } from "./rule.js";
import { afterEdits, type Settled } from "./settled.js";
import { findSites, type Site } from "./sites.js";
import { contains } from "./syntax/mask.js";
import { Triggers } from "./triggers.js";
import { Facts } from "./types/facts.js";

export function cppAnalyser(rules: readonly CppRule[], project: ProjectView): Analyser {
  let triggers: Triggers | undefined;
  // The check of a pass's result and the next pass read the same text.
  const units = new WeakMap<Source, Unit>();
  const settled = new WeakMap<Source, Settled[]>();
  const unitOf = (source: Source, { options }: AnalysisContext): Unit => {
    const unit = units.get(source) ?? new Unit(source.path, source.text, options);
    units.set(source, unit);
    return unit;
  };
  return {
    languages: ["cpp"],
    analyse(source, context) {
      triggers ??= new Triggers(rules);
      if (!triggers.occurIn(source.text)) return [];
      const quiet = settled.get(source) ?? [];
      settled.set(source, quiet);
      return propose(unitOf(source, context), source, triggers, quiet, context, project);
    },
    findBreakage(before, after, edits, context) {
      const unit = units.get(before);
      if (unit) settled.set(after, afterEdits(settled.get(before) ?? [], edits));
      return unit && findBreakage(unit, unitOf(after, context), edits);
    },
  };
}

function propose(
  unit: Unit,
  source: Source,
  triggers: Triggers,
  settled: Settled[],
  context: AnalysisContext,
  project: ProjectView,
): Proposal[] {
  const facts = new Facts(new Program(unit, project, context.options));
  const sites = findSites(facts, triggers, unit, { start: 0, end: unit.text.length }, settled);
  if (sites.length === 0) return [];
  const isMade = ({ status, rule, node, offset }: Site) =>
    status === "fixed" && context.accepts(rule, node.file === unit ? source : node.file, offset);
  const made = new Set(sites.filter(isMade));
  const erasers = [...made].filter(({ erases }) => erases);
  const [eraser] = erasers;
  const records = erasers.map(({ node }) => node);
  const elsewhere = eraser
    ? blaming(eraser.rule, () => [
        ...sitesElsewhere(facts, triggers, records),
        ...sitesInCallees(facts, triggers, records).filter(({ status }) => status !== "fixed"),
      ])
    : [];
  const [first] = made;
  const unfixed = elsewhere.filter((site) => !isMade(site));
  const {
    kept,
    gone,
    lastUses,
    unusedParameters,
    edits: planned,
  } = blaming(first?.rule ?? "", () => planFixes(facts.program, sites, made, unfixed));
  const isRemoved = new Uint8Array(unit.text.length);
  for (const edits of planned.values()) for (const { start, end } of edits) isRemoved.fill(1, start, end);

  const fixedOffsets = new Set([...planned.keys()].map(({ offset }) => offset));
  // Of two insertions at one offset, that of the outer call comes first.
  const ordered = [...sites].sort((a, b) => a.node.start - b.node.start || b.node.end - a.node.end);
  let lastKept: Site | undefined;
  const proposals = ordered.flatMap((site): Proposal | [] => {
    const { rule, offset, status, message } = site;
    const edits = planned.get(site)?.map((edit) => finishEdit(unit, edit));
    if (edits) return { rule, offset, status, message, edits };
    const user = kept.get(site);
    // A note on a call that another rule rewrites in place still stands.
    const isRewritten = status === "note" && fixedOffsets.has(offset);
    if (gone.has(site) || (isRemoved[offset] && !isRewritten)) return [];
    const lastUse = lastUses.get(site);
    if (lastUse)
      return {
        rule,
        offset,
        status: "note",
        message: `This cast does nothing with opaque pointers, but stays: it holds the last use of \`${lastUse}\`.`,
      };
    if (!user) return { rule, offset, status, message, edits: site.edits };
    if (lastKept && contains(lastKept.node, site.node)) return [];
    lastKept = site;
    const where = facts.locate(user.node, site.node);
    return {
      rule,
      offset,
      status: "note",
      message: `Kept as the record of the type that ${where} needs; it can go once that is fixed.`,
    };
  });
  for (const [{ start, code }, { rule }] of unusedParameters) {
    proposals.push({
      rule,
      offset: start,
      status: "note",
      message: `The edits leave the parameter \`${code}\` unused.`,
    });
  }
  return proposals;
}
