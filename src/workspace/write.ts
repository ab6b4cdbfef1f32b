import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  lstatSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  type Stats,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { codeOf } from "./problem.js";

export interface Replacement {
  /** What the file held when it was read. */
  readonly before: Uint8Array;
  readonly after: Uint8Array;
}

const PERMISSIONS = 0o7777;

export const CHANGED = "the file changed since it was read";

/** A rename would replace even a file that the user may not write. */
export function requireWritable(path: string): void {
  try {
    accessSync(path, constants.W_OK);
  } catch (error) {
    throw codeOf(error) === "EACCES" ? new Error("the file is read-only") : error;
  }
  accessSync(dirname(path), constants.W_OK);
}

export function requireUnchanged(path: string, before: Uint8Array): void {
  if (!lstatSync(path).isFile() || !readFileSync(path).equals(before)) throw new Error(CHANGED);
}

function keepOwner(file: number, { uid, gid }: Stats): void {
  // Only root may give a file away; anyone may keep a group that they are in.
  for (const owner of [uid, -1]) {
    try {
      fchownSync(file, owner, gid);
      return;
    } catch {}
  }
}

export const randomId = () => Math.random().toString(36).slice(2);

/** Creates a file that can take the place of another by a rename: it has the same mode and owner. */
export function stage(temporary: string, bytes: Uint8Array, like: Stats): void {
  const file = openSync(temporary, "wx", 0o600);
  try {
    writeFileSync(file, bytes);
    keepOwner(file, like);
    fchmodSync(file, like.mode & PERMISSIONS);
  } finally {
    closeSync(file);
  }
}

/** Replaces a file in one step, or throws and leaves it as it was. */
export function replaceFile(path: string, { before, after }: Replacement): void {
  requireWritable(path);
  const temporary = join(dirname(path), `.opaquify-${randomId()}.tmp`);
  try {
    stage(temporary, after, lstatSync(path));
    requireUnchanged(path, before);
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}
