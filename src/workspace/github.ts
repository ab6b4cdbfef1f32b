import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { gitTopLevel } from "./listing.js";
import { nameFrom, realPathSoFar } from "./paths.js";

/** A name that is relative to the working directory, as GitHub needs it to place an annotation. */
export function nameInWorkspace(name: string): string {
  const cwd = realpathSync.native(".");
  const { GITHUB_WORKSPACE: given } = process.env;
  return nameFrom(given ? realPathSoFar(resolve(given)) : (gitTopLevel(cwd) ?? cwd), resolve(cwd, name));
}
