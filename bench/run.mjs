import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, machine, tmpdir, totalmem, type } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { COMPARISONS, comparisonTable, NEEDED_PATHS } from "./comparisons.mjs";
import { GROWTH, growthTable } from "./growth.mjs";

const PAGE = new URL("../docs/performance.md", import.meta.url);
const RESULTS = /(?<=<!-- results -->\n)[\s\S]*(?=<!-- end of results -->)/;
const ROWS = Object.keys({ ...COMPARISONS, ...GROWTH });
const USAGE = `usage: npm run bench -- LLVM_CHECKOUT [--runs N] [--only ROW,...] [--write]

  --runs N   timed runs of each command (default 5)
  --only     some of: ${ROWS.join(", ")}
  --write    also put the results in docs/performance.md`;

function readArguments() {
  const options = { runs: { type: "string", default: "5" }, only: { type: "string" }, write: { type: "boolean" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const rows = values.only?.split(",") ?? ROWS;
  const runs = Number(values.runs);
  const isValid = Number.isInteger(runs) && runs > 0 && rows.every((row) => ROWS.includes(row));
  if (positionals.length !== 1 || !isValid) throw new Error(USAGE);
  if (values.write && values.only) throw new Error("--write needs every row; leave out --only");

  // npm runs scripts in the package's folder, not where the user stands.
  const checkout = resolve(process.env.INIT_CWD ?? ".", positionals[0]);
  const missing = NEEDED_PATHS.find((path) => !existsSync(join(checkout, path)));
  if (missing) throw new Error(`${checkout} is not an LLVM checkout: it has no ${missing}`);
  return { checkout, rows, runs, write: values.write };
}

function describeMachine(runs) {
  const hardware = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  return `Measured with \`--runs ${runs}\` on ${hardware}, ${type()} ${machine()}, Node ${process.versions.node}.`;
}

function section(benchmarks, format, rows, setting) {
  const chosen = Object.entries(benchmarks).filter(([name]) => rows.includes(name));
  const measured = chosen.map(([name, measure]) => {
    console.error(`measuring ${name}`);
    return measure(setting);
  });
  return measured.length > 0 ? [format(measured)] : [];
}

const scratch = mkdtempSync(join(tmpdir(), "opaquify-bench-"));
try {
  const { checkout, rows, runs, write } = readArguments();
  const setting = { checkout, scratch, runs };
  const report = [
    describeMachine(runs),
    ...section(COMPARISONS, comparisonTable, rows, setting),
    ...section(GROWTH, growthTable, rows, setting),
  ].join("\n\n");
  console.log(report);
  if (write)
    writeFileSync(
      PAGE,
      readFileSync(PAGE, "utf8").replace(RESULTS, () => `\n${report}\n\n`),
    );
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
