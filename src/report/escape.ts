// Controls, and the marks that break or reorder a line.
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

const hex = (character: string, digits: number) => character.charCodeAt(0).toString(16).padStart(digits, "0");

/** Spells out what a terminal would obey. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (character) =>
    character <= "\xff" ? `\\x${hex(character, 2)}` : `\\u${hex(character, 4)}`,
  );
}

/** A line of source for a terminal: tabs stay, and a Windows line end is not shown. */
export function printableLine(line: string): string {
  return line.replace(/\r$/, "").split("\t").map(printable).join("\t");
}

/** JSON that is safe to print too. */
export function toJson(value: unknown): string {
  return JSON.stringify(value).replace(UNSAFE, (character) => `\\u${hex(character, 4)}`);
}
