import type { Maker } from "../llvm/classes.js";
import type { Node } from "../syntax/tree.js";
import type { Frame } from "./frames.js";

export type Api = "c" | "cpp";

/** What an expression is to the call that takes it. */
export interface Role {
  /** A `type` denotes the LLVM type; a `value` has it. */
  readonly kind: "type" | "value";
  readonly api: Api;
}

/** What is known of an LLVM type while pointers are typed. */
export interface LlvmType {
  readonly shape: Shape;
  /** Code that denotes it, though perhaps not at every place. */
  readonly spellings: readonly Spelling[];
  readonly trail?: Trail;
  /** For the type of a value. */
  readonly maker?: Maker;
}

export type Shape =
  /** No value gets here: a null pointer, or a variable that is not set yet. */
  | { readonly kind: "none" }
  /** Two unknown types with one identity are the same type. */
  | { readonly kind: "unknown"; readonly identity: string; readonly gap: Gap }
  | { readonly kind: "either"; readonly identity: string; readonly gap: Gap; readonly options: readonly LlvmType[] }
  | { readonly kind: "scalar"; readonly name: string }
  | { readonly kind: "pointer"; readonly pointee: LlvmType; readonly space: Space }
  | { readonly kind: "sequence"; readonly element: LlvmType }
  | { readonly kind: "struct"; readonly fields?: readonly LlvmType[] }
  | { readonly kind: "function"; readonly result: LlvmType; readonly parameters?: readonly LlvmType[] };

/** Where the trail ended, and why. */
export interface Gap {
  readonly node: Node;
  readonly reason: string;
}

/** An address space. Two with one key are equal. */
export interface Space {
  readonly key: string;
  /** Whether the source names it, rather than leaving it open. */
  readonly isStated: boolean;
  /** Whether all that is known is the call, in the site's own function, that computes it. */
  readonly isCallResult?: boolean;
}

export const DEFAULT_SPACE: Space = { key: "0", isStated: true };

/** The casts and pointer types that a fact rests on. */
export interface Trail {
  readonly record?: Node;
  /** Whether every record inside `record` counts, because the evaluation gave up there. */
  readonly isWhole?: boolean;
  readonly rest: readonly Trail[];
  /** How often the value may have been carried from one iteration of a loop to another. */
  readonly carries: number;
}

/** Code from the source, to be used again. */
export interface Quote {
  readonly node: Node;
  readonly frame: Frame;
  /** Whether a member access follows, so that `->` or `.` is written too. */
  readonly isReceiver?: boolean;
}

export type Part =
  string | Quote | { readonly type: LlvmType; readonly isReceiver?: boolean } | { readonly llvm: string };

/** From what a maintainer likes most to least. */
export const RANKS = { variable: 0, accessor: 1, expression: 2, rebuilt: 3, derived: 4 } as const;

export interface Spelling {
  readonly rank: number;
  readonly api: Api;
  readonly parts: readonly Part[];
  /** Its static C++ class, if that is more than `Type`. */
  readonly className?: string;
  /** The `carries` of its type when it was found; after more, its variables may be an older iteration's. */
  readonly carries?: number;
}

const MAX_SPELLINGS = 8;
const MAX_OPTIONS = 16;

export const NONE: LlvmType = { shape: { kind: "none" }, spellings: [] };

export function typeWith(shape: Shape, ...spellings: Spelling[]): LlvmType {
  return { shape, spellings };
}

export function unknown(node: Node, reason: string, identity: string): LlvmType {
  return typeWith({ kind: "unknown", identity, gap: { node, reason } });
}

export function pointerTo(pointee: LlvmType, space: Space): LlvmType {
  return pointee.shape.kind === "none" ? NONE : typeWith({ kind: "pointer", pointee, space });
}

export function spelled(type: LlvmType, spelling: Spelling): LlvmType {
  if (type.shape.kind === "none") return type;
  const spellings = [{ ...spelling, carries: carriesOf(type) }, ...type.spellings]
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MAX_SPELLINGS);
  return { ...type, spellings };
}

export function joinTrails(trails: readonly (Trail | undefined)[]): Trail | undefined {
  const rest = [...new Set(trails)].filter((trail) => trail !== undefined);
  return rest.length < 2 ? rest[0] : { rest, carries: rest.reduce((sum, { carries }) => sum + carries, 0) };
}

export function resting(type: LlvmType, ...trails: (Trail | undefined)[]): LlvmType {
  const trail = joinTrails([type.trail, ...trails]);
  return trail === type.trail ? type : { ...type, trail };
}

export function recordOf(record: Node, isWhole = false): Trail {
  return { record, isWhole, rest: [], carries: 0 };
}

export function carriesOf({ trail }: LlvmType): number {
  return trail?.carries ?? 0;
}

/** Marks a value as one that may come from an earlier iteration. */
export function carried(type: LlvmType): LlvmType {
  return resting(type, { rest: [], carries: 1 });
}

/** The records on a trail that are not in `seen` yet. */
export function* recordsOn(trail: Trail | undefined, seen = new Set<Trail>()): Generator<Trail & { record: Node }> {
  const stack = trail ? [trail] : [];
  for (let next = stack.pop(); next; next = stack.pop()) {
    if (seen.has(next)) continue;
    seen.add(next);
    if (next.record) yield next as Trail & { record: Node };
    stack.push(...next.rest);
  }
}

function isInterchangeable({ shape: a, spellings }: LlvmType, other: LlvmType): boolean {
  const b = other.shape;
  if (a.kind === "pointer" && b.kind === "pointer" && spellings.length === 0) {
    return a.pointee === b.pointee && a.space.key === b.space.key;
  }
  return a === b && spellings === other.spellings;
}

/** The type of something that may be any of several. */
export function join(types: readonly LlvmType[], gap: Gap, identity: string): LlvmType {
  const [only, ...others] = types.filter(({ shape }) => shape.kind !== "none");
  if (only && others.length === 0) return resting(only, ...types.map((type) => type.trail));
  const options: LlvmType[] = [];
  for (const type of types) {
    const flat = type.shape.kind === "either" && type.spellings.length === 0 ? type.shape.options : [type];
    for (const each of flat) {
      if (each.shape.kind !== "none" && !options.some((option) => isInterchangeable(option, each))) options.push(each);
    }
  }
  const trail = joinTrails(types.map((type) => type.trail));
  const makers = new Set(types.filter(({ shape }) => shape.kind !== "none").map(({ maker }) => maker));
  const maker = makers.size === 1 ? [...makers][0] : undefined;
  if (options.length < 2) return { ...(options[0] ?? NONE), trail, maker };
  const shape: Shape =
    options.length > MAX_OPTIONS ? { kind: "unknown", identity, gap } : { kind: "either", identity, gap, options };
  return { shape, spellings: [], trail, maker };
}

/** Takes a part of a type, whichever of its options holds. `step` names the part. */
export function partOf(
  type: LlvmType,
  step: string,
  take: (shape: Shape) => LlvmType | undefined,
  otherwise: LlvmType,
): LlvmType {
  const { shape } = type;
  if (shape.kind === "none") return NONE;
  if (shape.kind === "unknown") return typeWith({ ...shape, identity: `${shape.identity.slice(-400)} ${step}` });
  if (shape.kind !== "either") return take(shape) ?? otherwise;
  const parts = shape.options.map((option) => partOf(option, step, take, otherwise));
  return join(parts, shape.gap, `${shape.identity.slice(-400)} ${step}`);
}

export function pointeeOf(pointer: LlvmType, asked: Node): LlvmType {
  const otherwise = unknown(asked, "it does not come from a pointer type", `${asked.key} pointee`);
  return partOf(pointer, "pointee", (shape) => (shape.kind === "pointer" ? shape.pointee : undefined), otherwise);
}

export function spaceOf({ shape }: LlvmType): Space {
  if (shape.kind === "pointer") return shape.space;
  if (shape.kind === "unknown") return { key: `of ${shape.identity}`, isStated: false };
  if (shape.kind !== "either") return { key: "none", isStated: false };
  const spaces = shape.options.map(spaceOf);
  const [first] = spaces;
  if (first && spaces.every(({ key }) => key === first.key)) return first;
  return { key: `of ${shape.identity}`, isStated: spaces.some(({ key, isStated }) => isStated && key !== "0") };
}

/** True if every option is of a kind, false if none can be, and otherwise undefined. */
export function isOfKind({ shape }: LlvmType, kind: Shape["kind"]): boolean | undefined {
  if (shape.kind === "unknown" || shape.kind === "none") return undefined;
  if (shape.kind !== "either") return shape.kind === kind;
  const answers = new Set(shape.options.map((option) => isOfKind(option, kind)));
  return answers.size === 1 ? [...answers][0] : undefined;
}

/** Equal for two types that say the same, so that a loop's evaluation can tell when it has settled. */
export function outlineOfType({ shape }: LlvmType, depth = 0): string {
  const inner = (type: LlvmType) => (depth < 6 ? outlineOfType(type, depth + 1) : "");
  switch (shape.kind) {
    case "either":
      return [...new Set(shape.options.flatMap((option) => outlineOfType(option, depth).split("|")))].sort().join("|");
    case "unknown":
      return shape.identity;
    case "scalar":
      return shape.name;
    case "pointer":
      return inner(shape.pointee).replace(/\||$/g, "*$&");
    case "sequence":
      return `[${inner(shape.element).replaceAll("|", ",")}]`;
    default:
      return shape.kind;
  }
}
