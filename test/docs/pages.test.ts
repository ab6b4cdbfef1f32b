import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const read = (path) => readFileSync(join(ROOT, path), "utf8").replaceAll("\r\n", "\n");
const pages = readdirSync(join(ROOT, "docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []));

function anchorsOf(page) {
  const headings = read(page).match(/(?<=^#+ ).*/gm);
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

test.each(["README.md", "snapshots/README.md", ...pages])("the links of %s lead somewhere", (page) => {
  const prose = read(page).replace(/^```[\s\S]*?^```|`[^`\n]*`/gm, "");
  const broken = [...prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("the README lists every page", () => {
  expect(pages.filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
});

test("the README's first screen shows what the sample prints", () => {
  const { stdout, stderr } = spawnSync(process.execPath, ["dist/cli.cjs", "docs/sample"], {
    cwd: ROOT,
    encoding: "utf8",
  });
  const [, diff, findings] = /```diff\n(.*?)```.*?```text\n(.*?)```/s.exec(read("README.md"));
  expect(stdout.split("\n")).toEqual(expect.arrayContaining(diff.split("\n")));
  expect(stderr).toContain(findings.trim().replace(/\s+/g, " "));
});
