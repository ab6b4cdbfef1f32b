/** The checkout with this run's edits laid over it: which files there are, and which of them hold a word. */
import type { Checkout } from "../../engine/project.js";
import { obtain } from "../../text/groups.js";
import { FileSet } from "./file-set.js";
import { Includes, segmentsOf, sharedLength } from "./includes.js";
import { offsetsOfWord, WordIndex } from "./words.js";

/** A template's code is mixed with another language, so a name in it can only be seen to be there. */
export const isTemplate = (path: string): boolean => /\.(?:in|y|yy|ypp|l|ll|lpp|lex|td)$/i.test(path);

/** The files that can name something which a file declares. Without a `home`, all can. */
export interface Audience {
  readonly home?: string;
  /** Its class. A file that names it may be given the header by a flag. */
  readonly className?: string;
  /** A private member is named in its class's methods, or in a macro or a fragment that they take in. */
  readonly isPrivate?: boolean;
}

/** What one reading of all the files shows. */
interface Survey {
  readonly words: WordIndex;
  readonly pasting: readonly number[];
  /** Those whose code may become part of another's functions: as a macro, or as an included fragment. */
  readonly lending: FileSet;
  readonly unreadable: string | undefined;
}

interface Listing {
  readonly paths: readonly string[];
  readonly numbers: ReadonlyMap<string, number>;
  readonly includes: Includes;
}

const WHOLE_FILE = /\.(?:h|hh|hpp|cc|cpp|cxx)$/;
const MACRO_WITH_BODY = /define[ \t]+\w+(?:\(|[ \t]+\S|\\)/;

export class Sources {
  private readonly overlay = new Map<string, string>();
  /** The texts of files that were asked for. */
  private readonly texts = new Map<string, string | undefined>();
  private listed: Listing | undefined;
  private surveyed: Survey | undefined;
  /** The words of the files that were edited after the survey, but for those that are still `unindexed`. */
  private readonly editedWords = new WordIndex();
  private readonly unindexed = new Set<string>();
  private readonly holders = new Map<string, FileSet>();
  private readonly audiences = new Map<string, FileSet>();
  /** For each file, the offsets of the words that it was searched for. */
  private readonly searched = new Map<string, Map<string, readonly number[]>>();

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
    if (this.surveyed) this.unindexed.add(path);
  }

  private listing(): Listing {
    if (this.listed) return this.listed;
    const paths = [...new Set([...this.checkout.sources(), ...this.targets])].sort();
    this.listed = { paths, numbers: new Map(paths.map((path, file) => [path, file])), includes: new Includes(paths) };
    return this.listed;
  }

  paths(): readonly string[] {
    return this.listing().paths;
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
    const { unreadable } = this.survey();
    return this.checkout.whyIncomplete() ?? (unreadable && `${this.checkout.display(unreadable)} cannot be read`);
  }

  /** The files to read for some `#include`s. */
  headersOf(path: string, names: readonly string[]): string[] {
    return names.flatMap((name) => this.listing().includes.header(name, path) ?? []);
  }

  private survey(): Survey {
    if (this.surveyed) return this.surveyed;
    const { paths, includes } = this.listing();
    const [words, lending] = [new WordIndex(), new FileSet(paths.length)];
    const pasting: number[] = [];
    let unreadable: string | undefined;
    for (const [file, path] of paths.entries()) {
      const text = this.peek(path);
      if (text === undefined) unreadable ??= path;
      else {
        words.add(file, text);
        includes.add(file, text);
        if (text.includes("##") && !isTemplate(path)) pasting.push(file);
        if (!WHOLE_FILE.test(path) || MACRO_WITH_BODY.test(text)) lending.add(file);
      }
    }
    this.surveyed = { words, pasting, lending, unreadable };
    return this.surveyed;
  }

  /** At least the files that hold a word. */
  private mayHold(word: string): FileSet {
    const [{ words }, { paths, numbers }] = [this.survey(), this.listing()];
    for (const path of this.unindexed) this.editedWords.add(numbers.get(path) as number, this.text(path) as string);
    this.unindexed.clear();
    const holders = obtain(this.holders, word, () => new FileSet(paths.length, words.holdersOf(word)));
    for (const file of this.editedWords.holdersOf(word)) holders.add(file);
    return holders;
  }

  offsetsOf(path: string, word: string): readonly number[] {
    const known = obtain(this.searched, path, () => new Map<string, readonly number[]>());
    return obtain(known, word, () => offsetsOfWord(this.peek(path) ?? "", word));
  }

  private holds(path: string, word: string): boolean {
    return this.offsetsOf(path, word).length > 0;
  }

  private seeing(path: string): FileSet {
    const { numbers, includes } = this.listing();
    this.survey();
    return obtain(this.audiences, path, () => includes.seeing(numbers.get(path) ?? -1));
  }

  /** The files of an audience that hold a word, in order. It stops once it has more than `limit`. */
  filesHolding(word: string, { home, className, isPrivate }: Audience, limit: number): string[] {
    const [{ lending }, { paths }] = [this.survey(), this.listing()];
    const seeing = home === undefined ? undefined : this.seeing(home);
    const naming = className === undefined ? undefined : this.mayHold(className);
    const found: string[] = [];
    for (const file of this.mayHold(word).list()) {
      const path = paths[file] as string;
      const sees = !seeing || (seeing.has(file) && (!isPrivate || lending.has(file)));
      if (!sees && !(naming?.has(file) && this.holds(path, className as string))) continue;
      if (this.holds(path, word) && found.push(path) > limit) break;
    }
    return found;
  }

  /** The files that see a file, and may paste words together. */
  pastersSeeing(path: string): string[] {
    const seeing = this.seeing(path);
    return this.survey().pasting.flatMap((file) => (seeing.has(file) ? (this.paths()[file] as string) : []));
  }
}
