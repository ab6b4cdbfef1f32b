import { Refusal } from "../../engine/errors.js";
import type { Options } from "../../engine/options.js";
import type { CppType } from "../syntax/declarations.js";
import type { Node } from "../syntax/tree.js";
import type { ProjectView } from "./includes.js";
import { IncludeGraph, isApiHeader } from "./includes.js";
import type { ClassDefinition, Entity, Outline } from "./outline.js";
import { isHeader, type Macro, Unit } from "./unit.js";

const MAX_CACHED_BYTES = 5_000_000;

/** What outlasts the analysis of one file. */
interface Shared {
  readonly settings: string;
  readonly graph: IncludeGraph;
  readonly units: Map<string, Unit>;
}

const sharedByProject = new WeakMap<ProjectView, Shared>();

function sharedFor(project: ProjectView, { minLlvm, define }: Options): Shared {
  const settings = JSON.stringify([minLlvm, define]);
  let shared = sharedByProject.get(project);
  if (shared?.settings !== settings) {
    shared = { settings, graph: new IncludeGraph(project), units: new Map() };
    sharedByProject.set(project, shared);
  }
  let bytes = 0;
  // Headers are the likeliest to be wanted again.
  const recentFirst = [...shared.units].reverse().sort(([a], [b]) => Number(isHeader(b)) - Number(isHeader(a)));
  for (const [path, { text }] of recentFirst) {
    bytes += text.length;
    if (bytes > MAX_CACHED_BYTES) shared.units.delete(path);
  }
  return shared;
}

/** The file that is being migrated, and the project's declarations as each file sees them. */
export class Program {
  private readonly shared: Shared;
  private readonly memos = new Map<string, Map<unknown, unknown>>();

  constructor(
    readonly current: Unit,
    readonly project: ProjectView,
    readonly options: Options,
  ) {
    this.shared = sharedFor(project, options);
  }

  /** Remembers an answer for as long as this file is analysed. */
  memo<T>(question: string, subject: unknown, compute: () => T): T {
    let answers = this.memos.get(question);
    if (!answers) {
      answers = new Map();
      this.memos.set(question, answers);
    }
    let answer = answers.get(subject);
    if (answer === undefined && !answers.has(subject)) {
      answer = compute();
      answers.set(subject, answer);
    }
    return answer as T;
  }

  unit(path: string): Unit | undefined {
    if (path === this.current.path) return this.current;
    const { units } = this.shared;
    const known = units.get(path);
    const text = known ? undefined : this.project.read(path);
    const unit = text === undefined ? known : new Unit(path, text, this.options);
    // The map's order is the order of use.
    units.delete(path);
    if (unit) units.set(path, unit);
    return unit;
  }

  /** A file and the project's headers that it includes, nearest first. */
  visibleFrom(from: Unit): readonly Unit[] {
    return this.memo("visible", from, () => {
      const units = new Map<string, Unit | undefined>([[from.path, from]]);
      for (const [path, unit] of units) {
        for (const written of unit?.includes() ?? []) {
          const included = this.shared.graph.resolve(written, path);
          if (included && !units.has(included)) units.set(included, this.unit(included));
        }
      }
      return [...units.values()].filter((unit) => unit !== undefined);
    });
  }

  /** The files that can see a file's declarations and whose text holds a word, or matches a pattern that does. */
  usersOf(declaring: Unit, word: string, pattern?: RegExp): Unit[] {
    const { current } = this;
    const holds = (text: string | undefined) => text?.includes(word) === true && (pattern?.test(text) ?? true);
    const paths =
      isHeader(declaring.path) && !isApiHeader(declaring.path)
        ? this.shared.graph.includersHolding(declaring.path, current.path, `${pattern ?? word}`, holds)
        : [];
    const isOwnUse = declaring !== current && this.visibleFrom(current).includes(declaring) && holds(current.text);
    const others = [...paths.filter((path) => path !== current.path), ...(isOwnUse ? [current.path] : [])].sort();
    return [declaring, ...others.flatMap((path) => this.unit(path) ?? [])];
  }

  entitiesNamed(name: string, from: Unit): readonly Entity[] {
    return this.lookUp("entities", name, from, (outline) => outline.entitiesNamed(name));
  }

  classNamed(name: string, from: Unit): ClassDefinition | undefined {
    return this.lookUp("classes", name, from, (outline) => outline.classNamed(name) ?? [])[0];
  }

  aliasNamed(name: string, from: Unit): CppType | undefined {
    return this.lookUp("aliases", name, from, (outline) => outline.aliasNamed(name) ?? [])[0];
  }

  enumeratorNamed(name: string, from: Unit): Node | undefined {
    return this.lookUp("enumerators", name, from, (outline) => outline.enumeratorNamed(name) ?? [])[0];
  }

  macrosNamed(name: string, from: Unit): readonly Macro[] {
    return this.macrosIn(from).get(name) ?? [];
  }

  macrosIn(from: Unit): ReadonlyMap<string, readonly Macro[]> {
    return this.memo("macros", from, () => {
      const macros = new Map<string, Macro[]>();
      for (const macro of this.visibleFrom(from).flatMap((unit) => unit.macros())) {
        macros.set(macro.name, [...(macros.get(macro.name) ?? []), macro]);
      }
      return macros;
    });
  }

  private lookUp<T>(
    question: string,
    name: string,
    from: Unit,
    find: (outline: Outline) => T | readonly T[],
  ): readonly T[] {
    const answers = this.memo(question, from, () => new Map<string, readonly T[]>([["", []]]));
    let found = answers.get(name);
    if (!found) {
      found = this.memo("outlines", from, () =>
        this.visibleFrom(from).flatMap((unit) => outlineOf(unit, this) ?? []),
      ).flatMap(find);
      answers.set(name, found);
    }
    return found;
  }
}

/** Another file that is past a limit declares nothing; it is refused when its own turn comes. */
export function outlineOf(unit: Unit, { current }: Program): Outline | undefined {
  try {
    return unit.outline();
  } catch (error) {
    if (error instanceof Refusal && unit !== current) return undefined;
    throw error;
  }
}
