// npm run fuzz: judges many generated programs. See "Generated programs" in docs/architecture.md.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import yargs from "yargs";
import { campaign, describeFailure, isFailure } from "./campaign.mjs";

const whole = (name, least) => (value) => {
  if (!Number.isSafeInteger(value) || value < least)
    throw new Error(`--${name} must be a whole number, ${least} or more.`);
  return value;
};

const { seed, count, reduce, bridge, command, keep } = yargs(process.argv.slice(2))
  .scriptName("npm run fuzz --")
  .options({
    seed: { type: "number", default: 1, coerce: whole("seed", 0), describe: "The first program's seed" },
    count: { type: "number", default: 500, coerce: whole("count", 1), describe: "How many seeds, counting up" },
    reduce: { type: "number", default: 3, coerce: whole("reduce", 0), describe: "How many failures to reduce" },
    bridge: { type: "boolean", describe: "Adds --bridge to the run with --min-llvm 13" },
    command: { type: "string", describe: 'Another build, as "node PATH/cli.cjs". The library beside it is judged' },
    keep: { type: "string", describe: "A folder for each program that is not fixed whole, and its result" },
  })
  .version(false)
  .strict()
  .parseSync();

/** npm runs a script in the package's folder, and says here where it was called. */
const fromCaller = (path) => resolve(process.env.INIT_CWD ?? ".", path);

function save(folder, { original, result, reason, reduced }) {
  for (const [side, files] of Object.entries({ original, result })) {
    mkdirSync(join(folder, side), { recursive: true });
    for (const [name, text] of Object.entries({ ...files, "opaquify.json": "{}\n" }))
      writeFileSync(join(folder, side, name), text);
  }
  writeFileSync(join(folder, "reason.txt"), `${reason}\n`);
  if (reduced) save(join(folder, "reduced"), { ...reduced, reduced: undefined });
}

function tally(cases, key) {
  const counts = new Map();
  for (const each of cases) counts.set(each[key], (counts.get(each[key]) ?? 0) + 1);
  return [...counts.keys()]
    .sort()
    .map((name) => `${counts.get(name)} ${name}`)
    .join(", ");
}

const dist = command
  ? dirname(fromCaller(command.replace(/^node\s+/, "")))
  : fileURLToPath(new URL("../../../dist", import.meta.url));
const { migratePaths } = await import(pathToFileURL(join(dist, "index.js")));
const cases = await campaign(migratePaths, {
  seed,
  count,
  reductions: reduce,
  firstStep: bridge ? { bridge } : {},
  onProgress: (done) => console.error(`${done.length} of ${count}: ${tally(done, "verdict")}`),
});

const failures = cases.filter(isFailure);
for (const failure of failures) console.log(describeFailure(failure));
if (keep) {
  for (const each of cases.filter(({ verdict }) => verdict !== "fixed")) {
    save(join(fromCaller(keep), each.verdict, String(each.plan.seed)), each);
  }
}
for (const hard of [false, true]) {
  console.log(
    `${hard ? "adversarial" : "ordinary"}: ${
      tally(
        cases.filter(({ plan }) => plan.hard === hard),
        "verdict",
      ) || "none"
    }`,
  );
}
console.log(`${count} programs: ${tally(cases, "verdict")}; failures: ${tally(failures, "kind") || "none"}`);
process.exitCode = failures.length > 0 ? 1 : 0;
