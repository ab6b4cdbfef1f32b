/** Lowers an item of a file, once for each configuration of the `#if` branches that cut through a statement. */
import { checkNesting } from "../../engine/limits.js";
import { Scanner } from "../../text/c-lexer.js";
import { groupBy } from "../../text/groups.js";
import { lastAtOrBefore, type Range } from "../../text/ranges.js";
import { type Branch, type Conditional, isOptional, liveBranches } from "../syntax/branches.js";
import type { Item } from "../syntax/declarations.js";
import {
  commaAfter,
  readDeclarator,
  readFunctionHead,
  readSpecifiers,
  skipTemplateHeads,
} from "../syntax/declarators.js";
import { expandMacros, type MacroLookup } from "../syntax/macros.js";
import type { ExpressionParser } from "../syntax/parser.js";
import type { Macro, SourceFile } from "../syntax/source-file.js";
import { altered, type CodeToken, closerOf, inFrame, nestingOf } from "../syntax/tokens.js";
import { postfixAround } from "./expressions.js";
import { buildGraph } from "./graph.js";
import { StatementReader } from "./statements.js";
import type { Body, Statement } from "./tree.js";

/** What lowering needs to know of the project. */
export interface Environment {
  readonly parser: ExpressionParser;
  readonly macros: MacroLookup;
  neverReturns(name: string): boolean;
}

const MAX_CONFIGURATIONS = 16;

interface Configuration {
  readonly tokens: readonly CodeToken[];
  readonly releases: readonly number[];
}

/** With too many configurations to lower them all, each is a fragment: none of them shows all that may happen. */
export function lowerItem(item: Item, environment: Environment): Body[] {
  const { configurations, isComplete } = configurationsOf(item);
  return configurations.map(({ tokens, releases }) =>
    build(
      { item, tokens: expandMacros(tokens, environment.macros), releases, isFragment: !isComplete },
      environment,
      (reader) => {
        const { tokens: all } = reader.body;
        const isFunction =
          item.form === "function" ||
          (item.form === "declaration" && readFunctionHead(all, skipTemplateHeads(all, 0), all.length)?.type.name);
        const variables = item.form === "declaration" ? initializers(reader) : [];
        if (variables.length > 0) return reader.sequence(0, all.length, () => variables);
        return isFunction
          ? reader.readFunction()
          : reader.sequence(0, all.length, item.form === "other" ? undefined : () => []);
      },
    ),
  );
}

/** The words that macros paste together in an item. Finding them is much quicker than lowering it. */
export function wordsPastedIn(item: Item, { macros }: Environment): string[] {
  const words = new Set<string>();
  for (const { tokens } of configurationsOf(item).configurations)
    for (const { kind, text, isPasted } of expandMacros(tokens, macros))
      if (isPasted && kind === "word") words.add(text);
  return [...words];
}

/** A macro's body by itself, in which a parameter may be any expression. */
export function lowerMacro(macro: Macro, environment: Environment): Body {
  const { file, start, end } = macro;
  const frame = { file, expansion: { macro } };
  const written = macro.body.map((token) => inFrame(token, frame));
  const tokens = written.flatMap((token, index): CodeToken | [] => {
    if (token.text === "#" || token.text === "##" || written[index - 1]?.text === "##") return [];
    return written[index + 1]?.text === "##" ? altered(token, { isPasted: true }) : token;
  });
  const scope = { path: [], access: "public", isInternal: false, hasCLinkage: false };
  const item: Item = { file, start, end, scope, form: "other" };
  const releases = file.branches.releasesAt(start);
  return build({ item, tokens, releases, isFragment: true }, environment, (reader) =>
    reader.sequence(0, tokens.length),
  );
}

/** The call around a name in code that was not understood as a whole. */
export function lowerAround(body: Body, at: number, environment: Environment): Body {
  const { first, last } = postfixAround(body, at);
  return build({ ...body, isFragment: true }, environment, (reader) =>
    reader.sequence(first, last + 1, () => [
      reader.holding("expression", reader.expressions.read(first, last + 1), "other", { first, last }),
    ]),
  );
}

function build(
  { item, tokens, releases, isFragment }: Pick<Body, "item" | "tokens" | "releases" | "isFragment">,
  { parser, neverReturns }: Environment,
  read: (reader: StatementReader) => Statement,
): Body {
  let depth = 0;
  for (const token of tokens) {
    depth = Math.max(0, depth + nestingOf(token));
    checkNesting(depth);
  }
  const parts = {
    locals: new Map(),
    mentions: new Array(tokens.length),
    steps: [],
    unknowns: [],
    blocks: [],
    backEdges: [],
  };
  // The reader fills in the rest, which refers back to the body.
  const body = { item, tokens, releases, isFragment, ...parts } as unknown as Body;
  const reader = new StatementReader(body, parser);
  body.main = reader.callable;
  body.root = read(reader);
  buildGraph(body, neverReturns);
  return body;
}

/** The initializers of a declaration of members or globals. */
function initializers(reader: StatementReader): Statement[] {
  const { tokens } = reader.body;
  const end = tokens.at(-1)?.text === ";" ? tokens.length - 1 : tokens.length;
  const specifiers = readSpecifiers(tokens, skipTemplateHeads(tokens, 0), end);
  const statements: Statement[] = [];
  const isAfterClass = tokens[specifiers?.next ?? 0]?.text === "{";
  const from = isAfterClass ? closerOf(tokens, specifiers?.next ?? 0) + 1 : (specifiers?.next ?? end);
  for (let index = from; specifiers && index < end; index = commaAfter(tokens, index, end) + 1) {
    const { name, nameAt, qualifier, next } = readDeclarator(tokens, index, end, specifiers.type);
    const opener = tokens[next]?.text ?? "";
    const isVariable = /^[={]$/.test(opener) || (opener === "(" && /^[\d"'*]/.test(tokens[next + 1]?.text ?? ""));
    if (name && isVariable) {
      statements.push(
        reader.initializer({ first: nameAt - 2 * qualifier.length, last: nameAt }, next, commaAfter(tokens, next, end)),
      );
    }
  }
  return statements;
}

/** An `#include` stands for a statement that may mention anything. */
function liveTokensOf(file: SourceFile, range: Range): CodeToken[] {
  const { text: source, branches } = file;
  const frame = { file, expansion: undefined };
  const tokens: CodeToken[] = [];
  const scanner = new Scanner(source, range.start, range.end);
  let isLive = branches.releasesAt(range.start).length > 0;
  for (let kind = scanner.next(); kind; kind = scanner.next()) {
    const { start, end } = scanner;
    if (kind !== "directive") {
      if (isLive && kind !== "comment")
        tokens.push({ kind, text: source.slice(start, end), start, end, frame, anchor: start });
      continue;
    }
    if (isLive && /^#\s*include/.test(source.slice(start, end))) {
      tokens.push(altered(inFrame({ kind: "word", text: "INCLUDED", start, end }, frame), { hides: ["*"] }));
      tokens.push(inFrame({ kind: "punctuator", text: ";", start, end }, frame));
    }
    isLive = branches.releasesAt(end).length > 0;
  }
  return tokens;
}

function configurationsOf(item: Item): { configurations: Configuration[]; isComplete: boolean } {
  const { file } = item;
  const { branches } = file;
  const releases = branches.releasesAt(item.start);
  if (item.tokens) return { configurations: [{ tokens: item.tokens, releases }], isComplete: true };
  const range = widened(item);
  const tokens = liveTokensOf(file, range);
  if (!branches.cuts(range))
    return { configurations: tokens.length > 0 ? [{ tokens, releases }] : [], isComplete: true };
  const starts = tokens.map(({ start }) => start);
  const isInitializer = (conditional: Conditional) =>
    tokens[lastAtOrBefore(starts, conditional.start) - 1]?.text === "=";
  const cutting = branches.conditionals.filter(
    (each) => each.start < range.end && each.end > range.start && (each.start >= range.start || each.end <= range.end),
  );
  const groups = [
    ...groupBy(
      cutting.filter((each) => isOptional(each) && (!each.isWhole || isInitializer(each))),
      ({ conditions }) => conditions,
    ).values(),
  ];
  const counts = groups.map(([each]) => (each ? liveBranches(each).length + Number(each.skipping.length > 0) : 1));
  const total = counts.reduce((product, count) => product * count, 1);
  const isComplete = total <= MAX_CONFIGURATIONS;
  const configurations = Array.from({ length: isComplete ? total : Math.max(...counts) }, (_, number) => {
    const hidden: Branch[] = [];
    let [rest, compiling] = [number, releases];
    for (const [index, group] of groups.entries()) {
      const count = counts[index] as number;
      const choice = isComplete ? rest % count : Math.min(number, count - 1);
      rest = Math.floor(rest / count);
      for (const conditional of group) {
        const live = liveBranches(conditional);
        hidden.push(...live.filter((_branch, position) => position !== choice));
        const allowed = live[choice]?.releases ?? conditional.skipping;
        const outside = conditional.branches[0]?.parent?.releases ?? releases;
        compiling = compiling.filter((release) => allowed.includes(release) || !outside.includes(release));
      }
    }
    const isShown = ({ start }: CodeToken) => !hidden.some((branch) => branch.start <= start && start < branch.end);
    return { tokens: hidden.length > 0 ? tokens.filter(isShown) : tokens, releases: compiling };
  }).filter((each) => each.releases.length > 0 && each.tokens.length > 0);
  const balanced = configurations.filter(
    (each) => each.tokens.reduce((depth, token) => depth + nestingOf(token), 0) === 0,
  );
  return { configurations: balanced.length > 0 ? balanced : configurations, isComplete };
}

/** An item whose head is written once for each branch begins in the first of them. */
function widened({ file, start, end }: Item): Range {
  const last = file.branches.at(end - 1)?.conditional;
  return { start, end: last && !last.isWhole && last.start > start ? last.end : end };
}
