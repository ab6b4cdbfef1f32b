export type Language = "cpp" | "ir" | "mir" | "frontend-test" | "typescript" | "tablegen" | "rust" | "python";

export interface Source {
  /** Absolute, except for text that comes from no file. */
  readonly path: string;
  /** One character a byte (latin1), so that any encoding round-trips and an index is a byte offset. */
  readonly text: string;
  /** Where it is absent, the extension decides. */
  readonly language?: Language;
}

export const EXTENSIONS: Readonly<Record<Language, string>> = {
  cpp: "c cc cp cpp cxx c++ cppm ixx h hh hpp hxx h++ inl ipp tcc tpp inc def cu cuh mm",
  ir: "ll",
  mir: "mir",
  // These hold check comments, but never calls into LLVM's API.
  "frontend-test": "cl clcpp hip m",
  typescript: "ts tsx mts cts js jsx mjs cjs",
  tablegen: "td",
  rust: "rs",
  python: "py",
};

const LANGUAGES = new Map(
  Object.entries(EXTENSIONS).flatMap(([language, extensions]) =>
    extensions.split(" ").map((extension) => [extension, language as Language] as const),
  ),
);

export function languageOf(path: string): Language | undefined {
  const dot = path.lastIndexOf(".");
  return dot < 0 ? undefined : LANGUAGES.get(path.slice(dot + 1).toLowerCase());
}
