/** How to ask FileCheck what each check matched, and how to read its answer. */

/** A place in FileCheck's input, counted from 0. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** One call of FileCheck whose checks are in the test. */
export interface Observation {
  readonly prefixes: readonly string[];
  /** The lines of its input, with their white space as FileCheck sees it. */
  readonly output: readonly string[];
  readonly isStrictAboutSpace: boolean;
  readonly ignoresCase: boolean;
  readonly hasPassed: boolean;
  /** By the line of the check, from 0. A `-COUNT` has several. */
  readonly matches: ReadonlyMap<number, readonly Position[]>;
  /** The line of the first check that failed, and FileCheck's words for it. */
  readonly error: { readonly line: number; readonly message: string } | undefined;
}

const OWN_OPTION = /^--?(?:vv?|color|dump-input[\w-]*|allow-unused-prefixes)(?:=|$)/;
const TAKES_VALUE =
  /^--?(?:check-prefix(?:es)?|comment-prefixes|input-file|implicit-check-not|dump-input(?:-context|-filter)?)$/;

/** Each option as one word. */
function joined(args: readonly string[]): string[] {
  const words: string[] = [];
  for (const argument of args)
    words.push(TAKES_VALUE.test(words.at(-1) ?? "") ? `${words.pop()}=${argument}` : argument);
  return words;
}

/** Before LLVM 13 a prefix with no check was no error, and older tests have such prefixes. */
export function tracingArguments(args: readonly string[]): string[] {
  return [
    ...joined(args).filter((word) => !OWN_OPTION.test(word)),
    "-v",
    "--dump-input=never",
    "--allow-unused-prefixes",
  ];
}

function valuesOf(args: readonly string[], option: RegExp): string[] {
  return joined(args).flatMap((word) => (option.test(word) ? word.slice(word.indexOf("=") + 1) : []));
}

export function filesOf(args: readonly string[]): { checks: string | undefined; input: string | undefined } {
  return { checks: joined(args).find((word) => !word.startsWith("-")), input: valuesOf(args, /^--?input-file=/)[0] };
}

const FOUND =
  /^.*:(\d+):\d+: remark: [\w-]+(?:\{LITERAL\})?: expected string found in input.*\n(?:.*\n){1,2}?.*:(\d+):(\d+): note: found here$/gm;
const ERROR = /^(.*?):(\d+):\d+: error: (.*)/m;

export function observe(args: readonly string[], input: string, log: string, hasPassed: boolean): Observation {
  const has = (name: string) => args.some((word) => word === `-${name}` || word === `--${name}`);
  const isStrictAboutSpace = has("strict-whitespace");
  const matches = new Map<number, Position[]>();
  for (const [, check, line, column] of log.matchAll(FOUND)) {
    const found = { line: Number(line) - 1, column: Number(column) - 1 };
    const known = matches.get(Number(check) - 1) ?? [];
    // A label is matched twice.
    const last = known.at(-1);
    if (last?.line !== found.line || last.column !== found.column) known.push(found);
    matches.set(Number(check) - 1, known);
  }
  const [, file, line, message] = ERROR.exec(log) ?? [];
  const prefixes = valuesOf(args, /^--?check-prefix(?:es)?=/).flatMap((list) => list.split(","));
  return {
    prefixes: prefixes.length > 0 ? prefixes : ["CHECK"],
    output: (isStrictAboutSpace ? input : input.replace(/[ \t]{2,}|\t/g, " ")).split(/\r?\n/),
    isStrictAboutSpace,
    ignoresCase: has("ignore-case"),
    hasPassed,
    matches,
    error: message && file !== "command line" ? { line: Number(line) - 1, message } : undefined,
  };
}
