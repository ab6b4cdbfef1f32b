import { realpathSync } from "node:fs";
import { optionsFrom, readBoolean, readSettings, readStrings, SETTING_KEYS } from "./config/settings.js";
import { checkSize } from "./engine/limits.js";
import { DEFAULT_OPTIONS } from "./engine/options.js";
import { languageOf } from "./engine/source.js";
import { migrate, RULES } from "./migrate.js";
import type { FileResult, PathOptions, PathsResult, Rule, TextOptions, TextResult } from "./public-types.js";
import { publicFindings } from "./report/file-report.js";
import { PLAIN } from "./report/style.js";
import { planPaths } from "./run/plan.js";
import { run } from "./run/run.js";
import { UsageError } from "./workspace/problem.js";
import { sourceContent } from "./workspace/read.js";

export type * from "./public-types.js";

const TEXT_KEYS = SETTING_KEYS.filter((key) => key in DEFAULT_OPTIONS);
const PATH_KEYS = SETTING_KEYS.filter((key) => key !== "format" && key !== "languages");
const optionName = (key: string) => `The option "${key}"`;

/**
 * Migrates one text by itself: it reads no file and no configuration.
 * It throws for a wrong option, and for a text that the command would skip or refuse.
 */
export function migrateText(text: string, options: TextOptions): TextResult {
  const { filename, ...given } = options ?? {};
  if (typeof text !== "string") throw new UsageError("The text must be a string.");
  if (/\p{Surrogate}/u.test(text)) throw new UsageError("The text has a lone surrogate, which UTF-8 cannot keep.");
  const language = typeof filename === "string" && languageOf(filename);
  if (!language) throw new UsageError(`${optionName("filename")} must have a known extension, such as .cpp or .ll.`);
  const settings = readSettings(given, optionName, TEXT_KEYS);
  const bytes = Buffer.from(text);
  checkSize(bytes.length, language);
  const content = sourceContent(bytes);
  const migration = migrate({ path: filename, text: content.text }, optionsFrom(settings));
  const changed = migration.edits.length > 0;
  return {
    text: changed ? content.readable(migration.text) : text,
    changed,
    findings: publicFindings({ content, migration }),
  };
}

/**
 * Migrates files and directories as the command does, `opaquify.json` included, and prints nothing.
 * It rejects for a wrong option or configuration; what goes wrong with one file is in the result.
 */
export async function migratePaths(paths: readonly string[], options: PathOptions = {}): Promise<PathsResult> {
  const { write = false, cwd = ".", ...given } = options;
  const writes = readBoolean(write, optionName("write"));
  const settings = readSettings(given, optionName, PATH_KEYS);
  const plan = planPaths(readStrings(paths, "The paths"), settings, realpathSync.native(cwd));
  const files: FileResult[] = [];
  const { errors, skipped, summary } = await run(
    plan,
    { writes, presentation: { form: "result", stdout: PLAIN, stderr: PLAIN } },
    {
      file({ result }) {
        if (result) files.push(result);
        return true;
      },
    },
  );
  return { files, errors, skipped, summary };
}

/** Every rule, in order of their ids. */
export function listRules(): Rule[] {
  return [...RULES.values()].map(({ id, summary, reason, minLlvm, example: { file, before, after } }) => ({
    id,
    summary,
    reason,
    minLlvm,
    example: after === undefined ? { filename: file, before } : { filename: file, before, after },
  }));
}
