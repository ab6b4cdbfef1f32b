// Controls, and the marks that break or reorder a line.
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

const hex = (character: string, digits: number) => character.charCodeAt(0).toString(16).padStart(digits, "0");

// GitHub's and Azure's runners obey `##[` and `##vso[` anywhere in a line.
const OBEYED = new RegExp(String.raw`${UNSAFE.source}|#(?=#(?:vso)?\[)`, "gu");

/** Spells out what a terminal or a CI runner would obey. */
export function printable(text: string): string {
  return text.replace(OBEYED, (character) =>
    character <= "\xff" ? `\\x${hex(character, 2)}` : `\\u${hex(character, 4)}`,
  );
}

/** A path that starts a line, where GitHub's runner takes `::` for a command. */
export function leadingPath(path: string): string {
  return printable(/^\s*::/.test(path) ? `./${path}` : path);
}

/** A line of source for a terminal: tabs stay, and a Windows line end is not shown. */
export function printableLine(line: string): string {
  return line.replace(/\r$/, "").split("\t").map(printable).join("\t");
}

/** JSON that is safe to print too. */
export function toJson(value: unknown): string {
  return JSON.stringify(value).replace(OBEYED, (character) => `\\u${hex(character, 4)}`);
}
