// A shape is a type with its scalars left open. All that meets in one variable has one shape, so every path builds
// valid IR, and yet the paths disagree on the type.

export const SCALAR = { kind: "scalar" };

export function randomShape(random, depth = 2) {
  if (depth === 0 || !random.chance(0.55)) return SCALAR;
  const part = () => storable(randomShape(random, depth - 1));
  const kind = random.pick("array", "struct", "struct", "pointer", "pointer", "function");
  if (kind === "pointer") return { kind, of: randomShape(random, depth - 1) };
  if (kind === "function") return { kind, of: random.pick(SCALAR, { kind: "pointer", of: part() }) };
  return { kind, of: part() };
}

const storable = (shape) => (shape.kind === "function" ? { kind: "pointer", of: shape } : shape);

/** An expression for some type of this shape, made of constants. Fields 1 and 2 of a struct have the shape `of`. */
export function literal(w, shape) {
  const { api } = w;
  const part = () => literal(w, shape.of);
  switch (shape.kind) {
    case "array":
      return api.array(part(), 4 + w.below(4));
    case "struct":
      return api.struct([api.scalar(), part(), part()]);
    case "pointer":
      return api.pointer(part(), 0);
    case "function":
      return api.function(part());
    default:
      return api.scalar();
  }
}

/** Ways for a type to reach its use. `text` is the type, and `other()` writes another of the same shape. */
const CARRIERS = {
  local(w, text) {
    return w.local(w.api.type, w.chance(0.1) ? "Größe" : "Ty", text);
  },
  reassigned(w, text, other) {
    const name = w.local(w.api.type, "Ty", text);
    w.spoilers.push(`${w.chance(0.4) ? `if (${w.condition()}) ` : ""}${name} = ${other()};`);
    return name;
  },
  branch(w, text, other) {
    const name = w.local(w.api.type, "Ty", text);
    w.line(`if (${w.condition()})`, `  ${name} = ${other()};`);
    return name;
  },
  global(w, text, other) {
    const name = w.global(w.api.type, "TheTy");
    w.line(`${name} = ${text};`);
    if (w.risk(0.6)) {
      const reset = w.function("void ", w.name("reset"), [], () => w.line(`${name} = ${other()};`));
      w.spoilers.push(`${w.call(reset)};`);
    }
    return name;
  },
  member(w, text, other) {
    const [field, object] = [w.name("Word"), w.name("Kinds")];
    const struct = w.struct("Types", `${w.api.type}${field};`);
    w.line(`${struct} ${object};`, `${object}.${field} = ${text};`);
    if (w.risk(0.6)) {
      const alias = w.local(`${struct} *`, "Same", `&${object}`);
      w.spoilers.push(
        w.pick(`${alias}->${field} = ${other()};`, `*${alias} = ${w.cpp ? struct : `(${struct})`}{${other()}};`),
      );
    }
    return `${object}.${field}`;
  },
  array(w, text, other) {
    const name = w.name("Tys");
    w.line(`${w.api.type}${name}[] = {${other()}, ${text}};`);
    if (!w.risk(0.6)) return `${name}[${w.pick("1", `${w.api.knob} % 2`)}]`;
    const alias = w.local(`${w.api.type}*`, "Cur", name);
    const [read, written] = w.pick([name, alias], [alias, name]);
    w.spoilers.push(`${written}[1] = ${other()};`);
    return `${read}[1]`;
  },
  macro(w, text) {
    const name = w.name("TYPE").toUpperCase();
    w.macro(name, [text]);
    return name;
  },
  helper(w, text, other) {
    const name = w.function(w.api.type, w.name(w.pick("getType", "lower")), [], () => {
      const result = w.local(w.api.type, "Ty", other());
      if (w.chance(0.5)) w.line(`if (${w.condition()})`, `  return ${other()};`);
      w.line(`return ${result};`);
    });
    return w.chance(0.7) ? w.call(name) : w.local(w.api.type, "Ty", `${w.condition()} ? ${w.call(name)} : ${text}`);
  },
  /** Each call answers differently. */
  counter(w, _text, other) {
    const calls = w.global("int ", "Calls");
    const name = w.function(w.api.type, w.name(w.pick("getNext", "fresh")), [], () =>
      w.line(`if (${calls}++ % 2)`, `  return ${other()};`, `return ${other()};`),
    );
    return w.call(name);
  },
  stack(w, text, other) {
    if (!w.cpp) return CARRIERS.array(w, text, other);
    const name = w.name("Pending");
    w.line(`std::vector<Type *> ${name}{${other()}, ${text}};`);
    w.spoilers.push(`${name}.pop_back();`);
    return `${name}.back()`;
  },
  closure(w, text, other) {
    const name = w.local(w.api.type, "Ty", text);
    if (w.cpp) w.spoilers.push(`${w.local("auto ", "Widen", `[&] { ${name} = ${other()}; }`)}();`);
    else w.spoilers.push(`*${w.local(`${w.api.type}*`, "At", `&${name}`)} = ${other()};`);
    return name;
  },
};

/** An expression for some type of this shape, which may have travelled. Call `settled` on what is made of it. */
export function type(w, shape) {
  const other = () => literal(w, shape);
  let text = other();
  if (w.cpp && shape.kind === "struct" && w.chance(0.3)) {
    text = w.api.namedStruct([w.api.scalar(), literal(w, shape.of), literal(w, shape.of)]);
  }
  if (w.chance(w.hard ? 0.55 : 0.35)) text = w.pick(CARRIERS.local, ...Object.values(CARRIERS))(w, text, other);
  if (w.risk(0.15))
    text = w.pick(CARRIERS.local, CARRIERS.reassigned, CARRIERS.global, CARRIERS.member)(w, text, other);
  return text;
}

/** A pointer type, which may be kept in a variable or behind a macro. */
export function pointerType(w, shape, space) {
  const text = w.api.pointer(type(w, shape), space);
  if (!w.chance(0.25)) return text;
  const other = () => w.api.pointer(literal(w, shape), space);
  const kept = w.pick(CARRIERS.local, CARRIERS.member, CARRIERS.global, CARRIERS.reassigned)(w, text, other);
  return w.chance(0.3) ? CARRIERS.macro(w, kept) : kept;
}
