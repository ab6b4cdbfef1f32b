import { OPAQUE_BY_DEFAULT } from "../../engine/options.js";
import { BUILDER_SCALARS, SCALARS } from "../llvm/functions.js";
import { classOf } from "../program/classes.js";
import { llvmName } from "../program/dialect.js";
import type { Program } from "../program/program.js";
import { isPure } from "../program/purity.js";
import { unitOf } from "../program/unit.js";
import { callOn, isPostfix, quoted } from "../syntax/forms.js";
import type { Node } from "../syntax/tree.js";
import { cachedScalarAt } from "./cached-scalars.js";
import type { Reach } from "./contexts.js";
import {
  type Api,
  carriesOf,
  type Gap,
  type LlvmType,
  type Part,
  type Quote,
  RANKS,
  type Shape,
  type Spelling,
} from "./model.js";
import { reuse } from "./reuse.js";

const MAX_DEPTH = 6;
/** Counts add up along a long trail, until one more no longer shows. */
const MAX_EXACT_CARRIES = 2 ** 50;

/** Code that denotes a type at one site. */
export interface Candidate {
  readonly text: string;
  readonly rank: number;
  readonly className?: string;
}

export interface Site {
  readonly program: Program;
  readonly node: Node;
  readonly api: Api;
  /** Asked only when a type has to be rebuilt. */
  reach(): Reach;
}

/** Every way to write a type at a site, best first. */
export function candidatesFor(site: Site, type: LlvmType, crossesIteration: boolean, depth = 0): Candidate[] {
  if (depth > MAX_DEPTH) return [];
  const carries = carriesOf(type);
  const inner = (other: LlvmType) => candidatesFor(site, other, crossesIteration || carries > 0, depth + 1);
  const isOlder = (spelling: Spelling) =>
    crossesIteration || carries > Math.min(spelling.carries ?? 0, MAX_EXACT_CARRIES);
  const own = type.spellings
    .filter(({ api, parts }) => api === site.api && parts.length > 0)
    .flatMap((spelling) => render(site, spelling, isOlder(spelling), inner) ?? []);
  return [...own, ...fromShape(site, type.shape, inner)].sort(
    (a, b) => a.rank - b.rank || a.text.length - b.text.length,
  );
}

function fromShape(site: Site, shape: Shape, inner: (type: LlvmType) => Candidate[]): Candidate[] {
  const { api, program, node } = site;
  const rebuilt = (text: string | undefined, rank: number = RANKS.rebuilt) => (text ? [{ text, rank }] : []);
  if (shape.kind === "either") {
    const [first = [], ...others] = shape.options.map(inner);
    return first.filter(({ text }) => others.every((candidates) => candidates.some((other) => other.text === text)));
  }
  if (shape.kind === "scalar" && SCALARS.has(shape.name)) {
    const { builder, context } = site.reach();
    if (api === "c") {
      const name = shape.name.replace("_", "");
      return [
        ...rebuilt(cachedScalarAt(program, node, name), RANKS.expression),
        ...rebuilt(context && `LLVM${name}TypeInContext(${context})`),
      ];
    }
    const hasGetter = builder !== undefined && BUILDER_SCALARS.has(shape.name);
    const asked = context ?? (builder !== undefined ? `${builder}getContext()` : undefined);
    const text = hasGetter
      ? `${builder}get${shape.name}Ty()`
      : asked && `${llvmName(program, "Type", unitOf(node))}::get${shape.name}Ty(${asked})`;
    return text
      ? [{ text, rank: RANKS.rebuilt, className: shape.name.startsWith("Int") ? "IntegerType" : "Type" }]
      : [];
  }
  if (shape.kind !== "pointer" || !/^\d+$/.test(shape.space.key)) return [];
  // It is written as a typed pointer, which a later pass makes opaque unless an unfixed site needs it.
  const space = shape.space.key;
  const typed = inner(shape.pointee).flatMap(({ text }) =>
    rebuilt(
      api === "c" ? `LLVMPointerType(${text}, ${space})` : `${text}->getPointerTo(${space === "0" ? "" : space})`,
      RANKS.derived,
    ),
  );
  const { builder, context } = program.options.minLlvm >= OPAQUE_BY_DEFAULT ? site.reach() : ({} as Reach);
  const opaque =
    api === "c"
      ? context && `LLVMPointerTypeInContext(${context}, ${space})`
      : builder !== undefined
        ? `${builder}getPtrTy(${space === "0" ? "" : space})`
        : undefined;
  return [...typed, ...rebuilt(opaque, RANKS.derived + 1)].map((candidate) => ({
    ...candidate,
    className: "PointerType",
  }));
}

function render(
  site: Site,
  { parts, rank, className }: Spelling,
  crossesIteration: boolean,
  inner: (type: LlvmType) => Candidate[],
): Candidate | undefined {
  const { program, node } = site;
  const textOfPart = (part: Part): string | undefined => {
    if (typeof part === "string") return part;
    if ("llvm" in part) return llvmName(program, part.llvm, unitOf(node));
    const text =
      "type" in part
        ? inner(part.type)[0]?.text
        : reuse({ program, site: node, crossesIteration }, part.node, part.frame);
    if (text === undefined || !part.isReceiver) return text;
    return "type" in part ? `${text}->` : asReceiver(program, part, text);
  };
  let text = "";
  for (const part of parts) {
    const next = textOfPart(part);
    if (next === undefined) return undefined;
    text += next;
  }
  return { text, rank, className };
}

function asReceiver(program: Program, { node }: Quote, text: string): string {
  const call = callOn(node);
  const isPointer = call
    ? node.tree.code.slice(node.end, call.nameNode.start).includes("->")
    : classOf(program, node)?.pointers !== 0;
  return `${isPostfix(node) ? text : `(${text})`}${isPointer ? "->" : "."}`;
}

/** Why a type cannot be written at a site. */
export function gapOf(site: Site, type: LlvmType, asked: Node): Gap {
  const { shape, spellings } = type;
  const stated = spellings.findLast(({ parts }) => parts.length === 1)?.parts[0];
  if (typeof stated === "object" && "node" in stated && !/ElementType\s*\(/.test(stated.node.code)) {
    const problem = isPure(site.program, stated.node)
      ? "is out of scope here or may have changed"
      : "may have a side effect; keep it in a variable";
    return { node: stated.node, reason: `the type is ${quoted(stated.node)}, which ${problem}` };
  }
  if (shape.kind === "either") {
    // An alternative that is not known at all is the deeper cause; the last in the list was assigned first.
    const open = shape.options.findLast((option) => option.shape.kind === "unknown" && option.spellings.length === 0);
    return open && !shape.gap.reason.includes("callers") ? gapOf(site, open, asked) : shape.gap;
  }
  if (shape.kind === "unknown") return shape.gap;
  if (shape.kind === "scalar")
    return { node: asked, reason: `the type is \`${shape.name}Ty\`, but no builder or context is in scope` };
  return { node: asked, reason: `nothing in sight gives ${quoted(asked)} a type that can be written here` };
}
