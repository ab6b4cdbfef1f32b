import { expect } from "vitest";
import { DEFAULT_OPTIONS } from "../../src/engine/options.js";
import { migrate, migrateCode, migrateFile } from "../../src/migrate.js";

/** One file's result, when the project's named files are migrated together. */
function migrateIn(project, source, options) {
  const sources = project.sourcesNear(source.path);
  const paths = new Set([source.path, ...sources.filter(project.isMigrated)]);
  const read = (path) => (path === source.path ? source.text : (project.read(path) ?? ""));
  const checkout = { sources: () => sources, read, whyIncomplete() {}, display: project.display };
  const steps = migrateCode(
    [...paths].map((path) => ({ path, options })),
    checkout,
  );
  let step = steps.next();
  while (!step.done) step = steps.next();
  return migrateFile(source, options, step.value.files.get(source.path));
}

/** Migrates a text, checks that a second run changes nothing, and gives each finding its line. */
export function run(path, text, options = {}, project = undefined) {
  const all = { ...DEFAULT_OPTIONS, ...options };
  const once = (text) => (project ? migrateIn(project, { path, text }, all) : migrate({ path, text }, all));
  const result = once(text);
  expect(once(result.text).text).toBe(result.text);
  const findings = result.findings.map((finding) => ({
    ...finding,
    line: text.slice(0, finding.offset).split("\n").length,
  }));
  const withStatus = (status) => findings.filter((finding) => finding.status === status);
  return { ...result, text: result.text, findings, manual: withStatus("manual"), notes: withStatus("note") };
}
