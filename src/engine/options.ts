export const OLDEST_LLVM = 10;
export const NEWEST_LLVM = 22;

/** The first release whose pointers are opaque unless a program asks otherwise. */
export const OPAQUE_BY_DEFAULT = 15;

/** The last release in which a program can ask for typed pointers. */
export const LAST_TYPED = 16;

/** Everything that decides what happens to one text. */
export interface Options {
  /** The oldest LLVM release that the result must build with. */
  readonly minLlvm: number;
  /** The newest one. Without it, the result need not build with any in particular. */
  readonly maxLlvm?: number | undefined;
  /** Whether a site whose type is not proven asks its pointer, which works while pointers are typed. */
  readonly bridge: boolean;
  /** Values for a project's own version macros. */
  readonly define: Readonly<Record<string, string>>;
  readonly assumeSameAddressSpace: boolean;
  readonly dropIrCasts: boolean;
  /** The rules to run; empty means all. */
  readonly select: readonly string[];
  readonly ignore: readonly string[];
}

export const DEFAULT_OPTIONS: Options = {
  minLlvm: 17,
  maxLlvm: undefined,
  bridge: false,
  define: {},
  assumeSameAddressSpace: false,
  dropIrCasts: false,
  select: [],
  ignore: [],
};

export function isSelected(rule: string, { select, ignore }: Options): boolean {
  return (select.length === 0 || select.includes(rule)) && !ignore.includes(rule);
}
