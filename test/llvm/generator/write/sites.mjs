// What needs the pointee: steps that derive one pointer from another, and the uses at which a chain ends.
import { as, held, settled } from "./producers.mjs";
import { pointerType, randomShape, SCALAR } from "./types.mjs";
import { braced } from "./writer.mjs";

const derived = (p, text, shape, space = p.space) => ({ ...as(p, text), shape, space, origin: "bitcast", bare: false });

function call(w, p) {
  // In C++ the callee is named twice.
  return w.api.call(w.cpp ? held(w, p).text : p.text);
}

/** One level into the pointee, by whatever suits its shape. */
function descend(w, p) {
  const { api } = w;
  const { kind, of } = p.shape;
  if (kind === "array") return derived(p, api.gep(p.text, [0, w.pick(0, 2, api.knob)]), of);
  if (kind === "pointer") return { ...derived(p, api.load(p.text), of, 0), class: "LoadInst" };
  if (kind === "function" && of.kind === "pointer") return { ...derived(p, call(w, p), of.of, 0), class: "CallInst" };
  if (kind === "function") return p;
  if (kind === "scalar") return offset(w, p);
  const index = w.pick(0, 1, 2, `1 + ${api.knob} % 2`);
  const text = w.chance(0.4) ? api.indexed(p.text, [0, index]) : api.field(p.text, index);
  return derived(p, text, index === 0 ? SCALAR : of);
}

function offset(w, p) {
  if (p.shape.kind === "function") return p;
  return derived(p, w.api.gep(p.text, [w.pick(1, 3, `${w.api.knob} + 1`)]), p.shape);
}

export const DERIVATIONS = {
  descend,
  offset,
  recast(w, p) {
    const shape = randomShape(w, 1);
    return settled(w, derived(p, w.api.bitcast(p.text, pointerType(w, shape, p.space)), shape));
  },
  changeSpace(w, p) {
    if (p.shape.kind === "function") return p;
    const space = p.space ? 0 : w.pick(1, 3);
    return settled(w, derived(p, w.api.spaceCast(p.text, pointerType(w, p.shape, space)), p.shape, space));
  },
  /** A statement macro casts a variable in place, and may jump. */
  recastInMacro(w, p) {
    const [macro, label, shape] = [w.name("VIEW").toUpperCase(), w.name("fail"), randomShape(w, 1)];
    const name = w.local(w.api.value, "At", p.text);
    w.macro(
      `${macro}(type)`,
      braced("do", [`if (!(${name} = ${w.api.bitcast(name, "type")}))`, `  goto ${label};`], "} while (0)"),
    );
    const view = () =>
      w.block("", () => w.line(`${macro}(${pointerType(w, shape, p.space)});`, ...w.spoilers.splice(0)));
    view();
    if (w.chance(0.3)) w.block(`if (${w.condition()})`, view);
    w.line("if (0) {", `${label}:`, "  abort();", "}");
    return derived(p, name, shape);
  },
  /** The pointer is used here, and travels on. */
  useOnTheWay(w, p) {
    const kept = held(w, p);
    USES.access(w, kept);
    return kept;
  },
};

const forData = (use) => (w, p) => (p.shape.kind === "function" ? USES.access(w, p) : use(w, p));

export const USES = {
  access(w, p) {
    w.line(`${p.shape.kind === "function" ? call(w, p) : w.api.load(p.text)};`);
  },
  descend: (w, p) => USES.access(w, descend(w, p)),
  copy: forData((w, p) => {
    const { text } = held(w, p);
    w.line(`${w.api.store(w.api.load(text), text)};`);
  }),
  query: forData((w, p) => {
    const pointee = w.api.pointee(held(w, p).text);
    w.line(`${w.api.alloca(w.chance(0.5) ? w.local(w.api.type, "Elem", pointee) : pointee)};`);
  }),
  queriedLoad: forData((w, p) => {
    const { text } = held(w, p);
    w.line(`${w.api.typedLoad(w.api.pointee(text), text)};`);
  }),
  /** Only a bare pointer has the same class in both modes. */
  classTest: forData((w, p) => {
    if (!p.bare) return USES.access(w, p);
    if (w.chance(0.5)) {
      const helper = w.function("void ", w.name("mirror"), [`${w.api.value}V`], () => {
        w.line(`if (!${w.api.is(w.pick("AllocaInst", "GlobalVariable"), "V")})`, "  return;");
        w.line(`${w.api.alloca(w.api.pointee("V"))};`);
      });
      return w.line(`${w.call(helper, p.text)};`);
    }
    const name = w.local(w.api.value, "Val", p.text);
    for (const kind of ["AllocaInst", "GlobalVariable"]) {
      w.line(`if (${w.api.is(kind, name)})`, `  ${w.api.alloca(w.api.pointee(name))};`);
    }
  }),
  /** A local for the operand would change whether it is evaluated. */
  shortCircuit: forData((w, p) => w.line(`(void)(${w.condition()} && ${w.api.load(p.text)});`)),
  /** A vector index makes a vector of pointers, whose element type is no pointee. */
  lanes: forData((w, p) => {
    const name = w.local(w.api.value, "Ptrs", w.api.lanes(p.text));
    w.line(`${w.api.alloca(w.cpp ? `cast<VectorType>(${name}->getType())->getElementType()` : w.api.pointee(name))};`);
  }),
  eachField(w, p) {
    if (p.shape.kind !== "struct") return USES.descend(w, p);
    const [{ text }, index] = [held(w, p), w.local("unsigned ", "I", 0)];
    w.line(`while (++${index} != 3)`, `  ${w.api.load(w.api.field(text, index))};`);
  },
};
