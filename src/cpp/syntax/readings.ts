import { type Branch, type Branches, type Conditional, liveBranches } from "./branches.js";
import type { Masked, Range } from "./mask.js";

const MAX_READINGS = 12;

/**
 * The texts to parse: the code without directives and dead branches. Branches that hold whole
 * statements stand side by side in one text; others, such as half a call, need a text each.
 */
export function readingsOf(masked: Masked, branches: Branches): string[] {
  const dead = branches.conditionals.flatMap((each) => each.branches.filter((branch) => branch.releases.length === 0));
  const code = blanked(masked.code, [...masked.directives, ...dead]);
  const choices = new Map<Conditional, (Branch | undefined)[]>();
  for (const conditional of branches.conditionals) {
    const live = liveBranches(conditional);
    const before = significantBefore(code, conditional.start);
    const skips = conditional.skipping.length > 0 && /[(,]/.test(before);
    if (live.length + Number(skips) < 2 || holdsWholeStatements(code, conditional, before)) continue;
    choices.set(conditional, skips ? [...live, undefined] : live);
  }

  const readings: string[] = [];
  const unread = new Map([...choices].map(([conditional, options]) => [conditional, [...options]]));
  const holdsUnread = (branch: Branch | undefined): boolean =>
    branch !== undefined && [...unread.keys()].some(({ start }) => branch.start <= start && start < branch.end);
  do {
    const hidden = new Set<Branch>();
    for (const [conditional, options] of choices) {
      let outer = conditional.branches[0]?.parent;
      while (outer && !hidden.has(outer)) outer = outer.parent;
      if (outer) continue;
      const left = unread.get(conditional);
      const chosen = left ? left.shift() : (options.find(holdsUnread) ?? options[0]);
      if (left?.length === 0) unread.delete(conditional);
      for (const option of options) if (option && option !== chosen) hidden.add(option);
    }
    readings.push(blanked(code, [...hidden]));
  } while (unread.size > 0 && readings.length < MAX_READINGS);
  return readings;
}

function blanked(code: string, ranges: readonly Range[]): string {
  if (ranges.length === 0) return code;
  const bytes = Buffer.from(code, "latin1");
  for (const { start, end } of ranges) bytes.fill(" ", start, end);
  return bytes.toString("latin1");
}

function significantBefore(code: string, offset: number): string {
  let at = offset - 1;
  while (at >= 0 && code.charCodeAt(at) <= 0x20) at--;
  return code[at] ?? ";";
}

function holdsWholeStatements(code: string, conditional: Conditional, before: string): boolean {
  const followsElse = /\s*else\b/y;
  followsElse.lastIndex = conditional.end;
  const bodies = liveBranches(conditional).map(({ start, end }) => code.slice(start, end).trim());
  if (bodies.every((body) => body === "")) return true;
  if (!/[;{}:]/.test(before) || followsElse.test(code)) return false;
  const isBalanced = (body: string, open: string, close: string) =>
    body.split(open).length === body.split(close).length;
  return bodies.every(
    (body) =>
      /^$|[;}]$/.test(body.slice(-1)) &&
      !/^(else\b|\})/.test(body) &&
      isBalanced(body, "{", "}") &&
      isBalanced(body, "(", ")"),
  );
}
