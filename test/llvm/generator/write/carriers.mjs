// Steps that move a pointer within one function: `(writer, pointer) => pointer`.
import { as, held, overwrite, rival, variable } from "./producers.mjs";
import { braced } from "./writer.mjs";

/** A step that puts the pointer in a variable, and then may change it. */
const changed = (write) => (w, p) => {
  const name = variable(w, p);
  write(w, name, p, () => overwrite(w, name, p));
  return as(p, name);
};

/** Plain control flow and storage, whose types can be had without a guess. */
export const CARRIERS = {
  copy: (w, p) => as(p, variable(w, p)),
  reassign: changed((_w, _name, _p, change) => change()),
  savedCopy(w, p) {
    const name = variable(w, p);
    const saved = variable(w, as(p, name));
    overwrite(w, name, p);
    return as(p, saved);
  },
  branch: changed((w, _name, _p, change) => {
    w.block(`if (${w.condition()})`, change);
    if (w.chance(0.4)) w.block(w.pick("else", `else if (${w.condition()})`), change);
  }),
  conditional(w, p) {
    // The arms must have one C++ class, which they may lose with their casts.
    const arms = [p, rival(w, p)].map((arm) => (arm.class === "Value" ? arm.text : variable(w, arm)));
    return as(p, `(${w.condition()} ? ${arms.join(" : ")})`);
  },
  switch: changed((w, name, p, change) => {
    const arm = (label) => {
      // Without braces, a new declaration would be jumped over.
      const lines = w.capture(change);
      w.line(...(lines.length === 1 ? [label, `  ${lines[0]}`] : braced(label, lines)));
      if (!w.chance(0.3)) w.line("  break;");
    };
    w.block(`switch (${w.api.knob})`, () => {
      arm("case 0:");
      if (p.shape.kind !== "function" && w.chance(0.4)) w.line("case 2:", `  ${w.api.load(name)};`);
      arm(w.pick("case 1:", "default:"));
    });
  }),
  loop: changed((w, name, p, change) => {
    const i = w.name("I");
    w.block(`for (int ${i} = 0; ${i} < ${w.api.knob}; ++${i})`, () => {
      if (p.shape.kind !== "function" && w.chance(0.5)) w.line(`${w.api.load(name)};`);
      if (w.chance(0.3)) w.line(`if (${i} == 1)`, `  ${w.pick("break", "continue")};`);
      change();
    });
  }),
  goto: changed((w, name, p, change) => {
    const label = w.name("label");
    if (w.chance(0.4)) {
      const rounds = w.local("int ", "Rounds", 0);
      w.line(`${label}:;`);
      if (p.shape.kind !== "function") w.line(`${w.api.load(name)};`);
      w.block(`if (${rounds}++ < ${w.api.knob})`, () => {
        change();
        w.line(`goto ${label};`);
      });
      return;
    }
    w.line(`if (${w.condition()})`, `  goto ${label};`);
    w.block("", change);
    w.line(`${label}:;`);
  }),
  shadow: changed((w, name, p) => {
    w.block("", () => w.line(`${w.api.value}${name} = ${rival(w, p).text};`, `(void)${name};`));
  }),
  global(w, p) {
    const name = w.global(w.api.value, "Current");
    w.line(`${name} = ${p.text};`);
    if (w.chance(0.4)) {
      const other = w.function("void ", w.name("enter"), [], () => overwrite(w, name, p));
      w.line(`if (${w.condition()})`, `  ${w.call(other)};`);
    }
    return as(p, name);
  },
  array(w, p) {
    const [name, first] = [w.name("Ops"), held(w, p).text];
    w.line(`${w.api.value}${name}[] = {${first}, ${rival(w, p).text}};`);
    if (w.risk(0.4)) overwrite(w, `${name}[${w.api.knob} % 2]`, p);
    if (w.risk(0.3)) overwrite(w, `*${name}`, p);
    return as(p, `${name}[${w.pick(0, 0, 1, `${w.api.knob} % 2`)}]`);
  },
  aggregate(w, p) {
    const [field, object] = [w.name("Addr"), w.name("Place")];
    const struct = w.struct("Where", `int Flags; ${w.api.value}${field};`);
    const designated = w.cpp ? `{0, ${p.text}}` : `{.${field} = ${p.text}}`;
    if (w.chance(0.5)) w.line(`${struct} ${object} = ${w.pick(`{0, ${p.text}}`, designated)};`);
    else w.line(`${struct} ${object};`, `${object}.${field} = ${p.text};`);
    if (w.risk(0.5)) {
      const other = w.local(`${struct} `, "Place", `{1, ${rival(w, p).text}}`);
      const target = w.chance(0.5) ? `*${w.local(`${struct} *`, "Same", `&${object}`)}` : object;
      w.line(`if (${w.condition()})`, `  ${target} = ${other};`);
    }
    return as(p, `${object}.${field}`);
  },
  /** A symbol table: a container, in a local, a global or a class. */
  table(w, p) {
    const key = w.pick(0, `${w.api.knob} % 2`);
    if (!w.cpp) return tableInC(w, p, key);
    const { type, put, get } = w.pick(...CONTAINERS);
    let [store, fetch] = [];
    if (w.chance(0.4)) {
      const [owner, object] = [w.name("Scope"), w.name("Names")];
      w.class(`class ${owner}`, [
        `${type} Slots;`,
        "public:",
        `void bind(int N, Value *Slot) { ${put("Slots", "N", "Slot")}; }`,
        `Value *find(int N) { return ${get("Slots", "N")}; }`,
      ]);
      w.line(`${owner} ${object};`);
      [store, fetch] = [(n, text) => `${object}.bind(${n}, ${text})`, `${object}.find(${key})`];
    } else {
      const isGlobal = w.chance(0.4);
      const name = isGlobal ? w.global(`${type} `, "Names") : w.name("Names");
      w.line(isGlobal ? `${name}.clear();` : `${type} ${name};`);
      [store, fetch] = [(n, text) => put(name, n, text), get(name, key)];
    }
    w.line(`${store(0, p.text)};`);
    w.line(`${store(1, rival(w, p).text)};`);
    return as(p, fetch);
  },
  statementMacro: changed((w, name, p) => {
    const macro = w.name("SET").toUpperCase();
    w.macro(
      `${macro}(target)`,
      braced(
        "do",
        w.capture(() => overwrite(w, "target", p)),
        "} while (0)",
      ),
    );
    w.line(...(w.chance(0.5) ? [`if (${w.condition()})`, `  ${macro}(${name});`] : [`${macro}(${name});`]));
  }),
  objectMacro(w, p) {
    const macro = w.name("PLACE").toUpperCase();
    w.macro(macro, [variable(w, p)]);
    if (w.chance(0.4)) overwrite(w, macro, p);
    return as(p, macro);
  },
  identity(w, p) {
    const name = w.function(w.api.value, w.name("checked"), [`${w.api.value}V`], () => w.line("return V;"));
    if (w.risk(0.5)) w.line(`${w.call(name, rival(w, p).text)};`);
    return as(p, w.call(name, p.text));
  },
};

const CONTAINERS = [
  { type: "std::vector<Value *>", put: (c, _, v) => `${c}.push_back(${v})`, get: (c, n) => `${c}[${n}]` },
  { type: "SmallVector<Value *, 4>", put: (c, _, v) => `${c}.emplace_back(${v})`, get: (c) => `${c}.back()` },
  { type: "std::map<int, Value *>", put: (c, n, v) => `${c}[${n}] = ${v}`, get: (c, n) => `${c}.at(${n})` },
  {
    type: "std::map<int, Value *>",
    put: (c, n, v) => `${c}.emplace(${n}, ${v})`,
    get: (c, n) => `${c}.find(${n})->second`,
  },
  { type: "DenseMap<int, Value *>", put: (c, n, v) => `${c}.insert({${n}, ${v}})`, get: (c, n) => `${c}.lookup(${n})` },
];

function tableInC(w, p, key) {
  const [slots, frame] = [w.name("slots"), w.name("frame")];
  const struct = w.struct("scope", `LLVMValueRef *${slots};`);
  const bind = w.function("void ", w.name("bind"), [`${struct} *f`, "int n", "LLVMValueRef slot"], () =>
    w.line(`f->${slots}[n] = slot;`),
  );
  w.line(`${struct} ${frame} = {calloc(2, sizeof(LLVMValueRef))};`);
  w.line(`${w.call(bind, `&${frame}`, 0, p.text)};`);
  w.line(`${w.call(bind, `&${frame}`, 1, rival(w, p).text)};`);
  return as(p, `${frame}.${slots}[${key}]`);
}

/** Writes that do not look like writes, and values that go where no analysis follows. */
export const HOSTILE_CARRIERS = {
  pointerToVariable: changed((w, name, p) => {
    const alias = w.local(`${w.api.value}*`, "At", `&${name}`);
    w.block(`if (${w.condition()})`, () => overwrite(w, w.pick(`*${alias}`, `${alias}[0]`), p));
  }),
  outParameter: changed((w, name, p) => {
    const byReference = w.cpp && w.chance(0.6);
    const parameter = `${w.api.value}${byReference ? "&" : "*"}Out`;
    const callee = w.function("void ", w.name(w.pick("CreateWideAlloca", "getSlot", "exit")), [parameter], () => {
      if (w.chance(0.5)) w.line(`if (${w.condition()})`, "  return;");
      overwrite(w, byReference ? "Out" : "*Out", p);
    });
    w.line(`${w.call(callee, byReference ? name : `&${name}`)};`);
  }),
  writeInCondition: changed((w, name, p) => {
    const { text } = rival(w, p);
    w.line(`(void)(${w.condition()} ${w.pick("&&", "||")} (${name} = ${text}));`);
  }),
  copiedBytes: changed((w, name, p) => {
    w.line(`memcpy(&${name}, &${variable(w, rival(w, p))}, sizeof ${name});`);
  }),
  throughVoid(w, p) {
    const name = w.local("void *", "Data", variable(w, p));
    return as(p, `((${w.api.value.trim()})${name})`);
  },
  throughMemory(w, p) {
    const { text } = held(w, p);
    const slot = w.local(w.api.value, "Spill", w.api.alloca(w.cpp ? `${text}->getType()` : `LLVMTypeOf(${text})`));
    w.line(`${w.api.store(text, slot)};`);
    return { ...as(p, w.api.load(slot), "LoadInst"), bare: false };
  },
  erasedWitness(w, p) {
    if (p.shape.kind === "function") return p;
    const load = w.local(w.api.value, "Old", w.api.load(p.text));
    const name = w.local(w.api.value, "Ptr", w.api.address(load));
    w.line(`${w.api.erase(load)};`);
    return as(p, name);
  },
  stickyStatic(w, p) {
    const name = w.name("Cached");
    w.line(`static ${w.api.value}${name};`, `if (!${name})`, `  ${name} = ${p.text};`);
    return as(p, name);
  },
};

export const HOSTILE_CPP_CARRIERS = {
  reference: changed((w, name, p) => overwrite(w, w.local(w.pick("Value *&", "auto &"), "Ref", name), p)),
  swap: changed((w, name, p) => w.line(`std::swap(${name}, ${variable(w, rival(w, p))});`)),
  capture: changed((w, name, _p, change) => {
    const lambda = w.name("Retarget");
    w.block(`auto ${lambda} = ${w.pick("[&]", `[&, ${name}]() mutable`)}`, change, "};");
    w.line(`if (${w.condition()})`, `  ${lambda}();`);
  }),
  rangeFor(w, p) {
    const [name, element] = [w.name("Ops"), w.name("Op")];
    w.line(w.pick(`Value *${name}[] = {${p.text}};`, `std::vector<Value *> ${name}{${p.text}};`));
    w.block(`for (${w.pick("Value *&", "auto &", "Value *")}${element} : ${name})`, () => overwrite(w, element, p));
    return as(p, `${name}[0]`);
  },
  destructor: changed((w, name, _p, change) => {
    const guard = w.name("Restore");
    w.class(`struct ${guard}`, [
      "Value *&Target, *Saved;",
      `${guard}(Value *&V) : Target(V), Saved(V) {}`,
      `~${guard}() { Target = Saved; }`,
    ]);
    w.block("", () => {
      w.line(`${guard} Guard(${name});`);
      change();
    });
  }),
  pair(w, p) {
    const [first, second, name] = [variable(w, p), variable(w, rival(w, p)), w.name("Both")];
    w.line(`std::pair<Value *, Value *> ${name}(${first}, ${second});`);
    if (!w.chance(0.5)) return as(p, `${name}.${w.pick("first", "second")}`);
    w.line(`std::tie(${second}, ${first}) = ${name};`);
    return as(p, first);
  },
};
