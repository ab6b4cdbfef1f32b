/** Node's modules that take milliseconds to load, which a small run does not have. */
import { createRequire } from "node:module";

interface Builtins {
  child_process: typeof import("node:child_process");
  crypto: typeof import("node:crypto");
  v8: typeof import("node:v8");
}

export const builtin = <Name extends keyof Builtins>(name: Name): Builtins[Name] =>
  createRequire(import.meta.url)(`node:${name}`);
