import { lastAtOrBefore } from "../../text/ranges.js";
import { classOfLocal } from "../program/classes.js";
import type { Program } from "../program/program.js";
import { unitOf } from "../program/unit.js";
import { declaredBy, hasSpecifier } from "../syntax/declarations.js";
import {
  argumentsIn,
  asCall,
  callableAround,
  callOn,
  callTaking,
  functionAround,
  integerValue,
  wordsIn,
} from "../syntax/forms.js";
import { contains } from "../syntax/mask.js";
import { type Local, localNamed, localOf } from "../syntax/scopes.js";
import type { Node } from "../syntax/tree.js";
import { isPlainRead } from "./plain-reads.js";
import { clobber, isLlvmCall, macroWrites, readsArrays, type Write, writeAt } from "./writes.js";

/** Where a function keeps a value: a variable, or an element at a constant index. */
export interface Place {
  readonly key: string;
  /** The node that ends its life; its value survives the iterations of loops inside that. */
  readonly scope: Node;
  /** The writes that take effect where they stand, in that order. */
  readonly writes: readonly Write[];
  /** The writes that may take effect at any time after they are passed: escapes, and those in lambdas. */
  readonly lasting: readonly Write[];
}

export function placeFrom(key: string, scope: Node, all: readonly Write[], isStatic = false): Place {
  const home = scope.closest((node) => callableAround(node.children[0] ?? node) === node);
  const lasts = (write: Write) => isStatic || write.kind === "escape" || callableAround(write.target) !== home;
  const sorted = [...all].sort((a, b) => a.node.end - b.node.end);
  return { key, scope, writes: sorted.filter((write) => !lasts(write)), lasting: sorted.filter(lasts) };
}

/** The local and the constant index of `list[2]`. */
export function asElement(node: Node): { local: Local; index: number } | undefined {
  const [list, indices] = node.type === "subscript_expression" ? node.children : [];
  const local = list && localOf(list);
  const index = indices?.children[0] && integerValue(indices.children[0]);
  return local && index !== undefined ? { local, index } : undefined;
}

export function placeOf(program: Program, local: Local, index?: number): Place {
  const places = program.memo("places", local, () => new Map<number | undefined, Place>());
  let place = places.get(index);
  if (!place) {
    const writes = suspectMentionsOf(local, index).flatMap((mention) => {
      const declared = declarationAt(mention);
      if (declared) return initialWrite(local, declared, index);
      return (
        (index === undefined ? variableWrite(program, local, mention) : elementWrite(program, local, mention, index)) ??
        []
      );
    });
    const isStatic = !local.isParameter && hasSpecifier(local, "static");
    place = placeFrom(
      `${local.nameNode.key}[${index}]`,
      local.scope,
      [...writes, ...writesInMacros(program, local)],
      isStatic,
    );
    places.set(index, place);
  }
  return place;
}

/** The mentions that may write a local, or its element at an index. */
function suspectMentionsOf(local: Local, index: number | undefined): Node[] {
  const { name, scope, nameNode } = local;
  const body = functionAround(scope) ?? scope;
  const { code } = body.tree;
  const offsets = wordsIn(body).get(name) ?? [];
  return offsets
    .slice(lastAtOrBefore(offsets, nameNode.start - 1) + 1, lastAtOrBefore(offsets, scope.end) + 1)
    .flatMap((start) => {
      const [subscript = "", at] =
        (index !== undefined && /^\[(\d+)\]/.exec(code.slice(start + name.length, start + name.length + 8))) || [];
      const range = { start, end: start + name.length + subscript.length };
      const isOtherElement =
        at !== undefined && Number(at) !== index && !/[&*]\s*$/.test(code.slice(Math.max(0, start - 20), start));
      const isRead = (index === undefined || at !== undefined) && isPlainRead(code, range);
      if (start !== nameNode.start && (isOtherElement || isRead)) return [];
      const node = body.at(start);
      const isMember = node.type === "field_identifier" || node.parent?.type === "qualified_identifier";
      return !isMember && localNamed(name, node) === local ? node : [];
    });
}

type Declaration = Pick<Local, "declarator" | "declaration" | "nameNode" | "value" | "parameterList">;

export function declarationAt(mention: Node): Declaration | undefined {
  if (mention.parent?.type === "lambda_capture_initializer" && mention === mention.parent.children[0])
    return localOf(mention);
  const declaration = mention.parent?.closest(({ type }) => !type.endsWith("_declarator"));
  return declaration && declaredBy(declaration).find(({ nameNode }) => nameNode === mention);
}

function initialWrite(local: Local, declared: Declaration, index: number | undefined): Write {
  const { declarator, declaration, nameNode: target, parameterList } = declared;
  const node = declared.value && declared.value.end > declarator.end && !local.isParameter ? declaration : declarator;
  const unseen: Write = { kind: "clobber", node, target, replaces: true };
  if (local.isParameter) return index === undefined ? { ...unseen, kind: "parameter" } : unseen;
  const written = declared.value ?? parameterList;
  if (declaration.type !== "declaration" || (local.type.isReference && !written)) return unseen;
  if (!written) return { ...unseen, kind: "blank" };
  if (local.type.isReference && !asCall(written)) return { ...unseen, kind: "escape" };
  const items = /^(argument|parameter|initializer)_list$/.test(written.type) ? argumentsIn(written) : undefined;
  if (index === undefined)
    return { ...unseen, kind: "assign", value: items ? (items.length === 1 ? items[0] : node) : written };
  const value = written.type === "initializer_list" ? items?.[index] : undefined;
  return value ? { ...unseen, kind: "assign", value } : unseen;
}

function variableWrite(program: Program, local: Local, mention: Node): Write | undefined {
  const write = writeAt(program, mention);
  if (!write || write.kind === "assign") return write;
  // A builder or a context that is handed around is still the same one.
  const { kind, pointers = 0, isConst } = classOfLocal(program, local) ?? {};
  const keepsIdentity =
    pointers === 0 &&
    (isConst || kind === "builder" || kind === "context" || kind === "module" || local.type.isReference);
  return (keepsIdentity && kind !== "address" && kind !== "other") || (pointers === 0 && isConst) ? undefined : write;
}

function elementWrite(program: Program, local: Local, mention: Node, index: number): Write | undefined {
  const { parent } = mention;
  if (parent?.type === "subscript_expression" && mention.field === "argument") {
    const at = asElement(parent)?.index;
    const write = writeAt(program, parent);
    if (at === index || write?.kind === "escape") return write;
    return write && at === undefined ? { ...write, replaces: false } : undefined;
  }
  const method = callOn(mention);
  if (method) {
    if (/^(size|empty|reserve)$/.test(method.name)) return undefined;
    if (!/^(back|front|at)$/.test(method.name)) return clobber(method.node, mention);
    const write = writeAt(program, method.node);
    return write && { ...write, replaces: false };
  }
  if (parent?.type === "for_range_loop")
    return declaredBy(parent)[0]?.type.isReference ? clobber(mention, mention) : undefined;
  const call = callTaking(mention);
  if (local.type.isArray || local.type.pointers > 0) {
    if (call && (readsArrays(call) || (!call.name.startsWith("LLVM") && isLlvmCall(program, call)))) return undefined;
    return call ? clobber(call.node, mention) : { kind: "escape", node: mention, target: mention, replaces: false };
  }
  const write = writeAt(program, mention);
  return write?.kind === "assign" ? clobber(write.node, mention) : write;
}

/** The uses of macros whose bodies write the local by name. */
function writesInMacros(program: Program, local: Local): Write[] {
  const body = functionAround(local.scope);
  if (!body) return [];
  const macros = program.macrosIn(unitOf(body));
  const used = program.memo("macros used", body, () =>
    [...wordsIn(body).keys()].flatMap((word) => macros.get(word) ?? []),
  );
  return used
    .filter((macro) => !macro.parameters?.includes(local.name) && macroWrites(program, macro, local.name))
    .flatMap((macro) => wordsIn(body).get(macro.name) ?? [])
    .map((offset) => body.at(offset))
    .filter((node) => contains(local.scope, node) && node.start > local.nameNode.start)
    .map((node) => clobber(asCall(node.parent)?.node ?? node, node));
}
