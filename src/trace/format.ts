/** The trace as it is stored. docs/trace.md describes it. */
import { readFileSync } from "node:fs";
import { toJson } from "../report/escape.js";
import { unicodeOf } from "../workspace/content.js";
import { causeOf, UsageError } from "../workspace/problem.js";

const FORMAT = "opaquify-trace";
const VERSION = 1;

/** Where a site is, and what tells it from its neighbours once it has moved. */
export interface Place {
  /** From the top of the checkout, with forward slashes. */
  readonly path: string;
  readonly line: number;
  readonly column: number;
  readonly call: string;
  readonly family: string;
  readonly function: string;
  readonly branch: number;
  readonly lead: string;
  readonly arguments: readonly string[];
}

interface WrongType {
  readonly given: string;
  readonly pointee: string;
}

export interface Site extends Place {
  readonly types: readonly string[];
  readonly wrong?: readonly WrongType[];
  /** It ran, at least once, with no type that the probe could read. */
  readonly unread?: boolean;
  /** Why it has no probe. */
  readonly unprobed?: string;
}

export interface Trace {
  /** Whether the command ended with status 0. */
  readonly passed: boolean;
  readonly sites: readonly Site[];
}

export const isReached = (site: Site): boolean => site.types.length > 0 || site.unread === true;

const MOST_LISTED = 4;

/** Types for a message. A site in a generic emitter may see hundreds. */
export function listed(types: readonly string[]): string {
  const more = types.length > MOST_LISTED ? [`${types.length - MOST_LISTED + 1} others`] : [];
  return [...types.slice(0, MOST_LISTED - more.length), ...more].join(" or ");
}

export function mismatchOf(wrong: readonly WrongType[]): string {
  const [first, ...others] = wrong;
  const more = others.length > 0 ? ` (and ${others.length} more such)` : "";
  return `is given ${first?.given}, but its pointer points to ${first?.pointee}${more}`;
}

export function traceText({ passed, sites }: Trace): string {
  const lines = sites.map((site) => `\n${toJson(site)}`);
  return `{"format":"${FORMAT}","version":${VERSION},"passed":${passed},"sites":[${lines.join(",")}\n]}\n`;
}

type Check = (value: unknown) => boolean;
const isString: Check = (value) => typeof value === "string";
const isBoolean: Check = (value) => typeof value === "boolean";
const listOf = (check: Check) => (value: unknown) => Array.isArray(value) && value.every(check);
const optional = (check: Check) => (value: unknown) => value === undefined || check(value);
const fieldsOf = (value: unknown): Record<string, unknown> => Object(value);

const FIELDS: Readonly<Record<keyof Site, Check>> = {
  path: isString,
  line: Number.isInteger,
  column: Number.isInteger,
  call: isString,
  family: isString,
  function: isString,
  branch: Number.isInteger,
  lead: isString,
  arguments: listOf(isString),
  types: listOf(isString),
  wrong: optional(listOf((value) => isString(fieldsOf(value).given) && isString(fieldsOf(value).pointee))),
  unread: optional(isBoolean),
  unprobed: optional(isString),
};

function parse(text: string): Trace {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    if (text.trim() === "") throw new Error("the file is empty. Record it again.");
    const head = `{"format":"${FORMAT}"`;
    if (head.startsWith(text.replace(/\s/g, "").slice(0, head.length))) {
      throw new Error("the trace is truncated or damaged. Record it again.");
    }
  }
  const { format, version, passed, sites } = fieldsOf(json);
  if (format !== FORMAT) throw new Error('not a trace. "opaquify-trace record" writes one.');
  if (typeof version === "number" && version > VERSION) {
    throw new Error(`the trace has version ${version}, and this opaquify reads version ${VERSION}. Upgrade opaquify.`);
  }
  if (version !== VERSION || typeof passed !== "boolean" || !Array.isArray(sites)) {
    throw new Error('the trace is damaged: it needs a "version", "passed" and "sites". Record it again.');
  }
  for (const [index, site] of sites.entries()) {
    const [field] = Object.entries(FIELDS).find(([name, isValid]) => !isValid(fieldsOf(site)[name])) ?? [];
    if (field) throw new Error(`the trace is damaged: site ${index + 1} has no valid "${field}". Record it again.`);
  }
  return { passed, sites };
}

export function readTrace(path: string): Trace {
  let text: string;
  try {
    text = unicodeOf(readFileSync(path));
  } catch (error) {
    throw new UsageError(`${path}: cannot read: ${causeOf(error)}`);
  }
  try {
    return parse(text);
  } catch (error) {
    throw new UsageError(`${path}: ${causeOf(error)}`);
  }
}
