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

/** A rename would replace even a file that the user may not write. */
export function isReadOnly(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return false;
  } catch (error) {
    if (codeOf(error) === "EACCES") return true;
    throw error;
  }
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

/** Replaces a file in one step, or throws and leaves it as it was. */
export function replaceFile(path: string, { before, after }: Replacement): void {
  if (isReadOnly(path)) throw new Error("the file is read-only");
  const stats = lstatSync(path);
  const temporary = join(dirname(path), `.opaquify-${Math.random().toString(36).slice(2)}.tmp`);
  const file = openSync(temporary, "wx", 0o600);
  try {
    try {
      writeFileSync(file, after);
      keepOwner(file, stats);
      fchmodSync(file, stats.mode & PERMISSIONS);
    } finally {
      closeSync(file);
    }
    if (!stats.isFile() || !readFileSync(path).equals(before)) throw new Error("the file changed since it was read");
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}
