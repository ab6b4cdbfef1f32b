// Steps that put the rest of the chain in another function or scope: `(writer, pointer, rest) => void`.
import { as, held, overwrite, rival, settled } from "./producers.mjs";
import { literal, type } from "./types.mjs";
import { braced } from "./writer.mjs";

/** Calls with the pointer, and often again with a rival. */
function callers(w, p, call, again = 0.5) {
  w.line(`${call(p.text)};`);
  if (w.chance(again)) w.line(`${call(rival(w, p).text)};`);
}

function helper(w, p, rest, stem = "emit") {
  const parameter = w.name("Base");
  return w.function("void ", w.name(stem), [`${w.api.value}${parameter}`], () => {
    if (w.chance(0.2)) w.line(`if (${w.api.knob} == 1)`, "  return;");
    rest(as(p, parameter));
  });
}

const recast = (w, p, to) => ({
  ...as(p, w.api.bitcast(p.text, w.api.pointer(to, p.space))),
  origin: "bitcast",
  bare: false,
});

export const PASSING = {
  parameter(w, p, rest) {
    const name = helper(w, p, rest);
    callers(w, p, (text) => w.call(name, text));
  },
  /** The helper casts to the type that it is given. */
  typeParameter(w, p, rest) {
    const [parameter, given] = [w.name("Raw"), w.name("Ty")];
    const name = w.function("void ", w.name("view"), [`${w.api.value}${parameter}`, `${w.api.type}${given}`], () => {
      if (w.risk(0.5)) w.spoilers.push(`${given} = ${literal(w, p.shape)};`);
      rest(settled(w, recast(w, as(p, parameter), given)));
    });
    const { text } = held(w, p);
    for (let calls = w.pick(1, 2); calls > 0; calls--)
      w.line(`${w.call(name, text, type(w, p.shape))};`, ...w.spoilers.splice(0));
  },
  /** The type travels beside the pointer, though not always the right one. */
  typeBeside(w, p, rest) {
    const [parameter, given] = [w.name("Base"), w.name("Ty")];
    const name = w.function("void ", w.name("emit"), [`${w.api.type}${given}`, `${w.api.value}${parameter}`], () =>
      rest({ ...as(p, parameter), origin: "bitcast", bare: false }),
    );
    const [source, known] = [held(w, p), w.local(w.api.type, "Ty", literal(w, p.shape))];
    w.line(`${w.call(name, known, recast(w, source, known).text)};`);
    if (w.chance(0.5)) w.line(`${w.call(name, known, recast(w, source, literal(w, p.shape)).text)};`);
  },
  byValueInStruct(w, p, rest) {
    const [field, parameter] = [w.name("Addr"), w.name("Place")];
    const struct = w.struct("Where", `${w.api.value}${field}; int Flags;`);
    const name = w.function("void ", w.name("emit"), [`${struct} ${parameter}`], () =>
      rest(as(p, `${parameter}.${field}`)),
    );
    callers(w, p, (text) => w.call(name, `${w.cpp ? "" : `(${struct})`}{${text}, 0}`));
  },
  macroBody(w, p, rest) {
    const [macro, { text }] = [w.name("EMIT").toUpperCase(), held(w, p)];
    const parameter = w.name("operand");
    const body = w.capture(() => rest(as(p, parameter)));
    w.macro(`${macro}(${parameter})`, braced("do", body, "} while (0)"));
    // A second expansion would repeat a label.
    const again = body.some((line) => /^ *\w+:/.test(line)) ? 0 : 0.5;
    w.line(`${macro}(${w.local(w.api.value, "Ptr", text)});`);
    if (w.chance(again)) w.line(`${macro}(${w.local(w.api.value, "Ptr", rival(w, p).text)});`);
  },
  functionMacro(w, p, rest) {
    const [macro, parameter, given] = [w.name("DEFINE").toUpperCase(), w.name("Raw"), w.name("Elem")];
    const body = w.capture(() => rest(recast(w, as(p, parameter), given)));
    w.macro(
      `${macro}(Name, ${given})`,
      braced(`static inline void Name${w.parameters(`${w.api.value}${parameter}`)}`, body),
    );
    const { text } = held(w, p);
    for (let count = w.pick(1, 2); count > 0; count--) {
      const name = w.name("read");
      w.declare(`${macro}(${name}, ${literal(w, p.shape)})`);
      w.line(`${w.call(name, text)};`);
    }
  },
};

export const CPP_PASSING = {
  /** One method writes a private member, and another reads it. */
  member(w, p, rest) {
    const [owner, field, object, known] = [w.name("Gen"), w.name("State"), w.name("G"), w.name("StateTy")];
    const [enter, widen, read] = [w.name("enter"), w.name("widen"), w.name("read")];
    const paired = w.risk(0.4);
    const write = paired
      ? () =>
          w.line(
            `${known} = ${literal(w, p.shape)};`,
            `if (${field})`,
            "  return;",
            `${field} = ${recast(w, as(p, "V"), known).text};`,
          )
      : () => w.line(`${field} = V;`);
    const stored = paired ? { ...p, origin: "bitcast", bare: false } : p;
    const second = w.chance(0.5);
    w.class(`class ${owner}`, [
      `Value *${field} = nullptr;`,
      ...(paired ? [`Type *${known} = nullptr;`] : []),
      "public:",
      w.method(owner, "void ", enter, ["Value *V"], write),
      ...(second ? [w.method(owner, "void ", widen, [], () => overwrite(w, field, stored))] : []),
      w.method(owner, "void ", read, [], () => rest(as(stored, w.pick(field, `this->${field}`)))),
    ]);
    w.line(`${owner} ${object};`);
    callers(w, p, (text) => w.call(`${object}.${enter}`, text), 0.3);
    if (second) w.line(`if (${w.condition()})`, `  ${w.call(`${object}.${widen}`)};`);
    w.line(`${w.call(`${object}.${read}`)};`);
  },
  passMethod(w, p, rest) {
    const [owner, name, parameter] = [w.name("Pass"), w.name("visit"), w.name("Table")];
    const method = w.method(owner, "void ", name, [`Value *${parameter}`], () => rest(as(p, parameter)));
    w.class(`struct ${owner} : PassInfoMixin<${owner}>`, [method]);
    callers(w, p, (text) => w.call(`${owner}().${name}`, text));
  },
  lambdaParameter(w, p, rest) {
    const [name, parameter] = [w.name("Emit"), w.name("Base")];
    w.block(`auto ${name} = [&](Value *${parameter})`, () => rest(as(p, parameter)), "};");
    callers(w, p, (text) => `${name}(${text})`);
  },
};

export const HOSTILE_PASSING = {
  addressTaken(w, p, rest) {
    const [name, hook] = [helper(w, p, rest), w.name("Handler")];
    w.line(`${w.call(name, p.text)};`, `void (*${hook})${w.parameters(w.api.value.trim())} = ${name};`);
    w.line(`${w.call(hook, rival(w, p).text)};`);
  },
  recursion(w, p, rest) {
    const [name, parameter] = [w.name("walk"), w.name("Base")];
    w.function("void ", name, [`${w.api.value}${parameter}`, "int Depth"], () => {
      w.block("if (Depth > 0)", () => w.line(`${w.call(name, rival(w, p).text, "Depth - 1")};`));
      rest(as(p, parameter));
    });
    w.line(`${w.call(name, p.text, 1)};`);
  },
};

export const HOSTILE_CPP_PASSING = {
  pastedCaller(w, p, rest) {
    const [name, macro] = [helper(w, p, rest, "emitRead"), w.name("DISPATCH")];
    w.macro(`${macro}(Op, V)`, [w.call("emit##Op", "V")]);
    w.line(`${w.call(name, p.text)};`);
    w.line(`${macro}(${name.slice("emit".length)}, ${rival(w, p).text});`);
  },
  template(w, p, rest) {
    const [name, parameter] = [w.name("emit"), w.name("Base")];
    const body = w.capture(() => rest(as(p, w.local("Value *", "Ptr", parameter))));
    w.declare(...braced(`template <typename T> void ${name}${w.parameters(`T *${parameter}`)}`, body));
    callers(w, p, (text) => w.call(name, text));
  },
  virtualParameter(w, p, rest) {
    const [base, derived, name, parameter] = [w.name("Abi"), w.name("Target"), w.name("lower"), w.name("Base")];
    w.class(`struct ${base}`, [`virtual void ${name}${w.parameters("Value *V")} = 0;`]);
    w.class(`struct ${derived} : ${base}`, [
      w.method(derived, "void ", name, [`Value *${parameter}`], () => rest(as(p, parameter))),
    ]);
    const object = w.local(`${derived} `, "T", "{}");
    w.line(`${w.call(`${object}.${name}`, p.text)};`);
    w.line(`${w.call(`${w.local(`${base} &`, "A", object)}.${name}`, rival(w, p).text)};`);
  },
  /** The lambda runs after the variable that it captured has changed. */
  lateLambda(w, p, rest) {
    const [name, lambda] = [w.local("Value *", "Addr", p.text), w.name("Later")];
    w.block(`auto ${lambda} = ${w.pick("[&]", `[&, ${name}]`)}`, () => rest(as(p, name)), "};");
    overwrite(w, name, p);
    w.line(`${lambda}();`);
  },
};
