/** The edits that put a probe at a site. They only insert, and add no line. */
import type { Token } from "../text/c-lexer.js";
import type { Edit } from "../text/edits.js";
import { type Argument, argumentsAt } from "./arguments.js";
import type { SourceSite } from "./sites.js";

/** The edits, or why the site can have no probe. */
type Probing = readonly Edit[] | string;

/** Of a project's macros, by name, whether one expands to several arguments or to braces. */
type Macros = ReadonlyMap<string, { readonly isList: boolean }>;

/** As in `probe/probe.h`. */
type Role = "first" | "second" | "alone" | "first_if_type" | "alone_if_typed";

const NULL_POINTER = /^(?:0|NULL|nullptr)$/;
const SPLIT = "an #if splits its operands";
const AMONG_OTHERS = "a macro or a pack gives its operands";

const after = (token: Token, text: string): Edit => ({ start: token.end, end: token.end, text });
const isBraced = (argument: Argument) => argument.tokens[0]?.text === "{";
const isNull = ({ tokens }: Argument) => tokens.length === 1 && NULL_POINTER.test(tokens[0]?.text ?? "");
const isLiteral = ({ tokens }: Argument) => tokens.every(({ kind }) => kind === "string" || kind === "number");

class Prober {
  constructor(
    private readonly site: SourceSite,
    private readonly id: number,
    private readonly macros: Macros,
  ) {}

  probe(): Probing {
    const { run, index, call, arguments: given } = this.site;
    if (!given) return "it is not called here with its arguments";
    const readings = Array.from({ length: given.branches }, (_, choice) => argumentsAt(run.tokens, index + 1, choice))
      .map((reading) => reading?.list ?? [])
      // Where an `#if` has its `#else`, the reading with neither is not a call.
      .filter((list) => list[call.position]?.tokens.length);
    if (readings.length === 0) return SPLIT;
    return call.api === "c"
      ? this.inC(readings[0] as Argument[])
      : this.inCpp(readings.map((list) => list.slice(call.position)));
  }

  private parameters(role: Role): string {
    const { family } = this.site.call;
    return `${this.id}, opaquify_${family === "load" || family === "call" ? family : "other"}, opaquify_${role}`;
  }

  private mayBeSeveral({ tokens }: Argument): boolean {
    const first = tokens[0]?.text ?? "";
    return this.macros.get(first)?.isList || /^(?:##|__VA_ARGS__)$/.test(first) || tokens.at(-1)?.text === "...";
  }

  private inC(list: readonly Argument[]): Probing {
    const { run, index, call } = this.site;
    const wanted = call.position + (call.isTyped ? 2 : 1);
    const last = list[wanted - 1]?.tokens.at(-1);
    if (!last || list.slice(0, wanted).some((argument) => this.mayBeSeveral(argument))) return AMONG_OTHERS;
    const span = run.tokens.slice(index, this.site.arguments?.end);
    const end = list[wanted]?.opener.start ?? Infinity;
    if (span.some(({ kind, start }) => kind === "directive" && start < end)) return SPLIT;

    const wrap = ({ opener, tokens }: Argument, kind: "type" | "value", role: Role) => [
      after(opener, `opaquify_at_${kind}(${this.parameters(role)}, `),
      after(tokens.at(-1) ?? opener, ")"),
    ];
    const [first, second] = list.slice(call.position) as [Argument, Argument];
    if (!call.isTyped) return wrap(first, "value", "alone");
    // For an old release, a project may define the call as a macro that drops the type, and the type's probe with it.
    const fallback = this.macros.has(this.site.name) ? wrap(second, "value", "alone_if_typed") : [];
    return [...wrap(first, "type", "first"), ...wrap(second, "value", "second"), ...fallback];
  }

  /** An assignment takes in the whole operand, so a probe needs no closing bracket and may stand outside an `#if`. */
  private mark({ opener }: Argument, role: Role): Edit {
    return after(opener, `opaquify_at(${this.parameters(role)}) = `);
  }

  /** Whether an argument may be a pointer, and is sure to be one expression. */
  private canBeSecond(argument: Argument | undefined, count: number): argument is Argument {
    if (!argument || isBraced(argument) || isNull(argument) || isLiteral(argument)) return false;
    // A macro may be given braces for a list of indices or arguments, which comes second only where there is no type.
    const isParameter = this.site.run.macro?.parameters.includes(argument.tokens[0]?.text ?? "");
    if (isParameter && argument.tokens.length === 1 && count === 2 && this.site.call.family !== "load") return false;
    return !this.mayBeSeveral(argument);
  }

  private inCpp(readings: readonly (readonly Argument[])[]): Probing {
    const firsts = readings.map(([first]) => first as Argument);
    const [first, second] = readings[0] as [Argument, Argument?];
    if (firsts.some((argument) => this.mayBeSeveral(argument))) return AMONG_OTHERS;
    if (firsts.every(isNull) && this.canBeSecond(second, Infinity)) return [this.mark(second, "alone")];
    if (readings.length === 1 && isBraced(first)) {
      // A FunctionCallee, from its type and its value.
      const { tokens } = this.site.run;
      const inside = argumentsAt(
        tokens,
        tokens.findIndex(({ start }) => start === first.tokens[0]?.start),
      );
      if (inside?.list.length === 2) return this.inCpp([inside.list]);
    }
    if (firsts.some((argument) => isBraced(argument) || isLiteral(argument) || argument.tokens[0]?.text === "NULL")) {
      return "its first operand is a literal";
    }

    // A comma leads to the second operand only if it does so under each `#if` branch that has it.
    const seconds = readings.map((list) => {
      const [, candidate] = list;
      const isAlwaysSecond = readings.every((other) =>
        other.slice(2).every(({ opener }) => opener !== candidate?.opener),
      );
      return isAlwaysSecond && this.canBeSecond(candidate, list.length) ? candidate : undefined;
    });
    const marked = new Map(seconds.flatMap((argument) => (argument ? [[argument.opener, argument]] : [])));
    const role = marked.size === 0 ? "alone" : seconds.includes(undefined) ? "first_if_type" : "first";
    return [this.mark(first, role), ...[...marked.values()].map((argument) => this.mark(argument, "second"))];
  }
}

export function probingOf(site: SourceSite, id: number, macros: Macros): Probing {
  return new Prober(site, id, macros).probe();
}
