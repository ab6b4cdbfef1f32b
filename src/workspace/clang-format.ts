import { Refusal } from "../engine/errors.js";
import type { Migration } from "../engine/passes.js";
import { applyEdits, composeEdits, type Edit, growthOf } from "../text/edits.js";
import { builtin } from "./builtins.js";
import { causeOf, codeOf, UsageError } from "./problem.js";

const COMMAND = "clang-format";
const REPLACEMENT = /<replacement offset='(\d+)' length='(\d+)'>([^<]*)<\/replacement>/g;
const ENTITIES: Readonly<Record<string, string>> = { "&#10;": "\n", "&#13;": "\r", "&lt;": "<", "&amp;": "&" };

export function requireClangFormat(): void {
  const { error } = builtin("child_process").spawnSync(COMMAND, ["--version"], { stdio: "ignore" });
  if (!error) return;
  const cause = codeOf(error) === "ENOENT" ? "was not found on the PATH" : `cannot be run: ${causeOf(error)}`;
  throw new UsageError(`${COMMAND} ${cause}. Install it, or run with --no-clang-format. Nothing was written.`);
}

/** Whether an edit takes out whole lines, which leaves no changed line behind. */
function removesLines(original: string, { start, end, text }: Edit): boolean {
  return text === "" && original[end - 1] === "\n" && (start === 0 || original[start - 1] === "\n");
}

/** `--lines` flags for the lines of the migrated text that hold a chosen edit. */
function changedLines(original: string, { text, edits }: Migration, isChosen: (edit: Edit) => boolean): string[] {
  const flags = new Set<string>();
  let growth = 0;
  let line = 1;
  let newline = text.indexOf("\n");
  const lineAt = (offset: number) => {
    for (; newline >= 0 && newline < offset; line++) newline = text.indexOf("\n", newline + 1);
    return line;
  };
  for (const edit of edits) {
    const start = edit.start + growth;
    growth += growthOf(edit);
    if (!isChosen(edit) || removesLines(original, edit)) continue;
    flags.add(`--lines=${lineAt(start)}:${lineAt(start + Math.max(0, edit.text.length - 1))}`);
  }
  return [...flags];
}

/** Adds what the user's own `clang-format`, in the style that it finds for the path, does to the changed lines. */
export function formatted(path: string, original: string, migration: Migration, isChosen: (edit: Edit) => boolean) {
  const lines = changedLines(original, migration, isChosen);
  if (lines.length === 0) return migration;
  const flags = ["--style=file", `--assume-filename=${path}`, "--sort-includes=false", "--output-replacements-xml"];
  const input = Buffer.from(migration.text, "latin1");
  const { error, status, stdout, stderr } = builtin("child_process").spawnSync(COMMAND, [...flags, ...lines], {
    input,
    maxBuffer: 2 ** 30,
  });
  if (error || status !== 0) {
    throw new Refusal(`${COMMAND} failed: ${stderr?.toString().split("\n")[0] || causeOf(error ?? "it was stopped")}`);
  }
  const layout = [...stdout.toString("latin1").matchAll(REPLACEMENT)].map(([, offset, length, text = ""]) => ({
    start: Number(offset),
    end: Number(offset) + Number(length),
    text: text.replace(/&[#\w]+;/g, (entity) => ENTITIES[entity] ?? entity),
  }));
  const edits = composeEdits(migration.edits, migration.text, layout);
  return { ...migration, edits, text: applyEdits(migration.text, layout) };
}
