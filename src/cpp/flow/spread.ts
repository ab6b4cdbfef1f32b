import { CLANG_RESULT_CLASSES } from "../llvm/functions.js";
import { calleesOf, clangMemberName, classOf, variableOf } from "../program/classes.js";
import { isClangCodeGen } from "../program/dialect.js";
import { bodiesCalledBy, isVirtual } from "../program/functions.js";
import { membersNamed, ownerAround, resolveClass } from "../program/hierarchy.js";
import type { Entity } from "../program/outline.js";
import { outlineOf, type Program } from "../program/program.js";
import { isHeader, type Unit, unitOf } from "../program/unit.js";
import { declaredBy, parameterListOf, parametersIn } from "../syntax/declarations.js";
import { asCall, type Call, callableAround, callNamedBy, callTaking, offsetsOfWord } from "../syntax/forms.js";
import { type Local, localOf, mentionsOf } from "../syntax/scopes.js";
import type { Node } from "../syntax/tree.js";
import { localReceiving } from "./origins.js";
import { isLlvmCall } from "./writes.js";

/** The builder's methods whose result can take its type from an argument. */
const PASSES_TYPE = /GEP|Load|Cast|Alloca|Malloc|Select|PHI|Phi|Extract|ToPtr|VAArg/;
const ENDS_EXPRESSION =
  /_statement$|^(declaration|field_declaration|condition_clause|field_initializer|for_range_loop|macro_body|function_definition)$/;

/** An expression that a type has got to. */
interface Step {
  readonly node: Node;
  /** How many calls, returns and members lie behind it. */
  readonly distance: number;
  /** The call that it came in through, to which a `return` leads back. */
  readonly entry?: Step;
  /** Whether only a `return` leads on: the function has other callers, so its own code cannot rely on this one. */
  readonly isPassing?: boolean;
}

/**
 * The statements that the types of some expressions may get to, through variables, members, macros,
 * arguments and results, in at most `reach` such steps between functions. It errs on the side of more.
 */
export function statementsReachedFrom(program: Program, sources: readonly Node[], reach: number): Set<Node> {
  return new Spread(program, reach).from(sources);
}

class Spread {
  private readonly statements = new Set<Node>();
  /** By distance, so that each place is first met on its shortest way. */
  private readonly queues: Step[][] = [];
  private readonly seen = new Map<Node | undefined, Set<Node | Local | string>>();

  constructor(
    private readonly program: Program,
    private readonly reach: number,
  ) {}

  from(sources: readonly Node[]): Set<Node> {
    for (const node of sources) this.add({ node, distance: 0 });
    for (let distance = 0; distance <= this.reach; distance++)
      for (const step of this.queues[distance] ?? []) this.follow(step);
    return this.statements;
  }

  private add(step: Step): void {
    if (!this.queues[step.distance]?.push(step)) this.queues[step.distance] = [step];
  }

  private isNew(subject: Node | Local | string, entry: Step | undefined): boolean {
    const seen = this.seen.get(entry?.node) ?? new Set();
    this.seen.set(entry?.node, seen);
    return !seen.has(subject) && seen.add(subject).size > 0;
  }

  private follow(step: Step): void {
    const statement = step.node.closest(({ type }) => ENDS_EXPRESSION.test(type));
    if (!statement) return;
    if (!step.isPassing) this.statements.add(statement);
    for (let node = step.node; node.parent && node !== statement; node = node.parent) {
      if (!this.isNew(node, step.entry)) return;
      const call = callTaking(node);
      if (call && !this.passesThrough(call, node, step)) return;
      if (node.field === "right" && node.parent.type === "assignment_expression")
        this.store(node.parent.children[0] as Node, step);
      else if (node.field === "value" || node.field === "default_value") this.declare(node, step);
    }
    if (statement.type === "return_statement") this.leave(statement, step);
    else if (statement.type === "field_initializer") {
      this.publish(
        membersNamed(this.program, ownerAround(statement) ?? "", statement.children[0]?.code ?? "", unitOf(statement)),
        step,
      );
    }
    const macro = unitOf(statement).macroAt(statement.start);
    if (macro && step.entry) this.add({ ...step.entry, distance: step.distance });
    else if (macro) this.addMentions(macro.name, unitOf(statement), step);
  }

  /** Whether a call's result may take its type from an argument. The project's own functions are entered instead. */
  private passesThrough(call: Call, argument: Node, step: Step): boolean {
    const { program } = this;
    const { name, receiver, args, node } = call;
    const position = args.indexOf(argument);
    if (receiver && /^(push|emplace)_back$/.test(name)) this.store(receiver, step);
    if (node.type !== "call_expression") {
      this.declare(call.argumentList, step);
      return true;
    }
    if (isOpaque(program, name, node)) return false;
    const callees = calleesOf(program, call);
    const isFar = callees.length > 0 && callees.every(({ nameNode }) => isHeader(nameNode.file.path));
    if (isFar && !callees.some((callee) => this.mayCarry(callee))) return false;
    const bodies = step.distance < this.reach ? bodiesCalledBy(program, call) : undefined;
    for (const body of bodies ?? []) {
      const parameter = parametersIn(parameterListOf(body))[position];
      const declared = parameter && declaredBy(parameter)[0]?.nameNode;
      this.addLocal(declared && localOf(declared), {
        node,
        distance: step.distance + 1,
        entry: { ...step, node },
        isPassing: isFar || step.isPassing,
      });
    }
    if (bodies) return bodies.some(({ type }) => type === "macro_body");
    if (callees.length > 0 || !isLlvmCall(program, call)) return false;
    const isSignature = /Call|Invoke/.test(name) && position <= Number(name.startsWith("LLVM"));
    return !/^(Create|LLVMBuild)[A-Z]/.test(name) || PASSES_TYPE.test(name) || isSignature;
  }

  private addLocal(local: Local | undefined, step: Step): void {
    if (local && this.isNew(local, step.entry)) for (const node of mentionsOf(local)) this.add({ ...step, node });
  }

  private declare(value: Node, step: Step): void {
    const declaration = value.parent?.closest(({ type }) => !type.endsWith("_declarator"));
    for (const { name, nameNode, value: own, parameterList } of declaration ? declaredBy(declaration) : []) {
      const local = localOf(nameNode);
      if ((own ?? parameterList) !== value) continue;
      if (local) this.addLocal(local, step);
      else this.publish(this.program.entitiesNamed(name, unitOf(value)), step);
    }
  }

  private store(target: Node, step: Step): void {
    const root = target.type === "subscript_expression" ? (target.children[0] as Node) : target;
    const local = localOf(root);
    const variable = local ? undefined : variableOf(this.program, root);
    const [object, field] = root.type === "field_expression" ? root.children : [];
    // The tables know what Clang's cached types are, whatever is assigned to them.
    if (clangMemberName(this.program, root)) return;
    if (local) this.addLocal(local, step);
    else if (variable) this.publish([variable], step);
    else if (object && field && !classOf(this.program, object))
      this.publish(this.program.entitiesNamed(field.code, unitOf(root)), step);
  }

  private leave(statement: Node, step: Step): void {
    const callable = callableAround(statement);
    const name = callable && declaredBy(callable)[0]?.name;
    if (callable?.type === "lambda_expression") this.addLocal(localReceiving(callable), step);
    if (step.entry) this.add({ ...step.entry, distance: step.distance });
    else if (name && !isOpaque(this.program, name, statement)) {
      const owner = ownerAround(statement);
      const declarations = this.program.entitiesNamed(name, unitOf(statement)).filter((each) => each.owner === owner);
      if (!declarations.some(isVirtual)) this.publish(declarations, step);
    }
  }

  private mayCarry({ type, nameNode }: Entity): boolean {
    const { kind } = resolveClass(this.program, type, unitOf(nameNode));
    return kind !== "other" && kind !== "address" && kind !== "builder";
  }

  /** Goes on at each use of a member, a global or a function. */
  private publish(declarations: readonly Entity[], step: Step): void {
    const carrying = step.isPassing ? [] : declarations.filter((each) => this.mayCarry(each));
    const declaration = carrying.find(({ nameNode }) => isHeader(nameNode.file.path)) ?? carrying[0];
    if (declaration) this.addMentions(declaration.name, unitOf(declaration.nameNode), step);
  }

  private addMentions(name: string, declaring: Unit, { distance }: Step): void {
    if (distance >= this.reach || !this.isNew(`${declaring.id} ${name}`, undefined)) return;
    for (const user of this.program.usersOf(declaring, name)) {
      const offsets = offsetsOfWord(user.masked.code, name);
      for (const mention of offsets.length > 0 && outlineOf(user, this.program)
        ? offsets.flatMap((offset) => user.nodesAt(offset))
        : []) {
        const node = callNamedBy(mention)?.node ?? (mention.field === "field" ? mention.parent : undefined) ?? mention;
        const call = asCall(node);
        const meant = call ? calleesOf(this.program, call)[0] : variableOf(this.program, node);
        const isMeant = meant !== undefined || this.program.macrosNamed(name, user).length > 0;
        if (isMeant) this.add({ node, distance: distance + 1 });
      }
    }
  }
}

/** What Clang makes of a source expression or type depends on the program that it compiles. */
export function isOpaque(program: Program, name: string, place: Node): boolean {
  return CLANG_RESULT_CLASSES.has(name) && isClangCodeGen(program, unitOf(place));
}
