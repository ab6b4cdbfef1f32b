import { CHECKED_CASTS, KINDS, LANGUAGE_CASTS } from "../llvm/classes.js";
import { CLANG_RESULT_CLASSES, NO_RETURN, PURE_FUNCTIONS } from "../llvm/functions.js";
import { asCall, type Call, isIdentifier } from "../syntax/forms.js";
import { contains } from "../syntax/mask.js";
import { localOf } from "../syntax/scopes.js";
import type { Node } from "../syntax/tree.js";
import { isClangCodeGen } from "./dialect.js";
import { bodiesCalledBy } from "./functions.js";
import type { Program } from "./program.js";
import { staticOwnerOf } from "./receivers.js";
import { unitOf } from "./unit.js";

const EFFECTS = /^((new|delete|lambda|co_await|gnu_asm)_expression|(throw|goto)_statement|ERROR)$/;
const MAX_DEPTH = 5;

/** Whether an expression may be dropped or repeated. */
export function isPure(program: Program, node: Node): boolean {
  return program.memo("pure", node, () => hasNoEffect(program, node, []));
}

/** `callers` holds the bodies that are being looked through, innermost last. */
function hasNoEffect(program: Program, root: Node, callers: readonly Node[]): boolean {
  const unit = unitOf(root);
  // What a macro's parameter stands for is checked at the call, if there is one in hand.
  const unseen = callers.length === 0 ? unit.macroAt(root.start)?.parameters : undefined;
  for (const node of root.descendants((each) => asCall(each)?.name !== "assert")) {
    const call = asCall(node);
    if (EFFECTS.test(node.type) || (call && !isPureCall(program, call, callers))) return false;
    if (node.type === "assignment_expression" || node.type === "update_expression") {
      const target = node.children[0] && localOf(node.children[0]);
      if (!target || target.type.isReference || callers.length === 0 || !contains(root, target.nameNode)) return false;
    } else if (
      node.type === "storage_class_specifier" ||
      (node.type === "binary_expression" && /<<\s*"/.test(node.code))
    ) {
      if (node.parent !== root) return false;
    } else if (isIdentifier(node)) {
      if (unseen?.includes(node.code)) return false;
      const macros = program.macrosNamed(node.code, unit).filter(({ parameters }) => !parameters);
      if (!macros.every(({ tree }) => isPureBody(program, tree.root, callers))) return false;
    }
  }
  return true;
}

function isPureBody(program: Program, body: Node, callers: readonly Node[]): boolean {
  if (callers.includes(body)) return true;
  return callers.length < MAX_DEPTH && hasNoEffect(program, body.child("body") ?? body, [...callers, body]);
}

function isPureCall(program: Program, call: Call, callers: readonly Node[]): boolean {
  const { name, args, node } = call;
  if (CHECKED_CASTS.has(name) || LANGUAGE_CASTS.has(name) || /^(unsigned|int|bool|u?int(\d+|ptr)_t|size_t)$/.test(name))
    return true;
  if (callers.length > 0 && (name === "assert" || NO_RETURN.has(name))) return true;
  const isListed = PURE_FUNCTIONS.has(name) || /^LLVM(Int\d+|Half|Float|Double|Void)Type(InContext)?$/.test(name);
  if (isListed && isClangCodeGen(program, unitOf(node)) && (CLANG_RESULT_CLASSES.has(name) || args.length > 0))
    return true;
  const owner = staticOwnerOf(program, call);
  if (owner && /^get/.test(name) && (KINDS.get(owner) === "type" || /^(Constant|Undef|Poison)/.test(owner)))
    return true;
  const bodies = bodiesCalledBy(program, call);
  if (bodies) return bodies.every((body) => isPureBody(program, body, callers));
  return isListed || (args.length === 0 && /^(get|is)(?!Or(Create|Insert))([A-Z_]|$)/.test(name));
}

/** Whether a call has no effect of its own, whatever its receiver and arguments do. */
export function isPureStep(program: Program, call: Call): boolean {
  return isPureCall(program, call, []);
}
