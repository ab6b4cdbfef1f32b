import { expect } from "vitest";
import { DEFAULT_OPTIONS } from "../../src/engine/options.js";
import { migrateCode, migrateFile } from "../../src/migrate.js";

/** Migrates the named files of a whole checkout in memory. With `columnLimit` 0, no line is rewrapped. */
export function migrateAll(files, options = {}, named = Object.keys(files), rules = undefined) {
  const { columnLimit, ...given } = { columnLimit: 0, ...options };
  const all = { ...DEFAULT_OPTIONS, ...given };
  const checkout = {
    sources: () => Object.keys(files).sort(),
    read: (path) => files[path],
    whyIncomplete() {},
    display: (path) => path.replace("/p/", ""),
  };
  const targets = named
    .filter((path) => /\.(?:c|cpp|cc|h|inc|mm|cu|def)$/.test(path))
    .map((path) => ({ path, options: all, columnLimit }));
  const steps = targets.length > 0 ? (rules?.(targets, checkout) ?? migrateCode(targets, checkout)) : undefined;
  let step = steps?.next();
  while (step && !step.done) step = steps.next();
  return Object.fromEntries(
    named.map((path) => [path, migrateFile({ path, text: files[path] }, all, step?.value.files.get(path))]),
  );
}

/** Migrates a text, checks that a second run changes nothing, and gives each finding its line. */
export function run(path, text, options = {}, others = {}) {
  const once = (each) => migrateAll({ ...others, [path]: each }, options, [path])[path];
  const result = once(text);
  expect(once(result.text).text).toBe(result.text);
  const findings = result.findings.map((finding) => ({
    ...finding,
    line: text.slice(0, finding.offset).split("\n").length,
  }));
  const withStatus = (status) => findings.filter((finding) => finding.status === status);
  return { ...result, text: result.text, findings, manual: withStatus("manual"), notes: withStatus("note") };
}
