/** Puts a gap into words: what is missing, and what to change at that place. */

import { ARGUMENT_GETTERS } from "../../llvm/accessors.js";
import { calleeName, type Expr, isNamed } from "../lower/tree.js";
import type { Shortfall } from "../resolve/call-graph.js";
import type { Gap } from "../solve/gaps.js";
import type { Place } from "../syntax/source-file.js";
import { quoted } from "./quoting.js";

/** Stands for a place in a message until its line is known. No source text holds these characters. */
export const locateIn = (path: string, offset: number): string => `\ue000${offset}:${path}\ue001`;
export const locate = ({ file, offset }: Place): string => locateIn(file.path, offset);
export const LOCATION = /\ue000(\d+):([^\ue001]*)\ue001/g;

export interface Explanation {
  /** A clause. */
  readonly reason: string;
  /** A sentence. */
  readonly remedy: string;
}

function whyNotAll(shortfall: Shortfall | undefined, what: "callers" | "writers" | "overrides"): string {
  switch (shortfall?.why) {
    case "no caller":
      return "which nothing in the checkout calls";
    case "address taken":
      return `whose address is taken at ${locate(shortfall.at)}`;
    case "implicit":
      return "which may be called without its name";
    case "overrides":
      return "which a class that is out of sight may call";
    case "unparsed":
      return `which is mentioned at ${locate(shortfall.at)}, in code that is not understood`;
    case "limit":
      return `whose name is too common to find all its ${what}`;
    case "checkout":
      return `whose ${what} may be in files that are out of sight, since ${shortfall.reason}`;
    case "no body":
      return "for which not every definition that the call may mean was found";
    default:
      return "for which no definition was found";
  }
}

/** The owner of a gap at one of Clang's own functions. */
export const CLANG = "Clang";

function fromIr(expr: Expr, owner: string | undefined): [reason: string, remedy: string] {
  if (owner === CLANG)
    return [
      `what ${quoted(expr)} leads to depends on a type of the program that is being compiled`,
      "Convert that type, as in `ConvertTypeForMem(T->getPointeeType())`, and keep it beside the pointer.",
    ];
  return ARGUMENT_GETTERS.test(calleeName(expr))
    ? [
        `${quoted(expr)} is an argument of a function in the IR, whose signature is not known here`,
        "Name the type that this argument was declared to point to. For byval and sret, the attribute has it.",
      ]
    : [
        `only the IR knows the type of ${quoted(expr)}`,
        "Take the type from the instruction, global or attribute that uses the pointer.",
      ];
}

export function explain({ kind, expr, name: given, owner, shortfall, obstacle }: Gap): Explanation {
  const word = given ?? (calleeName(expr) || (isNamed(expr) ? expr.name : ""));
  const name = word === "" ? quoted(expr) : `\`${word}\``;
  const holder = owner ? `\`${owner}\`` : "a lambda";
  const but = obstacle ? `, and ${obstacle}` : "";
  const beside = `Keep the type beside ${name}, and set it wherever ${name} is set.`;
  const passed = `Give ${holder} a parameter for the type that ${name} points to.`;
  const returned = `Have ${name} return the type with the pointer, or work the type out at each call.`;
  const local = "Keep the type in a variable from where it is known.";
  const explanations: Record<Gap["kind"], [reason: string, remedy: string]> = {
    parameter: [`${name} is a parameter of ${holder}, ${whyNotAll(shortfall, "callers")}`, passed],
    "callers differ": [`${name} is a parameter of ${holder}; its callers pass different types${but}`, passed],
    variable: [`the pointer comes from ${name}, ${whyNotAll(shortfall, "writers")}`, beside],
    "no writer": [`nothing in the checkout gives ${name} a value`, beside],
    "writers differ": [`nothing in reach names the type behind ${name}${but}`, beside],
    undeclared: [
      `${name} has no declaration in the headers that were found, or its object's class is not known`,
      beside,
    ],
    escape: [
      `${given ? name : "a variable that holds it"} is not followed past ${expr.kind === "unknown" ? "code that is not understood" : quoted(expr.parent && expr.kind === "name" ? expr.parent : expr)}, which may write it`,
      local,
    ],
    call: [
      word === ""
        ? `${name} is an indirect call`
        : `the pointer comes from ${name}, ${whyNotAll(shortfall, "overrides")}`,
      returned,
    ],
    "results differ": [`${name} returns a pointer whose type its callers cannot name${but}`, returned],
    ir: fromIr(expr, owner),
    opaque: [`the type in ${quoted(expr)} is already opaque`, local],
    index: [`the indices of ${quoted(expr)} are not known`, "Name the type of the element that they select."],
    retyped: [`${quoted(expr)} may change the pointer's type in place`, local],
    expression: [`${quoted(expr)} is not followed`, local],
    limit: [`the trail through ${quoted(expr)} is too long to follow`, local],
    "out of reach": [
      `what names the type at ${quoted(expr)} is out of reach at the site, or may have changed${but}`,
      local,
    ],
    test: [
      `the test of the pointer's class will come out differently once ${quoted(expr)} returns its operand`,
      "Decide by what the program knows of the pointer, not by its class.",
    ],
  };
  const [reason, remedy] = explanations[kind];
  return { reason, remedy };
}
