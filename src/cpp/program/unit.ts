import type { Options } from "../../engine/options.js";
import { lastAtOrBefore } from "../../text/ranges.js";
import { Branches } from "../syntax/branches.js";
import { type Masked, maskSource, type Range } from "../syntax/mask.js";
import { readingsOf } from "../syntax/readings.js";
import { type CppText, type Node, Tree } from "../syntax/tree.js";
import { Outline } from "./outline.js";

export interface Macro {
  readonly name: string;
  /** Absent for a macro without parentheses. */
  readonly parameters: readonly string[] | undefined;
  readonly body: Range;
  readonly tree: Tree;
}

/** The names are decoded as paths are, which also keeps them from pinning the whole text in memory. */
export function includesIn(text: string): string[] {
  const names: string[] = [];
  const include = /#[ \t]*(?:include|import)[ \t]*["<]([^">\n]+)/y;
  for (let hash = text.indexOf("#"); hash >= 0; hash = text.indexOf("#", hash + 1)) {
    include.lastIndex = hash;
    const name = include.exec(text)?.[1];
    if (name) names.push(Buffer.from(name, "latin1").toString());
  }
  return names;
}

export function isHeader(path: string): boolean {
  return !/\.(c|cc|cp|cpp|cxx|c\+\+|cu|mm)$/i.test(path);
}

function once<T>(compute: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= compute());
}

const ids = new Map<string, number>();

/** One C or C++ file. Nothing is worked out before it is asked for. */
export class Unit implements CppText {
  constructor(
    readonly path: string,
    readonly text: string,
    private readonly options: Options,
  ) {
    this.id = ids.get(path) ?? ids.size;
    ids.set(path, this.id);
  }

  readonly id: number;

  private readonly mask = once(() => maskSource(this.text));
  private readonly readBranches = once(() => new Branches(this.masked, this.options));
  private readonly macroStarts = once(() => this.macros().map(({ body }) => body.start));
  private readonly newlines = once(() => Array.from(this.text.matchAll(/\n/g), ({ index }) => index));

  readonly includes = once(() => includesIn(this.text));
  readonly trees = once(() => readingsOf(this.masked, this.branches).map((code) => new Tree(this, code)));
  readonly outline = once(() => new Outline(this.trees(), new Set([...this.namespaces(), "llvm", "clang"])));

  /** The namespaces that the file opens or uses. */
  readonly namespaces = once(() => {
    const matches = this.masked.code.matchAll(
      /\bnamespace\s+([\w:]+)(?=\s*(?:;|\{(?!\s*(?:(?:class|struct)\s+\w+;\s*)+\})))/g,
    );
    return new Set(Array.from(matches).flatMap((match) => match[1]?.split("::") ?? []));
  });

  readonly importedFromLlvm = once(
    () => new Set(Array.from(this.masked.code.matchAll(/using\s+(?:::)?llvm::(\w+)\s*;/g), (match) => match[1])),
  );

  readonly macros = once((): Macro[] => {
    const { code, directives } = this.masked;
    return directives.flatMap(({ name, restStart, end }) => {
      const head = name === "define" && /^\s*(\w+)(?:\(([^)]*)\))?/.exec(code.slice(restStart, end));
      if (!head || this.branches.releasesAt(restStart).length === 0) return [];
      const body = { start: restStart + head[0].length, end };
      const parameters = head[2] === undefined ? undefined : (head[2].match(/\w+/g) ?? []);
      return { name: head[1] ?? "", parameters, body, tree: new Tree(this, code, body) };
    });
  });

  get masked(): Masked {
    return this.mask();
  }

  get branches(): Branches {
    return this.readBranches();
  }

  get isC(): boolean {
    return this.path.endsWith(".c");
  }

  lineAt(offset: number): number {
    return lastAtOrBefore(this.newlines(), offset - 1) + 2;
  }

  macroAt(offset: number): Macro | undefined {
    const macro = this.macros()[lastAtOrBefore(this.macroStarts(), offset)];
    return macro && offset < macro.body.end ? macro : undefined;
  }

  /** The node at an offset, once for each reading that holds it. */
  nodesAt(offset: number): Node[] {
    const macro = this.macroAt(offset);
    const trees = macro ? [macro.tree] : this.trees();
    return trees.filter(({ code }) => code[offset] !== " ").map(({ root }) => root.at(offset));
  }
}

export function unitOf(node: Node): Unit {
  return node.file as Unit;
}
