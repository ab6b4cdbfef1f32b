// What git's own files say, for a repository that git refuses, or a machine that has no git.
import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import ignore, { type Ignore } from "ignore";
import { nameFrom } from "./paths.js";
import { codeOf } from "./problem.js";

function textOf(path: string): string {
  try {
    return statSync(path).isFile() ? readFileSync(path, "utf8").replace(/^\ufeff/, "") : "";
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return "";
    throw error;
  }
}

/** A user whose home is closed, as in a container, has no settings. */
const userText = (path: string) => (existsSync(path) ? textOf(path) : "");

function valuesOf(key: string, config: string): string[] {
  const lines = config.matchAll(new RegExp(String.raw`^[ \t]*${key}[ \t]*=[ \t]*(?:"(.*)"|([^;#\r\n]*))`, "gim"));
  return Array.from(lines, ([, quoted, bare = ""]) => quoted ?? bare.trim());
}

/** In a submodule or a second work tree, `.git` is a file that names the directory. */
function gitDirectories(topLevel: string): { own: string; common: string } {
  const own = resolve(topLevel, /^gitdir: (.*)/.exec(textOf(join(topLevel, ".git")))?.[1] ?? ".git");
  return { own, common: resolve(own, textOf(join(own, "commondir")).trim()) };
}

const userDirectory = () => join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git");

function setting(key: string, topLevel: string): string | undefined {
  const { own, common } = gitDirectories(topLevel);
  const user = [join(userDirectory(), "config"), join(homedir(), ".gitconfig")].map(userText);
  const repository = [join(common, "config"), join(own, "config.worktree")].map(textOf);
  return valuesOf(key, [...user, ...repository].join("\n")).at(-1);
}

export function isSparseCheckout(topLevel: string): boolean {
  return /^(?:true|yes|on|1)$/i.test(setting("sparseCheckout", topLevel) ?? "");
}

export function absentSubmodules(topLevel: string): string[] {
  const paths = valuesOf("path", textOf(join(topLevel, ".gitmodules"))).map((name) => join(topLevel, name));
  return paths.filter((path) => !existsSync(join(path, ".git")));
}

function emptyMatcher(topLevel: string): Ignore {
  return ignore({ ignorecase: setting("ignoreCase", topLevel) === "true", allowRelativePaths: true });
}

/** A pattern of an inner directory's file, as one of the top level's. */
function rebased(pattern: string, base: string): string {
  const [, negation, glob = ""] = /^(!?)(.*)$/.exec(pattern) ?? [];
  const isAnchored = glob.trimEnd().slice(0, -1).includes("/");
  return `${negation}/${base.replace(/[\\*?[\]]/g, "\\$&")}/${isAnchored ? glob.replace(/^\//, "") : `**/${glob}`}`;
}

/** The ignore rules that hold in one directory. */
export class IgnoreRules {
  private constructor(
    private readonly topLevel: string,
    private readonly matcher: Ignore,
  ) {}

  /** Nothing for a directory that is ignored itself: whoever names one wants what is in it. */
  static inside(directory: string, topLevel: string): IgnoreRules | undefined {
    if (directory !== topLevel) {
      const outer = IgnoreRules.inside(dirname(directory), topLevel);
      return outer?.ignores(directory, true) ? undefined : outer?.entering(directory);
    }
    const configured = setting("excludesFile", topLevel)?.replace(/^~(?=\/)/, homedir);
    const matcher = emptyMatcher(topLevel)
      .add(userText(resolve(topLevel, configured ?? join(userDirectory(), "ignore"))))
      .add(textOf(join(gitDirectories(topLevel).common, "info/exclude")))
      .add(textOf(join(topLevel, ".gitignore")));
    return new IgnoreRules(topLevel, matcher);
  }

  /** The rules of a directory just below this one. */
  entering(directory: string): IgnoreRules {
    const patterns = textOf(join(directory, ".gitignore")).match(/^(?!#|\s*$).+/gm);
    if (!patterns) return this;
    const base = nameFrom(this.topLevel, directory);
    const matcher = emptyMatcher(this.topLevel).add(this.matcher);
    return new IgnoreRules(this.topLevel, matcher.add(patterns.map((pattern) => rebased(pattern, base))));
  }

  ignores(path: string, isDirectory: boolean): boolean {
    return this.matcher.ignores(nameFrom(this.topLevel, path) + (isDirectory ? "/" : ""));
  }
}
