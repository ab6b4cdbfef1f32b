import { STEPS } from "./plan.mjs";
import { produce } from "./producers.mjs";
import { USES } from "./sites.mjs";
import { braced, emptyProgram, Writer } from "./writer.mjs";

const PREAMBLES = {
  cpp: [
    ...["IRBuilder", "Module", "PassManager"].map((name) => `#include "llvm/IR/${name}.h"`),
    ...["cstring", "map", "vector"].map((name) => `#include <${name}>`),
    "using namespace llvm;",
  ],
  c: ["llvm-c/Core.h", "stdlib.h", "string.h"].map((name) => `#include <${name}>`),
};

function writeChain(program, chain) {
  /** An adversarial step forgets that a pointer is bare, so that its rivals may be casts. */
  const start = (node) => {
    const w = new Writer(program, node);
    return [w, w.risk(0.3) ? (pointer) => ({ ...pointer, bare: false }) : (pointer) => pointer];
  };
  const source = (count) => {
    if (count === 0) return produce(new Writer(program, chain.producer), chain.producer.name, chain);
    const node = chain.before[count - 1];
    const [{ role, write }, [w, loosen]] = [STEPS.get(node.name), start(node)];
    const make = () => loosen(source(count - 1));
    return write(w, role === "returns" ? make : make());
  };
  const follow = (index, p) => {
    const node = chain.after[index];
    if (!node) return USES[chain.use.name](new Writer(program, chain.use), p);
    const [{ role, write }, [w, loosen]] = [STEPS.get(node.name), start(node)];
    const rest = (next) => follow(index + 1, next);
    return role === "passes" ? write(w, loosen(p), rest) : rest(write(w, loosen(p)));
  };
  follow(0, source(chain.before.length));
}

/** The files of a plan, by name. The referee calls `build` once for each value of its last parameter, the knob. */
export function programFor(plan) {
  const { language, layout, builder } = plan;
  const program = emptyProgram(plan);
  const w = new Writer(program, plan);
  if (builder === "handle")
    w.declare("struct Handle { IRBuilder<> *Impl; IRBuilder<> *operator->() { return Impl; } };");
  const body = w.capture(() => {
    if (builder !== "reference") w.line(builder === "handle" ? "Handle B{&Builder};" : "IRBuilder<> *B = &Builder;");
    for (const chain of plan.chains) writeChain(program, chain);
  });
  const parameters = builder === "reference" ? w.parameters() : "(Module &M, IRBuilder<> &Builder, int K)";
  const [main, other] = program.sources;
  main.push(...braced(`void build${parameters}`, body));
  const header = [...PREAMBLES[language], "", ...program.header];
  const text = (...parts) => `${parts.flat().join("\n")}\n`;
  if (layout !== "split") return { [`main.${language}`]: text(header, other, main) };
  return {
    "shared.h": text(header),
    [`main.${language}`]: text('#include "shared.h"', main),
    [`other.${language}`]: text('#include "shared.h"', other),
  };
}
