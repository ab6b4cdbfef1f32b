import { DIALECTS } from "./dialects.mjs";
import { Random } from "./random.mjs";

export const indented = (lines) => lines.map((line) => `  ${line}`);
export const braced = (head, lines, tail = "}") => [`${head} {`.trimStart(), ...indented(lines), tail];

/** The text of a program so far. A declaration is added when it is complete, so after all that it uses. */
export const emptyProgram = (plan) => ({ plan, names: 0, body: [], header: [], sources: [[], []] });

/** Writes one step of a plan. Each step has its own seed, so that removing one leaves the others as they were. */
export class Writer extends Random {
  #program;
  /** Statements that change a type variable, once a pointer has been made from it. */
  spoilers = [];

  constructor(program, { seed, plain }) {
    super(seed, plain);
    this.#program = program;
    this.cpp = program.plan.language === "cpp";
    this.hard = program.plan.hard;
    this.api = DIALECTS[program.plan.language](this, program.plan.builder);
  }

  /** A chance that only an adversarial program takes. */
  risk(probability) {
    return this.chance(probability) && this.hard;
  }

  name(stem) {
    return `${this.cpp ? stem : stem.toLowerCase()}${++this.#program.names}`;
  }

  /** Each is true for some values of the knob, and false for others. */
  condition() {
    return `${this.api.knob} ${this.pick("== 0", "== 1", "> 0", "> 1", "!= 1", "% 2")}`;
  }

  line(...lines) {
    this.#program.body.push(...lines);
  }

  /** The statements that `write` makes, kept out of the current function. */
  capture(write) {
    const outer = this.#program.body;
    const inner = [];
    this.#program.body = inner;
    write();
    this.#program.body = outer;
    return inner;
  }

  block(head, write, tail) {
    this.line(...braced(head, this.capture(write), tail));
  }

  local(type, stem, initial) {
    const name = this.name(stem);
    this.line(`${type}${name} = ${initial};`);
    return name;
  }

  /** Text that every file sees. */
  declare(...lines) {
    this.#program.header.push(...lines);
  }

  /** Text that one of the source files holds. */
  define(...lines) {
    const { plan, header, sources } = this.#program;
    (plan.layout === "plain" ? header : this.pick(...sources)).push(...lines);
  }

  global(type, stem, suffix = "") {
    const name = this.name(stem);
    if (this.#program.plan.layout === "split") {
      this.declare(`extern ${type}${name}${suffix};`);
      this.define(`${type}${name}${suffix};`);
    } else this.declare(`${this.pick("static ", "")}${type}${name}${suffix};`);
    return name;
  }

  macro(head, lines) {
    this.declare([`#define ${head}`, ...lines].join(lines.length > 1 ? " \\\n  " : " "));
  }

  /** Every function takes the module, the builder and the knob first. */
  parameters(...own) {
    return `(${[this.api.parameters, ...own].join(", ")})`;
  }

  call(callee, ...own) {
    return `${callee}(${[this.api.arguments, ...own].join(", ")})`;
  }

  function(result, name, parameters, write) {
    const { layout } = this.#program.plan;
    const linkage = layout !== "split" && this.chance(0.6) ? "static " : "";
    const head = `${linkage}${result}${name}${this.parameters(...parameters)}`;
    const body = this.capture(write);
    if (layout !== "plain") this.declare(`${head};`);
    this.define(...braced(head, body, this.chance(0.1) ? "};" : "}"));
    return name;
  }

  /** The lines of a method in its class. Its body is there, or in a source file, and then `finish` writes it. */
  method(owner, result, name, parameters, write) {
    const signature = `${name}${this.parameters(...parameters)}`;
    const body = this.capture(write);
    if (!this.chance(0.4)) return { lines: braced(`${result}${signature}`, body), finish() {} };
    const head = `${result.replace("virtual ", "")}${owner}::${signature}`;
    return {
      lines: [`${result}${signature};`],
      finish: () => this.define(...braced(head, body, this.chance(0.1) ? "};" : "}")),
    };
  }

  /** A member is a line, or a method. */
  class(head, members) {
    const lines = members.flatMap((member) => member.lines ?? member);
    this.declare(...braced(head, lines, "};"));
    for (const member of members) member.finish?.();
  }

  struct(stem, fields) {
    const name = this.name(stem);
    if (this.cpp || this.chance(0.5)) {
      this.declare(`struct ${name} { ${fields} };`);
      return this.cpp ? name : `struct ${name}`;
    }
    this.declare(`typedef struct { ${fields} } ${name};`);
    return name;
  }
}
