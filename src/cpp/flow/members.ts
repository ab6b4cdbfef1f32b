import { classOf, variableOf } from "../program/classes.js";
import { ownerAround } from "../program/hierarchy.js";
import { isApiHeader } from "../program/includes.js";
import type { Entity } from "../program/outline.js";
import { outlineOf, type Program } from "../program/program.js";
import { isHeader, type Unit, unitOf } from "../program/unit.js";
import { declaredBy, hasSpecifier } from "../syntax/declarations.js";
import {
  callNamedBy,
  callTaking,
  compact,
  functionAround,
  offsetsOfWord,
  operatorOf,
  wordsIn,
} from "../syntax/forms.js";
import { localOf, mentionsOf } from "../syntax/scopes.js";
import type { Node } from "../syntax/tree.js";
import { type Place, placeFrom } from "./places.js";
import { isPlainRead } from "./plain-reads.js";
import { clobber, type Write, writeAt } from "./writes.js";

const MAX_MENTIONS = 300;

/** Every write of a member or a global variable in the project; undefined if some may be out of sight. */
export function writesOfVariable(program: Program, variable: Entity): readonly Write[] | undefined {
  return program.memo("variable writes", variable.nameNode.key, () => {
    const { name, nameNode, declarator, value } = variable;
    const units = program.usersOf(unitOf(nameNode), name);
    const mentions = units.flatMap((unit) => suspectMentions(unit, name).map((offset) => ({ unit, offset })));
    const isAlias = isInUnion(variable) || (variable.type.isReference && variable.type.pointers > 0);
    const { path } = nameNode.file;
    const hasHiddenUsers = isApiHeader(path) || (!isHeader(path) && hasSpecifier(variable, "extern"));
    if (isAlias || hasHiddenUsers || mentions.length > MAX_MENTIONS || isFilledAsAggregate(program, variable))
      return undefined;
    const writes = mentions
      .flatMap(({ unit, offset }) => (outlineOf(unit, program) ? unit.nodesAt(offset).slice(0, 1) : []))
      .flatMap((node) => (node.key === nameNode.key ? [] : (writeOfMention(program, variable, node) ?? [])));
    return value ? [initialisation(declarator, nameNode, value), ...writes] : writes;
  });
}

/** A write to any member of a union changes the others. */
export function isInUnion({ declaration }: Entity): boolean {
  return declaration.closest(({ type }) => type === "field_declaration_list")?.parent?.type === "union_specifier";
}

/** The mentions that the characters around them do not show to be reads; only those are parsed. */
function suspectMentions(unit: Unit, name: string): number[] {
  const { code } = unit.masked;
  return offsetsOfWord(code, name).filter((offset) => {
    const after = code.slice(offset + name.length, offset + name.length + 200);
    if (/^\s*(->|\.|[=!]=)/.test(after)) return false;
    if (/^\s*(\+\+|--|[-+|&]?=)/.test(after)) return true;
    const before = code.slice(Math.max(0, offset - 200), offset);
    if (!unit.isC) return !isPlainRead(code, { start: offset, end: offset + name.length });
    return /(&|\+\+|--|\b[A-Z_]{2,}\()[\s\w.>(-]*$/.test(before.slice(-60));
  });
}

function initialisation(node: Node, target: Node, written: Node): Write {
  const isList = /^(argument|initializer)_list$/.test(written.type);
  if (isList && written.children.length === 0) return { kind: "blank", node, target, replaces: true };
  if (isList && written.children.length > 1) return clobber(node, target);
  return { kind: "assign", node, target, value: isList ? written.children[0] : written, replaces: true };
}

function writeOfMention(program: Program, variable: Entity, mention: Node): Write | undefined {
  const { parent } = mention;
  if (!parent || localOf(mention)) return undefined;
  if (parent.type === "field_initializer") {
    const list = parent.children[1];
    return list && ownerAround(mention) === variable.owner ? initialisation(parent, mention, list) : undefined;
  }
  if (parent.type === "field_designator") return clobber(parent, mention);
  const target =
    (parent.type === "field_expression" && mention.field === "field") || parent.type === "qualified_identifier"
      ? parent
      : mention;
  const definition = program
    .entitiesNamed(variable.name, unitOf(mention))
    .find(({ nameNode }) => nameNode.start === mention.start && nameNode.file === mention.file);
  if (definition) {
    const { value, owner, declarator } = definition;
    return value && owner === variable.owner ? initialisation(declarator, mention, value) : undefined;
  }
  const meant = variableOf(program, target);
  if (meant && (meant.owner !== variable.owner || (meant.isInternal && meant.nameNode.file !== variable.nameNode.file)))
    return undefined;
  const object = target.child("argument");
  if (!meant && object && (!variable.owner || classOf(program, object)?.kind)) return undefined;
  return writeAt(program, target);
}

/** A struct without constructors can be filled from a list, which does not name its fields. */
function isFilledAsAggregate(program: Program, { owner, nameNode, isPublic }: Entity): boolean {
  const unit = unitOf(nameNode);
  if (!owner || !isPublic || program.classNamed(owner, unit)?.bases.length) return false;
  if (program.entitiesNamed(owner, unit).some((entity) => entity.owner === owner)) return false;
  const listed = String.raw`\b${owner}\b(?:\s+\w+\s*(?:\[\w*\]\s*)?=?|\s*\)|(?<!(?:struct|class)\s+\w+))\s*\{(?!\s*0?\s*\})`;
  // In C++ a bare list also fills an element of a container, or a returned value.
  const passed = String.raw`\b${owner}\s*>|<\s*${owner}\s*,|\b${owner}\s+[\w:]+\s*\(`;
  const byValue = new RegExp(`${listed}|${passed}`);
  return program.memo("is filled from a list", owner, () =>
    program.usersOf(unit, owner).some(({ masked }) => byValue.test(masked.code)),
  );
}

/** A member or global as one function sees it, through one expression. */
export function placeInFunction(program: Program, access: Node): Place | undefined {
  const body = functionAround(access);
  const name = (access.child("field") ?? access.child("name") ?? access).code;
  if (!body) return undefined;
  const path = compact(access);
  const places = program.memo("member places", body, () => new Map<string, Place>());
  if (!places.has(path)) {
    const writes = (wordsIn(body).get(name) ?? []).flatMap((offset) => {
      const mention = body.at(offset);
      const target =
        mention.field === "field" || mention.parent?.type === "qualified_identifier" ? mention.parent : mention;
      const write = target && !localOf(mention) && !callNamedBy(mention) ? writeAt(program, target) : undefined;
      return write && target ? (compact(target) === path ? write : clobber(write.node, target)) : [];
    });
    places.set(path, placeFrom(`${body.key} ${path}`, body, [...writes, ...writesOfObject(program, access)]));
  }
  return places.get(path);
}

/** The places at which the object that holds a field may be overwritten as a whole. */
function writesOfObject(program: Program, access: Node): Write[] {
  const object = access.child("argument");
  const local = object && localOf(object);
  if (!local) return [];
  return program.memo("writes of an object", local, () =>
    mentionsOf(local).flatMap((mention) => {
      const { parent } = mention;
      const isWhole =
        local.type.pointers === 0 || (parent?.type === "pointer_expression" && operatorOf(parent) === "*");
      const write =
        isWhole && parent && mention !== local.nameNode
          ? writeAt(program, local.type.pointers === 0 ? mention : parent)
          : undefined;
      const call = callTaking(mention);
      if (call && /^mem(cpy|move|set)$/.test(call.name)) return clobber(call.node, mention);
      return write && classOf(program, mention)?.isOwn ? clobber(write.node, mention) : [];
    }),
  );
}

function isConstructor(body: Node | undefined, owner: string | undefined): boolean {
  return body === undefined || (owner !== undefined && declaredBy(body)[0]?.name === owner);
}

/** Whether a member or global keeps the value that it was constructed with. */
export function isFixed(program: Program, variable: Entity): boolean {
  if ((variable.type.isReference || variable.type.isConst) && variable.type.pointers === 0) return true;
  const writes = writesOfVariable(program, variable);
  return (
    writes?.every(({ kind, node }) => kind !== "escape" && isConstructor(functionAround(node), variable.owner)) === true
  );
}
