import type { Analyser, AnalysisContext } from "../engine/analyser.js";
import type { Proposal } from "../engine/finding.js";
import type { Source } from "../engine/source.js";
import { runIrPass } from "../ir/pass/pass.js";
import type { IrRule } from "../ir/rule.js";
import type { IrDocument, Region, Triggers } from "../ir/syntax/document.js";
import { withLineFeeds } from "../ir/syntax/lines.js";
import { isIrLine } from "../ir/syntax/looks-like-ir.js";
import { scanModules } from "../ir/syntax/scanner.js";
import { startOfText } from "../text/byte-order-mark.js";
import type { Range } from "../text/ranges.js";

/** The parts of a test for `split-file`, without those that are named as another language's. */
function modulesOf(text: string): Range[] {
  const marks = /--- /.test(text) ? [...text.matchAll(/^(?:;|#|\/\/)--- (\S+)/gm)] : [];
  const first = { start: startOfText(text), end: marks[0]?.index ?? text.length };
  const parts = marks.flatMap(({ index, 1: name = "" }, i) =>
    /\.(?!ll$|ir$)[a-z]+$/i.test(name) ? [] : [{ start: index, end: marks[i + 1]?.index ?? text.length }],
  );
  return [first, ...parts];
}

// A class: V8 is slow to make an object literal that has a getter or a generator.
class ModuleDocument implements IrDocument {
  private ranges: Range[] | undefined;

  constructor(readonly text: string) {}

  get modules(): Range[] {
    this.ranges ??= modulesOf(this.text);
    return this.ranges;
  }

  regions(triggers: Triggers): Iterable<Region> {
    return scanModules(this.text, this.modules, triggers);
  }
}

/** A text that is IR from end to end. */
export function moduleDocument(text: string): IrDocument {
  return new ModuleDocument(text);
}

/** Runs the IR rules over a document whose text is the source's own. */
export function migrateDocument(
  source: Source,
  document: IrDocument,
  rules: readonly IrRule[],
  context: AnalysisContext,
): Proposal[] {
  const accepts = (rule: string, offset: number) => context.accepts(rule, source, offset);
  return runIrPass(document, rules, { options: context.options, accepts });
}

/** Flex and its kin mark their sections with lines that no module can have. */
const SCANNER_SECTION = /^%(?:%|\{|top\{|option )/m;
const TELLING_LINE = /^\W*RUN:|^\s*(?:;|target |source_filename|module asm|[%@!][^\n=]*=)|\bi\d+\*/m;

/** `.ll` is also the extension of scanners in C++, among others. */
function isIr(text: string): boolean {
  if (!text.includes("RUN:") && SCANNER_SECTION.test(text)) return false;
  return TELLING_LINE.test(text) || text.slice(startOfText(text)).split("\n").some(isIrLine);
}

export function llAnalyser(rules: readonly IrRule[]): Analyser {
  return {
    languages: ["ir"],
    analyse(source, context) {
      const text = withLineFeeds(source.text);
      return isIr(text) ? migrateDocument(source, moduleDocument(text), rules, context) : [];
    },
  };
}
