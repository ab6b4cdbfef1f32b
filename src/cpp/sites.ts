import { blaming } from "../engine/errors.js";
import { OPAQUE_BY_DEFAULT } from "../engine/options.js";
import { Glance } from "./glance.js";
import { isClangFrontEnd, usesLlvm } from "./program/dialect.js";
import { isInsideApi } from "./program/receivers.js";
import type { Unit } from "./program/unit.js";
import { manual, note, type Outcome } from "./rewrite/outcome.js";
import type { CppRule } from "./rule.js";
import type { Settled } from "./settled.js";
import { isVersionGuard } from "./syntax/branches.js";
import { callNamedBy, hasSyntaxError } from "./syntax/forms.js";
import type { Range } from "./syntax/mask.js";
import { localOf } from "./syntax/scopes.js";
import type { Node } from "./syntax/tree.js";
import type { Triggers } from "./triggers.js";
import type { Facts } from "./types/facts.js";
import { joinTrails } from "./types/model.js";

/** What one rule says about one place, in every reading of the file. */
export interface Site extends Outcome {
  readonly rule: string;
  readonly offset: number;
  readonly node: Node;
}

/** Names that only LLVM uses, and that no longer compile: worth a word even where nothing else is known. */
const UNMISTAKABLE = /^(get(Int\d+|Float|Double)PtrTy|getPointerElementType|LLVMBuild(Load|\w*GEP|Call))\b/;

/** Skips the triggers in `settled`, and adds to it those at which nothing is to be said. */
export function findSites(facts: Facts, triggers: Triggers, unit: Unit, range: Range, settled: Settled[] = []): Site[] {
  const { program } = facts;
  if (isClangFrontEnd(program, unit) && !/PtrTy|Pointer(?:To\b|ElementType)|PointerType::get|"llvm\./.test(unit.text))
    return [];
  const skipped = new Set(settled.map(({ offset }) => offset));
  const sites: Site[] = [];
  const glance = program.memo("glance", unit, () => new Glance(unit.masked.code));
  for (const { offset, rules: triggered } of triggers.hitsIn(unit.text, unit.masked.code, range)) {
    const rules = skipped.has(offset) ? [] : triggered.filter((rule) => !rule.skips?.(offset, glance));
    if (rules.length === 0) continue;
    // Code that only releases with typed pointers compile has nothing to migrate to.
    if (!unit.branches.releasesAt(offset).some((release) => release >= OPAQUE_BY_DEFAULT)) continue;
    const isUnmistakable = () => UNMISTAKABLE.test(unit.masked.code.slice(offset, offset + 40));
    const isRelevant = usesLlvm(program, unit) || /\bIRBuilder\b/.test(unit.text) || isUnmistakable();
    if (!isRelevant || (/^\w*Address\b/.test(unit.text.slice(offset, offset + 20)) && !unit.text.includes("CodeGen")))
      continue;
    const names = unit.nodesAt(offset);
    if (names.some((name) => isInsideApi(program, name, (word) => triggers.has(word)))) continue;
    for (const rule of rules) {
      const readings = names.map((name) => blaming(rule.id, () => visit(rule, name, facts)));
      const node = names[0] && (callNamedBy(names[0])?.node ?? names[0]);
      const outcome = node && reconcile(readings, node);
      if (outcome) sites.push({ ...outcome, rule: rule.id, offset, node });
    }
    const [first] = names;
    const rule = rules.find(({ example }) => example.after);
    if (!first || sites.at(-1)?.offset === offset) continue;
    const doubt = rule && isUnmistakable() && doubtAbout(facts, first, unit);
    const { start, end } = callNamedBy(first)?.node ?? first;
    if (doubt) sites.push({ ...doubt, rule: rule.id, offset, node: first });
    else if (!rules.some(({ looksAgain }) => looksAgain)) settled.push({ start, end, offset });
  }
  return sites;
}

function visit(rule: CppRule, name: Node, facts: Facts): Outcome | undefined {
  if (name.type === "string_literal") return rule.visitIntrinsicName?.(name, facts);
  const call = callNamedBy(name);
  if (!call) return rule.visitName?.(name, facts);
  const outcome = rule.visitCall?.(call, facts);
  if (outcome?.status !== "fixed") return outcome;
  const report = outcome.erases && /Cast/.test(call.name) ? note : manual;
  if (hasSyntaxError(call.node))
    return report("This call has to change, but could not be parsed; a macro in it may be the cause.", outcome.needs);
  const isCut = outcome.edits?.some((edit) => name.file.branches.cutting(edit).length > 0);
  return isCut
    ? report("This call has to change, but an #if runs through the part to replace.", outcome.needs)
    : outcome;
}

/** One outcome for a place that `#if` branches give several readings. */
function reconcile(readings: readonly (Outcome | undefined)[], node: Node): Outcome | undefined {
  const found = readings.filter((each) => each !== undefined);
  const [first] = found;
  if (!first || readings.length === 1) return first;
  const needs = joinTrails(found.map((each) => each.needs));
  const gist = (each: Outcome | undefined) => JSON.stringify([each?.status, each?.edits, each?.removes?.key]);
  if (readings.every((each) => gist(each) === gist(first))) return { ...first, needs };
  const guards = node.file.branches.cutting(node);
  if (found.length < readings.length && guards.length > 0 && guards.every(isVersionGuard)) return undefined;
  const open = found.find(({ status }) => status !== "fixed");
  if (open) return { ...open, needs };
  return (first.erases ? note : manual)("What to write here differs between the #if branches that lead to it.", needs);
}

/** A finding for a typed-pointer call that no rule could get hold of. */
function doubtAbout(facts: Facts, name: Node, unit: Unit): Outcome | undefined {
  const call = callNamedBy(name);
  if (!call) {
    const before = unit.masked.code.slice(Math.max(0, name.start - 40), name.start);
    const isOwn = facts.program.entitiesNamed(name.code, unit).length > 0 || localOf(name) !== undefined;
    if (isOwn || !(/(\.|->|::)\s*$/.test(before) || (name.type === "identifier" && name.code.startsWith("LLVM"))))
      return undefined;
    return manual("LLVM has removed this function, and it is not called here in a way that can be rewritten.");
  }
  const isAnonymous =
    !usesLlvm(facts.program, unit) &&
    !facts.classOf(call.receiver)?.kind &&
    facts.program.entitiesNamed(call.name, unit).length === 0;
  return isAnonymous
    ? note("If this is LLVM's function, it has to change; the file shows no use of LLVM's headers or namespace.")
    : undefined;
}
