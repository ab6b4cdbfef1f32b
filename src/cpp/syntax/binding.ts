import { createRequire } from "node:module";
import type NativeParser from "tree-sitter";

/** Walks one syntax tree, from its root. */
export interface Cursor {
  readonly nodeTypeId: number;
  readonly nodeType: string;
  readonly nodeIsNamed: boolean;
  readonly nodeIsMissing: boolean;
  /** Both are falsy for a node that is in no field. */
  readonly currentFieldId: number | undefined;
  readonly currentFieldName: string | null | undefined;
  readonly startIndex: number;
  readonly endIndex: number;
  gotoFirstChild(): boolean;
  gotoNextSibling(): boolean;
  gotoParent(): boolean;
  /** Whether there is a syntax error anywhere in the tree. */
  readonly hasError: boolean;
  /** Frees the tree. Call it once, last. */
  dispose(): void;
}

const load = createRequire(import.meta.url);

/** Loads tree-sitter and its grammar for C++. */
export function openParser(): (text: string) => Cursor {
  const Parser: typeof NativeParser = load("tree-sitter");
  const parser = new Parser();
  parser.setLanguage(load("tree-sitter-cpp"));
  return (text) => {
    const tree = parser.parse(text, undefined, { bufferSize: text.length + 1 });
    // This binding frees a tree in a finalizer.
    return Object.assign(tree.walk(), { hasError: tree.rootNode.hasError, dispose() {} });
  };
}
