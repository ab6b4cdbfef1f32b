import { type Cursor, openParser } from "./binding.js";

/** A named node of a parsed fragment. A fragment's nodes are listed parents first. */
export interface ParsedNode {
  readonly type: string;
  readonly field: string | undefined;
  readonly start: number;
  readonly end: number;
  readonly depth: number;
}

const MAX_CACHED_CHARACTERS = 1_500_000;

let parser: ((text: string) => Cursor) | undefined;
// A later pass over a file meets most of its fragments again.
const cache = new Map<string, readonly ParsedNode[]>();
let cachedCharacters = 0;

function withTree<T>(text: string, read: (cursor: Cursor) => T): T {
  parser ??= openParser();
  const cursor = parser(text);
  try {
    return read(cursor);
  } finally {
    cursor.dispose();
  }
}

export function parsesCleanly(text: string): boolean {
  return withTree(text, ({ hasError }) => !hasError);
}

export function parseFragment(text: string): readonly ParsedNode[] {
  const known = cache.get(text);
  if (known) return known;
  const nodes = withTree(text, listNodes);
  cachedCharacters += text.length;
  if (cachedCharacters > MAX_CACHED_CHARACTERS) {
    cache.clear();
    cachedCharacters = text.length;
  }
  cache.set(text, nodes);
  return nodes;
}

/** What spares the binding a question about a kind of node; each question costs a native call. */
interface Kind {
  readonly type: string;

  readonly isLeaf: boolean;
  readonly hasFields: boolean;
}

const kinds = new Map<number, Kind | null>();

function kindAt(cursor: Cursor): Kind | null {
  const id = cursor.nodeTypeId;
  let kind = kinds.get(id);
  if (kind === undefined) {
    const type = cursor.nodeType;
    const isLeaf = /^((field|type|namespace)_)?identifier$|_literal$/.test(type);
    const hasFields = !/^(\w*(argument|parameter|initializer)_list|(compound|expression|return)_statement)$/.test(type);
    kind = cursor.nodeIsNamed ? { type, isLeaf, hasFields } : null;
    kinds.set(id, kind);
  }
  return kind;
}

function listNodes(cursor: Cursor): ParsedNode[] {
  const nodes: ParsedNode[] = [];
  const parentsHaveFields: boolean[] = [];
  for (;;) {
    const kind = kindAt(cursor);
    if (kind) {
      const field = parentsHaveFields.at(-1) ? (cursor.currentFieldName ?? undefined) : undefined;
      nodes.push({
        type: kind.type,
        field,
        start: cursor.startIndex,
        end: cursor.endIndex,
        depth: parentsHaveFields.length,
      });
      if (!kind.isLeaf && cursor.gotoFirstChild()) {
        parentsHaveFields.push(kind.hasFields);
        continue;
      }
    }
    while (!cursor.gotoNextSibling()) {
      if (!cursor.gotoParent()) return nodes;
      parentsHaveFields.pop();
    }
  }
}
