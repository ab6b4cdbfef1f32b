/** What is known of a preprocessor expression: its value lies in `[low, high]`. */
interface Bounds {
  readonly low: number;
  readonly high: number;
  /** A project's version macro, counted in major releases; the number beside it tells its unit. */
  readonly isScaled?: boolean;
}

const MAX_TOKENS = 500;
const ANY: Bounds = { low: -Infinity, high: Infinity };
const exactly = (value: number): Bounds => ({ low: value, high: value });
const fromTruth = (truth: boolean | undefined): Bounds =>
  truth === undefined ? { low: 0, high: 1 } : exactly(Number(truth));

const PRECEDENCE: readonly (readonly string[])[] = [
  ["||"],
  ["&&"],
  ["|", "&", "^"],
  ["==", "!="],
  ["<", "<=", ">", ">="],
  ["<<", ">>"],
  ["+", "-"],
  ["*", "/", "%"],
];

/** Words in a macro's name that spell a comparison with the version that follows. */
const SPELLED_COMPARISONS: readonly (readonly [RegExp, string])[] = [
  [/_(GE|GTE|AT_?LEAST|OR_(NEWER|LATER|GREATER|HIGHER|ABOVE)|SINCE|PLUS|PREREQ)(_|$)/, ">="],
  [/_(LE|LTE|AT_?MOST|OR_(OLDER|EARLIER|LESS|LOWER|BELOW))(_|$)/, "<="],
  [/_(LT|(OLDER|LESS|LOWER|EARLIER)_THAN|BEFORE|BELOW)(_|$)/, "<"],
  [/_(GT|(NEWER|GREATER|HIGHER|LATER)_THAN|AFTER|ABOVE)(_|$)/, ">"],
  [/_EQ(_|$)/, "=="],
];

// A leading underscore marks the compiler's own version, as in `__clang_major__`.
const namesLlvm = (name: string): boolean => /^(?!_).*(LLVM|CLANG)/.test(name);
const namesVersion = (name: string): boolean => namesLlvm(name) && /VER(SION)?(_|$)|MAJOR|LLVM$/.test(name);

/** Whether an `#if` condition holds for one LLVM release; undefined when that alone does not decide. */
export function conditionHolds(
  condition: string,
  release: number,
  definedAs: (name: string) => string | undefined,
): boolean | undefined {
  const tokens = condition.match(/\w+|[<>=!]=|&&|\|\||<<|>>|[^\s\\]/g) ?? [];
  if (tokens.length > MAX_TOKENS) return undefined;
  let position = 0;
  const take = (token: string): boolean => tokens[position] === token && ++position > 0;

  const binary = (level: number): Bounds => {
    const operators = PRECEDENCE[level];
    if (!operators) return primary();
    let left = binary(level + 1);
    while (operators.includes(tokens[position] ?? ""))
      left = combine(left, tokens[position++] ?? "", binary(level + 1));
    return left;
  };
  const primary = (): Bounds => {
    if (take("!")) {
      const truth = truthOf(primary());
      return fromTruth(truth === undefined ? undefined : !truth);
    }
    if (take("(")) {
      const inner = binary(0);
      return take(")") ? inner : ANY;
    }
    const token = tokens[position++] ?? "";
    if (/^\d/.test(token)) return numberIn(token);
    if (token === "defined") {
      const parenthesised = take("(");
      const name = tokens[position++] ?? "";
      if (parenthesised) take(")");
      if (definedAs(name) !== undefined) return exactly(1);
      return spelledComparison(name, [], release) ?? (name === "LLVM_VERSION_MAJOR" ? exactly(1) : ANY);
    }
    const args: Bounds[] = [];
    if (take("(")) {
      do args.push(binary(0));
      while (take(","));
      if (!take(")")) position = Infinity;
    }
    const defined = definedAs(token);
    return defined === undefined ? macroValue(token, args, release) : numberIn(defined);
  };

  const value = binary(0);
  return position === tokens.length ? truthOf(value) : undefined;
}

function numberIn(text: string): Bounds {
  const value = Number(text.replace(/[uUlL]+$/, ""));
  // In hexadecimal, projects spell LLVM 10 both as 0x0A00 and as 0x1000.
  return Number.isNaN(value) || /^0x/i.test(text) ? ANY : exactly(value);
}

function truthOf({ low, high }: Bounds): boolean | undefined {
  if (low > 0 || high < 0) return true;
  return low === high ? false : undefined;
}

function macroValue(written: string, args: readonly Bounds[], release: number): Bounds {
  const name = written.toUpperCase();
  const comparison = spelledComparison(name, args, release);
  if (comparison || !namesVersion(name)) return comparison ?? ANY;
  const [major, minor] = args;
  if (major) return major.low === major.high ? { ...exactly(major.low + (minor?.low ?? 0) / 10), isScaled: true } : ANY;
  if (/MINOR|PATCH/.test(name)) return { low: 0, high: 9 };
  return name.includes("MAJOR") ? exactly(release) : { low: release, high: release + 0.9, isScaled: true };
}

function spelledComparison(name: string, args: readonly Bounds[], release: number): Bounds | undefined {
  const operator = namesLlvm(name) && SPELLED_COMPARISONS.find(([words]) => words.test(name))?.[1];
  const version = args[0] ?? numberIn(/\d+/.exec(name)?.[0] ?? "none");
  if (!operator || version.low !== version.high) return undefined;
  return combine(exactly(release), operator, exactly(Math.floor(inReleases(version.low))));
}

/** Reads 13, 130, 1300 and 130000 alike. */
function inReleases(value: number): number {
  if (value >= 30000) return value / 10000;
  if (value >= 300) return value / 100;
  return value >= 30 ? value / 10 : value;
}

function combine(left: Bounds, operator: string, right: Bounds): Bounds {
  if (left.isScaled && !right.isScaled) {
    if (right.low !== right.high || !/^([<>]=?|[=!]=)$/.test(operator)) return ANY;
    const version = inReleases(right.low);
    const own = version === right.low ? exactly(Math.floor(left.low)) : { low: left.low, high: left.high };
    return combine(own, operator, exactly(version));
  }
  if (right.isScaled && !left.isScaled) {
    return combine(
      right,
      operator.replace(/[<>]/, (sign) => (sign === "<" ? ">" : "<")),
      left,
    );
  }
  const decide = (always: boolean, never: boolean): Bounds => fromTruth(always || (never ? false : undefined));
  const apart = left.high < right.low || right.high < left.low;
  const equal = left.low === right.high && left.high === right.low;
  const [a, b] = [truthOf(left), truthOf(right)];
  switch (operator) {
    case "||":
      return decide(a === true || b === true, a === false && b === false);
    case "&&":
      return decide(a === true && b === true, a === false || b === false);
    case "==":
      return decide(equal, apart);
    case "!=":
      return decide(apart, equal);
    case "<":
      return decide(left.high < right.low, left.low >= right.high);
    case "<=":
      return decide(left.high <= right.low, left.low > right.high);
    case ">":
      return combine(right, "<", left);
    case ">=":
      return combine(right, "<=", left);
    case "+":
      return { low: left.low + right.low, high: left.high + right.high };
    case "*":
      return left.low >= 0 && right.low >= 0 ? { low: left.low * right.low, high: left.high * right.high } : ANY;
    default:
      return ANY;
  }
}
