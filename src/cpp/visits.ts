/** Brings the rules to each trigger, in every configuration of its function and every expansion of its macro. */
import { blaming } from "../engine/errors.js";
import { OPAQUE_BY_DEFAULT } from "../engine/options.js";
import { UNMISTAKABLE } from "../llvm/functions.js";
import { groupBy } from "../text/groups.js";
import type { Project } from "./index/project.js";
import { lowerMacro } from "./lower/lower.js";
import { type Call, callOf, type Expr, isNamed } from "./lower/tree.js";
import type { Occurrence } from "./occurrences.js";
import { isInsideApi, mentionAt, occurrencesIn } from "./occurrences.js";
import { usesLlvm } from "./resolve/dialect.js";
import { rowOf, targetOf, variableOf } from "./resolve/meaning.js";
import { expansionsOf } from "./resolve/mentions.js";
import { type CppRule, type Fix, manual, note, type Outcome, type Site } from "./site.js";
import { nodeAt } from "./solve/nodes.js";
import { POINTEE } from "./solve/paths.js";
import { editorAt, Unwritable } from "./spell/edits.js";
import type { Macro, SourceFile } from "./syntax/source-file.js";
import { isQualified } from "./syntax/tokens.js";
import type { Hit } from "./triggers.js";

export interface Visit {
  readonly rule: CppRule;
  readonly file: SourceFile;
  readonly offset: number;
  /** The call that the trigger names, for telling an outer site from one inside it. */
  readonly start: number;
  readonly end: number;
  readonly outcome: Outcome;
}

export type Setting = Pick<Site, "project" | "options" | "objectionTo">;

export function siteFor(
  { project, options, objectionTo }: Setting,
  { id }: CppRule,
  { body, at }: Occurrence,
  wantsCarrier: Site["wantsCarrier"],
): Site {
  return { project, options, objectionTo, rule: id, body, editor: editorAt(body, at), wantsCarrier };
}

const callAt = (mention: Expr | undefined, { at }: Occurrence): Call | undefined =>
  mention && isNamed(mention) && mention.at === at ? callOf(mention) : undefined;

function visit(rule: CppRule, occurrence: Occurrence, setting: Setting, wantsCarrier: Site["wantsCarrier"]): Outcome[] {
  const mention = mentionAt(setting.project, occurrence);
  if (!mention) return [];
  const { body } = mention;
  const site = siteFor(setting, rule, { body, at: occurrence.at }, wantsCarrier);
  const call = callAt(mention, occurrence);
  const result = blaming(rule.id, () => {
    try {
      if (call) return rule.visitCall?.(call, site);
      if (isNamed(mention)) return rule.visitName?.(mention, site);
      return mention.kind === "literal" ? rule.visitString?.(mention, site) : undefined;
    } catch (error) {
      if (!(error instanceof Unwritable)) throw error;
      const { project } = setting;
      const needs = call?.args.flatMap((each) => [nodeAt(project, each, POINTEE), nodeAt(project, each, ["pointee"])]);
      const isCast = rowOf(project, call)?.operand !== undefined;
      return isCast
        ? note(`This cast does nothing with opaque pointers, but stays: ${error.message}.`)
        : manual(`This call has to change, but ${error.message}.`, needs);
    }
  });
  return result === undefined ? [] : [result].flat();
}

const gistOf = (outcome: Outcome | undefined): string =>
  JSON.stringify([outcome?.status, outcome?.edits, outcome?.fallback?.edits]);

/** One outcome for a place that is read in several ways. Undefined if each has a fix, and they differ. */
function reconcile(outcomes: readonly (Outcome | undefined)[]): Outcome | undefined {
  const found = outcomes.filter((each) => each !== undefined);
  const needs = found.flatMap((each) => each.needs ?? []);
  const merged = (outcome: Outcome, pick: (each: Outcome) => Fix | undefined) =>
    ({ ...pick(outcome), requires: found.flatMap((each) => pick(each)?.requires ?? []) }) as Fix;
  const [first] = found;
  // Of changes with one id only one is made, so it has to be right for every reading.
  const required = groupBy(
    found.flatMap(({ requires = [] }) => requires),
    ({ id }) => id,
  );
  const agree = [...required.values()].every(
    (all) => new Set(all.map(({ edits }) => JSON.stringify(edits))).size === 1,
  );
  if (first && agree && outcomes.every((each) => gistOf(each) === gistOf(first))) {
    return {
      ...first,
      ...merged(first, (each) => each as Fix),
      fallback: first.fallback && merged(first, ({ fallback }) => fallback),
      needs,
    };
  }
  const open = found.find(({ status }) => status === "manual") ?? found.find(({ status }) => status !== "fixed");
  return open && { ...open, needs };
}

/** `alone` gives the trigger in its macro's body, read by itself. It gives nothing for a trigger outside a macro. */
function outcomesAt(
  rule: CppRule,
  occurrences: readonly Occurrence[],
  alone: () => Occurrence[],
  setting: Setting,
): Outcome[] {
  const visitAll = (all: readonly Occurrence[], wantsCarrier: Site["wantsCarrier"] = false) =>
    all.map((each) => visit(rule, each, setting, wantsCarrier));
  const results = visitAll(occurrences);
  const [only, other] = results;
  if (!other) return only ?? [];
  const elsewhere = results.flat().filter(({ at }) => at);
  const atTrigger = (all: Outcome[][]) => all.map((outcomes) => outcomes.find(({ at }) => !at));
  const outcomes = atTrigger(results);
  if (outcomes.every((each) => each === undefined)) return elsewhere;
  const needs = outcomes.flatMap((each) => each?.needs ?? []);
  const settle = (): Outcome => {
    const agreed = reconcile(outcomes);
    if (agreed?.status === "fixed") return agreed;
    // What is right for a macro's body by itself is right for every expansion.
    const general = atTrigger(visitAll(alone())).find((each) => each?.status === "fixed");
    if (general) return { ...general, needs };
    if (agreed) return agreed;
    for (const carrier of ["argument", "variable"] as const) {
      const carried = reconcile(atTrigger(visitAll(occurrences, carrier)));
      if (carried?.status === "fixed") return carried;
    }
    const between = alone().length > 0 ? "the expansions of this macro" : "the #if branches that lead to it";
    const say = outcomes.some((each) => each?.isOptional) ? note : manual;
    return say(`What to write here differs between ${between}.`, needs);
  };
  const settled = settle();
  // The text is edited once, but each reading's result goes its own way.
  const calls = () => occurrences.flatMap((each) => callAt(mentionAt(setting.project, each), each) ?? []);
  return [settled.erases ? { ...settled, erases: calls() } : settled, ...elsewhere];
}

/** A finding for a name that LLVM has removed, where no rule could get hold of it. */
function doubtAbout(project: Project, occurrence: Occurrence, word: string): Outcome | undefined {
  const { body, at } = occurrence;
  const { file } = body.item;
  const mention = mentionAt(project, occurrence);
  const call = mention && callOf(mention);
  if (
    project.declarationsSeenFrom(file, word).length > 0 ||
    (isNamed(mention) && (variableOf(project, mention) || (mention.kind === "name" && mention.local)))
  )
    return undefined;
  if (call) {
    const isAnonymous = !usesLlvm(project, file) && targetOf(project, call).is === "unknown";
    return isAnonymous
      ? note("If this is LLVM's function, it has to change; the file shows no use of LLVM's headers or namespace.")
      : undefined;
  }
  const isNamedAsLlvms = word.startsWith("LLVM") || isQualified(body.tokens, at);
  return isNamedAsLlvms
    ? manual("LLVM has removed this function, and it is not called here in a way that can be rewritten.")
    : undefined;
}

/** Code that only releases with typed pointers compile has nothing to migrate to. */
const isLive = (releases: readonly number[]): boolean => releases.some((release) => release >= OPAQUE_BY_DEFAULT);

/** Whether the word at an offset ends a name that a macro pastes together and calls. */
const endsPastedCall = ({ body }: Macro, offset: number): boolean =>
  body.some(({ text }, index) => text === "##" && body[index + 1]?.start === offset && body[index + 2]?.text === "(");

const visitOfWord = (rule: CppRule, file: SourceFile, offset: number, outcome: Outcome): Visit => ({
  rule,
  file,
  offset,
  start: offset,
  end: offset,
  outcome,
});

/** What the rules say at a trigger. */
export function visitHit(file: SourceFile, { offset, word, rules }: Hit, setting: Setting): Visit[] {
  const { project } = setting;
  if (!isLive(file.branches.releasesAt(offset)) || !(UNMISTAKABLE.test(word) || usesLlvm(project, file))) return [];
  const macro = file.macroAt(offset);
  const alone = () =>
    macro ? occurrencesIn(project, [lowerMacro(macro, project.environmentOf(file))], file, offset) : [];
  if (macro && !macro.body.some(({ start }) => start === offset)) return [];
  const items = macro ? expansionsOf(project, macro) : project.itemsAt(file, offset);
  const expanded = occurrencesIn(
    project,
    (items ?? []).flatMap((item) => project.bodiesOf(item)),
    file,
    offset,
  );
  const occurrences = (expanded.length > 0 ? expanded : alone()).filter(
    ({ body }) => isLive(body.releases) && !isInsideApi(project, body),
  );
  if (macro && word === "PtrTy" && endsPastedCall(macro, offset)) {
    const message = "This macro pastes the name of a typed getter: call getPtrTy or PointerType::get instead.";
    return rules.map((rule) => visitOfWord(rule, file, offset, manual(message)));
  }
  const [first] = occurrences;
  if (!first) return [];
  const mention = first.body.mentions[first.at];
  const extent = (mention && callOf(mention)) ?? { first: first.at, last: first.at };
  const [start, end] = macro
    ? [offset, offset]
    : [first.body.tokens[extent.first]?.anchor ?? offset, first.body.tokens[extent.last]?.anchor ?? offset];
  const visits = rules.flatMap((rule) =>
    outcomesAt(rule, occurrences, alone, setting).map((outcome) => ({
      rule,
      file: outcome.at?.file ?? file,
      offset: outcome.at?.offset ?? offset,
      start,
      end,
      outcome,
    })),
  );
  const rule = rules.find(({ example }) => example.after);
  const doubt = visits.length === 0 && rule && UNMISTAKABLE.test(word) ? doubtAbout(project, first, word) : undefined;
  return doubt && rule ? [{ rule, file, offset, start, end, outcome: doubt }] : visits;
}

/** What the rules say at the triggers that need no expression. */
export function visitWords(file: SourceFile, hits: readonly Hit[], { project }: Setting): Visit[] {
  return hits.flatMap(({ offset, word, rules }) =>
    rules.flatMap((rule) => {
      if (!rule.visitWord || !isLive(file.branches.releasesAt(offset))) return [];
      const outcome = blaming(rule.id, () => rule.visitWord?.({ file, offset }, word, project));
      return outcome ? visitOfWord(rule, file, offset, outcome) : [];
    }),
  );
}
