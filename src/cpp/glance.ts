/**
 * Tests on bare text that show a trigger to be of no interest, which spares its function the parse.
 * Each answers false when in doubt.
 */
export class Glance {
  private declared: Map<string, string[]> | undefined;
  private readonly matches = new Map<RegExp, boolean>();

  /** `code` is a file without its comments. */
  constructor(private readonly code: string) {}

  before(offset: number): string {
    return this.code.slice(Math.max(0, offset - 120), offset);
  }

  startsWith(word: string, offset: number): boolean {
    return this.code.startsWith(word, offset);
  }

  holds(pattern: RegExp): boolean {
    const matches = this.matches.get(pattern) ?? this.code.search(pattern) >= 0;
    this.matches.set(pattern, matches);
    return matches;
  }

  /** The text from the start of the statement at an offset to the end of its function, or further. */
  restOfFunction(offset: number): string {
    const end = this.code.indexOf("\n}", offset);
    return this.code.slice(this.code.lastIndexOf(";", offset) + 1, end < 0 ? undefined : end);
  }

  /** Whether the first argument of the call named at an offset is sure to be of one of some classes. */
  isFirstArgumentOf(offset: number, classes: RegExp): boolean {
    const name = /^\w+\s*\(\s*(\w+)\s*[,)]/.exec(this.code.slice(offset, offset + 120))?.[1];
    return name !== undefined && this.isDeclaredOnlyAs(name, classes);
  }

  /** The same for the receiver of the method named at an offset. */
  isReceiverOf(offset: number, classes: RegExp): boolean {
    const before = this.before(offset);
    const cast = /cast<(?:llvm::)?(\w+)>\((?:[^()]|\([^()]*\))*\)\s*->$/.exec(before)?.[1];
    const name = cast ? undefined : /(?<![\w.>])(\w+)->$/.exec(before)?.[1];
    return cast ? classes.test(cast) : name !== undefined && this.isDeclaredOnlyAs(name, classes);
  }

  private isDeclaredOnlyAs(name: string, classes: RegExp): boolean {
    if (!this.declared) {
      this.declared = new Map();
      const declaration =
        /\b(auto|[A-Z]\w*)(?: ?[*&]+ ?| )(\w+)\s*(?:=\s*(?:llvm::)?(?:dyn_)?cast<(?:llvm::)?(\w+)>\((?:[^()]|\([^()]*\))*\)\s*[;)]|[=;,):(])/g;
      for (const { 1: type = "", 2: variable = "", 3: cast } of this.code.matchAll(declaration)) {
        const className = type === "auto" && cast ? cast : type;
        if (!this.declared.get(variable)?.push(className)) this.declared.set(variable, [className]);
      }
    }
    return this.declared.get(name)?.every((className) => classes.test(className)) === true;
  }
}
