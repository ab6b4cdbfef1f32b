import { usesOf } from "./flow/origins.js";
import { statementsReachedFrom } from "./flow/spread.js";
import { calleesOf } from "./program/classes.js";
import { bodiesCalledBy } from "./program/functions.js";
import { isHeader, unitOf } from "./program/unit.js";
import { findSites, type Site } from "./sites.js";
import { declaredBy, parameterListOf, parametersIn } from "./syntax/declarations.js";
import { asCall, callTaking } from "./syntax/forms.js";
import { localOf, mentionsOf } from "./syntax/scopes.js";
import type { Node } from "./syntax/tree.js";
import type { Triggers } from "./triggers.js";
import type { Facts } from "./types/facts.js";
import { MAX_FRAMES } from "./types/facts.js";
import { recordsOn } from "./types/model.js";

const MAX_CALL_DEPTH = 2;

/** The sites in other files whose types may rest on these records. */
export function sitesElsewhere(facts: Facts, triggers: Triggers, records: readonly Node[]): Site[] {
  const { program } = facts;

  // A source that includes none of the project's headers shares no name with another.
  if (!isHeader(program.current.path) && program.visibleFrom(program.current).length === 1) return [];
  const statements = [...statementsReachedFrom(program, records, MAX_FRAMES)];
  return statements
    .filter(({ file }) => file !== program.current)
    .flatMap((statement) => sitesIn(facts, triggers, statement));
}

function sitesIn(facts: Facts, triggers: Triggers, code: Node): Site[] {
  const range = {
    start: code.start,
    end: code.type.endsWith("_statement") ? (code.child("body")?.start ?? code.end) : code.end,
  };
  return facts.program.memo("sites", code, () => findSites(facts, triggers.needingTypes, unitOf(code), range));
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
        const statements = [...statementsReachedFrom(program, mentionsOf(local).slice(1), 0)];
        const own = statements.flatMap((statement) => sitesIn(facts, triggers, statement));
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
