import { closeSync, constants, existsSync, fstatSync, openSync, readdirSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import type { Checkout } from "../engine/project.js";
import { languageOf } from "../engine/source.js";
import { asBytes, contentOf } from "./content.js";
import { listFiles } from "./listing.js";
import { isWithin, nameFrom } from "./paths.js";
import { codeOf } from "./problem.js";
import { readAll, scratchBuffer } from "./read.js";

/** Where a run's evidence lies. All are directories. */
export interface Extent {
  /** Those that are known to hold a whole project. */
  readonly roots: readonly string[];
  /** Those with C or C++ to migrate that lie under no root. */
  readonly rootless: readonly string[];
  readonly named: readonly string[];
}

/** Files from which a build makes C or C++. */
const TEMPLATE = /\.(?:in|y|yy|ypp|l|lpp|lex|td)$/i;

/** What a path that leads to no file gives. */
const ABSENT = ["ENOENT", "ENOTDIR", "ELOOP", "ENXIO"];

const stampOf = ({ ino, size, mtimeMs, ctimeMs }: Stats) => `${ino} ${size} ${mtimeMs} ${ctimeMs}`;

function filesBeside(directory: string): string[] {
  try {
    return readdirSync(directory).map((name) => join(directory, name));
  } catch {
    return [];
  }
}

/** It reads from the disk, so no C or C++ file may be written while it is in use. */
export class DiskCheckout implements Checkout {
  private listed: { sources: readonly string[]; gap: string | undefined } | undefined;
  private readonly stamps = new Map<string, string>();
  private readonly scratch = scratchBuffer();

  /** `input` stands in for the bytes of the one target. */
  constructor(
    private readonly extent: Extent,
    private readonly cwd: string,
    private readonly targets: readonly string[],
    private readonly input?: Buffer,
    private readonly kindOf = languageOf,
  ) {}

  sources(): readonly string[] {
    this.listed ??= this.list();
    return this.listed.sources;
  }

  whyIncomplete(): string | undefined {
    const [rootless] = this.extent.rootless;
    if (rootless) return `no git repository or opaquify.json marks the project of ${this.display(rootless)}`;
    this.listed ??= this.list();
    return this.listed.gap;
  }

  display(path: string): string {
    return asBytes(nameFrom(this.cwd, path));
  }

  /** A path with no regular file behind it holds nothing, so it reads as empty. */
  read(path: string): string | undefined {
    try {
      return contentOf(this.input && path === this.targets[0] ? this.input : this.bytesOf(path)).text;
    } catch (error) {
      // A name that is not UTF-8 was listed with this character, and is not found under it.
      return ABSENT.includes(codeOf(error) ?? "") && !path.includes("\ufffd") ? "" : undefined;
    }
  }

  /** Whether a file is no longer what `read` first found. */
  hasChanged(path: string): boolean {
    const stats = this.stamps.has(path) && statSync(path, { throwIfNoEntry: false });
    return stats !== false && (!stats || stampOf(stats) !== this.stamps.get(path));
  }

  private bytesOf(path: string): Buffer {
    // Opening a FIFO would wait for a writer.
    const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      const stats = fstatSync(file);
      if (!this.stamps.has(path)) this.stamps.set(path, stampOf(stats));
      return readAll(file, stats.isFile() ? stats.size : 0, this.scratch);
    } finally {
      closeSync(file);
    }
  }

  private list() {
    const { roots, rootless, named } = this.extent;
    const isSource = (path: string) => this.kindOf(path) === "cpp" || TEMPLATE.test(path);
    const found: string[] = [];
    const gaps: string[] = [];
    const entered = new Set<string>();
    const enter = (directory: string): void => {
      if (entered.has(directory)) return;
      entered.add(directory);
      const { files, problems, repositories, isSparse } = listFiles(directory, isSource, { prefersMore: true });
      for (const file of files) found.push(file);
      if (isSparse) gaps.push("the checkout is sparse");
      for (const { path } of problems) gaps.push(`${this.display(path)} cannot be read`);
      for (const repository of repositories) {
        if (existsSync(join(repository, ".git"))) enter(repository);
        else gaps.push(`the submodule ${this.display(repository)} is not checked out`);
      }
    };
    for (const root of roots) enter(root);
    // A named directory may lie beyond the roots, or be one that git ignores.
    for (const directory of named) {
      if (!roots.some((root) => isWithin(root, directory)) || !found.some((file) => isWithin(directory, file)))
        enter(directory);
    }
    const sources = new Set([...found, ...rootless.flatMap(filesBeside).filter(isSource), ...this.targets]);
    return { sources: [...sources].sort(), gap: gaps[0] };
  }
}
