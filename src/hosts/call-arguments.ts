/** No call to the builder is longer; this keeps an unclosed one from costing the rest of the file. */
const LONGEST_ARGUMENTS = 2000;

/** The arguments that start at an offset, just after the `(`. */
export function argumentsAt(code: string, start: number): string[] | undefined {
  const args: string[] = [];
  const end = Math.min(code.length, start + LONGEST_ARGUMENTS);
  for (let index = start, from = start, depth = 0; index < end; index++) {
    const char = code.charAt(index);
    if (depth === 0 && ",)".includes(char)) {
      args.push(code.slice(from, index).trim());
      if (char === ")") return args.filter(Boolean);
      from = index + 1;
    } else if ("([{".includes(char)) depth++;
    else if (")]}".includes(char) && --depth < 0) break;
  }
  return undefined;
}
