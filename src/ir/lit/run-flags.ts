import type { Range } from "../../text/ranges.js";
import { lineEndAt } from "../syntax/lines.js";
import type { Run } from "./run-lines.js";

const FLAG_NAME = "opaque-pointers";

/** Options that hand the next word to another tool. They nest: `-Xclang -mllvm -Xclang -opaque-pointers`. */
const FORWARDER = String.raw`(?:-X[a-z][\w-]*|(?:-Wl,)?(?:--?mllvm|--?plugin-opt)|--?test-arg)`;
const NAME = String.raw`(?:no-)?(?:force-|lto-)?opaque-pointers(?:=\w+)?`;
const ALONE = String.raw`(?:[ \t]+${FORWARDER})*[ \t]+(["']?)(?:-Wl,)?(?:${FORWARDER}[=,])*-{0,2}(?<=-|opt[=, \t]+|opt[ \t]+-Xlinker[ \t]+)${NAME}\1(?=[\s|;)"']|$)`;
const IN_LIST = String.raw`(?<=-Wl,\S*)(?:,${FORWARDER})?,(?:${FORWARDER}=-?|--?)${NAME}(?=[\s,]|$)|(?<=-Wl)(?:,${FORWARDER})?,(?:${FORWARDER}=-?|--?)${NAME}(?=,)`;

/** A flag that picks the pointer mode, with the options that forward it and the space before them. */
const FLAG = new RegExp(`${ALONE}|${IN_LIST}`, "g");

interface ModeFlag {
  /** One for each line that holds a part of it. */
  readonly parts: readonly Range[];
  readonly isOpaque: boolean;
}

/** Every file is asked, so this reads only its `RUN` lines. */
export function mayHaveModeFlag(text: string): boolean {
  for (let at = text.indexOf("RUN:"); at >= 0; ) {
    const end = lineEndAt(text, at);
    if (text.slice(at, end).includes(FLAG_NAME)) return true;
    at = text.indexOf("RUN:", end);
  }
  return false;
}

export function modeFlagsOf(text: string, run: Run): ModeFlag[] {
  if (!run.command.includes(FLAG_NAME)) return [];
  const from = run.lines[0]?.start ?? 0;
  const lines = run.lines.map(({ start, end }) => ({
    start,
    end: start + text.slice(start, end).replace(/\s*\\?\s*$/, "").length,
  }));
  // The command at its own offsets, with blanks for what joins its lines.
  const command = lines.reduce((joined, { start, end }) => joined.padEnd(start - from) + text.slice(start, end), "");
  return Array.from(command.matchAll(FLAG), ({ 0: flag, index }) => ({
    parts: lines
      .map(({ start, end }) => ({
        start: Math.max(start, from + index),
        end: Math.min(end, from + index + flag.length),
      }))
      .filter(({ start, end }) => start < end),
    isOpaque: !/no-opaque|pointers=(?:0|false)\b/i.test(flag),
  }));
}

/** Whether the test asks for both modes, or runs one command with and without a flag. */
export function runsBothModes(text: string, runs: readonly Run[]): boolean {
  const modes = runs.map((run) => new Set(modeFlagsOf(text, run).map(({ isOpaque }) => isOpaque)));
  if (modes.some((mode) => mode.has(true)) && modes.some((mode) => mode.has(false))) return true;
  const tools = runs.map(({ command }) => command.replace(FLAG, "").replace(/\|\s*FileCheck.*|\s+/g, ""));
  const flagged = new Set(tools.filter((_, i) => modes[i]?.size));
  return tools.some((tool, i) => !modes[i]?.size && flagged.has(tool));
}
