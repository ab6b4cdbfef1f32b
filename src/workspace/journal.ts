/**
 * The record of a commit that is under way. A later run finds it in the checkout, where anyone may have put it:
 * so it can name only C and C++ files under its own directory, and temporary files beside them.
 */

import { existsSync, lstatSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { languageOf } from "../engine/source.js";
import { builtin } from "./builtins.js";
import { nameFrom } from "./paths.js";

export const JOURNAL_NAME = ".opaquify-journal";

export type Version = "before" | "after";

/** One file of a commit, with the hash of each version. */
export interface Entry extends Readonly<Record<Version, string>> {
  readonly path: string;
  /** Names the temporary files. */
  readonly id: string;
}

export interface Journal {
  readonly path: string;
  /** The process that wrote it. */
  readonly pid?: number;
  readonly writtenAt?: number;
  readonly entries: readonly Entry[];
}

export const hashOf = (bytes: Uint8Array) => builtin("crypto").createHash("sha256").update(bytes).digest("hex");

/** Where a version of a file waits to be renamed. */
export const stagedPath = ({ path, id }: Entry, version: Version) =>
  join(dirname(path), `.opaquify-${id}-${version}.tmp`);

/** Fails if there is one already. */
export function writeJournal({ path, pid, entries }: Journal): void {
  const files = entries.map((entry) => ({ ...entry, path: nameFrom(dirname(path), entry.path) }));
  writeFileSync(path, JSON.stringify({ pid, files }), { flag: "wx" });
}

function entryFrom(
  stored: Partial<Record<keyof Entry, unknown>> | null,
  directory: string,
  kindOf: typeof languageOf,
): Entry {
  const { path: name, id, before, after } = stored ?? {};
  if (typeof name !== "string" || typeof before !== "string" || typeof after !== "string")
    throw new Error("it is damaged");
  if (typeof id !== "string" || !/^\w+$/.test(id)) throw new Error("it is damaged");
  const path = join(directory, name);
  const parent = dirname(path);
  const isInside = !name.split(/[\\/]/).some((part) => /^(?:|\.\.|\.git)$/i.test(part));
  const isLinked = existsSync(parent) && realpathSync.native(parent) !== parent;
  if (!isInside || isLinked || kindOf(path) !== "cpp") throw new Error(`${name} is no source of this checkout`);
  return { path, id, before, after };
}

export function readJournal(path: string, kindOf = languageOf): Journal {
  const stats = lstatSync(path);
  if (!stats.isFile()) throw new Error("not a regular file");
  const text = readFileSync(path, "utf8");
  // A run that was killed just after it created the file had changed nothing.
  if (text === "") return { path, entries: [] };
  const { pid, files } = JSON.parse(text) ?? {};
  if (!Array.isArray(files) || !Number.isInteger(pid) || pid <= 0) throw new Error("it is damaged");
  return {
    path,
    pid,
    writtenAt: stats.mtimeMs,
    entries: files.map((stored) => entryFrom(stored, dirname(path), kindOf)),
  };
}
