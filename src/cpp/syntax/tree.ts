import { checkNesting } from "../../engine/limits.js";
import { countLeading, lastAtOrBefore } from "../../text/ranges.js";
import type { Branches } from "./branches.js";
import { splitItems } from "./items.js";
import type { Masked, Range } from "./mask.js";
import { parseFragment } from "./parser.js";

/** What every reading of a file shares. */
export interface CppText {
  readonly path: string;
  /** A short stand-in for the path. */
  readonly id: number;
  readonly text: string;
  readonly masked: Masked;
  readonly branches: Branches;
}

/** What goes before and after a block so that it parses alone. */
const WRAPPERS: Readonly<Record<string, readonly [string, string]>> = {
  compound_statement: ["void f()", ""],

  initializer_list: ["int x=", ";"],
};

/** Their children are nodes of the type `item`, each around one declaration or a few. */
const SCOPES = new Set(["translation_unit", "declaration_list", "field_declaration_list"]);

/** Macros that expand to an attribute or to nothing, which the grammar cannot place. */
const DECORATIONS = new RegExp(
  [
    /\b((?:class|struct) )[A-Z][A-Z_]*_[A-Z_]+(?= +(?!final\b)[A-Za-z_]\w*\s*(?:[:{]|final\b))/,
    /\bLLVM_(?:ATTRIBUTE_[A-Z_]+\b(?!\()|(?:NODISCARD|DUMP_METHOD|READONLY|READNONE|ABI|EXTERNAL_VISIBILITY)\b)/,
    /^[A-Z][A-Z0-9]*_[A-Z0-9_]+(?=[ \t]*\r?\n\s*\n)/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "gm",
);

const NO_CHILDREN: Node[] = [];

export class Node implements Range {
  private list: Node[] | undefined = NO_CHILDREN;
  /** For `perNode`. */
  slots: unknown[] | undefined;

  constructor(
    public type: string,
    readonly field: string | undefined,
    readonly start: number,
    readonly end: number,
    readonly parent: Node | undefined,
    readonly tree: Tree,
  ) {
    if (!parent) return;
    if (parent.list === NO_CHILDREN || !parent.list) parent.list = [this];
    else parent.list.push(this);
  }

  get children(): readonly Node[] {
    if (!this.list) {
      this.list = NO_CHILDREN;
      this.tree.parseBlock(this);
    }
    return this.list;
  }

  /** The node's code, with comments and the insides of literals blanked. */
  get code(): string {
    return this.tree.code.slice(this.start, this.end);
  }

  get file(): CppText {
    return this.tree.file;
  }

  /** Names the same code in every reading of the file. */
  get key(): string {
    return `${this.file.id}:${this.start}:${this.end}`;
  }

  child(field: string): Node | undefined {
    for (const child of this.children) if (child.field === field) return child;
    return undefined;
  }

  closest(test: (node: Node) => boolean): Node | undefined {
    let node: Node | undefined = this;
    while (node && !test(node)) node = node.parent;
    return node;
  }

  /** This node and all below it, parents first. */
  *descendants(enters: (node: Node) => boolean = () => true): Generator<Node> {
    const stack: Node[] = [this];
    for (let node = stack.pop(); node; node = stack.pop()) {
      yield node;
      if (!enters(node)) continue;
      for (let index = node.children.length - 1; index >= 0; index--) stack.push(node.children[index] as Node);
    }
  }

  /** The smallest node that holds an offset, of those that can be reached through nodes that it `enters`. */
  at(offset: number, enters?: (node: Node) => boolean): Node {
    for (let node: Node = this; ; ) {
      if (enters && !enters(node)) return node;
      const child: Node | undefined = node.children[indexAfter(node.children, offset) - 1];
      if (!child || child.end <= offset) return node;
      node = child;
    }
  }

  postpone(): void {
    this.list = undefined;
  }
}

/** A syntax tree whose blocks are parsed when they are first looked into. */
export class Tree {
  readonly root: Node;
  /** The offsets of the braces around each block that holds statements or declarations. */
  private readonly blocks = new Map<number, number>();

  /** With `macroBody`, the tree holds only that range, read as statements. */
  constructor(
    readonly file: CppText,
    readonly code: string,
    macroBody?: Range,
  ) {
    const { start, end } = macroBody ?? { start: 0, end: code.length };
    this.root = new Node(macroBody ? "macro_body" : "translation_unit", undefined, start, end, undefined, this);
    this.root.postpone();
  }

  parseBlock(block: Node): void {
    if (block === this.root) this.findBlocks();
    if (SCOPES.has(block.type)) {
      const inside = block === this.root ? block : { start: block.start + 1, end: block.end - 1 };
      for (const { start, end } of splitItems(this.code, inside, this.blocks))
        new Node("item", undefined, start, end, block, this).postpone();
    } else if (block.type === "item") {
      const isMember = block.parent?.type === "field_declaration_list";
      this.attach(block, isMember ? "struct S{" : "", isMember ? "};" : "");
    } else if (block.type === "macro_body") this.attach(block, "void f(){", ";}");
    else this.attach(block, ...(WRAPPERS[block.type] ?? ["void f()", ""]));
  }

  private findBlocks(): void {
    const open: { start: number; semicolons: number }[] = [];
    let semicolons = 0;
    let parentheses = 0;
    const punctuation = /[;(){}]/g;
    punctuation.lastIndex = this.root.start;
    const code = this.code.slice(0, this.root.end);
    while (punctuation.test(code)) {
      const at = punctuation.lastIndex - 1;
      const character = code[at];
      if (character === ";") semicolons++;
      else if (character === "(") checkNesting(++parentheses);
      else if (character === ")") parentheses = Math.max(0, parentheses - 1);
      else if (character === "{") checkNesting(open.push({ start: at, semicolons }));
      else {
        const block = open.pop();
        if (block && block.semicolons < semicolons) this.blocks.set(block.start, at);
      }
    }
  }

  /** The block's text with the blocks inside it emptied, and a map from offsets in it to the file's. */
  private outline(block: Node, prefix: string): { text: string; toFile(offset: number): number } {
    const starts: number[] = [];
    const shifts: number[] = [];
    let text = prefix;
    let from = block.start;
    const copy = (to: number) => {
      starts.push(text.length);
      shifts.push(from - text.length);
      text += this.code.slice(from, to);
    };
    const first = block === this.root || block.type === "item" ? block.start : block.start + 1;
    const own = this.code.slice(0, block.end);
    for (let brace = own.indexOf("{", first); brace >= 0; brace = own.indexOf("{", brace + 1)) {
      const close = this.blocks.get(brace);
      if (close === undefined) continue;
      copy(brace + 1);
      from = brace = close;
    }
    copy(block.end);
    if (block.type === "macro_body") text = text.replace(/\\(?=\r?\n)/g, " ").replace(/#/g, "_");
    return { text, toFile: (offset) => offset + (shifts[lastAtOrBefore(starts, offset)] ?? shifts[0] ?? 0) };
  }

  /** A node's code with the blocks inside it emptied. */
  outlineOf(node: Node): string {
    return this.outline(node, "").text;
  }

  private attach(block: Node, prefix: string, suffix: string): void {
    const { text: written, toFile } = this.outline(block, prefix);
    const text = written.replace(DECORATIONS, (found, keyword = "") => keyword.padEnd(found.length));
    const hasOwnBraces = block !== this.root && block.type !== "item";
    const parents: { node: Node; depth: number }[] = [];
    for (const { type, field, start, end, depth } of parseFragment(text + suffix)) {
      const isWrapper =
        prefix === "" ? depth === 0 : start < prefix.length || (hasOwnBraces && start === prefix.length);
      if (isWrapper || start >= text.length) continue;
      while ((parents.at(-1)?.depth ?? -1) >= depth) parents.pop();
      const from = toFile(start);
      const to = Math.min(block.end, end > start ? toFile(end - 1) + 1 : from);
      const isBlock = end - start === 2 && this.blocks.has(from);
      const node = new Node(type, field, from, to, parents.at(-1)?.node ?? block, this);
      if (isBlock) {
        // Statements as a macro's argument, as in `LLVM_DEBUG({ ... })`, look like a list while they are empty.
        const holdsStatements = type === "initializer_list" && /(;|\bif\b.*\})\s*\}$/s.test(node.code);
        if (holdsStatements || !(WRAPPERS[type] || SCOPES.has(type))) node.type = "compound_statement";
        node.postpone();
      } else parents.push({ node, depth });
    }
  }
}

/** The position of the first of some nodes in order that starts after an offset. */
export function indexAfter(nodes: readonly Node[], offset: number): number {
  return countLeading(nodes.length, (index) => (nodes[index] as Node).start <= offset);
}
