import { asElement } from "../flow/places.js";
import { CHECKED_CASTS, LANGUAGE_CASTS, MAKERS } from "../llvm/classes.js";
import { classOf } from "../program/classes.js";
import { resultsOf } from "../program/functions.js";
import type { Program } from "../program/program.js";
import { unitOf } from "../program/unit.js";
import {
  asCall,
  type Call,
  functionAround,
  isIdentifier,
  isNull,
  quoted,
  withoutParentheses,
} from "../syntax/forms.js";
import { localOf } from "../syntax/scopes.js";
import type { Node } from "../syntax/tree.js";
import { accessedType, withOwnSpelling } from "./accessors.js";
import { cachedType, constructedType } from "./constructors.js";
import { Frame } from "./frames.js";
import { type Inquiry, identityOf, unknownAt } from "./inquiry.js";
import { builtType } from "./instructions.js";
import {
  join,
  type LlvmType,
  NONE,
  outlineOfType,
  pointerTo,
  type Role,
  recordOf,
  resting,
  spaceOf,
  typeWith,
  unknown,
} from "./model.js";
import { readContainer, readLocal, readNonLocal, readResult } from "./variables.js";

const MAX_DEPTH = 120;
const MAX_ROUNDS = 4;
/** For one question; beyond it no further function is entered. */
const MAX_FOREIGN_STEPS = 3000;

export interface Effort {
  /** How many calls and members deep an evaluation goes. */
  readonly maxFrames: number;
  readonly isShallow: boolean;
}

interface Question {
  readonly node: Node;
  readonly role: Role;
  readonly frame: Frame;
}

/** Unwinds a long chain of assignments, so that its far end is answered first. */
class TooDeep {
  constructor(readonly question: Question) {}
}

type Table<T> = Map<Frame, Map<Node, T>>;

function rowOf<T>(table: Table<T>, frame: Frame): Map<Node, T> {
  const row = table.get(frame) ?? new Map<Node, T>();
  table.set(frame, row);
  return row;
}

/** Works out which LLVM type an expression denotes, or its value has, without running anything. */
export class Evaluator {
  readonly root = new Frame();
  private readonly answers: Table<LlvmType> = new Map();
  private open: Table<true> = new Map();
  /** What a question that a loop leads back to is taken to answer, for now. */
  private assumed: Table<LlvmType> = new Map();
  private revisited: Question[] = [];
  private provisional: Question[] = [];
  private depth = 0;
  private foreignSteps = 0;

  constructor(
    private readonly program: Program,
    private readonly effort: Effort,
  ) {}

  evaluate(node: Node, role: Role, frame = this.root): LlvmType {
    const pending: Question[] = [{ node, role, frame }];
    this.foreignSteps = 0;
    for (;;) {
      try {
        const type = this.settle(pending.at(-1) as Question);
        pending.pop();
        if (pending.length === 0) return type;
      } catch (error) {
        if (!(error instanceof TooDeep)) throw error;
        const { question } = error;
        if (this.revisited.length > 0) this.forgetProvisional();
        const isCycle = pending.some((other) => other.node === question.node && other.frame === question.frame);
        if (isCycle) this.giveUp(question, "passes through too long a loop");
        else pending.push(question);
      }
    }
  }

  /** A starting point for questions about numbers and lists. */
  inquiry(role: Role): Inquiry {
    return {
      program: this.program,
      frame: this.root,
      role,
      mayLeave: this.effort.maxFrames > 0,
      isShallow: this.effort.isShallow,
      ask: (node, asked, frame) => this.evaluate(node, asked, frame),
    };
  }

  /** Evaluates again and again until what loops feed back no longer changes. */
  private settle(question: Question): LlvmType {
    this.assumed = new Map();
    for (let round = 1; ; round++) {
      this.open = new Map();
      this.revisited = [];
      this.provisional = [];
      this.depth = 0;
      const type = this.ask(question);
      const changed = this.revisited.filter(({ node, frame }) => {
        const answer = rowOf(this.answers, frame).get(node) ?? NONE;
        const before = rowOf(this.assumed, frame).get(node) ?? NONE;
        rowOf(this.assumed, frame).set(node, answer);
        return outlineOfType(answer) !== outlineOfType(before);
      });
      if (changed.length === 0) return type;
      this.forgetProvisional();
      if (round >= MAX_ROUNDS)
        for (const each of changed) this.giveUp(each, "changes its type from one iteration to the next");
    }
  }

  private forgetProvisional(): void {
    for (const { node, frame } of this.provisional) rowOf(this.answers, frame).delete(node);
  }

  private giveUp({ node, frame }: Question, reason: string): void {
    const type = unknown(node, `${quoted(node)} ${reason}`, node.key + frame.id);
    const trail = rowOf(this.assumed, frame).get(node)?.trail;
    rowOf(this.answers, frame).set(node, resting(type, trail, recordOf(functionAround(node) ?? node, true)));
  }

  private ask(question: Question): LlvmType {
    const { node, role, frame } = question;
    const known = rowOf(this.answers, frame).get(node);
    if (known) return known;
    const open = rowOf(this.open, frame);
    if (open.has(node)) {
      this.revisited.push(question);
      return rowOf(this.assumed, frame).get(node) ?? NONE;
    }
    if (this.depth > MAX_DEPTH) throw new TooDeep(question);
    if (frame.depth > 1 && ++this.foreignSteps > MAX_FOREIGN_STEPS) {
      return resting(
        unknown(node, `${quoted(node)} is too far away to follow`, node.key + frame.id),
        recordOf(functionAround(node) ?? node, true),
      );
    }
    open.set(node, true);
    this.depth++;
    const inquiry: Inquiry = {
      program: this.program,
      frame,
      role,
      mayLeave: frame.depth < this.effort.maxFrames,
      isShallow: this.effort.isShallow,
      ask: (other, otherRole, otherFrame = frame) => this.ask({ node: other, role: otherRole, frame: otherFrame }),
    };
    const inner = withoutParentheses(node);
    const type = inner === node ? typeWithSpelling(inquiry, node) : inquiry.ask(inner, role);
    this.depth--;
    open.delete(node);
    rowOf(this.answers, frame).set(node, type);
    this.provisional.push(question);
    return type;
  }
}

function typeWithSpelling(inquiry: Inquiry, node: Node): LlvmType {
  const declared = inquiry.isShallow ? typeFromClass(inquiry, node) : undefined;
  return declared ?? withOwnSpelling(inquiry, node, typeOf(inquiry, node));
}

/** The kind of type that an expression's C++ class alone shows. */
function typeFromClass(inquiry: Inquiry, node: Node): LlvmType | undefined {
  const name = classOf(inquiry.program, node)?.name ?? "";
  const part = unknownAt(inquiry, node, "");
  if (name === "PointerType" || (MAKERS.get(name) ?? "gep") !== "gep") return pointerTo(part, spaceOf(part));
  if (/^(Array|\w*Vector)Type$/.test(name)) return typeWith({ kind: "sequence", element: part });
  return name === "IntegerType" ? typeWith({ kind: "scalar", name }) : undefined;
}

function typeOf(inquiry: Inquiry, node: Node): LlvmType {
  const { role, program } = inquiry;
  if (isNull(node)) return NONE;
  const call = asCall(node);
  if (call) return typeOfCall(inquiry, call);
  const local = localOf(node);
  if (local) return readLocal(inquiry, local, undefined, node);
  const element = asElement(node);
  if (element) return readLocal(inquiry, element.local, element.index, node);
  const [first, second, third] = node.children;
  if (isIdentifier(node) || node.type === "field_expression" || node.type === "qualified_identifier") {
    const [macro, ...others] = isIdentifier(node) ? program.macrosNamed(node.code, unitOf(node)) : [];
    const expansion = macro && others.length === 0 && !macro.parameters ? resultsOf(macro.tree.root)?.[0] : undefined;
    // The names in a macro's body mean something else at each use, so only its shape counts.
    if (expansion && asCall(expansion)) {
      const use = { ...asCall(expansion), node, args: [] } as Call;
      if (inquiry.mayLeave)
        return inquiry.ask(
          expansion,
          role,
          inquiry.frame.enter({ kind: "callee", call: use, callable: expansion.tree.root }),
        );
    }
    return cachedType(inquiry, node) ?? readNonLocal(inquiry, node);
  }
  if (node.type === "conditional_expression" && second && third) {
    const gap = { node, reason: `the arms of ${quoted(node)} have different types` };
    return join([inquiry.ask(second, role), inquiry.ask(third, role)], gap, identityOf(inquiry, node));
  }
  if ((node.type === "cast_expression" || node.type === "assignment_expression") && second)
    return inquiry.ask(second, role);
  // `*V` and `&V` go between a pointer and a reference to the same value.
  const kind = first && classOf(program, first)?.kind;
  if (
    node.type === "pointer_expression" &&
    first &&
    kind === role.kind &&
    role.api === "cpp" &&
    classOf(program, node)?.kind === kind
  ) {
    return inquiry.ask(first, role);
  }
  if (node.type === "subscript_expression" && first) return readContainer(inquiry, node, first);
  return unknownAt(inquiry, node, `${quoted(node)} may have any type`);
}

function typeOfCall(inquiry: Inquiry, call: Call): LlvmType {
  const { role } = inquiry;
  const { name, args, receiver } = call;
  const [operand] = args;
  if (operand && !receiver && args.length === 1) {
    if (CHECKED_CASTS.has(name) || LANGUAGE_CASTS.has(name)) return inquiry.ask(operand, role);
    if (name === "wrap" || name === "unwrap")
      return inquiry.ask(operand, { ...role, api: name === "wrap" ? "cpp" : "c" });
  }
  if (receiver && /^(back|front|at|pop_back_val)$/.test(name)) return readContainer(inquiry, call.node, receiver);
  const made = role.kind === "type" ? constructedType(inquiry, call) : builtType(inquiry, call);
  return made ?? accessedType(inquiry, call) ?? readResult(inquiry, call);
}
