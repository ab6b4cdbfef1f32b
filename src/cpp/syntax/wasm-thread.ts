import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { workerData } from "node:worker_threads";
import type WasmParser from "web-tree-sitter";
import { type FlatTree, flatten } from "./cursor.js";
import type { Link, Reply } from "./wasm.js";

async function loadParser(): Promise<WasmParser> {
  const Parser: typeof WasmParser = createRequire(import.meta.url)("web-tree-sitter");
  await Parser.init();
  const parser = new Parser();
  parser.setLanguage(await Parser.Language.load(fileURLToPath(new URL("./tree-sitter-cpp.wasm", import.meta.url))));
  return parser;
}

let loading: Promise<WasmParser> | undefined;

async function parse(text: string): Promise<FlatTree> {
  loading ??= loadParser();
  const tree = (await loading).parse(text);
  const cursor = tree.walk();
  try {
    return flatten(cursor, tree.rootNode.hasError);
  } finally {
    cursor.delete();
    tree.delete();
  }
}

const { port, signal } = workerData as Link;

function answer(reply: Reply): void {
  port.postMessage(reply);
  Atomics.store(signal, 0, 1);
  Atomics.notify(signal, 0);
}

port.on("message", (text: string) =>
  parse(text).then(
    (tree) => answer({ tree }),
    (error) => answer({ failure: String(error).split("\n")[0] as string }),
  ),
);
