/** Decides what a test may run. A test is data: it gets LLVM's own tools, and paths inside the scratch folder. */
import { basename, dirname, relative, resolve } from "node:path";
import { isWithin } from "../../workspace/paths.js";
import { type Command, NotRunnable, type Redirection } from "./shell.js";

/** These take the flag that picks the pointer mode. */
const READERS_OF_IR = new Set(["opt", "llc", "llvm-as", "llvm-dis", "llvm-link", "llvm-extract"]);

/** None of these runs the code that it is given, as `lli` does, or another program, as `llvm-reduce` does. */
const TOOLS = new Set([
  ...READERS_OF_IR,
  ...["FileCheck", "count", "llvm-bcanalyzer", "llvm-dwarfdump", "llvm-mc", "llvm-modextract", "llvm-nm"],
  ...["llvm-objdump", "llvm-profdata", "llvm-readelf", "llvm-readobj", "llvm-size"],
]);

/** Options and passes that start a program, read further arguments from a file, or write where the module says. */
const UNSAFE =
  /^@|^--?(?:exec-|print-changed|(?:print-on-crash|mlgo|[\w-]*interactive)-|debuginfod)|(?:^--?|[=,(;])(?:insert-gcov-profiling|(?:[\w-]+-)?(?:dot|view)(?:-|$))/;
const LOADS_PLUGIN = /^--?(?:load|[\w-]*plugins?)(?==|$)/;
/** The values of these are patterns and names, in which a slash means nothing. */
const TEXT_OPTION = /^--?(?:D|implicit-check-not=|check-prefix|comment-prefix)/;
const PATH_SEPARATORS = /[=,;:<>()\s]/g;
const MOST_SEPARATORS = 100;
export const NULL_DEVICE = "/dev/null";

/** Where a test runs. All paths are absolute. */
export interface Place {
  readonly scratch: string;
  readonly workingDirectory: string;
  /** The copy of the test: `%s`. */
  readonly test: string;
  /** The plugins that the user allows. */
  readonly plugins: readonly string[];
}

export interface Invocation {
  readonly tool: string;
  readonly args: readonly string[];
  /** With absolute paths. */
  readonly redirections: readonly Redirection[];
  /** `not` asks for a failure, and `not --crash` for a crash. */
  readonly expects: "success" | "failure" | "crash";
  /** What its arguments name, if they are paths. */
  readonly paths: readonly string[];
}

export function readsIr(tool: string): boolean {
  return READERS_OF_IR.has(tool);
}

/** Relative paths keep the scratch folder's own name, whatever it holds, out of arguments and output. */
function substituted(word: string, { test, workingDirectory }: Place): string {
  const source = relative(workingDirectory, test);
  const values: Readonly<Record<string, string>> = {
    s: source,
    S: dirname(source),
    p: dirname(source),
    t: `${basename(test)}.tmp`,
    T: ".",
    "%": "%",
  };
  return word.replace(/%(?:\/?([sSptT%])(?!hlib|luginext)|[A-Za-z{][\w{}]*)/g, (whole, name?: string) => {
    if (!name) throw new NotRunnable(`only the test suite's configuration defines \`${whole}\``);
    return values[name] as string;
  });
}

function confined(path: string, place: Place): string {
  const absolute = resolve(place.workingDirectory, path);
  if (path === NULL_DEVICE) return path;
  if (!isWithin(place.scratch, absolute)) throw new NotRunnable(`\`${path}\` is outside the scratch folder`);
  return absolute;
}

/** No table says which options name a file to write, so whatever could be a path is held to the scratch folder. */
function pathsIn(argument: string, place: Place): string[] {
  if (!/[/\\]|\.\./.test(argument)) return [];
  const cuts = Array.from(argument.matchAll(PATH_SEPARATORS), ({ index }) => index);
  if (cuts.length > MOST_SEPARATORS) throw new NotRunnable("an argument has too many parts that may be paths");
  // A value may follow a short option directly, as in `-o/tmp/out`.
  const starts = [0, /^-*\w?/.exec(argument)?.[0].length ?? 0, /^-*\w*/.exec(argument)?.[0].length ?? 0];
  return [...(argument[0] === "-" ? starts : [0]), ...cuts.map((cut) => cut + 1)].flatMap((start) =>
    [...cuts, argument.length].map((end) => confined(argument.slice(start, end), place)),
  );
}

/** The allowed plugin of that name, in whatever folder and with whatever extension the test expects it. */
function pluginFor(written: string, { plugins }: Place): string {
  const stem = (path: string) => basename(path).replace(/(?:%shlibext|%pluginext|\.so|\.dylib|\.dll)$/, "");
  const plugin = plugins.find((allowed) => stem(allowed) === stem(written));
  if (!plugin) throw new NotRunnable(`it loads \`${basename(written)}\`, which no --allow-plugin names`);
  return plugin;
}

export function admit({ words, redirections }: Command, place: Place): Invocation {
  const negations = words[0] !== "not" ? 0 : words[1] === "--crash" ? 2 : 1;
  const [tool = "", ...rest] = words.slice(negations);
  if (!TOOLS.has(tool)) throw new NotRunnable(`\`${tool}\` is not one of the LLVM tools that a repair runs`);
  const args: string[] = [];
  const paths: string[] = [];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const loader = LOADS_PLUGIN.exec(word)?.[0];
    if (loader) {
      args.push(`${loader}=${pluginFor(word.slice(loader.length + 1) || (rest.shift() ?? ""), place)}`);
      continue;
    }
    const isText = tool === "FileCheck" && (TEXT_OPTION.test(word) || /implicit-check-not$/.test(args.at(-1) ?? ""));
    const argument = isText ? word.replaceAll("%%", "%") : substituted(word, place);
    if ((!isText && UNSAFE.test(argument)) || argument.includes("\0"))
      throw new NotRunnable(`\`${word}\` may run a program or write outside the scratch folder`);
    if (!isText) paths.push(...pathsIn(argument, place));
    args.push(argument);
  }
  const placed = redirections.map((redirection) => {
    const { operator, target } = redirection;
    if (operator !== ">&") return { ...redirection, target: confined(substituted(target, place), place) };
    if (target !== "1" && target !== "2") throw new NotRunnable(`only a shell could read \`>&${target}\``);
    return redirection;
  });
  for (const { operator, target } of placed) if (operator === "<") paths.push(target);
  const expects = (["success", "failure", "crash"] as const)[negations] as Invocation["expects"];
  return { tool, args, redirections: placed, expects, paths };
}
