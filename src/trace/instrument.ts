/** Puts probes into the sources of a scratch copy. */
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { startOfText } from "../text/byte-order-mark.js";
import { Scanner, type Token } from "../text/c-lexer.js";
import { applyEdits, type Edit } from "../text/edits.js";
import { append } from "../text/groups.js";
import { asBytes, type Content, contentOf, storedBytes } from "../workspace/content.js";
import { causeOf, UsageError } from "../workspace/problem.js";
import { macroIn } from "./code.js";
import type { Site } from "./format.js";
import { placesOf } from "./places.js";
import { probingOf } from "./probing.js";
import { sitesIn } from "./sites.js";

const INCLUDE = /^\s*#\s*(?:include|import)\s*["<]([^">]+)/;

interface Survey {
  readonly withSites: Set<string>;
  /** By the last part of the included name. */
  readonly includers: Map<string, string[]>;
  readonly macros: Map<string, { isList: boolean }>;
}

function read(root: string, name: string): Content {
  try {
    return contentOf(readFileSync(join(root, name)));
  } catch (error) {
    throw new UsageError(`${name}: cannot read: ${causeOf(error)}. Leave it out with --exclude.`);
  }
}

function* directivesOf(text: string): Generator<Token> {
  const scanner = new Scanner(text);
  for (let kind = scanner.next(); kind; kind = scanner.next()) {
    const { start, end } = scanner;
    if (kind === "directive") yield { kind, start, end, text: text.slice(start, end) };
  }
}

/** Whether a macro's body is braces, or has a comma outside any round brackets. */
function isList(body: readonly Token[]): boolean {
  let depth = 0;
  for (const { text } of body) {
    depth += Number(text === "(") - Number(text === ")");
    if (text === "," && depth === 0) return true;
  }
  return body[0]?.text === "{";
}

function survey(root: string, names: readonly string[]): Survey {
  const found: Survey = { withSites: new Set(), includers: new Map(), macros: new Map() };
  for (const name of names) {
    const { text, readable } = read(root, name);
    if (sitesIn(name, text).length > 0) found.withSites.add(name);
    for (const directive of directivesOf(text)) {
      const included = basename(readable(INCLUDE.exec(directive.text)?.[1] ?? ""));
      if (included) append(found.includers, included, name);
      const run = macroIn(text, directive);
      if (run?.macro && !found.macros.get(run.macro.name)?.isList)
        found.macros.set(run.macro.name, { isList: isList(run.tokens) });
    }
  }
  return found;
}

/** A C string of any path. */
const quoted = (path: string) =>
  `"${asBytes(path).replace(/[^\w/.-]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`)}"`;

function headerText(factsFolder: string, siteCount: number): string {
  const part = (name: string) => readFileSync(new URL(`probe/${name}`, import.meta.url), "utf8");
  return `#ifndef OPAQUIFY_FACTS
#define OPAQUIFY_FACTS ${quoted(factsFolder)}
#define OPAQUIFY_SITES ${siteCount + 1}
#pragma GCC system_header
#ifdef __cplusplus
extern "C" {
#endif
${part("probe.h")}
#ifdef __cplusplus
}
extern "C++" {
${part("overloads.hpp")}
}
#endif
#endif
`;
}

/** The copy may be read-only, as its original is. */
function replaceFile(path: string, bytes: Buffer): void {
  const { mode } = statSync(path);
  rmSync(path);
  writeFileSync(path, bytes, { mode });
}

/** Probes the named sources under `root`. A probe's number is its site's index in the result. */
export function instrument(root: string, names: readonly string[], header: string, factsFolder: string): Site[] {
  const { withSites, includers, macros } = survey(root, names);
  // A file may be included in the middle of a function, where the probe cannot be defined. Its includer has it by then.
  const needHeader = new Set(withSites);
  for (const name of needHeader) for (const includer of includers.get(basename(name)) ?? []) needHeader.add(includer);

  const sites: Site[] = [];
  for (const name of needHeader) {
    const content = read(root, name);
    const found = sitesIn(name, content.text);
    const probings = found.map((site, index) => probingOf(site, sites.length + index, macros));
    for (const [index, place] of placesOf(name, content, found).entries()) {
      const probing = probings[index];
      sites.push({ ...place, types: [], unprobed: typeof probing === "string" ? probing : undefined });
    }
    const top = startOfText(content.text);
    const edits: Edit[] = [
      { start: top, end: top, text: `#include "${asBytes(header)}"\n#line 1\n` },
      ...probings.flatMap((probing) => (typeof probing === "string" ? [] : probing)).sort((a, b) => a.start - b.start),
    ];
    replaceFile(join(root, name), storedBytes(content, applyEdits(content.text, edits)));
  }
  writeFileSync(header, headerText(factsFolder, sites.length));
  return sites;
}
