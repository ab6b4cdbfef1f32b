import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const SNAPSHOTS = fileURLToPath(new URL("../snapshots", import.meta.url));
const COMMAND = fileURLToPath(new URL("../dist/cli.cjs", import.meta.url));

const cases = readdirSync(SNAPSHOTS, { withFileTypes: true }).filter((entry) => entry.isDirectory());

test.each(cases.map(({ name }) => name))("snapshots/%s is what a dry run prints", async (name) => {
  const cwd = join(SNAPSHOTS, name);
  const env = { ...process.env, NO_COLOR: "1", FORCE_COLOR: undefined };
  const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND], { cwd, env, encoding: "utf8" });
  expect(status, stderr).toBeLessThan(2);
  await expect(stdout).toMatchFileSnapshot(join(cwd, "expected.diff"));
  await expect(stderr).toMatchFileSnapshot(join(cwd, "findings.txt"));
});
