/** The syntax of FileCheck's `{{regex}}` and `[[capture]]` blocks. */

/** The end of the block that starts at `start`, or -1 if none does. */
export function patternEnd(text: string, start: number, limit: number): number {
  const opener = text[start];
  if (text[start + 1] !== opener) return -1;
  if (opener === "{") {
    // Of three braces, the first belongs to a struct.
    if (text[start + 2] === "{") return -1;
    for (let i = start + 2; i + 1 < limit; i++) if (text[i] === "}" && text[i + 1] === "}") return i + 2;
    return -1;
  }
  if (opener !== "[" || !/[\w$@#]/.test(text[start + 2] ?? "")) return -1;
  let depth = 0;
  for (let i = start + 2; i + 1 < limit; i++) {
    const char = text[i];
    if (char === "\\") i++;
    else if (char === "[") depth++;
    else if (char === "]" && depth > 0) depth--;
    else if (char === "]") return text[i + 1] === "]" ? i + 2 : -1;
  }
  return -1;
}

export interface Capture {
  readonly name: string;
  /** What a definition matches: for a numeric variable an expression, or nothing. Absent for a use. */
  readonly regex?: string;
  /** Of a numeric variable, as in `%u,`. */
  readonly format?: string;
}

/** Reads `[[NAME]]`, `[[NAME:regex]]` and their numeric forms. A numeric variable is named with its `#`. */
export function captureOf(block: string): Capture | undefined {
  const numeric = /^\[\[#\s*(%[^,]*,\s*)?(\$?[A-Za-z_]\w*)\s*(?::(.*))?\]\]$/s.exec(block);
  if (numeric && (numeric[1] === undefined || numeric[3] !== undefined))
    return { name: `#${numeric[2]}`, regex: numeric[3], format: numeric[1] };
  const match = /^\[\[(\$?[A-Za-z_]\w*)(?::(.*))?\]\]$/s.exec(block);
  return match ? { name: match[1] as string, regex: match[2] } : undefined;
}

/** The variables that a numeric block computes with, as `[[#A+8]]` and `[[#%x,A]]` do. Such a use can define none. */
export function operandsOf(block: string): string[] {
  const capture = captureOf(block);
  if (!block.startsWith("[[#") || (capture && capture.regex === undefined)) return [];
  const expression = capture?.regex ?? block.slice(3).replace(/^\s*%[^,]*,/, "");
  return Array.from(expression.matchAll(/(?<![\w@$])\$?[A-Za-z_]\w*\b(?!\s*\()/g), ([name]) => `#${name}`);
}

/** The regex that a block spells out; absent for the use of a capture. */
export function regexOf(block: string): string | undefined {
  return block.startsWith("{{") ? block.slice(2, -2) : captureOf(block)?.regex;
}

/** Whether the block matches any run of words, as `{{.*}}` and `{{[^,]*}}` do. */
export function isWildcard(block: string): boolean {
  return /^\(?(?:\.|\[\^[^ \]]+\])[*+]\)?$/.test(regexOf(block) ?? "");
}
