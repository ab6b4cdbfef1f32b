/** Walks one syntax tree, from its root. */
export interface Cursor {
  readonly nodeTypeId: number;
  readonly nodeType: string;
  readonly nodeIsNamed: boolean;
  readonly startIndex: number;
  readonly endIndex: number;
  gotoFirstChild(): boolean;
  gotoNextSibling(): boolean;
  gotoParent(): boolean;
  /** Whether there is a syntax error anywhere in the tree. */
  readonly hasError: boolean;
  /** Frees the tree. Call it once, last. */
  dispose(): void;
}

/** The numbers that stand for a node of a flat tree. `parent` and `next`, its sibling, are offsets or `NONE`. */
const SLOT = { type: 0, start: 1, end: 2, parent: 3, next: 4 } as const;
const WIDTH = Object.keys(SLOT).length;
const NONE = -1;

/** A tree as plain data, which passes between threads. */
export interface FlatTree {
  /** Parents first. */
  readonly nodes: Int32Array;
  readonly types: ReadonlyMap<number, { readonly name: string; readonly isNamed: boolean }>;
  readonly hasError: boolean;
}

export function flatten(cursor: Omit<Cursor, "hasError" | "dispose">, hasError: boolean): FlatTree {
  const nodes: number[] = [];
  const types = new Map<number, { name: string; isNamed: boolean }>();
  for (let parent = NONE; ; ) {
    let at = nodes.length;
    const { nodeTypeId: type, startIndex: start, endIndex: end } = cursor;
    if (!types.has(type)) types.set(type, { name: cursor.nodeType, isNamed: cursor.nodeIsNamed });
    nodes.push(type, start, end, parent, NONE);
    if (cursor.gotoFirstChild()) {
      parent = at;
      continue;
    }
    while (!cursor.gotoNextSibling()) {
      if (!cursor.gotoParent()) return { nodes: Int32Array.from(nodes), types, hasError };
      at = parent;
      parent = nodes[at + SLOT.parent] as number;
    }
    nodes[at + SLOT.next] = nodes.length;
  }
}

export class FlatCursor implements Cursor {
  private at = 0;

  constructor(private readonly tree: FlatTree) {}

  get nodeTypeId(): number {
    return this.slot(SLOT.type);
  }

  get nodeType(): string {
    return this.tree.types.get(this.nodeTypeId)?.name ?? "";
  }

  get nodeIsNamed(): boolean {
    return this.tree.types.get(this.nodeTypeId)?.isNamed ?? false;
  }

  get startIndex(): number {
    return this.slot(SLOT.start);
  }

  get endIndex(): number {
    return this.slot(SLOT.end);
  }

  get hasError(): boolean {
    return this.tree.hasError;
  }

  gotoFirstChild(): boolean {
    return this.slot(WIDTH + SLOT.parent) === this.at && this.goto(this.at + WIDTH);
  }

  gotoNextSibling(): boolean {
    return this.goto(this.slot(SLOT.next));
  }

  gotoParent(): boolean {
    return this.goto(this.slot(SLOT.parent));
  }

  dispose(): void {}

  private slot(offset: number): number {
    return this.tree.nodes[this.at + offset] ?? NONE;
  }

  private goto(node: number): boolean {
    if (node !== NONE) this.at = node;
    return node !== NONE;
  }
}
