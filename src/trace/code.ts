/** A source as the search for sites reads it: runs of tokens, each token with the function that it is in. */
import { type Token, tokensOf } from "../text/c-lexer.js";

export interface CodeToken extends Token {
  /** The enclosing function or macro, as `Class::name`. Empty outside any. */
  readonly owner: string;
  /** Tells the branches of a file's `#if`s apart. 0 outside any. */
  readonly branch: number;
}

interface Macro {
  readonly name: string;
  readonly parameters: readonly string[];
}

/** A file's code, or the body of one macro. It has no comments, and only the directives that choose a branch. */
export interface Run {
  readonly tokens: readonly CodeToken[];
  readonly macro?: Macro;
}

type Conditional = "if" | "else" | "endif";

const CONDITIONALS: ReadonlyMap<string, Conditional> = new Map([
  ...["if", "ifdef", "ifndef"].map((name) => [name, "if"] as const),
  ...["else", "elif", "elifdef", "elifndef"].map((name) => [name, "else"] as const),
  ["endif", "endif"],
]);

const codeIn = (text: string, from: number, to: number) =>
  tokensOf(text, from, to).filter(({ kind }) => kind !== "comment");

/** The run of a directive that defines a macro. */
export function macroIn(text: string, directive: Token, branch = 0): Run | undefined {
  const [keyword, name, ...rest] = codeIn(text, directive.start + 1, directive.end);
  if (keyword?.text !== "define" || !name) return undefined;
  const hasParameters = rest[0]?.text === "(" && rest[0].start === name.end;
  const head = rest.splice(0, hasParameters ? rest.findIndex((token) => token.text === ")") + 1 : 0);
  return {
    macro: { name: name.text, parameters: head.flatMap(({ kind, text }) => (kind === "word" ? text : [])) },
    tokens: rest.map((token) => ({ ...token, owner: name.text, branch })),
  };
}

const NOT_NAMES = /^(?:__attribute__|__declspec|alignas|decltype|noexcept|void)$/;

/** The name that a declaration gives its function, if it is one. */
function functionIn(head: readonly Token[]): string | undefined {
  let name: string | undefined;
  let depth = 0;
  for (const [index, { text }] of head.entries()) {
    // What follows a colon initialises members.
    if (depth === 0 && text === ":" && name && head[index - 1]?.text === ")") break;
    if (text === ")") depth--;
    if (text !== "(" || depth++ > 0) continue;
    let first = index - 1;
    if (first < 0 || NOT_NAMES.test(head[first]?.text ?? "")) continue;
    while (first >= 2 && head[first - 1]?.text === "::") first -= 2;
    name = head
      .slice(first, index)
      .map((token) => token.text)
      .join("");
  }
  return name;
}

function classIn(head: readonly Token[]): string {
  const end = head.findLastIndex(({ text }) => text === "class" || text === "struct");
  const [, ...after] = end < 0 ? [] : head.slice(end);
  const colon = after.findIndex(({ text }) => text === ":" || text === "final");
  return (colon < 0 ? after.at(-1) : after[colon - 1])?.text ?? "";
}

/** An open brace. Each is immutable, so that an `#else` can go back to where its `#if` was. */
interface Scope {
  readonly outer?: Scope;
  readonly className: string;
  readonly owner: string;
}

function opened(outer: Scope, head: readonly Token[]): Scope {
  if (outer.owner) return { ...outer, outer };
  const name = functionIn(head);
  if (name === undefined) return { outer, className: classIn(head), owner: "" };
  return { outer, className: "", owner: outer.className ? `${outer.className}::${name}` : name };
}

/** In the file's own run, the `text` of a directive is its `Conditional`. */
export function runsOf(text: string): Run[] {
  const macros: Run[] = [];
  const tokens: CodeToken[] = [];
  const conditionals: { scope: Scope; branch: number }[] = [];
  let scope: Scope = { className: "", owner: "" };
  let head: Token[] = [];
  let branch = 0;
  let branches = 0;

  for (const token of codeIn(text, 0, text.length)) {
    if (token.kind === "directive") {
      const macro = macroIn(text, token, branch);
      if (macro) macros.push(macro);
      const conditional = CONDITIONALS.get(codeIn(text, token.start + 1, token.end)[0]?.text ?? "");
      if (conditional === "if") conditionals.push({ scope, branch });
      else if (conditional === "else") scope = conditionals.at(-1)?.scope ?? scope;
      else if (!conditional) continue;
      branch = conditional === "endif" ? (conditionals.pop()?.branch ?? 0) : ++branches;
      tokens.push({ ...token, text: conditional, owner: scope.owner, branch });
      continue;
    }
    tokens.push({ ...token, owner: scope.owner, branch });
    if (token.text === "{") scope = opened(scope, head);
    else if (token.text === "}") scope = scope.outer ?? scope;
    if (/^[{};]$/.test(token.text)) head = [];
    else if (!scope.owner) head.push(token);
  }
  return [{ tokens }, ...macros];
}
