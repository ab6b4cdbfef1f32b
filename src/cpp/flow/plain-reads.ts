import { BUILDER_METHODS, RETYPERS } from "../llvm/functions.js";
import type { Range } from "../syntax/mask.js";

const REACH = 200;

/** Whether the characters around an lvalue show that it is only read, which spares its block the parse. */
export function isPlainRead(code: string, { start, end }: Range): boolean {
  const after = code.slice(end, end + REACH);
  const method = /^\s*->\s*(\w+)/.exec(after)?.[1];
  if (method) return !RETYPERS.has(method);
  if (/^\s*[=!]=/.test(after)) return true;
  return /^\s*[,)]/.test(after) && isReadByContext(code.slice(Math.max(0, start - REACH), start));
}

/** Whether it is a whole argument of one of LLVM's functions, or the operand of a test. */
function isReadByContext(before: string): boolean {
  const hasObject = before.endsWith(".") || before.endsWith("->");
  const prefix = (hasObject ? before.replace(/\b(?:\w+(?:\.|->))+$/, "") : before).trimEnd();
  if (/(?:!|[=!]=|\|\||\bif ?\()$/.test(prefix)) return true;
  if (!/[(,]$/.test(prefix)) return false;
  let depth = 0;
  let open = prefix.length - 1;
  for (; open >= 0 && (prefix[open] !== "(" || depth-- > 0); open--) if (prefix[open] === ")") depth++;
  const callee = /(?:::)?\w+$/.exec(prefix.slice(Math.max(0, open - 40), Math.max(0, open)))?.[0] ?? "";
  return callee === "::get" || BUILDER_METHODS.test(callee);
}
