/** Passes a type that differs between the expansions of a macro as one more argument of that macro. */
import { tokensOf } from "../../../text/c-lexer.js";
import { type Expr, tokenAt } from "../../lower/tree.js";
import { gapAt } from "../../solve/gaps.js";
import type { Macro } from "../../syntax/source-file.js";
import { closerOf, writtenAs } from "../../syntax/tokens.js";
import { spellingsOf } from "../invocations.js";
import { isSnakeFile, type Position, typeNameFor } from "../names.js";
import { CARRIERS, type Plan } from "./plan.js";

/** How far the end of an invocation is looked for. */
const LONGEST_INVOCATION = 2000;

/** The `)` of the list after the name at an offset, if only code stands in it. */
function closerAfter({ file: { text }, name }: Macro, offset: number): number | undefined {
  const tokens = tokensOf(text, offset + name.length, Math.min(text.length, offset + LONGEST_INVOCATION));
  const close = tokens[0]?.text === "(" ? closerOf(tokens, 0) : tokens.length;
  const isPlain = tokens.slice(0, close).every(({ kind }) => kind !== "comment" && kind !== "directive");
  return isPlain ? tokens[close]?.start : undefined;
}

/** The name of the parameter that stands for `text` in the expansion at a position. */
export function addMacroParameter(plan: Plan, position: Position, pointer: Expr, text: string): string | undefined {
  const { project } = plan;
  const { frame, anchor } = tokenAt(position.body, position.at);
  const macro = frame.expansion?.macro;
  const [own, ...invocations] = macro ? spellingsOf(project, macro) : [];
  if (!macro?.parameters || own === undefined || !invocations.includes(anchor)) return undefined;
  const { file, parameters, body } = macro;
  const written = writtenAs(tokenAt(pointer.body, pointer.first), tokenAt(pointer.body, pointer.last));
  const { start, end } = written.find((each) => each.frame === frame) ?? { start: 0, end: 0 };
  const stem = /^\w+$/.exec(file.text.slice(start, end))?.[0] ?? "ptr";
  const name = typeNameFor(stem, position.api, isSnakeFile(project, file));
  const isTaken = parameters.includes(name) || body.some((token) => token.text === name);
  // An argument cannot name the macro's parameters, and only parentheses protect a comma in it.
  const isArgument = !/\{|<.*,/.test(text) && !text.split(/\W+/).some((word) => parameters.includes(word));
  const [head, close] = [own, anchor].map((offset) => closerAfter(macro, offset));
  if (isTaken || !isArgument || head === undefined || close === undefined) return undefined;
  const append = (id: string, offset: number, code: string, message: string) => {
    const edit = { path: file.path, start: offset, end: offset, text: parameters.length > 0 ? `, ${code}` : code };
    plan.add(CARRIERS.parameter, id, { file, offset }, message, [edit], gapAt("out of reach", pointer));
  };
  append("macro parameter", head, name, `Added the parameter \`${name}\` to \`${macro.name}\`.`);
  append("macro argument", close, text, `Passed \`${text}\` for \`${name}\`.`);
  return name;
}
