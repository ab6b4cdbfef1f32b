// A plan is a program as data. Any plan gives a valid program, so a failure is reduced by deleting from its plan.
// A chain reads from left to right: its producer, the steps `before` and `after` the function that it starts in, a use.
import { CARRIERS, HOSTILE_CARRIERS, HOSTILE_CPP_CARRIERS } from "./carriers.mjs";
import { CPP_PASSING, HOSTILE_CPP_PASSING, HOSTILE_PASSING, PASSING } from "./passing.mjs";
import { PRODUCERS } from "./producers.mjs";
import { Random } from "./random.mjs";
import { CPP_RETURNING, HOSTILE_CPP_RETURNING, HOSTILE_RETURNING, RETURNING } from "./returning.mjs";
import { DERIVATIONS, USES } from "./sites.mjs";
import { randomShape, SCALAR } from "./types.mjs";

const rows = (role, steps, needs = {}) =>
  Object.entries(steps).map(([name, write]) => [name, { name, role, write, ...needs }]);

export const STEPS = new Map([
  ...rows("derives", DERIVATIONS),
  ...rows("carries", CARRIERS),
  ...rows("carries", HOSTILE_CARRIERS, { hard: true }),
  ...rows("carries", HOSTILE_CPP_CARRIERS, { hard: true, cpp: true }),
  ...rows("returns", RETURNING),
  ...rows("returns", CPP_RETURNING, { cpp: true }),
  ...rows("returns", HOSTILE_RETURNING, { hard: true }),
  ...rows("returns", HOSTILE_CPP_RETURNING, { hard: true, cpp: true }),
  ...rows("passes", PASSING),
  ...rows("passes", CPP_PASSING, { cpp: true }),
  ...rows("passes", HOSTILE_PASSING, { hard: true }),
  ...rows("passes", HOSTILE_CPP_PASSING, { hard: true, cpp: true }),
]);

export function planFor(seed) {
  const random = new Random(seed);
  const [cpp, hard] = [random.chance(0.7), random.chance(0.45)];
  const node = (...names) => ({ name: random.pick(...names), seed: random.below(2 ** 31) });
  const allowed = [...STEPS.values()].filter((step) => (cpp || !step.cpp) && (hard || !step.hard));
  const step = (across) => {
    const role = random.pick("derives", "carries", "carries", across, across);
    return node(...allowed.filter((step) => step.role === role).map(({ name }) => name));
  };
  const steps = (across) =>
    Array.from({ length: hard ? random.below(3) : random.pick(0, 0, 1, 1, 2) }, () => step(across));
  const chain = () => ({
    shape: randomShape(random),
    space: random.chance(0.12) ? random.pick(1, 3) : 0,
    producer: node("alloca", "alloca", "bitcast", "bitcast", ...Object.keys(PRODUCERS)),
    before: steps("returns"),
    after: steps("passes"),
    use: node("access", "descend", ...Object.keys(USES)),
  });
  return {
    seed,
    hard,
    language: cpp ? "cpp" : "c",
    layout: random.pick("plain", "plain", "prototypes", "split"),
    builder: cpp && random.chance(0.2) ? random.pick("pointer", "handle") : "reference",
    chains: Array.from({ length: random.chance(0.1) ? 2 : 1 }, chain),
  };
}

const without = (list) => list.map((_, index) => list.toSpliced(index, 1));
const plainer = (node) => (node.plain ? [] : [{ ...node, plain: true }]);
const eachChanged = (list, change) => list.flatMap((item, index) => change(item).map((next) => list.with(index, next)));

/** Each copy of `object` that has one of the values which `options` lists for one of its keys. */
const variants = (object, options) =>
  Object.entries(options).flatMap(([key, values]) =>
    values.filter((value) => value !== object[key]).map((value) => ({ ...object, [key]: value })),
  );

const simplerChains = (chain) =>
  variants(chain, {
    before: [...without(chain.before), ...eachChanged(chain.before, plainer)],
    after: [...without(chain.after), ...eachChanged(chain.after, plainer)],
    shape: [chain.shape.of ?? SCALAR, SCALAR],
    space: [0],
    producer: plainer(chain.producer),
    use: [...plainer(chain.use), ...(chain.use.name === "access" ? [] : [{ ...chain.use, name: "access" }])],
  });

/** The plans that are one deletion or simplification away. */
export const simplerPlans = (plan) =>
  variants(plan, {
    chains: [...(plan.chains.length > 1 ? without(plan.chains) : []), ...eachChanged(plan.chains, simplerChains)],
    layout: ["plain"],
    builder: ["reference"],
  });
