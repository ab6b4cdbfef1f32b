// Everything here is released: fields may be added, never renamed. It imports nothing, so that the
// package needs no other declarations.

/** The options that decide what happens to one text. Each is the flag of the same name. */
export interface MigrateOptions {
  /** The oldest LLVM release that the result must build with: 10 to 22. The default is 17. */
  readonly minLlvm?: number;
  /** The newest one. */
  readonly maxLlvm?: number;
  /** With a `minLlvm` of 14 or lower: where no type is proven, ask the pointer. */
  readonly bridge?: boolean;
  /** Values for the project's own version macros. */
  readonly define?: Readonly<Record<string, string | number>>;
  /** Promises that a pointer cast to address space 0 starts there too. */
  readonly assumeSameAddressSpace?: boolean;
  /** Also deletes no-op bitcast instructions from IR. */
  readonly dropIrCasts?: boolean;
  /** The ids of the only rules to run. */
  readonly select?: readonly string[];
  /** The ids of rules not to run. */
  readonly ignore?: readonly string[];
}

export interface TextOptions extends MigrateOptions {
  /** Its extension decides the language. No file is read. */
  readonly filename: string;
}

/** These win over `opaquify.json`, as flags do. */
export interface PathOptions extends MigrateOptions {
  /** Applies the edits. The default is a dry run. */
  readonly write?: boolean;
  /** Patterns of paths to leave out. */
  readonly exclude?: readonly string[];
  /** Runs `clang-format` on the changed lines of C and C++. */
  readonly clangFormat?: boolean;
  /** The most threads to use. The default is one a core. */
  readonly jobs?: number;
  /** What paths, patterns and results are relative to. The default is the working directory. */
  readonly cwd?: string;
}

/** `fixed` has an edit, `manual` needs a person, and a `note` is worth a look. */
export type Status = "fixed" | "manual" | "note";

/** Where the trail of a type ends. Findings with equal `path`, `line`, `column` and `reason` are settled together. */
export interface Cause {
  /** It may be another file than the finding's. */
  readonly path: string;
  readonly line: number;
  readonly column: number;
  /** What is missing there. */
  readonly reason: string;
  /** What to change there. */
  readonly remedy: string;
}

export interface Finding {
  readonly rule: string;
  readonly status: Status;
  /** From 1, in the source as it was before the edits. */
  readonly line: number;
  /** From 1, in bytes. */
  readonly column: number;
  readonly message: string;
  /** Only a `manual` finding may have one. */
  readonly cause?: Cause;
}

export interface TextResult {
  readonly text: string;
  readonly changed: boolean;
  readonly findings: readonly Finding[];
}

export interface FileResult {
  readonly path: string;
  readonly findings: readonly Finding[];
  /** A unified diff, decoded for reading; empty if the file has no edit. */
  readonly diff: string;
}

export interface PathMessage {
  readonly path: string;
  readonly message: string;
}

export interface Summary {
  /** Files that were analysed. */
  readonly files: number;
  /** Files that have edits or, when writing, that were written. */
  readonly changed: number;
  readonly fixed: number;
  readonly manual: number;
  readonly note: number;
  readonly errors: number;
}

export interface PathsResult {
  /** The files that have findings, in order of their paths. */
  readonly files: readonly FileResult[];
  /** Files that could not be read, migrated or written. Each is as it was. */
  readonly errors: readonly PathMessage[];
  /** Files that were passed over, each with the reason. */
  readonly skipped: readonly PathMessage[];
  readonly summary: Summary;
}

export interface Rule {
  readonly id: string;
  readonly summary: string;
  /** Why the code has to change, with the LLVM releases concerned. */
  readonly reason: string;
  /** Under an older `minLlvm`, the rule waits for a later run. */
  readonly minLlvm: number;
  /** `after` is absent for a rule that only reports. */
  readonly example: { readonly filename: string; readonly before: string; readonly after?: string };
}
