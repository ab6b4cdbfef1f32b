import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Language, languageOf } from "../engine/source.js";
import { obtain } from "../text/groups.js";
import { unicodeOf } from "../workspace/content.js";
import { nameFrom, parentOf } from "../workspace/paths.js";
import { causeOf, UsageError } from "../workspace/problem.js";
import { excluder } from "./exclusion.js";
import { readSettings, type Settings } from "./settings.js";

export const FILE_NAME = "opaquify.json";

export interface Configuration {
  readonly directory: string;
  /** The file as a message shows it. */
  readonly name: string;
  readonly settings: Settings;
  readonly excludes: (path: string) => boolean;
  /** The language of the last glob that matches. */
  readonly languageOf: (path: string) => Language | undefined;
}

function parse(path: string, name: string): unknown {
  let text: string;
  try {
    if (!statSync(path).isFile()) throw new Error("not a regular file");
    text = unicodeOf(readFileSync(path));
  } catch (error) {
    throw new UsageError(`${name}: cannot read: ${causeOf(error)}`);
  }
  if (text.trim() === "")
    throw new UsageError(`${name}: the file is empty. To only mark the project's root, write {}.`);
  try {
    return JSON.parse(text);
  } catch (error) {
    const [, problem = causeOf(error), position] = /^(.*?)(?: in JSON)? at position (\d+)/.exec(causeOf(error)) ?? [];
    const line = position ? `:${text.slice(0, Number(position)).split("\n").length}` : "";
    throw new UsageError(
      `${name}${line}: not valid JSON: ${problem.replace(/\s+/g, " ")}. JSON has no comments or trailing commas.`,
    );
  }
}

function load(directory: string, cwd: string): Configuration {
  const path = join(directory, FILE_NAME);
  const name = nameFrom(cwd, path);
  const json = parse(path, name);
  if (typeof json !== "object" || json === null || Array.isArray(json)) {
    throw new UsageError(`${name}: must hold an object, such as { "minLlvm": 17 }.`);
  }
  const { $schema: _, ...given } = json as Record<string, unknown>;
  const settings = readSettings(given, (key) => `${name}: "${key}"`);
  const globs = Object.entries(settings.languages ?? {}).map(([glob, language]) => ({
    matches: excluder([glob], directory),
    language,
  }));
  return {
    directory,
    name,
    settings,
    excludes: excluder(settings.exclude ?? [], directory),
    languageOf: (file) => globs.findLast(({ matches }) => matches(file))?.language,
  };
}

/** Finds the `opaquify.json` files above a path, reading each once. */
export class Configurations {
  private readonly chains = new Map<string, readonly string[]>();
  private readonly loaded = new Map<string, Configuration>();

  private readonly unreadable = new Set<string>();

  constructor(private readonly cwd: string) {}

  /** By the nearest configuration, or else by the extension. A mistake in a configuration is for `above` to report. */
  readonly languageOf = (path: string): Language | undefined => {
    const holder = this.holders(dirname(path)).at(-1);
    if (holder === undefined || this.unreadable.has(holder)) return languageOf(path);
    try {
      return this.at(holder).languageOf(path) ?? languageOf(path);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      this.unreadable.add(holder);
      return languageOf(path);
    }
  };

  private at(holder: string): Configuration {
    return obtain(this.loaded, holder, () => load(holder, this.cwd));
  }

  /** Outermost first, and read only when reached: one in an excluded directory may hold anything. */
  *above(directory: string): Generator<Configuration> {
    for (const holder of this.holders(directory)) yield this.at(holder);
  }

  /** The directories above this one, itself included, that hold such a file. Outermost first. */
  holders(directory: string): readonly string[] {
    let chain = this.chains.get(directory);
    if (!chain) {
      const parent = parentOf(directory);
      chain = parent ? this.holders(parent) : [];
      if (existsSync(join(directory, FILE_NAME))) chain = [...chain, directory];
      this.chains.set(directory, chain);
    }
    return chain;
  }
}
