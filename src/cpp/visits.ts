/** Brings the rules to each trigger, in every configuration of its function and every expansion of its macro. */
import { blaming } from "../engine/errors.js";
import { OPAQUE_BY_DEFAULT, type Options } from "../engine/options.js";
import { API_OWNERS } from "../llvm/classes.js";
import { FUNCTIONS, UNMISTAKABLE } from "../llvm/functions.js";
import { countLeading } from "../text/ranges.js";
import { type Project, query } from "./index/project.js";
import { lowerAround, lowerMacro } from "./lower/lower.js";
import { type Body, callOf, type Expr, isNamed, tokenAt } from "./lower/tree.js";
import { ownerAround } from "./resolve/classes.js";
import { usesLlvm } from "./resolve/dialect.js";
import { rowOf, targetOf, variableOf } from "./resolve/meaning.js";
import { expansionsOf } from "./resolve/mentions.js";
import { type CppRule, type Fix, manual, note, type Outcome, type Site } from "./site.js";
import { nodeAt } from "./solve/nodes.js";
import { POINTEE } from "./solve/paths.js";
import { editorAt, Unwritable } from "./spell/edits.js";
import type { SourceFile } from "./syntax/source-file.js";
import type { CodeToken } from "./syntax/tokens.js";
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

export interface Setting extends Pick<Site, "project" | "objectionTo"> {
  readonly options: Options;
}

interface Occurrence {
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

function occurrencesIn(project: Project, bodies: readonly Body[], file: SourceFile, offset: number): Occurrence[] {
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
function isInsideApi(project: Project, { item }: Body): boolean {
  const { defines } = item;
  const owner = ownerAround(project, item);
  const name =
    owner?.name ?? (defines && defines.scope.length > item.scope.path.length ? defines.scope.at(-1) : undefined);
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

/** The expression at a token: its own, or for a template argument that of the name before it. */
function mentionAt(project: Project, { body, at }: Occurrence): { mention: Expr; body: Body } | undefined {
  const own = body.mentions[at];
  if (own) return { mention: own, body };
  const unknown = body.unknowns.some(({ first, last }) => first <= at && at <= last) || body.steps.length === 0;
  const isCalled =
    body.tokens[at + 1]?.text === "(" &&
    (body.item.form !== "declaration" || body.unknowns.length > 0) &&
    at !== (body.parameterList?.first ?? 0) - 1;
  const around =
    unknown && (isCalled || /^(?:\.|->|::)$/.test(body.tokens[at - 1]?.text ?? "")) && body.unknowns.length > 0
      ? lowerAround(body, at, project.environmentOf(body.item.file))
      : undefined;
  const salvaged = around?.mentions[at];
  if (around && salvaged) return { mention: salvaged, body: around };
  for (let index = at - 1; index >= Math.max(0, at - 12); index--) {
    const outer = body.mentions[index];
    if (isNamed(outer) && outer.last > at && outer.at < at) return { mention: outer, body };
  }
  return undefined;
}

function visit(rule: CppRule, occurrence: Occurrence, setting: Setting, wantsCarrier: boolean): Outcome[] {
  const found = mentionAt(setting.project, occurrence);
  if (!found) return [];
  const { mention, body } = found;
  const site: Site = { ...setting, rule: rule.id, body, editor: editorAt(body, occurrence.at), wantsCarrier };
  const call = isNamed(mention) && mention.at === occurrence.at ? callOf(mention) : undefined;
  const result = blaming(rule.id, () => {
    try {
      if (call) return rule.visitCall?.(call, site);
      return isNamed(mention)
        ? rule.visitName?.(mention, site)
        : mention.kind === "literal"
          ? rule.visitString?.(mention, site)
          : undefined;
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
function reconcile(readings: readonly (Outcome | undefined)[]): Outcome | undefined {
  const found = readings.filter((each) => each !== undefined);
  const needs = found.flatMap((each) => each.needs ?? []);
  const merged = (outcome: Outcome, pick: (each: Outcome) => Fix | undefined) =>
    ({ ...pick(outcome), requires: found.flatMap((each) => pick(each)?.requires ?? []) }) as Fix;
  const [first] = found;
  if (first && readings.every((each) => gistOf(each) === gistOf(first))) {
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

function outcomesAt(
  rule: CppRule,
  occurrences: readonly Occurrence[],
  alone: () => Occurrence[],
  setting: Setting,
): Outcome[] {
  const visitAll = (all: readonly Occurrence[], wantsCarrier = false) =>
    all.map((each) => visit(rule, each, setting, wantsCarrier));
  const results = visitAll(occurrences);
  const [only, other] = results;
  if (!other) return only ?? [];
  const elsewhere = results.flat().filter(({ at }) => at);
  const own = (all: Outcome[][]) => all.map((outcomes) => outcomes.find(({ at }) => !at));
  const readings = own(results);
  if (readings.every((each) => each === undefined)) return elsewhere;
  const needs = readings.flatMap((each) => each?.needs ?? []);
  const agreed = reconcile(readings);
  // What is right for a macro's body by itself is right for every expansion.
  const general =
    agreed?.status === "fixed" ? undefined : own(visitAll(alone())).find((each) => each?.status === "fixed");
  const carried = !agreed && !general ? reconcile(own(visitAll(occurrences, true))) : undefined;
  const isOptional = readings.some((each) => each?.isOptional);
  const differs = (isOptional ? note : manual)(
    `What to write here differs between ${alone().length > 0 ? "the expansions of this macro" : "the #if branches that lead to it"}.`,
    needs,
  );
  return [
    general ? { ...general, needs } : (agreed ?? (carried?.status === "fixed" ? carried : differs)),
    ...elsewhere,
  ];
}

/** A finding for a name that LLVM has removed, where no rule could get hold of it. */
function doubtAbout(project: Project, occurrence: Occurrence, word: string): Outcome | undefined {
  const { body, at } = occurrence;
  const { file } = body.item;
  const mention = mentionAt(project, occurrence)?.mention;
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
  const isNamedAsLlvms = word.startsWith("LLVM") || /^(?:\.|->|::)$/.test(body.tokens[at - 1]?.text ?? "");
  return isNamedAsLlvms
    ? manual("LLVM has removed this function, and it is not called here in a way that can be rewritten.")
    : undefined;
}

/** What the rules say at a trigger. */
export function visitHit(file: SourceFile, { offset, word, rules }: Hit, setting: Setting): Visit[] {
  const { project } = setting;
  // Code that only releases with typed pointers compile has nothing to migrate to.
  const isLive = (releases: readonly number[]) => releases.some((release) => release >= OPAQUE_BY_DEFAULT);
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
  const [first] = occurrences;
  const pasted =
    macro &&
    word === "PtrTy" &&
    macro.body.some(
      ({ text }, index) =>
        text === "##" && macro.body[index + 1]?.start === offset && macro.body[index + 2]?.text === "(",
    );
  if (pasted)
    return rules.map((rule) => ({
      rule,
      file,
      offset,
      start: offset,
      end: offset,
      outcome: manual("This macro pastes the name of a typed getter: call getPtrTy or PointerType::get instead."),
    }));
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
      const isLive = rule.visitWord && file.branches.releasesAt(offset).some((each) => each >= OPAQUE_BY_DEFAULT);
      const outcome = isLive && blaming(rule.id, () => rule.visitWord?.({ file, offset }, word, project));
      return outcome ? { rule, file, offset, start: offset, end: offset, outcome } : [];
    }),
  );
}
