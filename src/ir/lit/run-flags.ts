import type { Range } from "../../text/ranges.js";
import { lineEndAt } from "../syntax/document.js";
import type { Run } from "./run-lines.js";

const FLAG_NAME = "opaque-pointers";

/** A flag that picks the pointer mode, with the option that forwards it and the space before both. */
const FLAG =
  /[ \t]+(?:(?:-Xclang|-mllvm|-Xlinker)[ \t=]+)?(?:(?:-Wl,)?--?plugin-opt=-?|--?)(no-)?(?:force-)?opaque-pointers(?:=(\w+))?(?=[\s|;)"']|$)/g;

export interface ModeFlag extends Range {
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
  return run.lines.flatMap((line) =>
    Array.from(text.slice(line.start, line.end).matchAll(FLAG), (match) => ({
      start: line.start + match.index,
      end: line.start + match.index + match[0].length,
      isOpaque: !match[1] && !/^(?:0|false)$/i.test(match[2] ?? ""),
    })),
  );
}

/** Whether the test asks for both modes, or runs one command with and without a flag. */
export function runsBothModes(text: string, runs: readonly Run[]): boolean {
  const modes = runs.map((run) => new Set(modeFlagsOf(text, run).map(({ isOpaque }) => isOpaque)));
  if (modes.some((mode) => mode.has(true)) && modes.some((mode) => mode.has(false))) return true;
  const tools = runs.map(({ command }) => command.replace(FLAG, "").replace(/\|\s*FileCheck.*|\s+/g, ""));
  const flagged = new Set(tools.filter((_, i) => modes[i]?.size));
  return tools.some((tool, i) => !modes[i]?.size && flagged.has(tool));
}
