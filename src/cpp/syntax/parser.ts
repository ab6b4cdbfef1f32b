/** Parses expressions with tree-sitter. Names do not affect the grammar, so each shape of expression is parsed once. */
import { MAX_NESTING } from "../../engine/limits.js";
import { obtain } from "../../text/groups.js";
import { openParser } from "./binding.js";
import type { Cursor } from "./cursor.js";

/** A named node, which covers the words from `first` to `last`. */
export interface Shape {
  readonly type: string;
  readonly first: number;
  readonly last: number;
  readonly children: readonly Shape[];
}

export interface Reading {
  /** Undefined for a syntax error. */
  readonly shape: Shape | undefined;
  /** Whether each pair of empty parentheses is that of a call, and not a part of a type. */
  readonly emptiesAreCalls: boolean;
}

const PREFIX = "int a=";
const NO_CHILDREN: readonly Shape[] = [];
/** What is inside these is read from the tokens. */
const LEAVES = /identifier$|^(?:number|string|char)_literal$|^(?:type_descriptor|template_\w+|concatenated_string)$/;

const emptyCallsIn = ({ type, first, last, children }: Shape): number =>
  children.reduce((sum, child) => sum + emptyCallsIn(child), Number(type === "argument_list" && last === first + 1));

export class ExpressionParser {
  private parse: ((text: string) => Cursor) | undefined;
  private readonly readings = new Map<string, Reading>();
  /** For each kind of node, its name if it has one. Each question to the binding costs a native call. */
  private readonly kinds = new Map<number, { readonly type: string; readonly isLeaf: boolean } | undefined>();

  /** `words` are tokens in which all names and all literals of a kind are alike. */
  readingOf(words: readonly string[]): Reading {
    return obtain(this.readings, words.join(" "), () => {
      const shape = this.read(words);
      const empties = words.filter((word, index) => word === "(" && words[index + 1] === ")").length;
      return { shape, emptiesAreCalls: shape !== undefined && emptyCallsIn(shape) === empties };
    });
  }

  private read(words: readonly string[]): Shape | undefined {
    const isList = words[0] === "{";
    let text = isList ? PREFIX : `${PREFIX}(`;
    const wordAt = new Map<number, number>();
    const wordEndingAt = new Map<number, number>();
    for (const [index, word] of words.entries()) {
      wordAt.set(text.length, index);
      text += word;
      wordEndingAt.set(text.length, index);
      if (word !== ">" || !words[index + 1]?.startsWith(">")) text += " ";
    }
    this.parse ??= openParser();
    const cursor = this.parse(`${text}${isList ? "" : ")"};`);
    try {
      return cursor.hasError ? undefined : this.copy(cursor, wordAt, wordEndingAt, words.length - 1);
    } finally {
      cursor.dispose();
    }
  }

  /** The outermost node that covers exactly all the words. */
  private copy(cursor: Cursor, wordAt: Map<number, number>, wordEndingAt: Map<number, number>, end: number) {
    const root: Shape[] = [];
    const open: Shape[][] = [root];
    for (;;) {
      const kind = obtain(this.kinds, cursor.nodeTypeId, () =>
        cursor.nodeIsNamed ? { type: cursor.nodeType, isLeaf: LEAVES.test(cursor.nodeType) } : undefined,
      );
      if (kind) {
        const siblings = open.at(-1) as Shape[];
        const first = wordAt.get(cursor.startIndex);
        const last = first === undefined ? undefined : wordEndingAt.get(cursor.endIndex);
        const children: Shape[] | undefined = !kind.isLeaf && cursor.gotoFirstChild() ? [] : undefined;
        const isOwn = first !== undefined && last !== undefined;
        if (isOwn) siblings.push({ type: kind.type, first, last, children: children ?? NO_CHILDREN });
        if (children) {
          if (open.push(isOwn ? children : siblings) > MAX_NESTING) return undefined;
          continue;
        }
      }
      while (!cursor.gotoNextSibling()) {
        if (!cursor.gotoParent()) return root.find(({ first, last }) => first === 0 && last === end);
        open.pop();
      }
    }
  }
}
