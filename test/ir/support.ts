import { expect } from "vitest";
import { run } from "../support/migrate.js";

export const lines = (...all) => `${all.join("\n")}\n`;

export const OPT = "; RUN: opt -S %s | FileCheck %s";

/** Expects the text to become `after`, with nothing left for a person to fix. */
export function changes(before, after, options = {}, path = "test.ll") {
  const result = run(path, before, options);
  expect(result.text).toBe(after);
  expect(result.manual).toEqual([]);
  return result;
}

export function stays(text, options = {}, path = "test.ll") {
  const result = run(path, text, options);
  expect(result.text).toBe(text);
  expect(result.findings).toEqual([]);
}

/** Each finding as `line rule`. */
export const placesOf = (findings) => findings.map(({ line, rule }) => `${line} ${rule}`);
