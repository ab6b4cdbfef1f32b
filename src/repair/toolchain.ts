/** Finds out how the user's tools can be put into each pointer mode. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../workspace/problem.js";
import { LIMITS, type Limits } from "./lit/process.js";
import { runTest, type Tools } from "./lit/runner.js";
import { NotRunnable } from "./lit/shell.js";

/** All paths are absolute. */
export interface ToolChoice {
  readonly tools: string;
  readonly typedTools: string | undefined;
  readonly plugins: readonly string[];
  readonly limits?: Limits;
}

export interface Toolchain {
  readonly typed: Tools;
  readonly opaque: Tools;
}

const probeFor = (type: string) => `; RUN: opt -S %s | FileCheck %s\n; CHECK: @f(${type})\ndeclare void @f(${type})\n`;

/** LLVM 15 and 16 have a flag for both modes. Older releases are typed without one, and newer ones opaque. */
async function inMode(tools: Omit<Tools, "modeFlags">, isOpaque: boolean): Promise<Tools | string> {
  const text = probeFor(isOpaque ? "ptr" : "i8*");
  let reason = "";
  for (const modeFlags of [[`-opaque-pointers=${Number(isOpaque)}`], []]) {
    const candidate = { ...tools, modeFlags };
    const { failures } = await runTest({ path: "probe.ll", text, readInput: () => undefined }, candidate).catch(
      (error) => {
        throw error instanceof NotRunnable ? new UsageError(error.message) : error;
      },
    );
    if (!failures[0]) return candidate;
    reason = failures[0].isOfCheck ? "" : `: ${failures[0].reason}`;
  }
  return `${join(tools.folder, "opt")} has no mode with ${isOpaque ? "opaque" : "typed"} pointers${reason}`;
}

/** The tools for both modes, or a sentence on why there is no typed one. */
export async function openToolchain(choice: ToolChoice, signal: AbortSignal): Promise<Toolchain | string> {
  const { tools, typedTools, plugins, limits = LIMITS } = choice;
  const missing = plugins.find((plugin) => !existsSync(plugin));
  if (missing) throw new UsageError(`--allow-plugin: there is no file ${missing}`);
  const shared = { checkers: tools, limits, signal };
  // Of two builds of one plugin, the first is for the typed tools and the last for the others.
  const opaque = await inMode({ ...shared, folder: tools, plugins: plugins.toReversed() }, true);
  if (typeof opaque === "string") throw new UsageError(`--repair-checks: ${opaque}`);
  const typed = await inMode({ ...shared, folder: typedTools ?? tools, plugins }, false);
  return typeof typed === "string" ? typed : { typed, opaque };
}
