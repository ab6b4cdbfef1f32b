/** What a name that is no local refers to. */
import type { Project } from "../index/project.js";
import type { Name } from "../lower/tree.js";
import type { Declaration } from "../syntax/declarations.js";
import { type CppType, isInScope, isMember, membersNamed, ownerAround, resolveType } from "./classes.js";

/** The class that qualifies a name, as `Base` does in `Base::run`. */
export function qualifyingType(project: Project, { type, body }: Name): CppType | undefined {
  return type.within && resolveType(project, type.within, body.item);
}

/** The functions and variables that a name may mean: members of the classes around it, else those of namespaces. */
export function lookUp(project: Project, name: Name): Declaration[] {
  const { item, isFragment } = name.body;
  const { qualifier } = name.type;
  const qualifying = qualifyingType(project, name)?.declaration;
  if (qualifying) return membersNamed(project, qualifying, name.name);
  for (let owner = qualifier.length === 0 && ownerAround(project, item); owner; owner = owner.item.scope.owner) {
    const members = membersNamed(project, owner, name.name);
    if (members.length > 0) return members;
  }
  const found = project
    .declarationsSeenFrom(item.file, name.name)
    .filter((each) => (each.kind === "function" || each.kind === "variable") && !isMember(project, each))
    .filter((each) => isInScope(project, each, qualifier, item) || (isFragment && each.kind === "function"));
  const variables = found.filter(({ kind }) => kind === "variable");
  const depth = Math.max(...variables.map(({ scope }) => scope.length));
  return variables.length > 0 ? variables.filter(({ scope }) => scope.length === depth) : found;
}
