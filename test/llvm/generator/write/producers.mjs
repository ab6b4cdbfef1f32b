// Where a pointer gets its pointee. A pointer is `{ text, class, shape, space, origin, bare }`: an expression, its C++
// class, what it points to, its address space, and the producer that made it. It is bare if it can only be an alloca, a
// global or a function, in both modes. Text that is not a name may have effects, and is used once.
import { literal, pointerType, SCALAR, type } from "./types.mjs";

export const isName = (text) => /^[\p{L}\d_]+$/u.test(text);

/** The same pointer, under another expression. */
export const as = (p, text, kind = "Value") => ({ ...p, text, class: kind });

/** The pointer in a local that is not written again. */
export function held(w, p) {
  if (isName(p.text)) return p;
  const kind = w.cpp ? w.pick("Value", "Value", p.class, "auto") : "Value";
  const name = w.local(w.cpp ? `${kind} *` : w.api.value, "Ptr", p.text);
  return as(p, name, kind === "auto" ? p.class : kind);
}

/** The name of a new local that holds the pointer, and can hold any other. */
export const variable = (w, p) =>
  w.local(w.cpp && p.class === "Value" && w.chance(0.2) ? "auto *" : w.api.value, "Addr", p.text);

/** Makes the pointer, then changes the type variables that it was made from. */
export function settled(w, p) {
  if (w.spoilers.length === 0) return p;
  const result = held(w, p);
  w.line(...w.spoilers.splice(0));
  return result;
}

const raw = (w, space) => {
  const text = space ? w.api.global(w.api.scalar(), "raw", space) : w.api.alloca(w.api.scalar());
  return held(w, { text, class: space ? "GlobalVariable" : "AllocaInst" }).text;
};

const isData = ({ shape }) => shape.kind !== "function";
const isCode = ({ shape, space }) => shape.kind === "function" && space === 0;
const isLocalData = (want) => isData(want) && want.space === 0;

/** `make` gives the expression. One that `fits` nothing asked of it gives way to a function, a global or a cast. */
export const PRODUCERS = {
  alloca: { class: "AllocaInst", bare: true, fits: isLocalData, make: (w, { shape }) => w.api.alloca(type(w, shape)) },
  global: {
    class: "GlobalVariable",
    bare: true,
    fits: isData,
    make(w, { shape, space }) {
      const name = w.name("g");
      const text = w.api.global(type(w, shape), name, space);
      if (!w.chance(0.2)) return text;
      w.line(`${text};`);
      return w.api.findGlobal(name);
    },
  },
  function: {
    class: "Function",
    bare: true,
    fits: isCode,
    make(w, { shape }) {
      const name = w.name("f");
      const text = w.api.declare(type(w, shape), name);
      if (!w.chance(0.3)) return text;
      const found = w.local(w.cpp ? "Function *" : w.api.value, "Fn", w.api.findFunction(name));
      w.line(`if (!${found})`, `  ${found} = ${text};`);
      return found;
    },
  },
  bitcast: { make: (w, { shape, space }) => w.api.bitcast(raw(w, space), pointerType(w, shape, space)) },
  spaceCast: { make: (w, { shape, space }) => w.api.spaceCast(raw(w, space ? 0 : 3), pointerType(w, shape, space)) },
  /** The data layout, and no argument, puts the alloca in another address space. */
  stackSpace: {
    make(w, { shape, space }) {
      w.line(`${w.api.layout("A5")};`);
      const slot = raw(w, 0);
      w.line(`${w.api.layout("")};`);
      return w.api.spaceCast(slot, pointerType(w, shape, space));
    },
  },
  intToPointer: {
    make(w, { shape, space }) {
      const address = w.local(w.api.value, "Bits", w.api.toInteger(raw(w, 0)));
      const text = w.api.toPointer(address, pointerType(w, shape, space));
      if (!w.cpp || !w.risk(0.3)) return text;
      const name = w.local(w.api.value, "Ptr", text);
      w.line(`${name}->mutateType(${w.api.pointer(literal(w, shape), space)});`);
      return name;
    },
  },
  loaded: { class: "LoadInst", make: (w, { shape, space }) => w.api.load(w.api.alloca(pointerType(w, shape, space))) },
  field: {
    fits: isLocalData,
    make(w, { shape }) {
      const struct = w.local(w.api.type, "Layout", type(w, { kind: "struct", of: shape }));
      const object = w.local(
        w.api.value,
        "Object",
        w.chance(0.3) ? w.api.global(struct, "object", 0) : w.api.alloca(struct),
      );
      const index = w.pick(1, 2, `1 + ${w.api.knob} % 2`);
      return w.chance(0.5) ? w.api.typedField(struct, object, index) : w.api.field(object, index);
    },
  },
  callResult: {
    class: "CallInst",
    make(w, { shape, space }) {
      const declared = w.api.declare(w.api.function(pointerType(w, shape, space)), "make");
      const callee = w.local(w.cpp ? "Function *" : w.api.value, "Fn", declared);
      return w.cpp ? `${w.api.B}CreateCall(${callee})` : w.api.call(callee);
    },
  },
  parameter: {
    class: "Argument",
    make(w, { shape, space }) {
      const parameters = [literal(w, SCALAR), ...[1, 2].map(() => w.api.pointer(literal(w, shape), space))];
      const owner = w.local(w.cpp ? "Function *" : w.api.value, "Fn", w.api.declare(w.api.procedure(parameters), "f"));
      if (!w.chance(0.5)) return w.api.parameter(owner, w.pick(1, 2));
      const next = w.local("unsigned ", "Next", 1);
      if (w.chance(0.5)) w.line(`${w.api.parameter(owner, `${next}++`)};`);
      return w.api.parameter(owner, `${next}++`);
    },
  },
};

export function produce(w, wanted, { shape, space }) {
  const fits = (name) => PRODUCERS[name].fits?.({ shape, space }) ?? true;
  const origin = [wanted, "function", "global", "bitcast"].find(fits);
  const { make, bare = false, class: kind = "Value" } = PRODUCERS[origin];
  return settled(w, { text: make(w, { shape, space }), class: kind, shape, space, origin, bare });
}

/** Another pointer that could take the place of `p`, most often with another pointee. */
export function rival(w, p) {
  const others = p.bare ? ["alloca", "global"] : ["alloca", "bitcast", ...(w.hard ? Object.keys(PRODUCERS) : [])];
  return produce(w, w.chance(0.3) ? w.pick(...others) : p.origin, p);
}

/** Writes `target = a rival`, as one statement or more. */
export const overwrite = (w, target, p) => w.line(`${target} = ${rival(w, p).text};`);
