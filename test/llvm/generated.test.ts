// A small batch of generated programs, and tests of the referee that judges them. `npm run fuzz` runs large ones.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { migratePaths } from "../../dist/index.js";
import { folder } from "../support/command.js";
import { campaign, describeFailure, isFailure } from "./generator/campaign.mjs";
import { Referee } from "./generator/judge/referee.mjs";
import { planFor, STEPS } from "./generator/write/plan.mjs";
import { PRODUCERS } from "./generator/write/producers.mjs";
import { programFor } from "./generator/write/program.mjs";
import { USES } from "./generator/write/sites.mjs";

const COUNT = 200;

test("no generated program is migrated wrongly, and a third are fixed whole", async () => {
  const cases = await campaign(migratePaths, { seed: 1, count: COUNT, reductions: 1 });
  expect(cases.filter(isFailure).map(describeFailure).join("\n")).toBe("");
  expect(cases.filter(({ verdict }) => verdict === "fixed").length).toBeGreaterThanOrEqual(COUNT / 3);
});

test("a seed always gives the same program, and a large run has every step", () => {
  expect(programFor(planFor(7))).toEqual(programFor(planFor(7)));
  const chains = Array.from({ length: 2000 }, (_, seed) => planFor(seed).chains).flat();
  const names = (nodes) => new Set(chains.flatMap(nodes).map(({ name }) => name));
  expect(names(({ before, after }) => [...before, ...after])).toEqual(new Set(STEPS.keys()));
  expect(names(({ producer }) => producer)).toEqual(new Set(Object.keys(PRODUCERS)));
  expect(names(({ use }) => use)).toEqual(new Set(Object.keys(USES)));
});

const SLOT = "B.CreateAlloca(B.getInt64Ty())";
const cast = (type) => `B.CreateBitCast(${SLOT}, ${type})`;
const TYPELESS = `B.CreateLoad(${cast("B.getInt8PtrTy()")});`;
const RIGHT = `B.CreateLoad(B.getInt8Ty(), ${SLOT});`;
const WRONG = `B.CreateLoad(B.getInt16Ty(), ${SLOT});`;

/** What a make-believe tool turns TYPELESS into, by default and in a first step, and the verdict that this deserves. */
const MIGRATIONS = [
  { result: RIGHT, verdict: "fixed" },
  { result: WRONG, kind: "other instructions" },
  { result: `${RIGHT} abort();`, kind: "other instructions" },
  { result: TYPELESS, kind: "does not compile" },
  { result: `${RIGHT} B.getInt8PtrTy();`, kind: "does not compile" },
  { result: RIGHT, unstable: true, kind: "unstable" },
  { result: `${TYPELESS} B.getPtrTy();`, manual: true, firstStep: TYPELESS, verdict: "reported" },
  { result: TYPELESS, manual: true, firstStep: WRONG, kind: "other instructions" },
  { result: `B.CreateLoad(${SLOT});`, manual: true, firstStep: TYPELESS, kind: "lost record" },
  { result: `B.CreateLoad(${cast("B.getPtrTy()")});`, manual: true, firstStep: TYPELESS, kind: "lost record" },
];

test("the referee tells each kind of fault from a right result", async () => {
  const program = (index, body) =>
    `// ${index}\nusing namespace llvm;\nvoid build(Module &M, IRBuilder<> &B, int K) { ${body} }\n`;
  async function pretend(_paths, { cwd, write, minLlvm }) {
    const path = join(cwd, "main.cpp");
    const index = Number(/\d+/.exec(readFileSync(path, "utf8"))[0]);
    const { result, firstStep, manual, unstable } = MIGRATIONS[index];
    if (write) writeFileSync(path, program(index, minLlvm === 13 ? firstStep : result));
    const findings = manual ? [{ status: "manual", message: "Unknown." }] : [];
    return { files: [{ findings }], errors: [], skipped: [], summary: { changed: Number(write || unstable) } };
  }
  const originals = MIGRATIONS.map((_, index) => ({ "main.cpp": program(index, TYPELESS) }));
  const cases = await new Referee(pretend, folder().path()).judge(originals);
  expect(cases.map(({ kind, verdict }) => kind ?? verdict)).toEqual(
    MIGRATIONS.map(({ kind, verdict }) => kind ?? verdict),
  );
});
