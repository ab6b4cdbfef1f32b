/** Follows the check lines of one FileCheck call, and puts operands in the place of deleted casts. */
import { applyEdits, type Edit } from "../../text/edits.js";
import type { IrFile } from "../file.js";
import type { Directive } from "../filecheck/directives.js";
import { captureOf } from "../filecheck/patterns.js";
import { startsLikeIr } from "../syntax/looks-like-ir.js";
import type { Statement } from "../syntax/statement.js";
import { continuesName, nameEnd, type Span } from "../syntax/tokens.js";
import type { CastCheck } from "./cast-checks.js";
import { numberOf, renumbering, typeNamesOf, valueTokens } from "./names.js";
import type { CastRemoval } from "./removal.js";
import type { Section } from "./sections.js";

/** What to write for a name, because of which deleted check. */
interface Alias {
  text: string;
  readonly cause?: Directive;
  /** How often each variable in `text` had been defined. */
  readonly versions?: ReadonlyMap<string, number>;
  /** For a variable, the spelling of its uses: `[[X]]` or `%[[X]]`. */
  readonly use?: string;
  /** Takes the place of `text` after one use. */
  readonly later?: string;
}

export interface Change {
  readonly edits: Edit[];
  readonly causes: Directive[];
}

export class Substitution {
  readonly changes = new Map<Directive, Change>();
  /** Checks that cannot go after all. */
  readonly blocked = new Set<Directive>();
  private readonly variables = new Map<string, Alias>();
  private readonly versions = new Map<string, number>();
  private names = new Map<string, Alias>();
  private renumber = renumbering([]);

  constructor(
    private readonly file: IrFile,
    private readonly deleted: ReadonlyMap<Directive, CastCheck>,
  ) {}

  follow({ directives }: Section, removal: CastRemoval | undefined): void {
    const lines = directives.map((directive) => [directive, this.file.check(directive)] as const);
    this.names = aliasesFromInput(
      lines.map(([, statement]) => statement),
      removal,
    );
    // A `phi` may name a cast before the line that checks it.
    for (const [cause] of lines) {
      const { statement, result, operand } = this.deleted.get(cause) ?? {};
      const name = result && statement?.slice(result);
      if (!statement || !name || !isLiteral(name)) continue;
      const text = operand ? statement.slice(operand) : (removal?.sources.get(name) ?? name);
      this.names.set(name, { text: isLiteral(text) ? (this.names.get(text)?.text ?? text) : name, cause });
    }
    this.renumber = renumbering(this.names.keys());
    for (const alias of this.names.values()) alias.text = this.renumber(alias.text);
    for (const [directive, statement] of lines) {
      const cast = this.deleted.get(directive);
      if (cast) this.define(directive, cast);
      else this.changes.set(directive, this.rewrite(statement, { first: 0, last: statement.tokens.length - 1 }));
    }
  }

  private define(cause: Directive, { statement, result, operand }: CastCheck): void {
    if (!result) return;
    const name = statement.slice(result);
    const block = statement.at(result.last).text;
    const capture = captureOf(block);
    if (!operand) return;
    const { start } = statement.at(operand.first);
    const edits = this.rewrite(statement, operand).edits.map((edit) => ({
      ...edit,
      start: edit.start - start,
      end: edit.end - start,
    }));
    // A definition in the operand goes with the line, and the next use is made to define it.
    let text = applyEdits(statement.slice(operand), edits);
    for (const token of statement.tokens.slice(operand.first, operand.last + 1)) {
      const inner = captureOf(token.text);
      if (inner?.regex !== undefined) text = text.replace(token.text, () => `[[${inner.name}]]`);
    }
    const used = Array.from(text.matchAll(/\[\[(\$?\w+)\]\]/g), (match) => match[1] as string);
    const versions = new Map(used.map((variable) => [variable, this.versions.get(variable) ?? 0]));
    if (isLiteral(name)) this.names.set(name, { text, cause, versions });
    if (capture?.regex === undefined) return;
    this.bump(capture.name);
    const use = name.replace(block, () => `[[${capture.name}]]`);
    // An operand with no name is still one value in all its uses.
    const [, sigil, regex] = /^([%@]?)\{\{([^{}]*)\}\}$/.exec(text) ?? [];
    const anonymous = regex && { text: `${sigil}[[${capture.name}:${regex}]]`, later: `${sigil}[[${capture.name}]]` };
    this.variables.set(capture.name, { text, cause, versions, use, ...anonymous });
  }

  private bump(variable: string): void {
    this.versions.set(variable, (this.versions.get(variable) ?? 0) + 1);
    this.variables.delete(variable);
  }

  private rewrite(statement: Statement, { first, last }: Span): Change {
    const change: Change = { edits: [], causes: [] };
    const { tokens } = statement;
    // Assembly and machine IR have names of their own that start with `%`.
    const isIr = this.file.printsModule(statement.directive?.prefix ?? "") || startsLikeIr(tokens);
    const values = new Set(isIr ? valueTokens(statement, this.file.fact(typeNamesOf)) : []);
    for (let index = first; index <= last; index++) {
      const { kind, text } = statement.at(index);
      const capture = kind === "pattern" ? captureOf(text) : undefined;
      if (capture?.regex !== undefined) this.bump(capture.name);
      else if (capture) {
        const alias = this.variables.get(capture.name);
        const span = { first: alias?.use !== text && continuesName(tokens, index) ? index - 1 : index, last: index };
        if (alias?.cause && statement.slice(span) !== alias.use) this.blocked.add(alias.cause);
        else if (alias) this.apply(statement, span, alias, change);
      } else if (
        values.has(index) &&
        (nameEnd(tokens, index) === index || statement.at(index + 1).text.startsWith("{{$"))
      ) {
        const alias = this.names.get(text) ?? { text: this.renumber(text) };
        if (alias.text !== text) this.apply(statement, { first: index, last: index }, alias, change);
        else if (alias.cause && !alias.versions && numberOf(text) === undefined) this.blocked.add(alias.cause);
      } else if (isIr && kind === "number" && index === 0 && statement.at(1).text === ":") {
        const number = this.renumber(`%${text}`).slice(1);
        if (number !== text) this.apply(statement, { first: 0, last: 0 }, { text: number }, change);
      }
    }
    return change;
  }

  private apply(statement: Statement, { first, last }: Span, alias: Alias, change: Change): void {
    const isStale = [...(alias.versions ?? [])].some(([name, version]) => (this.versions.get(name) ?? 0) !== version);
    if (alias.cause) change.causes.push(alias.cause);
    if (alias.cause && isStale) this.blocked.add(alias.cause);
    change.edits.push({ start: statement.at(first).start, end: statement.at(last).end, text: alias.text });
    alias.text = alias.later ?? alias.text;
  }
}

function isLiteral(name: string): boolean {
  return !/\{\{|\[\[/.test(name);
}

/** The names of the input hold in the output unless a check gives them to other instructions. */
function aliasesFromInput(lines: readonly Statement[], removal: CastRemoval | undefined): Map<string, Alias> {
  const definitions = lines.filter(
    (line) => line.at(0).kind === "local" && line.at(1).text === "=" && line.directive?.suffix !== "NOT",
  );
  const reused = definitions
    .filter((line) => line.at(2).kind === "word" && removal?.opcodes.get(line.at(0).text) !== line.at(2).text)
    .map((line) => line.at(0).text);
  const keepsNumbers = reused.every((name) => numberOf(name) === undefined);
  const taken = new Set(reused);
  const holds = (name: string) => !taken.has(name) && (keepsNumbers || numberOf(name) === undefined);
  const entries = [...(removal?.sources ?? [])].filter(([name, source]) => holds(name) && holds(source));
  return new Map(entries.map(([name, text]) => [name, { text }]));
}
