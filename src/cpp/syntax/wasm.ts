// The WebAssembly binding loads only asynchronously, and `migrateText` is synchronous. So the binding lives in a
// thread of its own, and this one blocks until it answers.
import { createRequire } from "node:module";
import type { MessagePort } from "node:worker_threads";
import { type Cursor, FlatCursor, type FlatTree } from "./cursor.js";

export interface Link {
  /** Takes a text, and gives a `Reply`. */
  readonly port: MessagePort;
  /** Its one number becomes 1 once the reply is there. */
  readonly signal: Int32Array;
}

export type Reply = { readonly tree: FlatTree } | { readonly failure: string };

/** A blocked thread cannot hear that the other has died. No text within the limit of size takes this long. */
const PATIENCE_MS = 300_000;

export function openWasmParser(): (text: string) => Cursor {
  // Loading this module would slow every start.
  const threads: typeof import("node:worker_threads") = createRequire(import.meta.url)("node:worker_threads");
  const { port1, port2 } = new threads.MessageChannel();
  const link: Link = { port: port2, signal: new Int32Array(new SharedArrayBuffer(4)) };
  const options = { workerData: link, transferList: [port2], execArgv: [] };
  new threads.Worker(new URL("./wasm-thread.cjs", import.meta.url), options).on("error", () => {}).unref();
  let isAlive = true;
  return (text) => {
    Atomics.store(link.signal, 0, 0);
    port1.postMessage(text);
    // The notice for the previous reply may come only now.
    while (isAlive && Atomics.load(link.signal, 0) === 0)
      isAlive = Atomics.wait(link.signal, 0, 0, PATIENCE_MS) !== "timed-out";
    const reply: Reply = (isAlive && threads.receiveMessageOnPort(port1)?.message) || { failure: "it does not answer" };
    if ("failure" in reply) throw new Error(`the WebAssembly parser failed: ${reply.failure}`);
    return new FlatCursor(reply.tree);
  };
}
