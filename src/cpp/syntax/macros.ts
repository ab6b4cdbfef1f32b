/** Expands the project's macros, and keeps track of where each token is written. */
import { type Token, tokensOf } from "../../text/c-lexer.js";
import type { Macro } from "./source-file.js";
import {
  altered,
  type CodeToken,
  closeMarks,
  type Frame,
  inFrame,
  type Mark,
  openMarks,
  withMarks,
  wordsAt,
} from "./tokens.js";

/** The definitions that a name may have at an offset. More than one means that the build decides. */
export type MacroLookup = (name: string, anchor: number) => readonly Macro[];

const MAX_TOKENS = 50_000;
const MAX_DEPTH = 64;
const MAX_ALTERNATIVES = 4;
const NONE: readonly Macro[] = [];

export function expandMacros(tokens: readonly CodeToken[], lookup: MacroLookup): CodeToken[] {
  return new Expander(lookup).expand(tokens, []);
}

const spelling = ({ parameters, body }: Macro): string => `${parameters}:${body.map(({ text }) => text).join(" ")}`;

interface Invocation {
  /** The index of its own last token. */
  readonly last: number;
  readonly tokens: readonly CodeToken[];
}

class Expander {
  private produced = 0;

  constructor(private readonly lookup: MacroLookup) {}

  expand(tokens: readonly CodeToken[], active: readonly string[]): CodeToken[] {
    const output: CodeToken[] = [];
    for (let index = 0; index < tokens.length; index++) {
      let name: CodeToken | undefined = tokens[index] as CodeToken;
      while (name) {
        const definitions = this.definitionsOf(name);
        const invocation: Invocation | false | undefined =
          definitions.length > 0 && this.invoke(name, definitions, tokens, index, active);
        if (!invocation) {
          output.push(name);
          break;
        }
        index = invocation.last;
        for (const token of invocation.tokens) output.push(token);
        // An expansion may end in the name of a macro whose arguments follow it.
        const isOpen: boolean = invocation.tokens.length > 0 && tokens[index + 1]?.text === "(";
        name = isOpen && output.at(-1)?.text !== name.text ? output.pop() : undefined;
      }
    }
    return output;
  }

  private definitionsOf({ kind, text, anchor, hides }: CodeToken): readonly Macro[] {
    return kind === "word" && !hides ? this.lookup(text, anchor) : NONE;
  }

  private invoke(
    name: CodeToken,
    definitions: readonly Macro[],
    tokens: readonly CodeToken[],
    index: number,
    active: readonly string[],
  ): Invocation | undefined {
    if (active.includes(name.text)) return undefined;
    const isCalled = tokens[index + 1]?.text === "(";
    if (!isCalled && definitions.every(({ parameters }) => parameters)) return undefined;
    const unexpanded = () => ({
      last: index,
      tokens: [altered(name, { hides: this.wordsOf(definitions, name.anchor) })],
    });
    const alternatives =
      definitions.length > 1 ? [...new Map(definitions.map((each) => [spelling(each), each])).values()] : definitions;
    if (this.produced > MAX_TOKENS || active.length > MAX_DEPTH || alternatives.length > MAX_ALTERNATIVES)
      return unexpanded();
    const calls = alternatives.map((each) =>
      each.parameters ? argumentsAt(tokens, index + 1, each) : { args: [], last: index },
    );
    const last = calls[0]?.last;
    if (last === undefined || calls.some((call) => call?.last !== last)) return unexpanded();
    const expansions = alternatives.map((each, position) => {
      const body = this.substitute(each, calls[position]?.args ?? [], name.anchor, active);
      this.produced += body.length;
      return this.expand(body, [...active, each.name]);
    });
    const result =
      expansions.length > 1
        ? eitherOf(expansions, name, tokens[index - 1], tokens[last + 1], last > index)
        : expansions[0];
    // Alternatives inside one another multiply.
    if (expansions.length > 1) this.produced += result?.length ?? 0;
    const close = last === index ? name : (tokens[last] as CodeToken);
    return result ? { last, tokens: marked(result, openMarks(name), closeMarks(close)) } : unexpanded();
  }

  private wordsOf(macros: readonly Macro[], anchor: number): string[] {
    const words = new Set<string>();
    const pending = new Set(macros);
    for (const { body, parameters } of pending) {
      for (const [index, { kind, text }] of body.entries()) {
        if (text === "##" && body[index - 1]?.text !== ",") words.add("*");
        if (kind !== "word" || parameters?.includes(text)) continue;
        for (const word of wordsAt(body, index)) words.add(word);
        for (const inner of this.lookup(text, anchor)) pending.add(inner);
      }
    }
    return [...words];
  }

  private substitute(macro: Macro, args: CodeToken[][], anchor: number, active: readonly string[]): CodeToken[] {
    const frame: Frame = { file: macro.file, expansion: { macro } };
    const { body, parameters = [] } = macro;
    const argumentFor = (token: Token | undefined) => {
      const position = token?.kind === "word" ? parameters.indexOf(token.text) : -1;
      return position < 0 ? undefined : args[position];
    };
    const output: CodeToken[] = [];
    let pastes = false;
    let wasEmpty = false;
    for (let index = 0; index < body.length; index++) {
      const token = body[index] as Token;
      if (token.text === "##") {
        pastes = true;
        continue;
      }
      const argument = argumentFor(token);
      if (!argument && !pastes && token.text !== "#") {
        output.push(inFrame(token, frame, anchor));
        wasEmpty = false;
        continue;
      }
      let next = [inFrame(token, frame, anchor)];
      if (token.text === "#" && argumentFor(body[index + 1])) {
        next = [
          inFrame(
            { kind: "string", text: '"#"', start: token.start, end: (body[++index] as Token).end },
            frame,
            anchor,
          ),
        ];
      } else if (argument) {
        const value = pastes || body[index + 1]?.text === "##" ? [...argument] : this.expand(argument, active);
        next = marked(value, [{ frame, offset: token.start }], [{ frame, offset: token.end }]);
      }
      const left: CodeToken | undefined = pastes && !wasEmpty ? output.at(-1) : undefined;
      const [right] = next;
      // In `, ## __VA_ARGS__` the comma goes with an empty list.
      if (left?.text === ",") output.length -= Number(!right);
      else if (left && right) {
        output[output.length - 1] = altered(left, {
          text: left.text + right.text,
          isPasted: true,
          closes: right.closes,
        });
        next.shift();
      }
      wasEmpty = !right && !left;
      pastes = false;
      for (const each of next) output.push(each);
    }
    return output;
  }
}

/** Where the build decides between definitions: code that may run any one of their expansions. */
function eitherOf(
  expansions: readonly CodeToken[][],
  name: CodeToken,
  before: Token | undefined,
  after: Token | undefined,
  isCalled: boolean,
): CodeToken[] | undefined {
  const glue = (text: string) =>
    tokensOf(text).map(({ kind, text: spelled }) => {
      const token = inFrame(
        { kind, text: spelled, start: name.start, end: name.end },
        { file: name.frame.file },
        name.anchor,
      );
      return altered(token, { isPasted: true });
    });
  const isExpression = (tokens: readonly CodeToken[]) =>
    tokens.length > 0 &&
    !tokens.some(({ text }) => /^(?:[;{}]|return|goto|break|continue|__attribute__|__declspec)$/.test(text)) &&
    (isCalled || after?.text === "(" || tokens[0]?.kind !== "word");
  if (expansions.every(isExpression)) {
    return expansions.reduce(
      (all: CodeToken[], tokens, index) =>
        index < expansions.length - 1
          ? all.concat(glue("sizeof(0) ? ("), tokens, glue(") :"))
          : all.concat(glue("("), tokens, glue("))")),
      glue("("),
    );
  }
  const isStatement = after?.text === ";" && /^(?:[;{}):]|else)$/.test(before?.text ?? "");
  return isStatement
    ? [...expansions.flatMap((tokens) => [...glue("if (sizeof(0)) {"), ...tokens, ...glue("; } else")]), ...glue("0")]
    : undefined;
}

/** Notes on the first and the last of some tokens what they stand for. It changes the array. */
function marked(tokens: CodeToken[], opens: readonly Mark[], closes: readonly Mark[]): CodeToken[] {
  const [first] = tokens;
  if (!first) return tokens;
  tokens[0] = withMarks(first, first.opens?.concat(opens) ?? opens, first.closes);
  const last = tokens.at(-1) as CodeToken;
  tokens[tokens.length - 1] = withMarks(last, last.opens, last.closes?.concat(closes) ?? closes);
  return tokens;
}

function argumentsAt(tokens: readonly CodeToken[], open: number, { parameters = [], isVariadic }: Macro) {
  const outer = (openMarks(tokens[open] as CodeToken).at(-1) as Mark).frame;
  const args: CodeToken[][] = [[]];
  const another = (): Frame => ({ file: outer.file, expansion: outer.expansion });
  let frame = another();
  const moved = (marks: readonly Mark[] | undefined) =>
    marks?.map((mark) => (mark.frame === outer ? { frame, offset: mark.offset } : mark));
  let depth = 0;
  for (let index = open + 1; index < tokens.length; index++) {
    const token = tokens[index] as CodeToken;
    if (token.text === ")" && depth === 0) {
      while (args.length < parameters.length) args.push([]);
      return args.length > Math.max(1, parameters.length) ? undefined : { args, last: index };
    }
    depth += Number(token.text === "(") - Number(token.text === ")");
    if (token.text === "," && depth === 0 && !(isVariadic && args.length >= parameters.length)) {
      args.push([]);
      frame = another();
      continue;
    }
    const own = token.frame === outer ? frame : token.frame;
    const isPlain = !token.opens && !token.closes && !token.isPasted && !token.hides;
    args
      .at(-1)
      ?.push(
        isPlain ? inFrame(token, own, token.anchor) : withMarks(token, moved(token.opens), moved(token.closes), own),
      );
  }
  return undefined;
}
