import { Scanner } from "../../text/c-lexer.js";
import { indentationAt, lineStartOf } from "../../text/lines.js";
import { advance, columnAt, hasLineBreak } from "./columns.js";

/** How the author of a file lays out code. Without evidence, it is LLVM's style. */
export interface FileStyle {
  /** `Infinity` for a file that keeps to none. */
  readonly width: number;
  readonly newline: string;
  /** With `levels`, a tab is one level of indentation; with `eights`, it only stands for eight spaces. */
  readonly tabs: "none" | "levels" | "eights";
  readonly tabWidth: number;
  readonly blockIndent: number;
  readonly continuationIndent: number;
  /** Whether arguments on later lines stand under the first. */
  readonly aligns: boolean;
  /** Whether arguments that take several lines share them, and do not get one each. */
  readonly packs: boolean;
  /** Whether a line may as well end after `=`. */
  readonly breaksAssignments: boolean;
  readonly breaksBeforeOperators: boolean;
  /** Whether `?` and `:` start a line, and do not end one. */
  readonly breaksBeforeChoices: boolean;
  /** Whether a blank stands between a function's name and its arguments. */
  readonly spacesCalls: boolean;
  readonly afterComma: "" | " ";
  readonly aroundEquals: "" | " ";
}

const USUAL_WIDTHS = [80, 100, 120];
/** The share of its lines by which a file may pass a width that it keeps to. */
const STRAY_LINES = 0.02;
/** However short a file is, one line may pass its width by so many columns. */
export const SLIP = 2;
/** A line that its author may have had no way to break. */
const UNBREAKABLE = /^\s*(?:\/[/*]|\* |#\s*include|")/;
const BROKEN = /(?:[,(=]|&&|\|\|)$/;
const CONDITION = /\b(?:if|while) *\(|^\s*(?:&&|\|\|)/;
/** A habit that is this many times rarer than its rival is none. */
const FEW = 5;
/** Habits show long before this many bytes. */
const SAMPLE = 50_000;

function widthOf(text: string, tabWidth: number): number {
  const lines = text.split(/[\r\n]+/);
  const widths = lines
    .filter((line) => (line.length > 80 || line.includes("\t")) && !UNBREAKABLE.test(line))
    .map((line) => advance(0, line.trimEnd(), tabWidth));
  // An author who passes a width more often than breaking a line has none.
  const strays = Math.min(lines.length * STRAY_LINES, lines.filter((line) => BROKEN.test(line)).length);
  const keeps = (limit: number) => {
    const wide = widths.filter((width) => width > limit);
    return wide.length <= strays || (wide.length === 1 && (wide[0] as number) <= limit + SLIP);
  };
  return USUAL_WIDTHS.find(keeps) ?? Infinity;
}

function tabsOf(sample: string): FileStyle["tabs"] {
  const count = (pattern: RegExp) => sample.match(pattern)?.length ?? 0;
  const tabbed = count(/^\t/gm);
  if (tabbed <= count(/^ {8}/gm)) return "none";
  return count(/^ {2,7}[^\s*]/gm) > tabbed / 10 ? "eights" : "levels";
}

class Poll<Choice> {
  private readonly votes = new Map<Choice, number>();

  constructor(usual: Choice) {
    this.votes.set(usual, 0.5);
  }

  add(choice: Choice): void {
    this.votes.set(choice, (this.votes.get(choice) ?? 0) + 1);
  }

  get winner(): Choice {
    return [...this.votes].reduce((best, next) => (next[1] > best[1] ? next : best))[0];
  }
}

/** Where a tab is a level, a step that is no whole number of them is a stray. */
function habitsOf(text: string, tabWidth: number, unit: number) {
  const block = new Poll(Math.max(2, unit));
  const continuation = new Poll(4);
  const aligns = new Poll(true);
  const packs = new Poll(true);
  /** For each open bracket, how many of its commas end a line, and how many do not. */
  const commas: { broken: number; flat: number }[] = [];
  const assignments = { broken: 0, aligned: 0 };
  let isAssigning = false;
  const breaksBefore = new Poll(false);
  const afterComma = new Poll<FileStyle["afterComma"]>(" ");
  const indentAt = (offset: number) => advance(0, indentationAt(text, offset), tabWidth);
  const addStep = (poll: Poll<number>, step: number) => step > 0 && step <= 8 && step % unit === 0 && poll.add(step);
  /** For each open parenthesis, where its first argument starts, until a line break in it has had its vote. */
  const firstArguments: (number | undefined)[] = [];
  const scanner = new Scanner(text);
  let previous = "";
  let previousEnd = 0;
  for (let kind = scanner.next(); kind; kind = scanner.next()) {
    const { start, end } = scanner;
    const token = kind === "punctuator" ? text.slice(start, end) : "";
    const isBroken = hasLineBreak(text, previousEnd, start);
    const list = commas.at(-1);
    if (list && previous === "," && kind !== "comment") list[isBroken ? "broken" : "flat"]++;
    if (isBroken && isAssigning && /^[=,]$/.test(previous)) assignments[previous === "=" ? "broken" : "aligned"]++;
    isAssigning = token === "=" || (isAssigning && !isBroken && token !== ";" && token !== "{");
    if (token === "(" || token === "{") commas.push({ broken: 0, flat: 0 });
    else if (token === ")" || token === "}") commas.pop();
    if (token === ")" && list?.broken && list.broken + list.flat > 1) packs.add(list.flat > 0);
    if (!isBroken) {
      if (previous === "," && kind !== "comment") afterComma.add(start > previousEnd ? " " : "");
      if (previous === "(") firstArguments[firstArguments.length - 1] = start;
    } else if (previous === "{") addStep(block, indentAt(start) - indentAt(previousEnd));
    else if (previous === "(" || previous === "=") {
      // In a condition, the indent counts from its bracket.
      const isInCondition = CONDITION.test(text.slice(lineStartOf(text, previousEnd), previousEnd));
      if (!isInCondition) addStep(continuation, indentAt(start) - indentAt(previousEnd));
    } else if (previous === "&&" || previous === "||") breaksBefore.add(false);
    else if (token === "&&" || token === "||") breaksBefore.add(true);
    else if (previous === "," && kind !== "directive" && firstArguments.at(-1) !== undefined) {
      const first = firstArguments.splice(-1, 1, undefined)[0] as number;
      // With tabs, whether a line is exactly aligned depends on the editor.
      const step = indentAt(start) - indentAt(first);
      const isAligned = step > 8 || indentAt(start) === columnAt(text, first, tabWidth);
      aligns.add(isAligned);
      if (!isAligned) addStep(continuation, step);
    }
    if (token === "(" || token === "{") firstArguments.push(undefined);
    else if (token === ")" || token === "}") firstArguments.pop();
    previous = token;
    previousEnd = end;
  }
  return {
    blockIndent: block.winner,
    continuationIndent: continuation.winner,
    aligns: aligns.winner,
    packs: packs.winner,
    breaksAssignments: assignments.aligned < FEW || assignments.broken * FEW > assignments.aligned,
    breaksBeforeOperators: breaksBefore.winner,
    afterComma: afterComma.winner,
  };
}

/** `columnLimit` decides the width if it is given; 0 means none. */
export function styleOf(text: string, columnLimit: number | undefined): FileStyle {
  const sample = text.slice(0, SAMPLE);
  const tabs = tabsOf(sample);
  const tabWidth = tabs === "levels" ? 4 : 8;
  const width = columnLimit === undefined ? widthOf(text, tabWidth) : columnLimit || Infinity;
  const count = (pattern: RegExp) => sample.match(pattern)?.length ?? 0;
  const breaksBeforeChoices = count(/^[ \t]*\? /gm) >= count(/ \?[ \t]*$/gm);
  const spacesCalls = count(/\b(?!(?:if|for|while|switch|return)\b)\w+ \(/g) > count(/\w\(/g);
  return {
    breaksBeforeChoices,
    spacesCalls,
    aroundEquals: count(/\w=\w/g) > FEW * count(/\w = \w/g) + FEW ? "" : " ",
    width,
    newline: /\r\n?|\n/.exec(text)?.[0] ?? "\n",
    tabs,
    tabWidth,
    ...habitsOf(sample, tabWidth, tabs === "levels" ? tabWidth : 1),
  };
}

/** The blanks that reach a column, in a statement whose own line starts with `base`. */
export function blanksTo(column: number, base: string, { tabs, tabWidth, aligns }: FileStyle): string {
  const baseColumn = advance(0, base, tabWidth);
  const isTabbed = tabs === "eights" || (tabs === "levels" && !base.startsWith(" "));
  const isAlignment = tabs === "levels" && aligns && column - baseColumn > tabWidth;
  if (isTabbed && !isAlignment) return "\t".repeat(Math.floor(column / tabWidth)) + " ".repeat(column % tabWidth);
  return column < baseColumn ? " ".repeat(column) : base + " ".repeat(column - baseColumn);
}
