import {
  DEFAULT_OPTIONS,
  LAST_TYPED,
  NEWEST_LLVM,
  OLDEST_LLVM,
  OPAQUE_BY_DEFAULT,
  type Options,
} from "../engine/options.js";
import { EXTENSIONS, type Language } from "../engine/source.js";
import { didYouMean } from "../engine/suggest.js";
import { RULES } from "../migrate.js";
import { UsageError } from "../workspace/problem.js";

const FORMAT_NAMES = ["json", "sarif", "github"] as const;

/** What flags, `opaquify.json` and the library's options have in common. */
export interface Settings extends Partial<Options> {
  readonly exclude?: readonly string[];
  /** From a glob to a language. Only a configuration has it. */
  readonly languages?: Readonly<Record<string, Language>>;
  readonly clangFormat?: boolean;
  readonly jobs?: number;
  readonly format?: (typeof FORMAT_NAMES)[number];
}

/** Gives the checked value, or fails in words that start with `name`, the setting as its user wrote it. */
type Reader<T> = (value: unknown, name: string) => T;

function wrong(name: string, expected: string, value: unknown): never {
  throw new UsageError(`${name} must be ${expected}, not ${JSON.stringify(value)}.`);
}

export const readBoolean: Reader<boolean> = (value, name) =>
  typeof value === "boolean" ? value : wrong(name, "true or false", value);

export const readStrings: Reader<string[]> = (value, name) => {
  const list: unknown[] = Array.isArray(value) ? value : [value];
  return list.every((item) => typeof item === "string") ? list : wrong(name, "a list of strings", value);
};

function wholeNumber(least: number, most: number, expected: string): Reader<number> {
  return (value, name) => {
    const number = typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value;
    const fits = typeof number === "number" && Number.isInteger(number) && number >= least && number <= most;
    return fits ? number : wrong(name, expected, number);
  };
}

export function readRule(id: string, name: string): string {
  if (RULES.has(id)) return id;
  const advice = didYouMean(id, RULES.keys()) || " --list-rules shows them all.";
  throw new UsageError(`${name}: no rule is named "${id}".${advice}`);
}

const readRules: Reader<string[]> = (value, name) =>
  readStrings(value, name).flatMap(
    (ids) => ids.match(/[^,\s]+/g)?.map((id) => readRule(id, name)) ?? wrong(name, "rule ids", ids),
  );

const readPatterns: Reader<string[]> = (value, name) =>
  readStrings(value, name).map((glob) =>
    /^\s*(?:!|$)/.test(glob) ? wrong(name, "a pattern of paths to leave out", glob) : glob,
  );

const readDefines: Reader<Record<string, string>> = (value, name) => {
  const isMap = typeof value === "object" && value !== null && !Array.isArray(value);
  const spell = ([macro, text]: [string, unknown]) =>
    typeof text === "string" || typeof text === "number"
      ? `${macro}=${text}`
      : wrong(`${name}: ${macro}`, "a number or a string", text);
  const pairs = isMap ? Object.entries(value).map(spell) : readStrings(value, name);
  return Object.fromEntries(
    pairs.map((pair) => /^([A-Za-z_]\w*)=(.+)$/.exec(pair)?.slice(1) ?? wrong(name, "NAME=VALUE", pair)),
  );
};

const readLanguages: Reader<Record<string, Language>> = (value, name) => {
  if (typeof value !== "object" || value === null || Array.isArray(value))
    return wrong(name, 'an object such as { "*.cpp.in": "cpp" }', value);
  const known = Object.keys(EXTENSIONS) as Language[];
  return Object.fromEntries(
    Object.entries(value).map(([glob, given]) => [
      /^\s*(?:!|$)/.test(glob) ? wrong(`${name}: each key`, "a pattern of paths", glob) : glob,
      known.find((language) => language === given) ?? wrong(`${name}: ${glob}`, `one of ${known.join(", ")}`, given),
    ]),
  );
};

const READERS: { readonly [Key in keyof Settings]-?: Reader<NonNullable<Settings[Key]>> } = {
  minLlvm: wholeNumber(OLDEST_LLVM, NEWEST_LLVM, `an LLVM major version from ${OLDEST_LLVM} to ${NEWEST_LLVM}`),
  maxLlvm: wholeNumber(OLDEST_LLVM, NEWEST_LLVM, `an LLVM major version from ${OLDEST_LLVM} to ${NEWEST_LLVM}`),
  bridge: readBoolean,
  define: readDefines,
  assumeSameAddressSpace: readBoolean,
  dropIrCasts: readBoolean,
  select: readRules,
  ignore: readRules,
  exclude: readPatterns,
  languages: readLanguages,
  clangFormat: readBoolean,
  jobs: wholeNumber(1, Infinity, "a whole number from 1 up"),
  format: (value, name) =>
    FORMAT_NAMES.find((format) => format === value) ?? wrong(name, `one of ${FORMAT_NAMES.join(", ")}`, value),
};

export const SETTING_KEYS = Object.keys(READERS) as readonly (keyof Settings)[];

export const flagSpelling = (key: string) => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** Checks what a user gave. A key may be spelled as its flag is. `nameOf` says how a message calls a key. */
export function readSettings(given: object, nameOf: (key: string) => string, keys = SETTING_KEYS): Settings {
  const settings: Record<string, unknown> = {};
  for (const [spelling, value] of Object.entries(given)) {
    const key = keys.find((known) => known === spelling || flagSpelling(known) === spelling);
    if (!key) {
      const advice = didYouMean(spelling, keys) || ` The settings are ${keys.join(", ")}.`;
      throw new UsageError(`${nameOf(spelling)} is not a setting.${advice}`);
    }
    if (key in settings) throw new UsageError(`${nameOf(spelling)} is set twice, in two spellings.`);
    if (value !== undefined) settings[key] = READERS[key](value, nameOf(spelling));
  }
  return settings;
}

function checkReleases(minLlvm: number, maxLlvm: number | undefined, bridge: boolean): void {
  if (maxLlvm !== undefined && maxLlvm < minLlvm) {
    throw new UsageError(`--max-llvm ${maxLlvm} is older than --min-llvm ${minLlvm}.`);
  }
  if (bridge && minLlvm >= OPAQUE_BY_DEFAULT) {
    throw new UsageError(
      `--bridge asks each pointer for its pointee, which only a typed pointer has. Give --min-llvm ${OPAQUE_BY_DEFAULT - 1} or lower.`,
    );
  }
  if (bridge && (maxLlvm ?? 0) > LAST_TYPED) {
    throw new UsageError(
      `--bridge needs typed pointers, which end with LLVM ${LAST_TYPED}. Give --max-llvm ${LAST_TYPED} or lower.`,
    );
  }
}

/** The options for one project. Flags win: macros one by one, and a rule that they select is not ignored. */
export function optionsFrom(flags: Settings, stored: Settings = {}): Options {
  const { minLlvm, maxLlvm, bridge, assumeSameAddressSpace, dropIrCasts, select } = {
    ...DEFAULT_OPTIONS,
    ...stored,
    ...flags,
  };
  const ignore = flags.ignore ?? stored.ignore?.filter((rule) => !flags.select?.includes(rule)) ?? [];
  checkReleases(minLlvm, maxLlvm, bridge);
  return {
    minLlvm,
    maxLlvm,
    bridge,
    assumeSameAddressSpace,
    dropIrCasts,
    select,
    ignore,
    define: { ...stored.define, ...flags.define },
  };
}
