import { expect } from "vitest";
import { NO_PROJECT } from "../../src/engine/analyser.js";
import { DEFAULT_OPTIONS } from "../../src/engine/options.js";
import { migrate } from "../../src/migrate.js";

/** Migrates a text, checks that a second run changes nothing, and gives each finding its line. */
export function run(path, text, options = {}, project = NO_PROJECT) {
  const all = { ...DEFAULT_OPTIONS, ...options };
  const result = migrate({ path, text }, all, project);
  expect(migrate({ path, text: result.text }, all, project).text).toBe(result.text);
  const findings = result.findings.map((finding) => ({
    ...finding,
    line: text.slice(0, finding.offset).split("\n").length,
  }));
  const withStatus = (status) => findings.filter((finding) => finding.status === status);
  return { ...result, text: result.text, findings, manual: withStatus("manual"), notes: withStatus("note") };
}
