import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { migratePaths } from "../../dist/index.js";
import { folder } from "../support/command.js";
import { EVERY_TRAIL, FILES, filesOf, HEADER, SOURCES, trails, typesIn } from "./projects.js";

// Set RUNS for a longer search.
const numRuns = Number(process.env.RUNS ?? 20);

const IGNORE = "// opaquify-ignore-file\n";
const FORMATTER =
  '#!/bin/sh\ncase "$*" in --version) ;; *"$FAILS"*) exit 1 ;; *) while read -r _; do :; done ;; esac\n';

/** Makes the calls of functions of `fs` throw for which `fails` holds. */
async function withFaults(names, fails, work) {
  for (const name of names) {
    const real = fs[name];
    vi.spyOn(fs, name).mockImplementation((...args) => {
      if (fails(name, ...args)) throw new Error("the disk failed");
      return real(...args);
    });
  }
  syncBuiltinESMExports();
  try {
    return await work();
  } finally {
    vi.restoreAllMocks();
    syncBuiltinESMExports();
  }
}

/** What may keep a run from one file, or cut it short at one. Each is gone again after the run. */
const OBSTACLES = {
  none: (write) => write(),
  excluded: (write, { file }) => write({ exclude: [file] }),
  deselected: (write) => write({ ignore: ["load-type"] }),
  async suppressed(write, { dir, file }) {
    dir.put(file, IGNORE + dir.read(file));
    await write();
    dir.put(file, dir.read(file).replace(IGNORE, ""));
  },
  async "nested configuration"(write, { dir, file }) {
    const name = file.replace(/[^/]*$/, "opaquify.json");
    dir.put(name, { ignore: ["load-type"] });
    await write();
    fs.rmSync(dir.path(name));
  },
  async "clang-format fails"(write, { dir, file }) {
    vi.stubEnv("PATH", dir.path("bin")).stubEnv("FAILS", file);
    await write({ clangFormat: true }).finally(vi.unstubAllEnvs);
  },
  "read-only": (write, { dir, file }) => withFaults(["accessSync"], (_, path) => path === dir.path(file), write),
  "write fails": (write, { dir, file }) => withFaults(["renameSync"], (_, _from, to) => to === dir.path(file), write),
  // From the rename of that file on, nothing reaches the disk.
  killed(write, { dir, file }) {
    let isDead = false;
    return withFaults(["renameSync", "rmSync"], (_, _from, to) => (isDead ||= to === dir.path(file)), write);
  },
};

const file = fc.constantFrom(...FILES);
const steps = fc.array(
  fc.record({
    named: fc.oneof(
      file.map((name) => [name]),
      fc.subarray(FILES, { minLength: 2 }),
      fc.constant(FILES),
    ),
    obstacle: fc.constantFrom(...Object.keys(OBSTACLES)),
    file,
  }),
  { minLength: 1, maxLength: 4 },
);

function workspace(others = {}) {
  const dir = folder({ ...others, "opaquify.json": {}, "bin/clang-format": FORMATTER });
  fs.chmodSync(dir.path("bin/clang-format"), 0o755);
  return dir;
}

/** Checks a sequence of runs against one whole run, and gives the types that the whole run writes. */
async function check(dir, trails, steps) {
  const reset = () => Object.entries(filesOf(trails)).map(([name, text]) => dir.put(name, text));
  const write = (named, options = {}) => migratePaths(named, { cwd: dir.path(), write: true, ...options });
  const types = () => typesIn(FILES.map(dir.read));

  reset();
  fs.rmSync(dir.path(".opaquify-journal"), { force: true });
  expect((await write(FILES)).errors).toEqual([]);
  const whole = types();
  reset();
  for (const { named, obstacle, file } of steps) {
    await OBSTACLES[obstacle]((options) => write(named, options), { dir, file });
    expect(whole, "no other type is written").toMatchObject(types());
  }
  expect((await write(FILES)).errors).toEqual([]);
  expect(types(), "no record was lost").toEqual(whole);
  return whole;
}

test("no sequence of partial, failed or killed runs writes another type than one whole run", async () => {
  const dir = workspace();
  const property = fc.asyncProperty(trails, steps, async (...drawn) => void (await check(dir, ...drawn)));
  await fc.assert(property, { seed: 1, numRuns });
});

/** So that refusing everything cannot pass: what has no rival gets its record's type, and what has one does not. */
function expectProven(whole) {
  for (const [id, { route, rival }] of EVERY_TRAIL.entries()) {
    const isContested = rival && route !== "result" && route !== "inline";
    expect(whole[`site${id}`] === "B.getInt16Ty()", `${route}, rival ${rival}`).toBe(!isContested);
  }
}

test.each(Object.keys(OBSTACLES))("the file of the sites is %s, and is then migrated alone", async (obstacle) => {
  const file = SOURCES.at(-1);
  const sequence = [
    { named: FILES, obstacle, file },
    { named: [file], obstacle: "none" },
  ];
  expectProven(await check(workspace(), EVERY_TRAIL, sequence));
});

test("single files, with more than 4,000 others between them", async () => {
  const dir = workspace(
    Object.fromEntries(Array.from({ length: 4100 }, (_, id) => [`filler/${id}.h`, `int f${id}();\n`])),
  );
  const sequence = [HEADER, ...SOURCES].map((name) => ({ named: [name], obstacle: "none" }));
  expectProven(await check(dir, EVERY_TRAIL, sequence));
});

test("in an incomplete checkout a member proves nothing, and the summary says why", () => {
  const dir = folder({ ...filesOf(EVERY_TRAIL.slice(0, 1)), "elsewhere/.keep": "" });
  const { stderr } = dir.opaquify(["--write", ".."], { cwd: "elsewhere" });
  expect(typesIn(FILES.map(dir.read))).toEqual({});
  expect(stderr).toContain("sources may be out of sight: no git repository or opaquify.json marks the project of ..");
});
