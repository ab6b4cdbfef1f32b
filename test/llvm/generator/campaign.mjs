// Generates, judges and reduces a range of seeds.
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { createPatch } from "diff";
import { Referee } from "./judge/referee.mjs";
import { planFor, simplerPlans } from "./write/plan.mjs";
import { programFor } from "./write/program.mjs";

/** A batch pays for its compilers' start, and a compile error makes it start again. */
const LARGEST_BATCH = 500;
const REDUCTION_ROUNDS = 8;

const size = (files) => Object.values(files).join("").length;

export const isFailure = ({ verdict }) => verdict === "wrong" || verdict === "invalid";

async function judged(referee, plans) {
  const cases = await referee.judge(plans.map(programFor));
  return cases.map((each, index) => ({ ...each, plan: plans[index] }));
}

/** Each round judges the simpler plans of all failures as one batch, and keeps the smallest that fails in the same way. */
async function reduce(referee, failures) {
  for (const failure of failures) failure.reduced = { ...failure };
  let open = failures;
  for (let round = 0; round < REDUCTION_ROUNDS && open.length > 0; round++) {
    const candidates = open.flatMap((failure) => simplerPlans(failure.reduced.plan));
    const cases = await judged(referee, candidates);
    open = open.filter((failure) => {
      const [best] = cases
        .filter(({ plan, kind }) => plan.seed === failure.plan.seed && kind === failure.kind)
        .sort((a, b) => size(a.original) - size(b.original));
      if (!best || size(best.original) >= size(failure.reduced.original)) return false;
      failure.reduced = best;
      return true;
    });
  }
}

/** The cases of `count` seeds from `seed` on, in order. The first `reductions` failures get a `reduced` case. */
export async function campaign(migratePaths, { seed, count, reductions, firstStep, onProgress = () => {} }) {
  const scratch = mkdtempSync(join(tmpdir(), "opaquify-fuzz-"));
  try {
    const referee = new Referee(migratePaths, scratch, firstStep);
    // Migration has one thread, which keeps about this many compilers busy.
    const lanes = Math.min(availableParallelism(), 4);
    const batchSize = Math.min(LARGEST_BATCH, Math.ceil(count / lanes));
    const waiting = Array.from({ length: count }, (_, index) => planFor(seed + index));
    const cases = [];
    const lane = async () => {
      while (waiting.length > 0) {
        cases.push(...(await judged(referee, waiting.splice(0, batchSize))));
        onProgress(cases);
      }
    };
    await Promise.all(Array.from({ length: lanes }, lane));
    cases.sort((a, b) => a.plan.seed - b.plan.seed);
    await reduce(referee, cases.filter(isFailure).slice(0, reductions));
    return cases;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** A failure's seed and reason. A reduced program follows whole, as a diff against what the migration made of it. */
export function describeFailure({ plan, kind, reason, reduced }) {
  const heading = `seed ${plan.seed}: ${kind}: ${reason}`;
  if (!reduced) return heading;
  const listing = Object.entries(reduced.original).map(([name, text]) => {
    const lines = createPatch(name, text, reduced.result[name], "", "", { context: Infinity }).split("\n").slice(5);
    return `--- ${name}\n${text === reduced.result[name] ? text.replace(/^(?=.)/gm, " ") : lines.join("\n")}`;
  });
  return `${heading}\nreduced: ${reduced.reason}\n${listing.join("")}`;
}
