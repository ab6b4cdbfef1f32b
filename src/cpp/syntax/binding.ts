import { createRequire } from "node:module";
import type NativeParser from "tree-sitter";
import type { Cursor } from "./cursor.js";
import { openWasmParser } from "./wasm.js";

const load = createRequire(import.meta.url);

function openNativeParser(): (text: string) => Cursor {
  const Parser: typeof NativeParser = load("tree-sitter");
  const parser = new Parser();
  parser.setLanguage(load("tree-sitter-cpp"));
  return (text) => {
    const tree = parser.parse(text, undefined, { bufferSize: text.length + 1 });
    // This binding frees a tree in a finalizer.
    return Object.assign(tree.walk(), { hasError: tree.rootNode.hasError, dispose() {} });
  };
}

/** Loads tree-sitter and its grammar for C++. Both bindings give the same trees. */
export function openParser(): (text: string) => Cursor {
  try {
    return openNativeParser();
  } catch {
    // The native packages are optional: where no prebuilt one loads and none compiles, npm leaves them out.
    return openWasmParser();
  }
}
