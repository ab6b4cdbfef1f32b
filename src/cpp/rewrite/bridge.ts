/** With `--bridge`, a site whose type is not proven asks its pointer. That is exact while pointers are typed. */
import type { Access } from "../resolve/accesses.js";
import { typeOf } from "../resolve/meaning.js";
import type { Fix, Site } from "../site.js";
import { isPure } from "../solve/effects.js";
import type { Spelling } from "../spell/answers.js";
import { Attempt } from "../spell/carriers/attempt.js";
import { hoist } from "../spell/carriers/hoisting.js";
import { Stuck } from "../spell/carriers/plan.js";
import { declarationOf } from "../spell/declarations.js";
import { positionOf } from "../spell/names.js";
import { isPostfix } from "../spell/phrases.js";
import { print } from "../spell/print.js";
import { flattened } from "../spell/quoting.js";
import { apiOf } from "./asking.js";

export function bridge(
  site: Site,
  { call, pointer, signature }: Access,
  write: (spelling: Spelling) => Fix,
): Fix | undefined {
  const { project, editor, options, rule, body } = site;
  const api = apiOf(site, call);
  const query = (subject: string, requires: Spelling["requires"] = []): Fix => {
    const text =
      api === "c" ? `LLVMGetElementType(LLVMTypeOf(${subject}))` : `${subject}->getType()->getPointerElementType()`;
    return {
      ...write({ text, className: "Type", isPostfix: true, requires }),
      message: "Asked the pointer for its type, which works until pointers are opaque.",
    };
  };
  const { start, end } = editor.rangeOf(pointer);
  if (isPure(project, pointer)) {
    const text = flattened(editor.file, start, end);
    return query(api === "c" || isPostfix(pointer, false) ? text : `(${text})`);
  }
  const attempt = new Attempt(project, { api, minLlvm: options.minLlvm, objectionTo: site.objectionTo });
  try {
    const local = hoist(attempt, pointer, signature.family === "call" ? "callee" : "pointer", rule);
    return query(print(project, local, positionOf(pointer, api)) as string, [...attempt.changes.values()]);
  } catch (error) {
    if (!(error instanceof Stuck)) throw error;
  }
  // Where no local can stand, a lambda's parameter names the pointer. Other sites inside the call wait for it.
  if (api === "c" || body.item.form !== "function" || typeOf(project, call).name === "") return undefined;
  const name = "Bridged";
  const { edits, message } = query(name);
  const whole = editor.rangeOf(call);
  const source = editor.file.text;
  const inner = [...edits, { start, end, text: name }].sort((a, b) => b.start - a.start || b.end - a.end);
  const rewritten = inner.reduce(
    (text, edit) => text.slice(0, edit.start - whole.start) + edit.text + text.slice(edit.end - whole.start),
    source.slice(whole.start, whole.end),
  );
  const text = `[&](${declarationOf(project, "Value", name, body.item, api)}) { return ${rewritten}; }(${source.slice(start, end)})`;
  return { message, edits: [{ ...editor.splice(whole.start, whole.end, text), moves: true }] };
}
