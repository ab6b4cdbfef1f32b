import { createRequire } from "node:module";
import type Parser from "tree-sitter";

/** A named node of a parsed fragment. A fragment's nodes are listed parents first. */
export interface ParsedNode {
  readonly type: string;
  readonly field: string | undefined;
  readonly start: number;
  readonly end: number;
  readonly depth: number;
}

const MAX_CACHED_CHARACTERS = 1_500_000;

let parser: Parser | undefined;
// A later pass over a file meets most of its fragments again.
const cache = new Map<string, readonly ParsedNode[]>();
let cachedCharacters = 0;

function loadParser(): Parser {
  const load = createRequire(import.meta.url);
  const TreeSitter: typeof Parser = load("tree-sitter");
  const loaded = new TreeSitter();
  loaded.setLanguage(load("tree-sitter-cpp"));
  return loaded;
}

function parse(text: string): Parser.Tree {
  parser ??= loadParser();
  return parser.parse(text, undefined, { bufferSize: text.length + 1 });
}

export function parsesCleanly(text: string): boolean {
  return !parse(text).rootNode.hasError;
}

export function parseFragment(text: string): readonly ParsedNode[] {
  const known = cache.get(text);
  if (known) return known;
  const nodes = listNodes(parse(text).walk());
  cachedCharacters += text.length;
  if (cachedCharacters > MAX_CACHED_CHARACTERS) {
    cache.clear();
    cachedCharacters = text.length;
  }
  cache.set(text, nodes);
  return nodes;
}

// Each question to the binding costs a native call, so names are asked for once.
const typeNames = new Map<number, string | undefined>();

function listNodes(cursor: Parser.TreeCursor): ParsedNode[] {
  const nodes: ParsedNode[] = [];
  for (let depth = 0; ; ) {
    const id = cursor.nodeTypeId;
    if (!typeNames.has(id)) typeNames.set(id, cursor.nodeIsNamed ? cursor.nodeType : undefined);
    const type = typeNames.get(id);
    if (type) {
      nodes.push({ type, field: cursor.currentFieldName, start: cursor.startIndex, end: cursor.endIndex, depth });
      if (!type.endsWith("_literal") && cursor.gotoFirstChild()) {
        depth++;
        continue;
      }
    }
    while (!cursor.gotoNextSibling()) {
      if (!cursor.gotoParent()) return nodes;
      depth--;
    }
  }
}
