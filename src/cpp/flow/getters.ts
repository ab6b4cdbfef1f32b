import { MUTATORS } from "../llvm/functions.js";
import { variableOf } from "../program/classes.js";
import { bodiesCalledBy } from "../program/functions.js";
import type { Program } from "../program/program.js";
import { isPure } from "../program/purity.js";
import { type Call, callOn, offsetsOfWord } from "../syntax/forms.js";
import { type Local, localNamed, localOf, mentionsOf } from "../syntax/scopes.js";
import type { Node } from "../syntax/tree.js";
import { isFixed } from "./members.js";
import { foreignCallsWithin, mayWrite, type Span } from "./writers.js";

/** Whether a method that changes what LLVM's accessors answer is called on the same variable in between. */
export function isMutatedBetween({ receiver, node }: Call, site: Node): boolean {
  const object = receiver && localOf(receiver);
  const isBetween = ({ start }: Node) => start > node.start && start < site.start;
  const mutations = object ? mutationsOf(object) : [];
  return mutations.some(isBetween);
}

const mutationLists = new WeakMap<Local, Node[]>();

function mutationsOf(local: Local): Node[] {
  const mutations =
    mutationLists.get(local) ?? mentionsOf(local).filter((mention) => MUTATORS.test(callOn(mention)?.name ?? ""));
  mutationLists.set(local, mutations);
  return mutations;
}

/** Whether a span calls something that may change the answer of a getter whose body is out of sight. */
export function mayBeDisturbed(program: Program, getter: Call | undefined, span: Span): boolean {
  const root = getter?.receiver && /^\W*(\w+)/.exec(getter.receiver.code)?.[1];
  const isLocal = root !== undefined && getter !== undefined && localNamed(root, getter.node) !== undefined;
  return foreignCallsWithin(program, span).some(({ node, receiver }) => {
    const isRelated =
      !getter ||
      (root !== undefined && offsetsOfWord(node.code, root).length > 0) ||
      (!isLocal && (!receiver || receiver.type === "this"));
    return isRelated && !isPure(program, node);
  });
}

/** Whether the members that a visible getter reads keep their values up to the destination. */
export function readsSteadyMembers(program: Program, call: Call, span: Span): boolean {
  return (bodiesCalledBy(program, call) ?? []).every((body) =>
    [...(body.child("body") ?? body).descendants()].every((node) => {
      const variable = variableOf(program, node);
      return !variable || isFixed(program, variable) || !mayWrite(program, node, span);
    }),
  );
}
