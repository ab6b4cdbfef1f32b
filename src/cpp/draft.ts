/** One target on its way through the rounds: its edits so far, and what has been found in it. */
import type { Change, FileEdit } from "../engine/changes.js";
import type { Finding, Hint } from "../engine/finding.js";
import { mergeEdits } from "../engine/merge.js";
import type { Options } from "../engine/options.js";
import type { Target } from "../engine/project.js";
import { applyEdits, composeEdits, type Edit, editedOffsets, originalOffsets } from "../text/edits.js";
import type { Sources } from "./index/sources.js";
import type { History } from "./site.js";
import type { Explanation } from "./spell/causes.js";
import { closeGaps, finishEdit } from "./spell/finish.js";

/** A finding at its offset in the original. The places in its texts are at theirs, too. */
export interface Entry extends Omit<Finding, "status" | "cause"> {
  readonly status: Finding["status"] | Hint;
  readonly cause?: Explanation & { readonly path: string; readonly offset: number };
}

export class Draft {
  text: string;
  /** Of the original. */
  edits: readonly Edit[] = [];
  /** In the current text: where this run has replaced something. */
  history: History["edits"] = [];
  /** Those of the last round that changed it. */
  latest: History["edits"] = [];
  readonly fixes: Entry[] = [];
  /** By rule and offset. A later round overrules an earlier one. */
  readonly open = new Map<string, Entry>();
  /** The keys of those that the latest visit of the file has confirmed. */
  readonly stillOpen = new Set<string>();
  readonly suppressed = new Map<string, Pick<Finding, "rule" | "offset">>();
  inOriginal: (offset: number) => number = (offset) => offset;

  constructor(
    readonly target: Target,
    readonly original: string,
    /** Why the file is left as it is. */
    readonly failure: string | undefined,
  ) {
    this.text = original;
  }

  /** Whether the text at an offset of the current text was written by this run. */
  isNew(offset: number): boolean {
    return (
      this.inOriginal(offset) === this.inOriginal(offset + 1) ||
      this.original[this.inOriginal(offset)] !== this.text[offset]
    );
  }

  suppress(rule: string, current: number): void {
    const offset = this.inOriginal(current);
    this.suppressed.set(`${rule} ${offset}`, { rule, offset });
  }

  /** The edits of the current text that some changes come to. */
  prepare(changes: readonly { change: Change; edit: FileEdit }[]): Edit[] {
    const edits = mergeEdits(
      changes.map(({ change, edit }) => ({ rule: change.rule, edits: [finishEdit(this.text, edit)] })),
    );
    const edited = applyEdits(this.text, edits);
    const gaps = closeGaps(edited, edits);
    return gaps.length > 0 ? [...composeEdits(edits, edited, gaps)] : edits;
  }

  apply(edits: readonly Edit[]): void {
    const inEdited = editedOffsets(edits);
    let growth = 0;
    this.latest = edits.map(({ start, end, text }) => {
      const words = new Set(this.text.slice(start, end).match(/[\w$\x80-\xff]+/g));
      const entry = { start: start + growth, end: start + growth + text.length, words };
      growth += text.length - (end - start);
      return entry;
    });
    const moved = this.history.map(({ start, end, words }) => ({ start: inEdited(start), end: inEdited(end), words }));
    this.history = [...moved, ...this.latest].sort((a, b) => a.start - b.start);
    this.edits = composeEdits(this.edits, this.text, edits);
    this.text = applyEdits(this.text, edits);
    this.inOriginal = originalOffsets(this.edits);
  }
}

/** Makes each target's draft on demand: most of a large tree has no trigger. */
export class Drafts extends Map<string, Draft> {
  private readonly targets: ReadonlyMap<string, Target>;

  constructor(
    targets: readonly Target[],
    private readonly sources: Sources,
    private readonly failures: ReadonlyMap<string, string>,
  ) {
    super();
    this.targets = new Map(targets.map((target) => [target.path, target]));
  }

  override get(path: string): Draft | undefined {
    const target = super.has(path) ? undefined : this.targets.get(path);
    if (target) super.set(path, new Draft(target, this.sources.text(path) ?? "", this.failures.get(path)));
    return super.get(path);
  }

  optionsOf(path: string): Options | undefined {
    return this.targets.get(path)?.options;
  }
}
