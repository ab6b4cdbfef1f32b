/** A parameter for a pointer type, whose work the parameter that this run added for its pointee has taken over. */
import type { FileEdit } from "../../engine/changes.js";
import { type Local, tokenAt } from "../lower/tree.js";
import { callersOf, redeclarationsOf } from "../resolve/call-graph.js";
import { isInternal } from "../resolve/classes.js";
import { typeOfLocal } from "../resolve/meaning.js";
import type { History, Site } from "../site.js";
import { editorAt } from "../spell/edits.js";
import { hasHiddenMention, isInserted, isPlain, rangeOf } from "./history.js";

/** `msg_elem_type` becomes `msg_type` once that name, which says nothing of a pointer, is free. */
function inheritName(site: Site, heir: Local, { name }: Local): FileEdit[] {
  const isFree =
    heir.name.replace(/(?<=.)(?:elem_|Elem)/, "") === name &&
    site.body.tokens.filter(
      ({ text }, index) => text === name && !/^(?:\.|->)$/.test(site.body.tokens[index - 1]?.text ?? ""),
    ).length === 1;
  return isFree &&
    !hasHiddenMention(site, heir) &&
    heir.mentions.every((mention) => isPlain(site, mention) && mention.callable === heir.callable)
    ? [heir, ...heir.mentions].map(({ at }) => site.editor.rename(at, name))
    : [];
}

/** The edits that take it out of a function of the file's own, and its argument out of every call. */
export function removeReplacedParameter(history: History, site: Site, local: Local): FileEdit[] | undefined {
  const { project, body, editor } = site;
  const { callable, position = 0 } = local;
  const { defines, file } = body.item;
  const [own, added] = [local, callable.parameters[position - 1]].map((each) => each?.declarations[0]);
  if (!own || !added || !defines || callable.lambda || typeOfLocal(project, local).kind !== "type") return undefined;
  const { start, end } = rangeOf(body, added);
  const isAdded = isInserted(history, { start, end });
  if (!isAdded || !isPlain(site, own) || !isInternal(project, defines) || redeclarationsOf(project, defines).length > 1)
    return undefined;
  const { found, shortfall } = callersOf(project, callable);
  const removals = found.map(({ call, isSure }) => {
    const [previous, argument] = call.args.slice(position - 1);
    const isWritten = call.args.every((each) =>
      [each.first, each.last].every((token) => !tokenAt(call.body, token).frame.expansion),
    );
    if (!isSure || !isWritten || call.body.item.file !== file || !previous || argument?.kind !== "name")
      return undefined;
    const caller = editorAt(call.body, call.open);
    const range = { start: caller.rangeOf(previous, true).end, end: caller.rangeOf(argument, true).end };
    return file.branches.cuts(range) ? undefined : caller.splice(range.start, range.end, "");
  });
  const range = { start: end, end: editor.endOf(own.last) };
  return shortfall || removals.includes(undefined) || file.branches.cuts(range)
    ? undefined
    : [
        editor.splice(range.start, range.end, ""),
        ...(removals as FileEdit[]),
        ...inheritName(site, added.local, local),
      ];
}
