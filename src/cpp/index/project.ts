/** One state of the project's sources, and the home of every cache. A round of edits makes a new one. */
import { Refusal } from "../../engine/errors.js";
import { KNOWN_MACROS, NO_RETURN } from "../../llvm/library.js";
import { groupBy, obtain } from "../../text/groups.js";
import { countLeading } from "../../text/ranges.js";
import { type Digest, digestOf } from "../lower/digest.js";
import { type Environment, lowerItem } from "../lower/lower.js";
import type { Body } from "../lower/tree.js";
import type { Declaration, Item, Outline } from "../syntax/declarations.js";
import { readOutline } from "../syntax/outline.js";
import { ExpressionParser } from "../syntax/parser.js";
import { type GuardOptions, type Macro, SourceFile } from "../syntax/source-file.js";
import { macrosIn } from "./macro-lookup.js";
import type { Sources } from "./sources.js";
import { type Memory, Unit } from "./units.js";

/** What all states of a project share. */
interface Common {
  readonly parser: ExpressionParser;
  /** It defines LLVM's own macros. */
  readonly known: SourceFile;
  /** Those of all the files that have been read. */
  readonly macroNames: Set<string>;
}

function commonFor(options: GuardOptions): Common {
  const known = new SourceFile("", KNOWN_MACROS, options);
  return { parser: new ExpressionParser(), known, macroNames: new Set(known.macros.keys()) };
}

const NONE: readonly never[] = [];
const NO_OUTLINE: Outline = { items: [], declarations: [], namespaces: new Set(), usings: [] };

export class Project {
  /** For each query, by its key. */
  readonly answers = new Map<unknown, Map<unknown, unknown>>();
  private readonly headers = new Map<SourceFile, readonly SourceFile[]>();
  private readonly closures = new Map<SourceFile, ReadonlySet<SourceFile>>();
  private readonly environments = new Map<SourceFile, Environment>();
  /** For each function and class, the names given to new variables, and what each is for. Unlike answers, they are never forgotten. */
  readonly newNames = new Map<string, Map<string, string>>();
  /** The files that are past a limit, and so may hold anything. */
  readonly refused = new Map<SourceFile, Refusal>();

  constructor(
    readonly sources: Sources,
    private readonly optionsOf: (path: string) => GuardOptions,
    private readonly memory: Memory,
    private readonly units = new Map<string, Unit>(),
    private readonly common = commonFor(optionsOf("")),
  ) {}

  /** The project once some files have new texts. */
  after(edited: ReadonlySet<string>): Project {
    const stale = [...edited]
      .flatMap((path) => this.units.get(path)?.file ?? [])
      .filter(({ definitions }) => definitions.some(({ body }) => body.length > 0));
    const units = new Map<string, Unit>();
    for (const [path, unit] of this.units) {
      if (edited.has(path)) continue;
      const isStale =
        (unit.outline || unit.digests.size > 0) && stale.some((file) => this.visibleFrom(unit.file).has(file));
      units.set(path, isStale ? new Unit(unit.file) : unit);
    }
    this.answers.clear();
    this.memory.keepOnly((unit) => this.units.get(unit.file.path) === unit);
    return new Project(this.sources, this.optionsOf, this.memory, units, this.common);
  }

  private unit(path: string): Unit {
    return obtain(this.units, path, () => {
      const file = new SourceFile(path, this.sources.text(path) ?? "", this.optionsOf(path));
      for (const name of file.macros.keys()) this.common.macroNames.add(name);
      return new Unit(file);
    });
  }

  file(path: string): SourceFile {
    return this.unit(path).file;
  }

  /** A file, and all that it includes, nearest first. */
  visibleFrom(file: SourceFile): ReadonlySet<SourceFile> {
    return obtain(this.closures, file, () => {
      const files = new Set([this.file(file.path)]);
      for (const each of files) for (const header of this.headersOf(each)) files.add(header);
      return files;
    });
  }

  private headersOf(file: SourceFile): readonly SourceFile[] {
    return obtain(this.headers, file, () =>
      this.sources.headersOf(file.path, file.includes).map((path) => this.file(path)),
    );
  }

  /** The definitions that a macro may have at an offset of a file. */
  macrosAt(file: SourceFile, name: string, offset: number): readonly Macro[] {
    return this.environmentOf(file).macros(name, offset);
  }

  environmentOf(file: SourceFile): Environment {
    return obtain(this.environments, file, () => ({
      parser: this.common.parser,
      macros: macrosIn(file, this.visibleFrom(file), this.common.known, this.common.macroNames),
      neverReturns: (name) =>
        NO_RETURN.has(name) &&
        !this.declarationsSeenFrom(file, name).some(({ item }) => item.scope.owner ?? item.defines),
    }));
  }

  outline(file: SourceFile): Outline {
    const unit = this.unit(file.path);
    if (unit.outline) return unit.outline;
    const outline = this.withinLimits(file, () => readOutline(file, this.environmentOf(file).macros));
    this.memory.holdOutline(unit, outline);
    return outline ?? NO_OUTLINE;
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

  /** Nearest first. */
  declarationsSeenFrom(file: SourceFile, name: string): readonly Declaration[] {
    const { tables, found } = obtain(surveys(this), file, () => ({
      tables: Array.from(this.visibleFrom(file), (each) => this.declarationsOf(each)),
      found: new Map<string, readonly Declaration[]>(),
    }));
    return obtain(found, name, () => {
      let all: readonly Declaration[] = NONE;
      for (const table of tables) {
        const own = table.get(name);
        if (own) all = all.length > 0 ? all.concat(own) : own;
      }
      return all;
    });
  }

  declarationsIn(file: SourceFile, name: string): readonly Declaration[] {
    return this.declarationsOf(file).get(name) ?? NONE;
  }

  private declarationsOf(file: SourceFile): ReadonlyMap<string, readonly Declaration[]> {
    const unit = this.unit(file.path);
    unit.byName ??= groupBy(this.outline(file).declarations, ({ name }) => name);
    this.memory.use(unit);
    return unit.byName;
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
    const unit = this.unit(file.path);
    const known = unit.bodies.get(item);
    if (known) return known;
    const lowered = this.withinLimits(file, () => lowerItem(item, this.environmentOf(file))) ?? NONE;
    this.memory.holdBodies(unit, item, lowered);
    return lowered;
  }

  /** Undefined for an item that is past a limit. */
  digestOf(item: Item): Digest | undefined {
    const { file, start, tokens } = item;
    const find = () => this.withinLimits(file, () => digestOf(item, this.environmentOf(file).macros));
    // The items that one macro makes share their start, and are expanded already.
    return tokens ? find() : obtain(this.unit(file.path).digests, start, find);
  }

  /** Whether it may soon have to make room. */
  isLarge(): boolean {
    return this.memory.isLarge();
  }

  /** Bounds the memory of a large project. No item, declaration or expression from before may be asked about again. */
  makeRoom(): void {
    if (this.memory.makeRoom()) this.answers.clear();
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

const surveys = table<
  SourceFile,
  { tables: readonly ReadonlyMap<string, readonly Declaration[]>[]; found: Map<string, readonly Declaration[]> }
>();
