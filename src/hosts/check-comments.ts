import type { Analyser } from "../engine/analyser.js";
import type { IrRule } from "../ir/rule.js";
import type { IrDocument } from "../ir/syntax/document.js";
import { lineEndAt, withLineFeeds } from "../ir/syntax/lines.js";
import { lexemesOf } from "../text/c-lexer.js";
import { migrateDocument } from "./ll.js";

/** The comments of a test in C, C++, OpenCL, CUDA or Objective-C, line by line. */
function frontendDocument(text: string): IrDocument {
  return {
    text,
    isFrontendTest: true,
    modules: [],
    *regions(triggers) {
      for (const { kind, inside } of lexemesOf(text)) {
        if (triggers.next === Infinity) return;
        if (kind !== "comment") continue;
        triggers.take(inside.start);
        for (let start = inside.start; start < inside.end; ) {
          const end = Math.min(lineEndAt(text, start), inside.end);
          if (triggers.take(end)) yield { kind: "comment", start, end };
          start = end + 1;
        }
      }
    },
  };
}

/** A header that a test includes has checks, but no `RUN` line. */
function mayBeTest(text: string): boolean {
  return text.includes("RUN:") || /CHECK[\w-]*:|-(?:DAG|NEXT|SAME|LABEL):/.test(text);
}

export function checkCommentAnalyser(rules: readonly IrRule[]): Analyser {
  return {
    languages: ["cpp", "frontend-test"],
    analyse: (source, context) =>
      mayBeTest(source.text)
        ? migrateDocument(source, frontendDocument(withLineFeeds(source.text)), rules, context)
        : [],
  };
}
