// Steps that put the chain so far in another function, and bring its pointer back: `(writer, make) => pointer`.
import { as, overwrite, rival, variable } from "./producers.mjs";
import { braced } from "./writer.mjs";

/** The body of a function that returns the pointer, or now and then a rival. `made.p` is the pointer afterwards. */
function returning(w, make) {
  const made = {
    write() {
      made.p = make();
      if (w.chance(0.35)) w.block(`if (${w.condition()})`, made.writeRival);
      w.line(`return ${made.p.text};`);
    },
    writeRival: () => w.line(`return ${rival(w, made.p).text};`),
  };
  return made;
}

export const RETURNING = {
  helper(w, make) {
    const made = returning(w, make);
    const name = w.function(w.api.value, w.name(w.pick("emitAddress", "getAddress")), [], made.write);
    return as(made.p, w.call(name));
  },
  /** The pointer is made in a block, whose type variables go out of scope. */
  innerScope(w, make) {
    const name = w.local(w.api.value, "Addr", w.api.null);
    let p;
    w.block("", () => {
      p = make();
      w.line(`${name} = ${p.text};`);
    });
    return as(p, name);
  },
  /** One function writes a member, and its caller reads it. */
  initializer(w, make) {
    const [field, object] = [w.name("Slot"), w.name("Unit")];
    const struct = w.struct("State", `${w.api.value}${field};`);
    let p;
    const init = w.function("void ", w.name("init"), [`${struct} *S`], () => {
      p = make();
      w.line(`S->${field} = ${p.text};`);
    });
    w.line(`${struct} ${object};`, `${w.call(init, `&${object}`)};`);
    if (w.chance(0.4)) {
      const other = w.function("void ", w.name("widen"), [`${struct} *S`], () => overwrite(w, `S->${field}`, p));
      w.line(`if (${w.condition()})`, `  ${w.call(other, `&${object}`)};`);
    }
    return as(p, `${object}.${field}`);
  },
};

export const CPP_RETURNING = {
  lambda(w, make) {
    const [made, name] = [returning(w, make), w.name("Make")];
    w.block(`auto ${name} = [&]() -> Value *`, made.write, "};");
    return as(made.p, `${name}()`);
  },
  /** Both results must have one C++ class, which they may lose with their casts. */
  deducedLambda(w, make) {
    const name = w.name("Make");
    const result = (p) => w.line(`return ${p.class === "Value" ? p.text : variable(w, p)};`);
    let p;
    const body = () => {
      p = make();
      w.block(`if (${w.condition()})`, () => result(rival(w, p)));
      result(p);
    };
    w.block(`auto ${name} = [&]`, body, "};");
    return as(p, `${name}()`);
  },
  constructor(w, make) {
    const [owner, field, object] = [w.name("Frame"), w.name("Base"), w.name("Top")];
    let p;
    const create = w.method(owner, "", owner, [], () => {
      p = make();
      w.line(`${field} = ${p.text};`);
    });
    w.class(`class ${owner}`, [`Value *${field};`, "public:", create, `Value *base() const { return ${field}; }`]);
    w.line(`${owner} ${w.call(object)};`);
    return as(p, `${object}.base()`);
  },
};

export const HOSTILE_RETURNING = {
  functionPointer(w, make) {
    const made = returning(w, make);
    const first = w.function(w.api.value, w.name("emitNear"), [], made.write);
    const second = w.function(w.api.value, w.name("emitFar"), [], made.writeRival);
    const hook = w.name("Hook");
    w.line(`${w.api.value}(*${hook})${w.parameters()} = ${w.condition()} ? ${first} : ${second};`);
    return as(made.p, w.call(hook));
  },
};

export const HOSTILE_CPP_RETURNING = {
  virtual(w, make) {
    const [base, derived, name, made] = [w.name("Node"), w.name("Leaf"), w.name("addr"), returning(w, make)];
    w.class(`struct ${base}`, [w.method(base, "virtual Value *", name, [], made.write)]);
    w.class(`struct ${derived} : ${base}`, [
      w.method(derived, w.pick("virtual Value *", "Value *"), name, [], made.writeRival),
    ]);
    const [one, other] = [w.local(`${base} `, "N", "{}"), w.local(`${derived} `, "N", "{}")];
    const chosen = w.local(`${base} *`, "N", `${w.condition()} ? &${one} : &${other}`);
    return as(made.p, w.call(`${chosen}->${name}`));
  },
  overload(w, make) {
    const [name, made] = [w.name("spill"), returning(w, make)];
    const [first, second] = w.pick(["int N", "double N"], ["Constant *C", "Value *V"], ["Constant *C", "T *V"]);
    w.function("Value *", name, [first], made.write);
    if (second === "T *V") {
      w.declare(...braced(`template <typename T> Value *${name}${w.parameters(second)}`, w.capture(made.writeRival)));
    } else w.function("Value *", name, [second], made.writeRival);
    if (first === "int N") return as(made.p, w.call(name, w.pick("1", "1.0", "K")));
    const argument = w.chance(0.5) ? w.local("Constant *", "One", w.api.int(1)) : variable(w, { text: w.api.int(1) });
    return as(made.p, w.call(name, argument));
  },
};
