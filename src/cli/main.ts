import { readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { dirname, relative } from "node:path";
import { setImmediate } from "node:timers/promises";
import yargs from "yargs/yargs";
import type { ProjectView } from "../engine/analyser.js";
import { DEFAULT_OPTIONS } from "../engine/options.js";
import { languageOf } from "../engine/source.js";
import { migrate } from "../migrate.js";
import { unifiedDiff } from "../report/diff.js";
import { gitTopLevel, listFiles } from "../workspace/listing.js";
import { causeOf } from "../workspace/problem.js";
import { createProjectView } from "../workspace/project-view.js";

async function main(): Promise<number> {
  const list = { type: "string", array: true, nargs: 1, default: [] as string[] } as const;
  const flags = yargs(process.argv.slice(2))
    .options({
      "dry-run": { type: "boolean" },
      write: { type: "boolean", alias: "w" },
      check: { type: "boolean" },
      format: { choices: ["json"] },
      "min-llvm": { type: "number", default: DEFAULT_OPTIONS.minLlvm },
      "assume-same-address-space": { type: "boolean", default: false },
      "drop-ir-casts": { type: "boolean", default: false },
      select: list,
      ignore: list,
      define: list,
    })
    .parseSync();
  const options = {
    minLlvm: flags.minLlvm,
    assumeSameAddressSpace: flags.assumeSameAddressSpace,
    dropIrCasts: flags.dropIrCasts,
    select: flags.select.flatMap((ids) => ids.split(",")),
    ignore: flags.ignore.flatMap((ids) => ids.split(",")),
    define: Object.fromEntries(flags.define.map((pair) => pair.split("="))),
  };
  const summary = { files: 0, changed: 0, fixed: 0, manual: 0, note: 0, errors: 0 };
  const fail = (path: string, error: unknown) => {
    summary.errors++;
    process.stderr.write(`${path}: error: ${causeOf(error)}\n`);
  };

  const targets = new Map<string, ProjectView>();
  const views = new Map<string, ProjectView>();
  for (const name of flags._.length > 0 ? flags._.map(String) : ["."]) {
    try {
      const path = realpathSync(name);
      const directory = statSync(path).isDirectory() ? path : dirname(path);
      const root = gitTopLevel(directory) ?? directory;
      const view = views.get(root) ?? createProjectView(root, (file) => targets.has(file));
      views.set(root, view);
      const files = directory === path ? listFiles(path, (file) => Boolean(languageOf(file))).files : [path];
      for (const file of files) targets.set(file, view);
    } catch (error) {
      fail(name, error);
    }
  }

  const files = [];
  const writes = new Map<string, string>();
  for (const [path, view] of targets) {
    const name = relative(".", path);
    try {
      const text = readFileSync(path, "latin1");
      const result = migrate({ path, text }, options, view);
      summary.files++;
      let line = 1;
      let start = 0;
      const findings = result.findings.map(({ rule, status, offset, message }) => {
        for (let end = text.indexOf("\n", start); end >= 0 && end < offset; end = text.indexOf("\n", start)) {
          start = end + 1;
          line++;
        }
        summary[status]++;
        return { rule, status, line, column: offset - start + 1, message: Buffer.from(message, "latin1").toString() };
      });
      if (flags.format && findings.length > 0) files.push({ path: name, findings });
      for (const { rule, status, line, column, message } of flags.format ? [] : findings) {
        if (!flags.check && status === "fixed") continue;
        (flags.check ? process.stdout : process.stderr).write(
          `${name}:${line}:${column}: ${status}: ${message} [${rule}]\n`,
        );
      }
      if (result.text !== text) {
        summary.changed++;
        if (flags.write) writes.set(path, result.text);
        else if (!flags.check && !flags.format) {
          process.stdout.write([...unifiedDiff(name, text, result.edits)].join(""), "latin1");
        }
      }
    } catch (error) {
      fail(name, error);
    }
    await setImmediate();
  }
  for (const [path, text] of writes) writeFileSync(path, text, "latin1");
  if (flags.format) process.stdout.write(`${JSON.stringify({ version: 1, files, summary })}\n`);
  else process.stderr.write(`${JSON.stringify(summary)}\n`);
  return summary.errors > 0 ? 2 : Number(summary.manual > 0 || (summary.changed > 0 && !flags.write));
}

main().then((code) => {
  process.exitCode = code;
});
