/** Condenses a file into its declarations. Function bodies are passed over. */
import { checkNesting } from "../../engine/limits.js";
import { wordSet } from "../../llvm/words.js";
import { Scanner } from "../../text/c-lexer.js";
import type { Range } from "../../text/ranges.js";
import { isPassedOver } from "./branches.js";
import { type Declaration, declarationsIn, declare, type Item, type Outline, type Scope } from "./declarations.js";
import {
  readFunctionHead,
  readName,
  readParameters,
  skipAttributes,
  skipTemplateHeads,
  templateParametersIn,
} from "./declarators.js";
import { expandMacros, type MacroLookup } from "./macros.js";
import type { SourceFile } from "./source-file.js";
import { altered, type CodeToken, closerOf, type Frame, inFrame, looksLikeMacro, nestingOf } from "./tokens.js";

export function readOutline(file: SourceFile, lookup: MacroLookup): Outline {
  const reader = new OutlineReader(file, lookup);
  reader.readScope({ path: [], isInternal: false, hasCLinkage: file.isC, access: "public" }, 0);
  return reader.outline;
}

const CLASS_KEYS = wordSet("class struct union");

class OutlineReader {
  readonly outline: Outline = { items: [], declarations: [], namespaces: new Set(), usings: [] };
  private scanner: Scanner;
  private readonly frame: Frame;
  /** Tokens that were put back or came from a macro, last first. */
  private readonly pending: CodeToken[] = [];
  /** The macro invocation that the pending tokens came from. */
  private invocation: Range | undefined;
  /** The end of the last token that was read from the file. */
  private end = 0;

  constructor(
    private readonly file: SourceFile,
    private readonly lookup: MacroLookup,
  ) {
    this.scanner = new Scanner(file.text);
    this.frame = { file, expansion: undefined };
  }

  /** The next token's kind. */
  private scan() {
    for (;;) {
      const kind = this.scanner.next();
      if (kind === "directive") {
        const branch = this.file.branches.at(this.scanner.end);
        if (branch?.start !== this.scanner.end) continue;
        if (branch.releases.length === 0 || isPassedOver(branch))
          this.scanner = new Scanner(this.file.text, this.file.text.lastIndexOf("\n", branch.end) + 1 || branch.end);
      } else if (kind !== "comment") return kind;
    }
  }

  private next(): CodeToken | undefined {
    const waiting = this.pending.pop();
    if (waiting) return waiting;
    const kind = this.scan();
    const { start, end } = this.scanner;
    return kind && inFrame({ kind, text: this.file.text.slice(start, end), start, end }, this.frame);
  }

  private take(into: CodeToken[]): CodeToken | undefined {
    const token = this.next();
    if (token) into.push(token);
    if (token?.frame === this.frame) this.end = token.end;
    return token;
  }

  private peek(): CodeToken | undefined {
    const token = this.next();
    if (token) this.pending.push(token);
    return token;
  }

  /** Reads up to the bracket that closes an open one. */
  private takeNested(into: CodeToken[]): void {
    for (let depth = 1; depth > 0; checkNesting(depth)) {
      const token = this.take(into);
      depth += token ? nestingOf(token) : -depth;
    }
  }

  /** Passes over a block whose opening brace was read. Its tokens are kept only if no text spells them. */
  private skipBlock(into: CodeToken[], keeps: boolean): void {
    if (keeps || this.pending.length > 0) {
      this.takeNested(into);
      return;
    }
    const { text } = this.file;
    for (let depth = 1; depth > 0 && this.scan(); ) {
      const character = this.scanner.end - this.scanner.start === 1 ? text[this.scanner.start] : "";
      if (character === "{") checkNesting(++depth);
      else if (character === "}") depth--;
    }
    const { start, end } = this.scanner;
    this.end = end;
    into.push(inFrame({ kind: "punctuator", text: "}", start, end }, this.frame));
  }

  readScope(outer: Scope, depth: number): void {
    checkNesting(depth);
    let scope = outer;
    for (let token = this.peek(); token; token = this.peek()) {
      const head: CodeToken[] = [];
      if (token.frame === this.frame && this.pending.length === 1) this.invocation = undefined;
      this.take(head);
      if (token.text === "}" && depth > 0) return;
      if (token.text === "}" || token.text === ";") continue;
      if (scope.owner && /^(?:public|protected|private)$/.test(token.text) && this.peek()?.text === ":") {
        this.take(head);
        scope = { ...scope, access: token.text };
      } else if (!this.readInvocation(head, scope)) this.readItem(head, scope, depth);
    }
  }

  /** A macro in place of a declaration is expanded if it can be, and else is an item of its own. */
  private readInvocation(head: CodeToken[], scope: Scope): boolean {
    const [name] = head;
    if (name?.kind !== "word" || this.invocation) return false;
    const [macro] = this.lookup(name.text, name.anchor);
    const isCalled = this.peek()?.text === "(";
    const declares = macro && (macro.parameters ? isCalled : macro.body.some(({ text }) => /^[;{}]$/.test(text)));
    if (!declares && !(isCalled && looksLikeMacro(name.text) && name.text !== scope.owner?.name)) return false;
    if (isCalled && (!macro || macro.parameters)) {
      this.take(head);
      this.takeNested(head);
    }
    const range = { start: name.start, end: this.end };
    const expansion = expandMacros(head, this.lookup);
    const hasBody = this.peek()?.text === "{";
    if (declares && !expansion[0]?.hides && !hasBody) {
      this.invocation = range;
      for (const token of expansion.reverse()) this.pending.push(token);
      return true;
    }
    if (hasBody) {
      this.take(head);
      this.skipBlock(head, false);
    }
    this.outline.items.push(this.item(name.start, this.end, scope, hasBody ? "function" : "other"));
    return true;
  }

  private readItem(head: CodeToken[], scope: Scope, depth: number): void {
    const { invocation } = this;
    const start = invocation?.start ?? (head[0] as CodeToken).anchor;
    let form: Item["form"] = "declaration";
    let defined: Declaration | undefined;
    let closed = start;
    for (
      let token = head[0];
      token && token.text !== ";";
      token = this.peek()?.text === "}" ? undefined : this.take(head)
    ) {
      if (token.text === "(" || token.text === "[") this.takeNested(head);
      if (token.text !== "{") continue;
      const inner = namespaceOpenedBy(head, scope);
      if (inner) {
        for (const name of inner.path) this.outline.namespaces.add(name);
        this.readScope(inner, depth + 1);
        return;
      }
      const opened = this.classOpenedBy(head, scope, start);
      if (opened) {
        defined = opened;
        const access = opened.keywords.includes("class") ? "private" : "public";
        const path = opened.name ? [...opened.scope, opened.name] : scope.path;
        this.readScope({ ...scope, path, owner: opened, access, hasCLinkage: false }, depth + 1);
        closed = this.end;
        head.push(altered(token, { text: "}" }));
        continue;
      }
      const isBody = opensBody(head);
      this.skipBlock(head, invocation !== undefined);
      while (isBody && this.peek()?.text === "catch") {
        while (this.take(head)?.text !== "{" && this.peek());
        this.skipBlock(head, invocation !== undefined);
      }
      if (isBody) {
        form = "function";
        break;
      }
    }
    const end = Math.max(this.end, invocation?.end ?? 0);
    const item = this.item(start, end, scope, form, invocation && head);
    const { items, declarations, usings } = this.outline;
    const known = declarations.length + usings.length;
    declarationsIn(head, item, defined, this.outline);
    if (defined) {
      // The members of a class are items of their own, so a variable after it begins at its closing brace.
      if (head.some(({ text }) => text === "=")) items.push(this.item(closed, end, scope, "other", item.tokens));
      return;
    }
    // What declares nothing is a statement, as in a fragment that is included in a function.
    const isStatement =
      form === "declaration" &&
      known === declarations.length + usings.length &&
      !head.some(({ text }) => text === "enum");
    items.push(isStatement ? this.item(start, end, scope, "other", item.tokens) : item);
  }

  private classOpenedBy(head: readonly CodeToken[], scope: Scope, start: number): Declaration | undefined {
    const from = skipTemplateHeads(head, 0);
    const key = head.findIndex(({ text }, index) => index >= from && CLASS_KEYS.has(text));
    if (key < 0 || head.slice(from, key).some(({ kind, text }) => kind !== "word" || text === "enum")) return undefined;
    const end = head.length - 1;
    let name: ReturnType<typeof readName>;
    let index = skipAttributes(head, key + 1);
    while (index < end && head[index]?.text !== ":") {
      const word = readName(head, index, end);
      if (!word) return undefined;
      if (word.type.name !== "final") name = word;
      const isDecorated = head[word.next]?.text === "(" && looksLikeMacro(word.type.name);
      index = skipAttributes(head, isDecorated ? closerOf(head, word.next) + 1 : word.next);
    }
    const list = head.slice(index, end + 1).filter(({ text }) => !/^(?:public|protected|private|virtual)$/.test(text));
    const bases = readParameters(list, 0, list.length - 1).map(({ type }) => type);
    const count = (pattern: RegExp) => head.slice(index).filter(({ text }) => pattern.test(text)).length;
    const item = this.item(start, start, scope, "declaration");
    return declare(this.outline, "class", item, head[name?.nameAt ?? key] as CodeToken, {
      name: name?.type.name ?? "",
      scope: [...scope.path, ...(name?.type.qualifier ?? [])],
      keywords: [(head[key] as CodeToken).text, ...(from > 0 ? ["template"] : [])],
      bases,
      hidesBase: head[key]?.text === "class" ? count(/^public$/) < bases.length : count(/^(?:private|protected)$/) > 0,
      members: [],
      templateParameters: templateParametersIn(head),
    });
  }

  private item(start: number, end: number, scope: Scope, form: Item["form"], tokens?: Item["tokens"]): Item {
    return { file: this.file, start, end, scope, form, tokens, defines: undefined };
  }
}

function namespaceOpenedBy(head: readonly CodeToken[], scope: Scope): Scope | undefined {
  if (head.at(-3)?.text === "extern" && head.at(-2)?.kind === "string") {
    return { ...scope, hasCLinkage: head.at(-2)?.text === '"C"' };
  }
  const keyword = head.findIndex(({ text }) => text === "namespace");
  if (keyword < 0) return undefined;
  const names = head.slice(keyword + 1).flatMap(({ kind, text }) => (kind === "word" ? text : []));
  return { ...scope, path: [...scope.path, ...names], isInternal: scope.isInternal || names.length === 0 };
}

/** Whether the brace at the end of some tokens opens a function's body, and not a list that initializes something. */
function opensBody(head: readonly CodeToken[]): boolean {
  const close = readFunctionHead(head, skipTemplateHeads(head, 0), head.length - 1)?.close;
  if (close === undefined) return head.at(-2)?.text === ")" && !head.some(({ text }) => text === "=");
  const isInitializing = head.some(({ text }, index) => index > close && text === ":");
  return !isInitializing || /^(?:[)}]|\.\.\.)$/.test(head.at(-2)?.text ?? "");
}
