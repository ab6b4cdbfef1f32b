import type { Edit } from "../../text/edits.js";
import { hasBetween } from "../flow/control.js";
import { declarationAt } from "../flow/places.js";
import { CAST_TESTS } from "../llvm/classes.js";
import { classOfLocal } from "../program/classes.js";
import type { Program } from "../program/program.js";
import { isPure, isPureStep } from "../program/purity.js";
import { operandsOf } from "../program/typed-calls.js";
import { declaredBy, hasSpecifier } from "../syntax/declarations.js";
import { asCall, functionAround, isIdentifier, offsetsOfWord, operatorOf, wordsIn } from "../syntax/forms.js";
import { contains, type Range } from "../syntax/mask.js";
import { type Local, localOf, mentionsOf } from "../syntax/scopes.js";
import type { Node } from "../syntax/tree.js";
import { commentsIn, replace } from "./edits.js";
import { canVanish, controlOver, removal, statementOf, strayBlankLine } from "./statements.js";

/** A fix that is sure to be made. Tidying adds to its edits. */
export interface Fix {
  readonly node: Node;
  readonly edits: Edit[];
  readonly removes?: Node;
}

/** A local or a file's own function that nothing uses any more, and that cannot be removed. */
export interface Orphan {
  readonly name: string;
  readonly droppedBy: readonly Fix[];
  /** A parameter is part of an interface, so it is only pointed out. */
  readonly parameter?: Node;
}

/** Classes whose objects do nothing when they are made or destroyed. */
const PLAIN_CLASSES =
  /^(IRBuilder|LLVM\w+Ref|QualType|CharUnits|StringRef|Align|MaybeAlign|LangAS|unsigned|int|long|bool|size_t|u?int\d+_t)\b/;

/** Removes what fixes leave without a purpose: locals that nothing reads, and branches with nothing to do. */
export function tidy(program: Program, fixes: readonly Fix[]): Orphan[] {
  return new Tidier(program, fixes).run();
}

class Tidier {
  private readonly isRemoved: Uint8Array;
  /** For each word in new text, the offsets at which it is inserted. */
  private readonly inserted = new Map<string, number[]>();
  private readonly suspects: { local: Local; fix: Fix }[] = [];
  private readonly droppedCalls = new Map<string, Fix[]>();
  private readonly settled = new Set<Local>();
  private readonly firstLiveMention = new Map<Local, number>();
  private readonly firstLiveStatement = new Map<Node, number>();
  private readonly statements = new Map<Node, Fix>();
  private readonly thinned = new Map<Node, Fix>();

  constructor(
    private readonly program: Program,
    private readonly fixes: readonly Fix[],
  ) {
    this.isRemoved = new Uint8Array(program.current.text.length);
  }

  run(): Orphan[] {
    for (const fix of this.fixes) {
      for (const edit of fix.edits) {
        this.drop(edit, fix.node, fix);
        for (const word of edit.text.match(/[A-Za-z_]\w*/g) ?? []) {
          if (!this.inserted.get(word)?.push(edit.start)) this.inserted.set(word, [edit.start]);
        }
      }
    }
    for (const fix of this.fixes) if (fix.removes) this.removeStatement(fix.removes, fix);
    const stuck = new Set<Local>();
    for (const { local, fix } of this.suspects)
      if (this.isUnread(local) && (local.isParameter || !this.removeLocal(local, fix))) stuck.add(local);
    for (const [declaration, fix] of this.thinned) this.thin(declaration, fix);
    this.closeGaps();
    const droppers = new Map<Local, Fix[]>();
    for (const { local, fix } of this.suspects)
      if (stuck.has(local) && !droppers.get(local)?.push(fix)) droppers.set(local, [fix]);
    const locals = [...stuck].map((local) => ({
      name: local.name,
      parameter: local.isParameter ? local.nameNode : undefined,
      droppedBy: droppers.get(local) ?? [],
    }));
    const functions = [...this.droppedCalls].filter(([name]) => this.isUncalled(name));
    return [...locals, ...functions.map(([name, droppedBy]) => ({ name, droppedBy }))];
  }

  private isUncalled(name: string): boolean {
    const unit = this.program.current;
    const declarations = unit.outline().entitiesNamed(name);
    const isOwn =
      declarations.length > 0 && declarations.every((each) => each.isInternal && !hasSpecifier(each, "inline"));
    const isUse = (offset: number) =>
      !this.isRemoved[offset] && !declarations.some(({ nameNode }) => nameNode.start === offset);
    return isOwn && !this.inserted.has(name) && !offsetsOfWord(unit.masked.code, name).some(isUse);
  }

  private drop(range: Range, within: Node, fix: Fix): void {
    if (range.start === range.end) return;
    this.isRemoved.fill(1, range.start, range.end);
    for (const node of within.descendants(({ start, end }) => start < range.end && end > range.start)) {
      const local = isIdentifier(node) && contains(range, node) ? localOf(node) : undefined;
      if (local) this.suspects.push({ local, fix });
      const isCall = !local && node.type === "identifier" && node.field === "function" && contains(range, node);
      if (isCall && !this.droppedCalls.get(node.code)?.push(fix)) this.droppedCalls.set(node.code, [fix]);
    }
  }

  private removeStatement(statement: Node, fix: Fix): void {
    const { parent } = statement;
    if (!parent || (this.isRemoved[statement.start] && this.isRemoved[statement.end - 1] && statement !== fix.removes))
      return;
    this.statements.set(statement, fix);
    this.drop(statement, statement, fix);
    const isInBlock = parent.type === "compound_statement";
    let live = this.firstLiveStatement.get(parent) ?? 0;
    while (isInBlock && this.isRemoved[(parent.children[live]?.end ?? 0) - 1]) live++;
    this.firstLiveStatement.set(parent, live);
    if (statement.type === "else_clause") return;
    const control =
      !isInBlock || live === parent.children.length
        ? controlOver(this.program, isInBlock ? parent : statement)
        : undefined;
    if (control) this.removeStatement(control, fix);
  }

  /** The statement `local = value;` that a mention is the target of. */
  private assignmentAt(mention: Node): Node | undefined {
    const { parent } = mention;
    return parent?.type === "assignment_expression" && mention.field === "left" && operatorOf(parent) === "="
      ? statementOf(parent)
      : undefined;
  }

  private isUnread(local: Local): boolean {
    const { name, scope, nameNode, type } = local;
    if (this.settled.has(local) || this.isRemoved[nameNode.start]) return false;
    const mentions = mentionsOf(local);
    const isNoRead = (node: Node) =>
      this.isRemoved[node.start] || declarationAt(node) || (!type.isReference && this.assignmentAt(node));
    let live = this.firstLiveMention.get(local) ?? 0;
    while (live < mentions.length && isNoRead(mentions[live] as Node)) live++;
    this.firstLiveMention.set(local, live);
    if (live < mentions.length) return false;
    this.settled.add(local);
    if (
      this.inserted
        .get(name)
        ?.some((offset) => offset >= nameNode.start && offset < scope.end && !this.isInsideRemoved(offset))
    )
      return false;
    // A branch that is not parsed here, or a macro, may read it too.
    const unit = this.program.current;
    const directives = this.program.memo("directives", unit, () => unit.masked.directives.map(({ start }) => start));
    const hasDirectives = hasBetween(directives, nameNode.start, scope.end);
    const isHidden = (offset: number) => scope.tree.code[offset] === " ";
    if (hasDirectives && offsetsOfWord(unit.masked.code, name, nameNode.start, scope.end).some(isHidden)) return false;
    const body = functionAround(scope) ?? scope;
    const macros = this.program.memo("macro words", body, () => {
      const used = [...wordsIn(body).keys()].flatMap((word) => this.program.macrosNamed(word, unit));
      const wordsOf = ({ tree, parameters }: (typeof used)[number]) =>
        [...wordsIn(tree.root).keys()].filter((word) => !parameters?.includes(word));
      return new Set(used.flatMap(wordsOf));
    });
    return !macros.has(name);
  }

  private isInsideRemoved(offset: number): boolean {
    const [root] = this.program.current.nodesAt(offset);
    return root?.closest((node) => this.statements.has(node)) !== undefined;
  }

  /** False if the local stays although a compiler would warn of it. */
  private removeLocal(local: Local, fix: Fix): boolean {
    const { program } = this;
    const { pointers = 1, name = "" } = classOfLocal(program, local) ?? {};
    if (pointers === 0 && !local.type.isReference && !PLAIN_CLASSES.test(name)) return true;
    const mayBeObject = local.type.name === "auto" && local.type.pointers === 0 && !name;
    if (mayBeObject && !isPure(program, local.value ?? local.nameNode)) return false;
    const steps = mentionsOf(local)
      .filter(({ start }) => !this.isRemoved[start])
      .map((mention) => this.stepRemoving(mention, fix));
    if (steps.includes(undefined)) return false;
    for (const step of steps) step?.();
    return true;
  }

  /** How to remove one declaration or assignment of a local, if there is a way. */
  private stepRemoving(mention: Node, fix: Fix): (() => void) | undefined {
    const { program } = this;
    const declared = declarationAt(mention);
    const statement = declared?.declaration ?? this.assignmentAt(mention);
    const written = declared ? declared.value : mention.parent?.child("right");
    if (!statement || (declared && statement.type !== "declaration")) return undefined;
    if (statement.parent?.type === "condition_clause" && statement.field === "value" && written) {
      return () => fix.edits.push(...conditionWithoutVariable(statement, written));
    }
    if (declared && !/^(compound|case)_statement$/.test(statement.parent?.type ?? "")) return undefined;
    const isShared = declared !== undefined && declaredBy(statement).length > 1;
    const value = written && this.withoutRemovedCasts(written);
    if (written && value && !isPure(program, value)) {
      const effect = effectIn(program, value);
      if (isShared || !effect) return undefined;
      return () => {
        // What is kept is new text, since edits may straddle it; the next pass migrates it.
        fix.edits.push(
          replace({ start: statement.start, end: written.end }, statement.file.text.slice(effect.start, effect.end)),
        );
        this.drop({ start: statement.start, end: effect.start }, statement, fix);
        this.drop({ start: effect.end, end: written.end }, statement, fix);
      };
    }
    if (!isShared)
      return declared || canVanish(program, statement) ? () => this.removeStatement(statement, fix) : undefined;
    return () => {
      this.thinned.set(statement, fix);
      this.drop(declared.declarator, statement, fix);
    };
  }

  private withoutRemovedCasts(expression: Node): Node {
    const call = asCall(expression);
    const operand =
      call && /Cast/.test(call.name) && this.isRemoved[call.nameNode.start] ? operandsOf(call)[0] : undefined;
    return operand ? this.withoutRemovedCasts(operand) : expression;
  }

  /** Takes the removed names out of a declaration of several. */
  private thin(declaration: Node, fix: Fix): void {
    const declarators = declaredBy(declaration).map(({ declarator }) => declarator);
    const firstKept = declarators.findIndex(({ start }) => !this.isRemoved[start]);
    const [first, kept] = [declarators[0], declarators[firstKept]];
    if (!first || !kept) {
      this.statements.set(declaration, fix);
      return;
    }
    if (kept !== first) fix.edits.push(replace({ start: first.start, end: kept.start }, ""));
    declarators.forEach(({ start, end }, index) => {
      if (index > firstKept && this.isRemoved[start])
        fix.edits.push(replace({ start: declarators[index - 1]?.end ?? start, end }, ""));
    });
  }

  /** Hands the removals to their fixes, joined where they touch. */
  private closeGaps(): void {
    const runs: { start: number; end: number; fix: Fix }[] = [];
    const outermost = [...this.statements].filter(
      ([{ parent }]) => !parent?.closest((node) => this.statements.has(node)),
    );
    for (const [statement, fix] of outermost.sort(([a], [b]) => a.start - b.start)) {
      const edit = removal(statement);
      const last = runs.at(-1);
      const { text } = this.program.current;
      const isWholeLines =
        last && text[last.end - 1] === "\n" && text[edit.start - 1] === "\n" && text[edit.end - 1] === "\n";
      if (last && (edit.start < last.end || (isWholeLines && text.slice(last.end, edit.start).trim() === "")))
        last.end = Math.max(last.end, edit.end);
      else runs.push({ start: edit.start, end: edit.end, fix });
    }
    for (const { fix, ...run } of runs) {
      const blank = strayBlankLine(this.program.current, run) ?? run;
      fix.edits.push(replace({ start: Math.min(run.start, blank.start), end: Math.max(run.end, blank.end) }, ""));
    }
  }
}

/** The smallest call that holds all the side effects of an expression. */
function effectIn(program: Program, expression: Node): Node | undefined {
  const call = asCall(expression);
  if (!call || commentsIn(program.current, expression).length > 0) return undefined;
  const [only, ...others] = [call.receiver ?? [], ...call.args].flat().filter((part) => !isPure(program, part));
  return (only && others.length === 0 && isPureStep(program, call) && effectIn(program, only)) || expression;
}

/** Turns `if (auto *P = dyn_cast<T>(X))` into `if (isa<T>(X))`. */
function conditionWithoutVariable(declaration: Node, value: Node): Edit[] {
  const call = asCall(value);
  const test = call && CAST_TESTS.get(call.name);
  const edit = replace({ start: declaration.start, end: value.start }, "");
  return call && test ? [edit, replace(call.nameNode, test)] : [edit];
}
