/** One state of the project's sources, and the home of every cache. A round of edits makes a new one. */
import { Refusal } from "../../engine/errors.js";
import { KNOWN_MACROS, NO_RETURN, UNEXPANDED } from "../../llvm/library.js";
import { append, obtain } from "../../text/groups.js";
import { countLeading } from "../../text/ranges.js";
import { type Environment, lowerItem } from "../lower/lower.js";
import type { Body } from "../lower/tree.js";
import type { Declaration, Item, Outline } from "../syntax/declarations.js";
import { readOutline } from "../syntax/outline.js";
import { ExpressionParser } from "../syntax/parser.js";
import { type GuardOptions, type Macro, SourceFile } from "../syntax/source-file.js";
import type { Sources } from "./sources.js";

/** What is known of a file from its own text and the macros that it sees. It outlives a round that changes neither. */
interface Unit {
  readonly file: SourceFile;
  outline?: Outline;
  readonly bodies: Map<Item, readonly Body[]>;
}

const NONE: readonly never[] = [];
const MAX_TOKENS_HELD = 1_200_000;

export class Project {
  readonly answers = new Map<unknown, Map<unknown, unknown>>();
  private readonly macros = new Map<string, Macro[]>();
  private readonly declarations = new Map<string, Declaration[]>();
  private readonly loaded = new Set<SourceFile>();
  private readonly outlined = new Set<SourceFile>();
  private readonly closures = new Map<SourceFile, ReadonlySet<SourceFile>>();
  private readonly surveyed = new Set<SourceFile>();
  /** The files that are past a limit, and so may hold anything. */
  readonly refused = new Map<SourceFile, Refusal>();

  constructor(
    readonly sources: Sources,
    private readonly optionsOf: (path: string) => GuardOptions,
    private readonly units = new Map<string, Unit>(),
    private readonly parser = new ExpressionParser(),
    private readonly known = new SourceFile("", KNOWN_MACROS, optionsOf("")),
    private tokensHeld = 0,
  ) {}

  /** The project once some files have new texts. */
  after(edited: ReadonlySet<string>): Project {
    const stale = [...edited]
      .flatMap((path) => this.units.get(path)?.file ?? [])
      .filter(({ definitions }) => definitions.some(({ body }) => body.length > 0));
    const units = new Map<string, Unit>();
    for (const [path, unit] of this.units) {
      if (edited.has(path)) continue;
      const isStale = unit.outline && stale.some((file) => this.visibleFrom(unit.file).has(file));
      units.set(path, isStale ? { file: unit.file, bodies: new Map() } : unit);
    }
    return new Project(this.sources, this.optionsOf, units, this.parser, this.known, this.tokensHeld);
  }

  file(path: string): SourceFile {
    const { file } = obtain(this.units, path, () => ({
      file: new SourceFile(path, this.sources.text(path) ?? "", this.optionsOf(path)),
      bodies: new Map(),
    }));
    if (!this.loaded.has(file)) {
      this.loaded.add(file);
      for (const macro of file.definitions) append(this.macros, macro.name, macro);
    }
    return file;
  }

  /** A file, and all that it includes. */
  visibleFrom(file: SourceFile): ReadonlySet<SourceFile> {
    return obtain(this.closures, file, () => {
      const files = new Set([this.file(file.path)]);
      for (const each of files) for (const header of headersOf(this, each)) files.add(header);
      return files;
    });
  }

  /** The definitions that a macro may have at an offset of a file. */
  macrosAt(file: SourceFile, name: string, offset: number): readonly Macro[] {
    const visible = this.visibleFrom(file);
    const all = this.macros.get(name);
    if (!all || UNEXPANDED.has(name)) return this.known.macros.get(name) ?? NONE;
    const own = all.filter((macro) => macro.file === file && macro.end <= offset && offset < macro.undefinedAt);
    const latest = own.at(-1);
    if (latest && file.branches.accompanies(latest.start, offset)) return [latest];
    const included = all.filter(
      (macro) => macro.file !== file && visible.has(macro.file) && macro.undefinedAt === Infinity,
    );
    return this.known.macros.get(name) ?? [...own, ...included];
  }

  environmentOf(file: SourceFile): Environment {
    return {
      parser: this.parser,
      macros: (name, offset) => this.macrosAt(file, name, offset),
      neverReturns: (name) =>
        NO_RETURN.has(name) &&
        !this.declarationsSeenFrom(file, name).some(({ item }) => item.scope.owner ?? item.defines),
    };
  }

  outline(file: SourceFile): Outline {
    const unit = this.units.get(this.file(file.path).path) as Unit;
    const outline = unit.outline ?? this.withinLimits(file, () => readOutline(file, this.environmentOf(file).macros));
    unit.outline = outline;
    if (outline && !this.outlined.has(file)) {
      this.outlined.add(file);
      for (const declaration of outline.declarations) append(this.declarations, declaration.name, declaration);
    }
    return outline ?? { items: [], declarations: [], namespaces: new Set(), usings: [] };
  }

  private withinLimits<Result>(file: SourceFile, work: () => Result): Result | undefined {
    try {
      return this.refused.has(file) ? undefined : work();
    } catch (error) {
      // One odd file must not end the run: it is reported if it is a target, and proves nothing.
      this.refused.set(
        file,
        error instanceof Refusal ? error : new Refusal(`internal error while reading it: ${error}`),
      );
      return undefined;
    }
  }

  declarationsSeenFrom(file: SourceFile, name: string): readonly Declaration[] {
    const visible = this.visibleFrom(file);
    if (!this.surveyed.has(file)) {
      this.surveyed.add(file);
      for (const each of visible) this.outline(each);
    }
    return this.declarations.get(name)?.filter(({ item }) => visible.has(item.file)) ?? NONE;
  }

  declarationsIn(file: SourceFile, name: string): readonly Declaration[] {
    this.outline(file);
    return this.declarations.get(name)?.filter(({ item }) => item.file === file) ?? NONE;
  }

  /** Several items share their place if one macro makes them all. */
  itemsAt(file: SourceFile, offset: number): Item[] {
    const { items } = this.outline(file);
    const found: Item[] = [];
    const after = countLeading(items.length, (index) => (items[index] as Item).start <= offset);
    for (let index = after - 1; (items[index]?.end ?? 0) > offset; index--) found.push(items[index] as Item);
    return found;
  }

  /** None for an item that is past a limit. */
  bodiesOf(item: Item): readonly Body[] {
    const { file } = item;
    const { bodies } = this.units.get(file.path) as Unit;
    return obtain(bodies, item, () => {
      const lowered = this.withinLimits(file, () => lowerItem(item, this.environmentOf(file))) ?? NONE;
      for (const { tokens } of lowered) this.tokensHeld += tokens.length;
      return lowered;
    });
  }

  /** Bounds the memory of a large project. Call it between questions; expressions from before can still be asked about. */
  trim(): void {
    if (this.tokensHeld < MAX_TOKENS_HELD) return;
    this.tokensHeld = 0;
    this.answers.clear();
    for (const { bodies } of this.units.values()) bodies.clear();
  }
}

/**
 * Makes a function answer each question once for each state of the project. While an answer is being worked out, the
 * same question gets `meanwhile`, which must claim nothing.
 */
export function query<Key, Value>(
  compute: (project: Project, key: Key) => Value,
  ...meanwhile: [Value] | []
): (project: Project, key: Key) => Value {
  return (project, key) => {
    let answers = project.answers.get(compute) as Map<Key, Value> | undefined;
    if (!answers) {
      answers = new Map();
      project.answers.set(compute, answers);
    }
    const known = answers.get(key);
    if (known !== undefined || answers.has(key)) return known as Value;
    if (meanwhile.length > 0) answers.set(key, meanwhile[0] as Value);
    const value = compute(project, key);
    answers.set(key, value);
    return value;
  };
}

/** A table that lives as long as one state of the project, for answers that have several keys. */
export function table<Key, Value>(): (project: Project) => Map<Key, Value> {
  const of = query<undefined, Map<Key, Value>>(() => new Map());
  return (project) => of(project, undefined);
}

const headersOf = query((project, file: SourceFile): SourceFile[] =>
  file.includes.flatMap((name) => {
    const path = project.sources.header(Buffer.from(name, "latin1").toString(), file.path);
    return path ? project.file(path) : [];
  }),
);
