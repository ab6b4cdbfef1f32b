import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";
import { bundle } from "../../.config/build.mjs";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));

/** Builds the command with the saboteur among its analysers, and gives its path. */
export async function sabotagedCommand() {
  const directory = mkdtempSync(join(tmpdir(), "opaquify-build-"));
  afterAll(() => rmSync(directory, { recursive: true }));
  symlinkSync(here("../../node_modules"), join(directory, "node_modules"));
  const setup = (build) => build.onResolve({ filter: /^\.\/analysers\.js$/ }, () => ({ path: here("saboteur.ts") }));
  await bundle(directory, [{ name: "sabotage", setup }]);
  return join(directory, "cli.cjs");
}
