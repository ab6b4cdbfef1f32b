import type { Analyser, AnalysisContext } from "../engine/analyser.js";
import { type Edit, growthOf } from "../engine/edits.js";
import { blaming } from "../engine/errors.js";
import type { Proposal } from "../engine/finding.js";
import type { Source } from "../engine/source.js";
import { sitesElsewhere, sitesInCallees } from "./dependents.js";
import { Facts } from "./facts.js";
import { Program } from "./program/program.js";
import { Unit } from "./program/unit.js";
import { weighRecords } from "./records.js";
import { finishEdit } from "./rewrite/edits.js";
import { tidy } from "./rewrite/tidy.js";
import type { CppRule } from "./rule.js";
import { findSites, type Site } from "./sites.js";
import { hasSyntaxError } from "./syntax/forms.js";
import { contains } from "./syntax/mask.js";
import type { Node } from "./syntax/tree.js";
import { Triggers } from "./triggers.js";

export function cppAnalyser(rules: readonly CppRule[]): Analyser {
  let triggers: Triggers | undefined;
  // The check of a pass's result and the next pass read the same text.
  const units = new WeakMap<Source, Unit>();
  const unitOf = (source: Source, { options }: AnalysisContext): Unit => {
    const unit = units.get(source) ?? new Unit(source.path, source.text, options);
    units.set(source, unit);
    return unit;
  };
  return {
    languages: ["cpp"],
    analyse(source, context) {
      triggers ??= new Triggers(rules);
      return triggers.occurIn(source.text) ? propose(unitOf(source, context), source, triggers, context) : [];
    },
    findBreakage(before, after, edits, context) {
      const unit = units.get(before);
      return unit && findBreakage(unit, unitOf(after, context), edits);
    },
  };
}

function propose(unit: Unit, source: Source, triggers: Triggers, context: AnalysisContext): Proposal[] {
  const facts = new Facts(new Program(unit, context.project, context.options));
  const sites = findSites(facts, triggers, unit, { start: 0, end: unit.text.length });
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
  const { kept, gone } = weighRecords(
    sites,
    (site) => made.has(site),
    elsewhere.filter((site) => !isMade(site)),
  );

  const fixes = new Map(
    [...made]
      .filter((site) => !kept.has(site) && !gone.has(site))
      .map((site) => [site, { ...site, edits: [...(site.edits ?? [])] }]),
  );
  const [first] = fixes.keys();
  // Of two insertions at one offset, that of the outer call comes first.
  const ordered = [...sites].sort((a, b) => a.node.start - b.node.start || b.node.end - a.node.end);
  if (first) blaming(first.rule, () => tidy(facts.program, [...fixes.values()]));
  const removals = [...fixes.values()].flatMap(({ edits }) => edits.filter(({ start, end }) => start < end));
  const isRemoved = new Uint8Array(unit.text.length);
  for (const { start, end } of removals) isRemoved.fill(1, start, end);

  const fixedOffsets = new Set([...fixes.keys()].map(({ offset }) => offset));
  let lastKept: Site | undefined;
  return ordered.flatMap((site): Proposal | [] => {
    const { rule, offset, status, message } = site;
    const edits = fixes.get(site)?.edits.map((edit) => finishEdit(unit, edit));
    if (edits) return { rule, offset, status, message, edits };
    const user = kept.get(site);
    // A note on a call that another rule rewrites in place still stands.
    const isRewritten = status === "note" && fixedOffsets.has(offset);
    if (gone.has(site) || (isRemoved[offset] && !isRewritten)) return [];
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
}

/** The start of an edit after which the statement around it no longer parses. */
function findBreakage(before: Unit, after: Unit, edits: readonly Edit[]): number | undefined {
  const checked = new Map<Node, boolean>();
  const isBroken = (unit: Unit, offset: number) => {
    const macro = unit.macroAt(offset);
    const node = (macro?.tree ?? unit.trees()[0])?.root.at(offset);
    const statement = node?.closest(({ parent }) =>
      /^(compound_statement|case_statement|translation_unit|macro_body|\w*declaration_list)$/.test(parent?.type ?? ""),
    );
    if (!statement || node?.type === "compound_statement" || node?.type === "case_statement") return false;
    if (!checked.has(statement)) checked.set(statement, hasSyntaxError(statement));
    return checked.get(statement);
  };
  let growth = 0;
  for (const edit of edits) {
    if (isBroken(after, edit.start + growth) && !isBroken(before, edit.start) && !isBroken(before, edit.end))
      return edit.start;
    growth += growthOf(edit);
  }
  return undefined;
}
