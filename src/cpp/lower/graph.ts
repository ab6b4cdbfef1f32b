/** Numbers a body's expressions in the order of evaluation, and joins the numbers into a control-flow graph. */
import { append, extended } from "../../text/groups.js";
import type { Branch, Conditional } from "../syntax/branches.js";
import { liveBranches } from "../syntax/branches.js";
import { looksLikeMacro } from "../syntax/tokens.js";
import {
  type Block,
  type Body,
  type Callable,
  calleeName,
  type Declared,
  type Expr,
  numberIn,
  partsOf,
  type Statement,
  subexpressions,
  tokenAt,
} from "./tree.js";

/** The blocks from which control goes on. With none, what follows is not reached. */
type Exits = Block[];

/** Where the jumps of the statement at hand lead. */
interface Jumps {
  readonly breaks?: Exits;
  readonly continues?: Exits;
  readonly cases?: { readonly head: Exits; readonly subject: Expr | undefined; hasDefault: boolean };
}

const NO_BLOCKS: Block[] = [];

export function buildGraph(body: Body, neverReturns: (name: string) => boolean): void {
  new GraphBuilder(body, neverReturns).callable(body.main, body.root);
}

class GraphBuilder {
  private step = 0;
  private block: Block | undefined;
  private jumps: Jumps = {};
  private returns: Exits = [];
  private labels = new Map<string, Block>();
  /** Under the name "", the blocks that may jump to any label. */
  private gotos = new Map<string, Block[]>();
  /** The blocks of the innermost `try`, each of which may end in a handler. */
  private guarded: Exits | undefined;
  private readonly scopes: Declared[][] = [];
  private readonly hasDirectives: boolean;

  constructor(
    private readonly body: Body,
    private readonly neverReturns: (name: string) => boolean,
  ) {
    const { item, tokens } = body;
    this.hasDirectives = item.file.branches.cuts({
      start: item.start,
      end: Math.max(item.end, tokens.at(-1)?.anchor ?? 0),
    });
  }

  private start(from: Exits, assumes?: Block["assumes"]): Block {
    const block: Block = {
      index: this.body.blocks.length,
      from: ++this.step,
      to: this.step,
      predecessors: NO_BLOCKS,
      successors: NO_BLOCKS,
      assumes,
    };
    this.body.blocks.push(block);
    this.link(from, block);
    this.guarded?.push(block);
    this.block = block;
    return block;
  }

  private link(from: Exits, to: Block): void {
    for (const block of from) {
      block.successors = extended(block.successors, to);
      to.predecessors = extended(to.predecessors, block);
      if (block.to >= to.from) this.body.backEdges.push({ from: block.to, to: to.from });
    }
  }

  private end(): Exits {
    const { block } = this;
    this.block = undefined;
    return block ? [block] : [];
  }

  private advance(): number {
    const block = this.block ?? this.start([]);
    block.to = ++this.step;
    return this.step;
  }

  callable(callable: Callable, block: Statement): void {
    const saved = [this.jumps, this.returns, this.labels, this.gotos] as const;
    [this.jumps, this.returns, this.labels, this.gotos] = [{}, [], new Map(), new Map()];
    this.start(this.end());
    for (const value of callable.defaults) if (value) this.expression(value);
    callable.entry = this.advance();
    this.scoped(() => {
      for (const { declarations } of callable.parameters)
        for (const declared of declarations) this.declare(declared, callable.entry);
      this.statement(block);
      this.start([...this.end(), ...this.returns]);
    });
    callable.exit = this.advance();
    for (const [name, label] of this.labels)
      this.link([...(this.gotos.get(name) ?? []), ...(this.gotos.get("") ?? [])], label);
    [this.jumps, this.returns, this.labels, this.gotos] = saved;
  }

  private scoped(work: () => void): void {
    this.scopes.push([]);
    work();
    for (const { local } of this.scopes.pop() ?? []) local.endStep = this.step;
  }

  private declare(declared: Declared, step = this.advance()): void {
    declared.step = step;
    this.scopes.at(-1)?.push(declared);
  }

  private expression(expr: Expr): void {
    expr.firstStep = this.step + 1;
    if (expr.kind === "member") this.expression(expr.object);
    else if (expr.kind === "call") {
      this.expression(expr.callee);
      if (expr.args[0] && calleeName(expr) === "assert") this.assertion(expr.args[0], expr);
      else for (const argument of expr.args) this.expression(argument);
    } else if (expr.kind === "binary" && (expr.operator === "&&" || expr.operator === "||")) {
      const [yes, no] = this.branch(expr);
      this.start([...yes, ...no]);
      return;
    } else if (expr.kind === "conditional") {
      const [yes, no] = this.branch(expr.condition);
      this.start(yes);
      this.expression(expr.whenTrue);
      const taken = this.end();
      this.start(no);
      this.expression(expr.whenFalse);
      this.start([...taken, ...this.end()]);
    } else if (expr.kind === "lambda") {
      for (const declared of expr.captures.flatMap(({ declarations }) => declarations)) {
        if (declared.value) this.expression(declared.value);
        this.declare(declared);
      }
      this.advance();
      const created = [this.block as Block];
      this.callable(expr.inner, expr.block);
      this.start(created);
    } else if (expr.kind !== "name") for (const part of partsOf(expr)) this.expression(part);
    this.number(expr);
  }

  private assertion(condition: Expr, call: Expr): void {
    const before = this.end();
    this.start(before);
    const [yes] = this.branch(condition);
    // A build without assertions skips the condition.
    const acts = subexpressions(call).some(({ kind }) => kind === "assignment" || kind === "unknown");
    this.start(acts || yes.length === 0 ? [...yes, ...before] : yes);
  }

  private number(expr: Expr): void {
    const { body } = this;
    expr.step = this.advance();
    body.steps.push(expr);
    if (expr.kind === "name") {
      body.mentions[expr.at] = expr;
      if (expr.local) expr.local.mentions = extended(expr.local.mentions, expr);
    } else if (expr.kind === "member") body.mentions[expr.at] = expr;
    else if (expr.kind === "literal" && expr.sort === "string") body.mentions[expr.first] = expr;
    else if (expr.kind === "unknown") body.unknowns.push(expr);
    else if (expr.kind === "list")
      for (const at of expr.designators) if (at !== undefined && at >= 0) body.mentions[at] = expr;
    if (this.guarded && (expr.kind === "assignment" || expr.kind === "call")) this.start(this.end());
  }

  /** Evaluates a condition, and gives the exits where it holds and where it does not. */
  private branch(expr: Expr): [Exits, Exits] {
    expr.firstStep = this.step + 1;
    let exits: [Exits, Exits];
    if (expr.kind === "unary" && expr.operator === "!") exits = this.branch(expr.operand).reverse() as [Exits, Exits];
    else if (expr.kind === "binary" && (expr.operator === "&&" || expr.operator === "||")) {
      const [yes, no] = this.branch(expr.left);
      this.start(expr.operator === "&&" ? yes : no);
      const [rightYes, rightNo] = this.branch(expr.right);
      exits = expr.operator === "&&" ? [rightYes, [...no, ...rightNo]] : [[...yes, ...rightYes], rightNo];
    } else {
      this.expression(expr);
      return this.fork(expr);
    }
    expr.step = this.step;
    this.body.steps.push(expr);
    return exits;
  }

  private fork(condition: Expr): [Exits, Exits] {
    const tested = this.end();
    const constant = numberIn(condition);
    const side = (holds: boolean) =>
      constant !== undefined && holds === (constant === 0) ? [] : [this.start(tested, { condition, holds })];
    const exits: [Exits, Exits] = [side(true), side(false)];
    this.end();
    return exits;
  }

  private test(condition: Statement): [Exits, Exits] {
    condition.step = this.advance();
    if (condition.kind === "expression" && condition.value && condition.value.kind !== "unknown")
      return this.branch(condition.value);
    this.statement(condition);
    const declared = condition.kind === "declaration" ? condition.declared[0] : undefined;
    if (declared?.value && !declared.each) return this.fork(declared.value);
    const tested = this.end();
    return [tested, tested];
  }

  private within(jumps: Jumps, statement: Statement | undefined): void {
    const saved = this.jumps;
    this.jumps = { ...saved, ...jumps };
    if (statement) this.statement(statement);
    this.jumps = saved;
  }

  /** Statements in the branches of an `#if` are alternatives, as those of an `if` are. */
  private sequence(statements: readonly Statement[], outer: Branch | undefined): void {
    const { branches } = this.body.item.file;
    const branchOf = (statement: Statement | undefined) => {
      let branch = statement && branches.at(tokenAt(this.body, statement.first).anchor);
      let found: Branch | undefined;
      for (; branch && branch !== outer; branch = branch.parent) if (branch.conditional.isWhole) found = branch;
      return branch === outer ? found : undefined;
    };
    for (let index = 0; index < statements.length; ) {
      const conditional: Conditional | undefined = branchOf(statements[index])?.conditional;
      if (!conditional) {
        this.statement(statements[index++] as Statement);
        continue;
      }
      const before = this.end();
      const exits: Exits = [];
      let taken = 0;
      for (
        let branch = branchOf(statements[index]);
        branch?.conditional === conditional;
        branch = branchOf(statements[index])
      ) {
        const from = index;
        while (branchOf(statements[index]) === branch) index++;
        this.start(before);
        this.sequence(statements.slice(from, index), branch);
        exits.push(...this.end());
        taken++;
      }
      const isSkipped = conditional.skipping.length > 0 || taken < liveBranches(conditional).length;
      this.start(isSkipped ? [...exits, ...before] : exits);
    }
  }

  private statement(statement: Statement): void {
    statement.step = this.advance();
    switch (statement.kind) {
      case "block": {
        const { file } = this.body.item;
        this.scoped(() => {
          if (!this.hasDirectives) for (const each of statement.statements) this.statement(each);
          else this.sequence(statement.statements, file.branches.at(this.body.tokens[statement.first]?.anchor ?? 0));
        });
        break;
      }
      case "declaration":
        for (const declared of statement.declared) {
          if (declared.value && !declared.binding) this.expression(declared.value);
          this.declare(declared);
        }
        break;
      case "expression":
        if (statement.value) this.expressionStatement(statement.value);
        break;
      case "return":
      case "throw":
        if (statement.value) this.expression(statement.value);
        if (statement.value && statement.kind === "return") statement.value.callable.returns.push(statement.value);
        this.returns.push(...this.end());
        break;
      case "if":
        this.scoped(() => {
          const exits: Exits = [];
          for (const { init, condition, body } of statement.arms) {
            if (init) this.statement(init);
            const [yes, no] = this.test(condition);
            this.start(yes);
            this.statement(body);
            exits.push(...this.end());
            this.start(no);
          }
          if (statement.otherwise) this.statement(statement.otherwise);
          this.start([...exits, ...this.end()]);
        });
        break;
      case "loop":
        this.scoped(() => this.loop(statement));
        break;
      case "switch":
        this.scoped(() => {
          for (const part of [statement.init, statement.condition]) if (part) this.statement(part);
          const subject = statement.condition?.kind === "expression" ? statement.condition.value : undefined;
          const [breaks, cases] = [[], { head: this.end(), subject, hasDefault: false }];
          this.within({ breaks, cases }, statement.body);
          this.start([...this.end(), ...breaks, ...(cases.hasDefault ? [] : cases.head)]);
        });
        break;
      case "case": {
        const { cases } = this.jumps;
        const [fallen, label] = [this.end(), statement.value];
        if (cases && !label) cases.hasDefault = true;
        const entered = this.start(
          cases?.head ?? [],
          label && cases?.subject && { condition: cases.subject, holds: true, label },
        );
        if (label) this.expression(label);
        this.start([...fallen, this.block ?? entered]);
        break;
      }
      case "try": {
        const [outer, guarded] = [this.guarded, this.end()];
        this.guarded = guarded;
        this.start([...guarded]);
        if (statement.body) this.statement(statement.body);
        const exits = this.end();
        this.guarded = outer;
        outer?.push(...guarded);
        for (const handler of statement.handlers) {
          this.start(guarded);
          this.statement(handler);
          exits.push(...this.end());
        }
        this.start(exits);
        break;
      }
      case "label": {
        // The branches of an `#if` may each have the label.
        const twin = this.labels.get(statement.name);
        this.labels.set(statement.name, this.start(twin ? [...this.end(), twin] : this.end()));
        break;
      }
      case "goto":
        for (const block of this.end()) append(this.gotos, statement.name, block);
        break;
      default:
        (statement.kind === "break" ? this.jumps.breaks : this.jumps.continues)?.push(...this.end());
    }
  }

  private expressionStatement(value: Expr): void {
    const name = value.kind === "call" && value.callee.kind === "name" && !value.callee.local ? value.callee.name : "";
    const { breaks, continues, cases } = this.jumps;
    const mayJump = value.kind === "unknown" || looksLikeMacro(name);
    // What is not understood may hold a label of the switch, and any jump.
    if (mayJump && cases) this.start([...this.end(), ...cases.head]);
    this.expression(value);
    if (name && this.neverReturns(name)) this.end();
    else if (mayJump) {
      const exits = this.end();
      for (const target of [breaks, continues, this.returns]) target?.push(...exits);
      for (const block of exits) append(this.gotos, "", block);
      this.start(exits);
    }
  }

  private loop({ init, condition, update, body, runsOnce }: Extract<Statement, { kind: "loop" }>): void {
    if (init) this.statement(init);
    const head = this.start(this.end());
    const breaks: Exits = [];
    const test = () => {
      if (!condition) return;
      const [yes, no] = this.test(condition);
      breaks.push(...no);
      if (yes.length > 0) this.start(yes);
    };
    if (!runsOnce) test();
    const continues: Exits = [];
    this.within({ breaks, continues }, body);
    this.start([...this.end(), ...continues]);
    if (update) this.statement(update);
    if (runsOnce) test();
    this.link(this.end(), head);
    this.start(breaks);
  }
}
