import type { Analyser } from "../engine/analyser.js";
import type { IrRule } from "../ir/rule.js";
import type { IrDocument, Region, Triggers } from "../ir/syntax/document.js";
import { lineEndAt, withLineFeeds } from "../ir/syntax/lines.js";
import { scanModules } from "../ir/syntax/scanner.js";
import type { Range } from "../text/ranges.js";
import { migrateDocument } from "./ll.js";

/** The block scalars that open with `--- |`: each runs to the next line that starts in the first column. */
function embeddedModules(text: string): Range[] {
  const nextDocument = /^(?:---|\.\.\.|#)/gm;
  return Array.from(text.matchAll(/^--- *\|.*\r?\n/gm), (match) => {
    const start = match.index + match[0].length;
    nextDocument.lastIndex = start;
    return { start, end: nextDocument.exec(text)?.index ?? text.length };
  });
}

/** A comment, a string, IR in backquotes, or the IR of an entry in the constant pool. */
const YAML_PART = /(?:^|(?<=\s))#+|;|"[^"]*"|`[^`]*`|^[\s-]*value: *['"]?(?=\S)/g;

function* yamlRegions(text: string, { start, end }: Range, triggers: Triggers): Generator<Region> {
  triggers.take(start);
  for (let line = start; line < end && triggers.next < end; ) {
    if (triggers.next > line) line = text.lastIndexOf("\n", triggers.next) + 1;
    const lineEnd = lineEndAt(text, line);
    triggers.take(lineEnd + 1);
    for (const { 0: part, index } of text.slice(line, lineEnd).matchAll(YAML_PART)) {
      const partEnd = line + index + part.length;
      if (part[0] === '"') continue;
      if (part[0] === "`") {
        yield { kind: "code", start: line + index, end: partEnd };
        continue;
      }
      if (/^[#;]/.test(part)) yield { kind: "comment", start: partEnd, end: lineEnd };
      else
        yield {
          kind: "code",
          start: partEnd,
          end: part.endsWith('"') ? Math.max(partEnd, text.lastIndexOf('"', lineEnd)) : lineEnd,
        };
      break;
    }
    line = lineEnd + 1;
  }
}

function mirDocument(text: string): IrDocument {
  const modules = embeddedModules(text);
  let bodies: Map<string, string> | undefined;
  return {
    text,
    modules,
    *regions(triggers) {
      let start = 0;
      for (const module of modules) {
        yield* yamlRegions(text, { start, end: module.start }, triggers);
        yield* scanModules(text, [module], triggers);
        start = module.end;
      }
      yield* yamlRegions(text, { start, end: text.length }, triggers);
    },
    foreignUses(functionName) {
      bodies ??= new Map(text.split(/^---/m).map((body) => [/^name: *['"]?([^'"\s]+)/m.exec(body)?.[1] ?? "", body]));
      return bodies.get(functionName) ?? "";
    },
  };
}

export function mirAnalyser(rules: readonly IrRule[]): Analyser {
  return {
    languages: ["mir"],
    analyse: (source, context) => migrateDocument(source, mirDocument(withLineFeeds(source.text)), rules, context),
  };
}
