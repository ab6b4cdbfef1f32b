import { basename, dirname, join, sep } from "node:path";
import { includesIn } from "./unit.js";

export interface ProjectView {
  read(path: string): string | undefined;
  sourcesNear(path: string): readonly string[];
  display(path: string): string;
}

/** LLVM's and Clang's public headers: the tables stand for them. */
const API_HEADER = /^(llvm|clang)(-c)?\//;

/** Only the source of the same name reads such a header, so what its other users do is not known. */
export function isApiHeader(path: string): boolean {
  return /[\\/]include[\\/](llvm|clang)(-c)?[\\/]/.test(path);
}

const MAX_TEXT_BYTES = 16_000_000;

const stemOf = (path: string): string => basename(path).replace(/\.[^.]*$/, "");

interface Neighbourhood {
  readonly byName: ReadonlyMap<string, readonly string[]>;
  readonly answers: Map<string, readonly string[]>;
  /** For each file name, the files whose `#include` ends in it. */
  includers?: ReadonlyMap<string, readonly { path: string; written: string }[]>;
}

function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return groups;
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return a.lastIndexOf(sep, length);
}

/** Which file includes which, worked out without the build's include paths. */
export class IncludeGraph {
  private readonly texts = new Map<string, string | undefined>();
  private textBytes = 0;
  private readonly resolved = new Map<string, string | undefined>();
  private readonly neighbourhoods = new WeakMap<readonly string[], Neighbourhood>();

  constructor(private readonly project: ProjectView) {}

  resolve(written: string, from: string): string | undefined {
    if (!written.includes(".") || (API_HEADER.test(written) && stemOf(written) !== stemOf(from))) return undefined;
    const key = `${dirname(from)}\0${written}`;
    if (!this.resolved.has(key)) this.resolved.set(key, this.search(written, from));
    return this.resolved.get(key);
  }

  /** The files that include a header, directly or not, and whose text passes the test that `question` names. */
  includersHolding(
    header: string,
    near: string,
    question: string,
    test: (text: string | undefined) => boolean,
  ): readonly string[] {
    const { answers } = this.neighbourhoodOf(near);
    const includers = answers.get(header) ?? this.includersOf(header, near);
    const holding = answers.get(`${header}\0${question}`) ?? includers.filter((path) => test(this.textOf(path)));
    answers.set(header, includers).set(`${header}\0${question}`, holding);
    return holding;
  }

  private textOf(path: string): string | undefined {
    if (this.texts.has(path)) return this.texts.get(path);
    const text = this.project.read(path);
    this.textBytes += text?.length ?? 0;
    if (this.textBytes > MAX_TEXT_BYTES) {
      this.texts.clear();
      this.textBytes = 0;
    }
    this.texts.set(path, text);
    return text;
  }

  private includersOf(header: string, near: string): string[] {
    const neighbourhood = this.neighbourhoodOf(near);
    neighbourhood.includers ??= groupBy(
      this.project.sourcesNear(near).flatMap((path) =>
        includesIn(this.project.read(path) ?? "")
          .filter((written) => !API_HEADER.test(written))
          .map((written) => ({ path, written })),
      ),
      ({ written }) => basename(written),
    );
    const found = new Set([header]);
    for (const included of found) {
      for (const { path, written } of neighbourhood.includers.get(basename(included)) ?? []) {
        if (!found.has(path) && this.resolve(written, path) === included) found.add(path);
      }
    }
    return [...found].slice(1).sort();
  }

  private search(written: string, from: string): string | undefined {
    const exists = (path: string) => this.project.read(path) !== undefined;
    const beside = join(dirname(from), written);
    if (exists(beside)) return beside;
    const suffix = sep + join(written).replace(/^(\.\.[\\/])+/, "");
    const [nearest] = (this.neighbourhoodOf(from).byName.get(basename(written)) ?? [])
      .filter((path) => path.endsWith(suffix))
      .sort((a, b) => sharedLength(b, from) - sharedLength(a, from));
    if (nearest || !written.includes("/")) return nearest;
    for (let directory = dirname(from); directory !== dirname(directory); directory = dirname(directory)) {
      const candidate = join(directory, "include", written);
      if (exists(candidate)) return candidate;
    }
    return undefined;
  }

  private neighbourhoodOf(path: string): Neighbourhood {
    const sources = this.project.sourcesNear(path);
    const neighbourhood = this.neighbourhoods.get(sources) ?? {
      byName: groupBy(sources, (each) => basename(each)),
      answers: new Map(),
    };
    this.neighbourhoods.set(sources, neighbourhood);
    return neighbourhood;
  }
}
