/** The checkout with this run's edits laid over it: which files there are, what they include, and which hold a word. */
import type { Checkout } from "../../engine/project.js";
import { STANDARD_HEADERS } from "../../llvm/library.js";
import { append, groupBy, obtain } from "../../text/groups.js";
import { offsetsOfWord, WordIndex } from "./words.js";

interface Summary {
  /** Those in comments and dead branches too, which only widens a search. */
  readonly includes: readonly string[];
  readonly pastes: boolean;
  readonly hasMacros: boolean;
}

const INCLUDE = /#[ \t]*(?:include|import)[ \t]*["<]([^">\r\n]+)/g;
/** The tables stand in for these. */
const LLVM_HEADER = /[\\/]include[\\/](?:llvm|clang|mlir)(?:-c)?[\\/]/;

/** A template's code is mixed with another language, so a name in it can only be seen to be there. */
export const isTemplate = (path: string): boolean => /\.(?:in|y|yy|ypp|l|ll|lpp|lex|td)$/i.test(path);

const segmentsOf = (path: string): string[] => path.split(/[\\/]/);
const baseName = (path: string): string => path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
const stemOf = (path: string): string => baseName(path).replace(/\..*/, "");

function sharedLength(one: string, other: string): number {
  const [a, b] = [segmentsOf(one), segmentsOf(other)];
  const differing = a.findIndex((segment, index) => segment !== b[index]);
  return differing < 0 ? a.length : differing;
}

export class Sources {
  private readonly overlay = new Map<string, string>();
  private byName: Map<string, string[]> | undefined;
  private summaries: Map<string, Summary> | undefined;
  private includers: Map<string, string[]> | undefined;
  private unreadable: string | undefined;
  private readonly words = new WordIndex();
  private readonly editedWords = new WordIndex();
  private readonly holders = new Map<string, readonly string[]>();
  /** For each file, the words that it was searched for. */
  private readonly searched = new Map<string, Map<string, readonly number[]>>();
  private readonly included = new Map<string, readonly string[]>();
  private readonly audiences = new Map<string, ReadonlySet<string>>();
  private all: readonly string[] | undefined;
  private readonly resolved = new Map<string, readonly string[]>();
  /** The texts of files that were found by a search, or asked for. */
  private readonly texts = new Map<string, string | undefined>();

  constructor(
    readonly checkout: Checkout,
    private readonly targets: readonly string[],
  ) {}

  text(path: string): string | undefined {
    return this.overlay.get(path) ?? obtain(this.texts, path, () => this.checkout.read(path));
  }

  /** A text that is not worth keeping. */
  peek(path: string): string | undefined {
    return this.overlay.get(path) ?? this.texts.get(path) ?? this.checkout.read(path);
  }

  edit(path: string, text: string): void {
    this.overlay.set(path, text);
    this.searched.delete(path);
    this.editedWords.add(path, text);
  }

  paths(): readonly string[] {
    this.all ??= [...new Set([...this.checkout.sources(), ...this.targets])];
    return this.all;
  }

  /** A path without the folders that all sources are in. */
  relativeToRoot(path: string): string {
    const all = this.checkout.sources();
    const segments = segmentsOf(path);
    const shared = Math.min(sharedLength(all[0] ?? path, all.at(-1) ?? path), segments.length - 1);
    // A library of headers has all its sources in its public folder.
    const include = segments.lastIndexOf("include", shared);
    return segments.slice(include >= Math.max(0, shared - 2) ? include : shared).join("/");
  }

  /** Why a search of the checkout may miss a file. */
  whyIncomplete(): string | undefined {
    this.allSummaries();
    return (
      this.checkout.whyIncomplete() ?? (this.unreadable && `${this.checkout.display(this.unreadable)} cannot be read`)
    );
  }

  private allSummaries(): Map<string, Summary> {
    if (this.summaries) return this.summaries;
    this.summaries = new Map();
    for (const path of this.paths()) {
      const text = this.peek(path);
      if (text === undefined) this.unreadable ??= path;
      else {
        this.summaries.set(path, summarize(text));
        this.words.add(path, text);
      }
    }
    return this.summaries;
  }

  /** The files that may hold a word. */
  mayHold(word: string): readonly string[] {
    this.allSummaries();
    const unedited = obtain(this.holders, word, () => this.words.holdersOf(word));
    if (this.overlay.size === 0) return unedited;
    return [...unedited.filter((path) => !this.overlay.has(path)), ...this.editedWords.holdersOf(word)];
  }

  holds(path: string, word: string): boolean {
    return this.offsetsOf(path, word).length > 0;
  }

  offsetsOf(path: string, word: string): readonly number[] {
    if (!(this.overlay.has(path) ? this.editedWords : this.words).mayHold(path, word)) return [];
    const known = obtain(this.searched, path, () => new Map<string, readonly number[]>());
    return obtain(known, word, () => offsetsOfWord(this.peek(path) ?? "", word));
  }

  /** Whether a file's code may become part of another's functions: as a macro, or as an included fragment. */
  lendsCode(path: string): boolean {
    return !/\.(?:h|hh|hpp|cc|cpp|cxx)$/.test(path) || this.allSummaries().get(path)?.hasMacros !== false;
  }

  pastes(path: string): boolean {
    return this.allSummaries().get(path)?.pastes === true;
  }

  /** The files that an `#include` may mean: those that end in its name, nearest first. No include path is needed. */
  candidates(name: string, from: string): readonly string[] {
    this.byName ??= groupBy(this.paths(), baseName);
    const namesakes = this.byName.get(baseName(name)) ?? [];
    const tail = segmentsOf(name).filter((segment) => !/^\.\.?$/.test(segment));
    if (namesakes.length === 0 || STANDARD_HEADERS.test(name)) return [];
    return obtain(this.resolved, `${from.slice(0, -baseName(from).length)}\0${name}`, () => {
      const fitting = namesakes.filter((path) => segmentsOf(path).slice(-tail.length).join() === tail.join());
      const nearness = (path: string) => sharedLength(path, from) * 100 - segmentsOf(path).length;
      return fitting.sort((a, b) => nearness(b) - nearness(a));
    });
  }

  /** The file to read for an `#include`. One of LLVM's own headers is read only by the source of the same name. */
  header(name: string, from: string): string | undefined {
    const path = this.candidates(name, from).find((candidate) => candidate !== from);
    return path && LLVM_HEADER.test(path) && stemOf(path) !== stemOf(from) ? undefined : path;
  }

  /** The files that may include a file, directly or not, and the headers and fragments that those bring along. */
  seeing(path: string): ReadonlySet<string> {
    if (!this.includers) {
      this.includers = new Map();
      for (const [each, { includes }] of this.allSummaries()) {
        for (const name of includes) append(this.includers, baseName(name), each);
      }
    }
    return obtain(this.audiences, path, () => {
      const found = new Set([path]);
      for (const each of found) {
        for (const includer of this.includers?.get(baseName(each)) ?? []) {
          if (!found.has(includer) && this.includedBy(includer).includes(each)) found.add(includer);
        }
      }
      for (const each of found) for (const included of this.includedBy(each)) found.add(included);
      return found;
    });
  }

  /** What a file may include directly. A header beside it is the only one that its name can mean. */
  private includedBy(path: string): readonly string[] {
    return obtain(this.included, path, () =>
      (this.allSummaries().get(path)?.includes ?? []).flatMap((name) => {
        const candidates = this.candidates(name, path).filter((candidate) => candidate !== path);
        return candidates[0] === path.slice(0, -baseName(path).length) + name ? candidates.slice(0, 1) : candidates;
      }),
    );
  }
}

function summarize(text: string): Summary {
  // A slice would keep the whole text alive.
  const names = Array.from(text.matchAll(INCLUDE), ([, name]) => name).join("\n");
  const includes = names === "" ? [] : Buffer.from(names, "latin1").toString().split("\n");
  return { includes, pastes: text.includes("##"), hasMacros: /define[ \t]+\w+(?:\(|[ \t]+\S|\\)/.test(text) };
}
