export const OLDEST_LLVM = 13;
export const NEWEST_LLVM = 22;

/** The first release whose pointers are opaque unless a program asks otherwise. */
export const OPAQUE_BY_DEFAULT = 15;

/** Everything that decides what happens to one text. */
export interface Options {
  /** The oldest LLVM release that the result must build with. */
  readonly minLlvm: number;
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
  define: {},
  assumeSameAddressSpace: false,
  dropIrCasts: false,
  select: [],
  ignore: [],
};

export function isSelected(rule: string, { select, ignore }: Options): boolean {
  return (select.length === 0 || select.includes(rule)) && !ignore.includes(rule);
}
