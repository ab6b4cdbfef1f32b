import type { Analyser, AnalysisContext } from "../engine/analyser.js";
import type { Proposal } from "../engine/finding.js";
import type { Source } from "../engine/source.js";
import type { IrDocument } from "../ir/document.js";
import { runIrPass } from "../ir/pass.js";
import type { IrRule } from "../ir/rule.js";
import { scanModule } from "../ir/scanner.js";

const BYTE_ORDER_MARK = "\xef\xbb\xbf";

/** LLVM also reads a file whose lines end in a carriage return alone. Offsets stay as they are. */
export function withLineFeeds(text: string): string {
  return text.includes("\n") ? text : text.replaceAll("\r", "\n");
}

/** A text that is IR from end to end. */
export function moduleDocument(text: string): IrDocument {
  const whole = { start: text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0, end: text.length };
  return { text, modules: [whole], regions: (triggers) => scanModule(text, whole, triggers) };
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

export function llAnalyser(rules: readonly IrRule[]): Analyser {
  return {
    languages: ["ir"],
    analyse: (source, context) => migrateDocument(source, moduleDocument(withLineFeeds(source.text)), rules, context),
  };
}
