/** Reads the part of the shell's language that `RUN` lines use. Nothing here or after it calls a shell. */

/** A test that cannot be run. The message says why, as the end of a sentence. */
export class NotRunnable extends Error {}

export interface Redirection {
  readonly descriptor: number;
  /** `>&` copies the descriptor that `target` names. */
  readonly operator: "<" | ">" | ">>" | ">&";
  readonly target: string;
}

export interface Command {
  readonly words: readonly string[];
  readonly redirections: readonly Redirection[];
}

export type Pipeline = readonly Command[];

const WORD = String.raw`(?:[^\s|&;<>()'"\\$\`]|\\.|'[^']*'|"(?:[^"\\$\`]|\\.|\$(?![\w({@*#?!$-]))*")+`;
const PART = new RegExp(
  String.raw`\s*(?:(?<joiner>&&|;|\|&|\|(?!\|))|(?<from>[012&]?)(?<operator>>>|>&|>|<)\s*(?<target>${WORD})|#.*|(?<word>${WORD})|$)`,
  "sy",
);
/** In bytes. The stack of the regex above grows with a word. */
const LONGEST_COMMAND = 100_000;

function unquoted(word: string): string {
  return word.replace(
    /\\(.)|'([^']*)'|"((?:[^"\\]|\\.)*)"/gs,
    (_, escaped?: string, single?: string, double = "") => escaped ?? single ?? double.replace(/\\(["\\$`])/g, "$1"),
  );
}

const ERRORS_TO_OUTPUT: Redirection = { descriptor: 2, operator: ">&", target: "1" };

/** The pipelines of one command line, each of which has to succeed. */
export function parseCommandLine(line: string): Pipeline[] {
  if (line.length > LONGEST_COMMAND) throw new NotRunnable("its command is too long");
  const pipelines: Pipeline[] = [];
  let commands: Command[] = [];
  let words: string[] = [];
  let redirections: Redirection[] = [];
  for (let at = 0; ; at = PART.lastIndex) {
    PART.lastIndex = at;
    const groups = PART.exec(line)?.groups;
    if (!groups) throw new NotRunnable(`only a shell could read \`${line.slice(at).trim().slice(0, 40)}\``);
    const { joiner, from, operator, target, word } = groups;
    if (word) words.push(unquoted(word));
    else if (target) {
      const descriptor = from && from !== "&" ? Number(from) : Number(operator !== "<");
      redirections.push({ descriptor, operator: operator as Redirection["operator"], target: unquoted(target) });
      if (from === "&") redirections.push(ERRORS_TO_OUTPUT);
    } else {
      if (joiner === "|&") redirections.push(ERRORS_TO_OUTPUT);
      if (words.length > 0) commands.push({ words, redirections });
      else if (joiner || commands.length + redirections.length > 0) throw new NotRunnable("a command is missing");
      [words, redirections] = [[], []];
      if (joiner?.startsWith("|")) continue;
      if (commands.length > 0) pipelines.push(commands);
      commands = [];
      if (!joiner) return pipelines;
    }
  }
}
