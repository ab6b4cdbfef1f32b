import { type Declared, declaredBy, parameterListOf } from "./declarations.js";
import { functionAround, isIdentifier, wordsIn } from "./forms.js";
import { contains } from "./mask.js";
import { perNode } from "./slot.js";
import type { Node } from "./tree.js";

/** A local variable or a parameter. */
export interface Local extends Declared {
  /** The block, statement or function that ends its life. */
  readonly scope: Node;
  readonly isParameter: boolean;
}

const SCOPES = new Set([
  ...["compound", "for", "if", "while", "switch"].map((kind) => `${kind}_statement`),
  ...["macro_body", "function_definition", "lambda_expression", "catch_clause", "for_range_loop"],
]);
/** Nodes whose declarations belong to the scope around them. */
const TRANSPARENT = new Set([
  "case_statement",
  "labeled_statement",
  "condition_clause",
  "init_statement",
  "parameter_list",
  "ERROR",
]);

const localsOf = perNode((scope): ReadonlyMap<string, Local> => {
  const locals = new Map<string, Local>();
  const isCallable = scope.type === "function_definition" || scope.type === "lambda_expression";
  const top = isCallable ? parameterListOf(scope) : scope;
  for (const node of top?.descendants((each) => each === top || TRANSPARENT.has(each.type)) ?? []) {
    if (node.type === "function_definition" || (node.type === "for_range_loop" && node !== scope)) continue;
    // Two `#if` branches may each declare a name; the first declaration stands for both.
    for (const declared of declaredBy(node)) {
      if (!locals.has(declared.name)) locals.set(declared.name, { ...declared, scope, isParameter: isCallable });
    }
  }
  for (const capture of scope.child("captures")?.children ?? []) {
    const [nameNode, value] = capture.children;
    if (!nameNode || !value) continue;
    const type = { name: "auto", qualifier: "", pointers: 0, isReference: true };
    const parts = { declaration: capture, declarator: capture, value: undefined, parameterList: undefined };
    locals.set(nameNode.code, {
      name: nameNode.code,
      nameNode,
      qualifier: "",
      type,
      ...parts,
      scope,
      isParameter: false,
    });
  }
  return locals;
});

function scopeAround(node: Node): Node | undefined {
  let outer = node.parent;
  while (outer && !SCOPES.has(outer.type)) outer = outer.type === "field_declaration_list" ? undefined : outer.parent;
  return outer;
}

function* scopesAround(node: Node): Generator<Node> {
  for (let scope = scopeAround(node); scope; scope = scopeAround(scope)) yield scope;
}

/** The local that a name means at a place. */
export function localNamed(name: string, place: Node): Local | undefined {
  for (let scope = scopeAround(place); scope; scope = scopeAround(scope)) {
    const local = localsOf(scope).get(name);
    if (local && local.nameNode.start <= place.start) return local;
  }
  return undefined;
}

const localMeantBy = perNode((node) => localNamed(node.code, node));

export function localOf(node: Node): Local | undefined {
  return isIdentifier(node) && node.parent?.type !== "qualified_identifier" ? localMeantBy(node) : undefined;
}

/** The locals that a place can name and that pass a test, innermost first. `test` must not vary for one `selections`. */
export function localsAt(place: Node, test: (local: Local) => boolean, selections: Map<Node, Local[]>): Local[] {
  return [...scopesAround(place)].flatMap((scope) => {
    const selected = selections.get(scope) ?? [...localsOf(scope).values()].filter(test);
    selections.set(scope, selected);
    return selected.filter((local) => isUsableAt(local, place)).reverse();
  });
}

/** Whether new code at a place may name a local: it is in scope, in every build, and captured. */
export function isUsableAt(local: Local, place: Node): boolean {
  return (
    local.declarator.end <= place.start &&
    localNamed(local.name, place)?.nameNode.key === local.nameNode.key &&
    place.file.branches.accompanies(local.nameNode.start, place.start) &&
    isCaptured(local.name, place, local.nameNode)
  );
}

/** Whether each lambda between a declaration and a place captures the name. */
export function isCaptured(name: string, place: Node, declaration?: Node): boolean {
  for (let outer = place.parent; outer && !(declaration && contains(outer, declaration)); outer = outer.parent) {
    const captures = outer.type === "lambda_expression" ? outer.child("captures")?.children : undefined;
    if (captures && !captures.some((each) => each.type === "lambda_default_capture" || each.code === name))
      return false;
  }
  return true;
}

const mentionLists = new WeakMap<Node, Map<Local, Node[]>>();

/** Each place that names a local, its declaration included, in order. */
export function mentionsOf(local: Local): readonly Node[] {
  const body = functionAround(local.scope) ?? local.scope;
  let lists = mentionLists.get(body);
  if (!lists) {
    lists = new Map();
    mentionLists.set(body, lists);
  }
  if (!lists.has(local)) {
    // One sweep serves every local of this name, of which a long function has many.
    for (const offset of wordsIn(body).get(local.name) ?? []) {
      const node = body.at(offset);
      const isMember = node.type === "field_identifier" || node.parent?.type === "qualified_identifier";
      const meant = isMember ? undefined : localNamed(local.name, node);
      if (meant && !lists.get(meant)?.push(node)) lists.set(meant, [node]);
    }
    if (!lists.has(local)) lists.set(local, []);
  }
  return lists.get(local) ?? [];
}
