/** A parameter for a type, which only served a cast or has been replaced by one for its pointee. */
import type { FileEdit } from "../../engine/changes.js";
import { type Expr, type Local, tokenAt } from "../lower/tree.js";
import { callersOf, redeclarationsOf } from "../resolve/call-graph.js";
import { isInternal } from "../resolve/classes.js";
import { typeOfLocal } from "../resolve/meaning.js";
import { lastUseIn } from "../rewrite/last-uses.js";
import type { History, Site } from "../site.js";
import { isPure } from "../solve/effects.js";
import { editorAt } from "../spell/edits.js";
import { writtenAs } from "../syntax/tokens.js";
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
export function removeTypeParameter(history: History, site: Site, local: Local): FileEdit[] | undefined {
  const { project, body, editor } = site;
  const { callable, position = 0 } = local;
  const { defines, file } = body.item;
  const [own, before] = [local, callable.parameters[position - 1]].map((each) => each?.declarations[0]);
  if (!own || !before || !defines || callable.lambda || typeOfLocal(project, local).kind !== "type") return undefined;
  const { start, end } = rangeOf(body, before);
  if (!isPlain(site, own) || !isInternal(project, defines) || redeclarationsOf(project, defines).length > 1)
    return undefined;
  const { found, shortfall } = callersOf(project, callable);
  const removals = found.map(({ call, isSure }) => {
    const [previous, argument] = call.args.slice(position - 1);
    const { frame } = tokenAt(call.body, call.open);
    const isWritten = ({ body, first, last }: Expr) =>
      !frame.expansion && writtenAs(tokenAt(body, first), tokenAt(body, last)).some((each) => each.frame === frame);
    if (!isSure || !call.args.every(isWritten) || call.body.item.file !== file || !previous || !argument)
      return undefined;
    if (!isPure(project, argument) || lastUseIn(project, [argument])) return undefined;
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
        ...(isInserted(history, { start, end }) ? inheritName(site, before.local, local) : []),
      ];
}
