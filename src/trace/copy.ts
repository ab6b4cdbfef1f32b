/** Copies a checkout so that a build in the copy cannot lead back to the original. */
import { constants, cpSync, existsSync, lstatSync, readFileSync, readlinkSync, symlinkSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { isWithin, nameFrom } from "../workspace/paths.js";

/** What CMake, Meson and Autoconf leave at the top of a build folder, and what they start from in the sources. */
const CONFIGURATIONS = ["CMakeCache.txt", "build.ninja", "config.status"];
const BUILD_DESCRIPTIONS = ["CMakeLists.txt", "meson.build", "configure"];
const BUILD_FILE = /^(?:(?:GNUm|M|m)akefile|CMakeCache\.txt|config\.status|.*\.(?:mk|ninja|sh))$/;

export interface Copy {
  /** Build folders that were configured for the original. A build in one would compile it, and write to it. */
  readonly leftOut: string[];
  /** Build files in the copy that name the original's path. */
  readonly pointingBack: string[];
}

/** Whether a text has a folder's path, and not only that of a neighbour such as `FOLDER-old`. */
export const namesFolder = (text: string, folder: string): boolean =>
  text
    .split(folder)
    .slice(1)
    .some((rest) => !/^[\w.+-]/.test(rest));

const mentions = (file: string, root: string) => existsSync(file) && namesFolder(readFileSync(file, "utf8"), root);

function isConfiguredFor(root: string, folder: string): boolean {
  return (
    CONFIGURATIONS.some((name) => mentions(join(folder, name), root)) &&
    !BUILD_DESCRIPTIONS.some((name) => existsSync(join(folder, name)))
  );
}

/** A link into the checkout leads into the copy, and any other to where it led. */
function relocated(link: string, root: string, copy: string): string {
  const text = readlinkSync(link);
  const target = resolve(dirname(link), text);
  if (!isWithin(root, target)) return target;
  return isAbsolute(text) ? join(copy, relative(root, target)) : text;
}

/** Ignored files come too, with their times, so that an earlier build is not repeated. */
export function copyCheckout(root: string, copy: string): Copy {
  const result: Copy = { leftOut: [], pointingBack: [] };
  function filter(source: string, destination: string): boolean {
    const stats = lstatSync(source);
    if (stats.isSymbolicLink()) symlinkSync(relocated(source, root, copy), destination);
    if (stats.isFile() && BUILD_FILE.test(basename(source)) && mentions(source, root)) {
      result.pointingBack.push(nameFrom(root, source));
    }
    if (!stats.isDirectory()) return stats.isFile();
    if (source === root || !isConfiguredFor(root, source)) return true;
    result.leftOut.push(nameFrom(root, source));
    return false;
  }
  cpSync(root, copy, { recursive: true, preserveTimestamps: true, mode: constants.COPYFILE_FICLONE, filter });
  return result;
}
