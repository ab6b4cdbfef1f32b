import type { Project } from "../index/project.js";
import { isStill, keepsIr } from "../solve/effects.js";
import { type Leg, passes } from "../solve/legs.js";
import { keepsLocal, keepsVariable } from "../solve/mod-ref.js";
import { storesIntoLocal } from "../solve/stores.js";
import type { Part, Phrase } from "./phrases.js";
import { placementOf } from "./placement.js";

/** Whether a phrase has the same value at both ends of a leg. */
export function keeps(project: Project, { parts, reads }: Phrase, leg: Leg): boolean {
  const keepsPart = (part: Part): boolean => {
    if (typeof part === "string") return true;
    if ("local" in part) return part.local.callable.body !== leg.body || keepsLocal(project, part.local, leg);
    if ("before" in part) return part.body !== leg.body || !passes(project, leg, part.before.step);
    if ("beside" in part) {
      const earlyWrites = storesIntoLocal(project, part.beside, [])
        .flatMap(({ at }) => placementOf(project, at) ?? [])
        .filter(({ isAfter }) => !isAfter);
      return (
        keepsLocal(project, part.beside, leg) &&
        !earlyWrites.some(({ statement }) => passes(project, leg, statement.step))
      );
    }
    // A twin is written before its member, so it is no good past its own statement.
    if ("declaration" in part && part.text !== part.declaration.name && leg.blockers) return false;
    return (
      !("declaration" in part) ||
      part.declaration.kind !== "variable" ||
      keepsVariable(project, part.declaration, part.mention, leg)
    );
  };
  return (
    (reads === "variables" || (keepsIr(project, leg) && (reads === "ir" || isStill(project, leg)))) &&
    parts.every(keepsPart)
  );
}
