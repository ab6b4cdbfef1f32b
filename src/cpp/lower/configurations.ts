/** The tokens of an item, once for each way through the `#if` branches that cut through a statement. */
import { Scanner } from "../../text/c-lexer.js";
import { groupBy } from "../../text/groups.js";
import { lastAtOrBefore, type Range } from "../../text/ranges.js";
import { type Branch, type Conditional, isOptional, liveBranches } from "../syntax/branches.js";
import type { Item } from "../syntax/declarations.js";
import type { SourceFile } from "../syntax/source-file.js";
import { altered, type CodeToken, inFrame, unmatchedIn } from "../syntax/tokens.js";

const MAX_CONFIGURATIONS = 16;

interface Configuration {
  readonly tokens: readonly CodeToken[];
  readonly releases: readonly number[];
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

export function configurationsOf(item: Item): { configurations: Configuration[]; isComplete: boolean } {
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
  const balanced = configurations.filter((each) => unmatchedIn(each.tokens) === 0);
  return { configurations: balanced.length > 0 ? balanced : configurations, isComplete };
}

/** An item whose head is written once for each branch begins in the first of them. */
function widened({ file, start, end }: Item): Range {
  const last = file.branches.at(end - 1)?.conditional;
  return { start, end: last && !last.isWhole && last.start > start ? last.end : end };
}
