import { lastAtOrBefore, type Range } from "../../text/ranges.js";
import type { IrFile } from "../file.js";
import type { Statement } from "../syntax/statement.js";
import { tokenAt } from "../syntax/tokens.js";

/** A function definition. Its range runs to the closing brace of its body. */
export interface IrFunction extends Range {
  /** With its `@`. */
  readonly name: string;
}

const DEFINITION = /^[ \t]*define\b[^@]*(@(?:"[^"]*"|[\w.$-]+))/;

class FunctionIndex {
  readonly all: IrFunction[] = [];
  private readonly starts: number[];
  private readonly byName: ReadonlyMap<string, IrFunction>;

  constructor(file: IrFile) {
    const { text } = file;
    let open: Omit<IrFunction, "end"> | undefined;
    for (const { kind, start, end } of file.regionsMatching(/\bdefine\b|\}(?=[ \t\r]*(?:;|$))/gm)) {
      if (kind !== "code") continue;
      const source = text.slice(start, end);
      const name = DEFINITION.exec(source)?.[1];
      if (name) open = { name, start };
      if (open && endsBody(file.code({ start, end }), Boolean(name))) {
        this.all.push({ ...open, end });
        open = undefined;
      }
    }
    this.starts = this.all.map(({ start }) => start);
    this.byName = new Map(this.all.map((one) => [one.name, one]));
  }

  named(name: string): IrFunction | undefined {
    return this.byName.get(name);
  }

  around(offset: number): IrFunction | undefined {
    const candidate = this.all[lastAtOrBefore(this.starts, offset)];
    return candidate && offset < candidate.end ? candidate : undefined;
  }

  /** The function that a comment at this offset most likely describes: the next, or else the last. */
  near(offset: number): IrFunction | undefined {
    return this.all[lastAtOrBefore(this.starts, offset) + 1] ?? this.all.at(-1);
  }
}

function endsBody({ tokens }: Statement, isHeader: boolean): boolean {
  const { text, partner } = tokenAt(tokens, tokens.length - 1);
  if (text !== "}") return false;
  // A brace with a partner closes a constant or a type, unless the whole function is one statement.
  return partner < 0 || isHeader || tokens.slice(partner).some((token) => /^(?:ret|br|unreachable)$/.test(token.text));
}

export function functionsOf(file: IrFile): FunctionIndex {
  return new FunctionIndex(file);
}
