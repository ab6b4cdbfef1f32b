import type { Facts } from "./facts.js";
import { usesOf } from "./flow/origins.js";
import { calleesOf, classOf, variableOf } from "./program/classes.js";
import { bodiesCalledBy, resultsOf } from "./program/functions.js";
import { type CppClass, membersNamed, ownerAround, resolveClass } from "./program/hierarchy.js";
import type { Entity } from "./program/outline.js";
import type { Program } from "./program/program.js";
import { isHeader, type Unit, unitOf } from "./program/unit.js";
import { findSites, type Site } from "./sites.js";
import { declaredBy, parameterListOf, parametersIn } from "./syntax/declarations.js";
import { asCall, callTaking, functionAround, offsetsOfWord, wordsIn } from "./syntax/forms.js";
import { localOf, mentionsOf } from "./syntax/scopes.js";
import type { Node } from "./syntax/tree.js";
import type { Triggers } from "./triggers.js";
import { Evaluator } from "./types/evaluator.js";
import { type LlvmType, recordsOn, type Trail } from "./types/model.js";

const MAX_CALL_DEPTH = 2;

/** A name through which a function hands an LLVM value or type to other code. */
interface Outlet {
  readonly name: string;
  /** The file whose includers can see the name. */
  readonly declaring: Unit;
  readonly values: readonly Node[];
  readonly className: CppClass | undefined;
}

/**
 * The sites in other files whose types may rest on these records. A record gets there through a
 * member, a global, a macro or a returned value, perhaps in several steps.
 */
export function sitesElsewhere(facts: Facts, triggers: Triggers, records: readonly Node[]): Site[] {
  const { program } = facts;
  const { current } = program;
  const keys = new Set(records.map(({ key }) => key));
  const evaluator = new Evaluator(program, { maxFrames: 1, isShallow: false });
  const names = new Set<string>();
  // Where the evaluation stops, the trail holds the member, call or parameter at which it did.
  const isLead = (node: Node) =>
    keys.has(node.key) ||
    names.has(node.code) ||
    (localOf(node)?.isParameter === true && helpers.has(functionAround(node)));
  const helpers = new Set<Node | undefined>();
  const carriesRecord = ({ values, className }: Outlet) => {
    const kind = className?.kind === "type" ? "type" : "value";
    const api = className?.name.startsWith("LLVM") ? "c" : "cpp";
    const seen = new Set<Trail>();
    return !className || values.some((value) => restsOn(evaluator.evaluate(value, { kind, api }), isLead, seen, 0));
  };
  const holderOf = (node: Node) => functionAround(node) ?? node.closest((each) => declaredBy(each).length > 0);
  const holders = new Set(records.flatMap((record) => holderOf(record) ?? []));
  const followed = new Set<string>();
  const searched = new Set<Node>();
  const sites: Site[] = [];
  // A function is looked at again whenever another of the names in it turns out to carry a record.
  const revisit = (holder: Node) => {
    holders.delete(holder);
    holders.add(holder);
  };
  for (const holder of holders) {
    const unit = unitOf(holder);
    if (unit !== current && !searched.has(holder)) sites.push(...sitesIn(facts, triggers, holder));
    searched.add(holder);
    for (const helper of helpersCalledIn(program, holder))
      if (!helpers.has(helper) && helpers.add(helper)) revisit(helper);
    for (const outlet of program.memo("outlets", holder, () => outletsOf(program, holder))) {
      const id = `${outlet.name} ${outlet.declaring.path}`;
      if (followed.has(id) || !carriesRecord(outlet)) continue;
      followed.add(id);
      names.add(outlet.name);
      for (const user of program.usersOf(outlet.declaring, outlet.name)) {
        for (const offset of offsetsOfWord(user.masked.code, outlet.name)) {
          const [mention] = user.nodesAt(offset);
          const other = mention && holderOf(mention);
          if (other) revisit(other);
        }
      }
    }
  }
  return sites;
}

function sitesIn(facts: Facts, triggers: Triggers, body: Node): Site[] {
  return facts.program.memo("sites in a function", body, () =>
    findSites(facts, triggers.needingTypes, unitOf(body), body),
  );
}

function restsOn(
  { shape, trail }: LlvmType,
  isLead: (node: Node) => boolean,
  seen: Set<Trail>,
  depth: number,
): boolean {
  for (const { record } of recordsOn(trail, seen)) if (isLead(record)) return true;
  const parts = Object.values(shape)
    .flat()
    .filter((part): part is LlvmType => typeof part === "object" && "shape" in part);
  return depth < 5 && parts.some((part) => restsOn(part, isLead, seen, depth + 1));
}

/** File-local functions, whose parameters carry what their callers pass. */
function helpersCalledIn(program: Program, holder: Node): Node[] {
  const unit = unitOf(holder);
  if (isHeader(unit.path)) return [];
  const isLocal = ({ isInternal, owner }: Entity) =>
    isInternal || (owner !== undefined && unit.outline().classes.has(owner));
  return [...wordsIn(holder).keys()]
    .flatMap((word) => unit.outline().entities.get(word) ?? [])
    .filter((entity) => entity.declaration.type === "function_definition" && isLocal(entity))
    .filter(({ parameterList }) => /\*|Ref\b|Address/.test(parameterList?.code ?? ""))
    .map(({ declaration }) => declaration)
    .filter((helper) => unit !== program.current || outletsOf(program, helper, false).length > 0);
}

function outletsOf(program: Program, holder: Node, withResult = true): Outlet[] {
  const unit = unitOf(holder);
  const macro = unit.macroAt(holder.start);
  if (macro) return [{ name: macro.name, declaring: unit, values: [], className: undefined }];
  const outlets: Outlet[] = [];
  const add = (entity: Entity | undefined, values: readonly Node[]) => {
    const className = entity && resolveClass(program, entity.type, unitOf(entity.nameNode));
    if (!entity || !/^(value|type|address|callee)$/.test(className?.kind ?? "")) return;
    const namesakes = program.entitiesNamed(entity.name, unit).filter(({ owner }) => owner === entity.owner);
    const declaring = namesakes.map(({ nameNode }) => unitOf(nameNode)).find(({ path }) => isHeader(path)) ?? unit;
    outlets.push({ name: entity.name, declaring, values, className });
  };
  for (const { name, nameNode, value } of withResult ? declaredBy(holder) : []) {
    const self = program.entitiesNamed(name, unit).find((entity) => entity.nameNode.key === nameNode.key);
    const isFunction = holder.type === "function_definition";
    const isLlvms = self && resolveClass(program, self.type, unit).kind !== "other";
    if (isLlvms) add(self, isFunction ? (resultsOf(holder) ?? []) : value ? [value] : []);
  }
  if (holder.type !== "function_definition") return outlets;
  for (const initializer of holder.children.find(({ type }) => type === "field_initializer_list")?.children ?? []) {
    const [field, list] = initializer.children;
    add(membersNamed(program, ownerAround(initializer) ?? "", field?.code ?? "", unit)[0], list?.children ?? []);
  }
  for (const { index, 1: name = "" } of holder.code.matchAll(/\b(\w+)\s*=(?!=)/g)) {
    if (!program.entitiesNamed(name, unit).some(({ parameterList }) => !parameterList)) continue;
    const mention = holder.at(holder.start + index);
    const target = mention.field === "field" ? mention.parent : mention;
    const value = target?.field === "left" && !localOf(target) ? target.parent?.child("right") : undefined;
    if (!target || !value) continue;
    const isUnclear = target !== mention && !classOf(program, target.children[0] as Node);
    for (const entity of isUnclear ? program.entitiesNamed(name, unit) : [variableOf(program, target)])
      add(entity, [value]);
  }
  return outlets;
}

/**
 * For each cast that is handed to a function in another file: the sites there whose trail ends at
 * that parameter, as if they needed the cast.
 */
export function sitesInCallees(facts: Facts, triggers: Triggers, records: readonly Node[]): Site[] {
  const { program } = facts;
  const sitesOn = (use: Node, depth: number): Site[] => {
    const call = callTaking(use);
    if (!call || depth > MAX_CALL_DEPTH || calleesOf(program, call).length === 0) return [];
    return (bodiesCalledBy(program, call) ?? []).flatMap((body) => {
      const parameter = parametersIn(parameterListOf(body))[call.args.indexOf(use)];
      const name = parameter && declaredBy(parameter)[0]?.nameNode;
      const local = name && localOf(name);
      if (!local) return [];
      return program.memo("sites on a parameter", local, () => {
        const own = sitesIn(facts, triggers, body);
        const needy = own.filter(({ needs }) => [...recordsOn(needs)].some(({ record }) => record === local.nameNode));
        return [...needy, ...mentionsOf(local).flatMap((mention) => sitesOn(mention, depth + 1))];
      });
    });
  };
  return records.flatMap((record) => {
    const { name = "" } = asCall(record) ?? {};
    if (!/Cast/.test(name)) return [];
    return usesOf(record).flatMap((use) =>
      sitesOn(use, 0).map((site) => ({
        ...site,
        needs: facts.typeOfValue(use, name.startsWith("LLVM") ? "c" : "cpp").trail,
      })),
    );
  });
}
