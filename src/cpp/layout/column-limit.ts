/** The `ColumnLimit` of clang-format's own styles. */
const STYLE_LIMITS: ReadonlyMap<string, number> = new Map([
  ["llvm", 80],
  ["google", 80],
  ["chromium", 80],
  ["mozilla", 80],
  ["webkit", 0],
  ["microsoft", 120],
  ["gnu", 79],
]);

/** The value of a top-level key, in block or flow style. An indented key belongs to something else. */
function settingOf(document: string, key: string): string | undefined {
  const before = /^\s*\{/.test(document) ? "[{,]\\s*" : `^${/^( *)\w/m.exec(document)?.[1] ?? ""}`;
  return new RegExp(`${before}${key}[ \\t]*:[ \\t]*["']?(\\w+)`, "m").exec(document)?.[1]?.toLowerCase();
}

function limitIn(document: string): number | undefined {
  const limit = settingOf(document, "ColumnLimit") ?? "";
  return /^\d+$/.test(limit) ? Number(limit) : STYLE_LIMITS.get(settingOf(document, "BasedOnStyle") ?? "");
}

/** The width that a `.clang-format` gives C and C++: 0 for none, and undefined if it does not say. */
export function columnLimitOf(clangFormatText: string): number | undefined {
  const documents = clangFormatText.replace(/^(?:\ufeff|\xef\xbb\xbf)|#.*/g, "").split(/^---/m);
  const applying = ["cpp", undefined, "c"].flatMap((language) =>
    documents.filter((document) => settingOf(document, "Language") === language),
  );
  const isDisabled = applying.map((document) => settingOf(document, "DisableFormat")).find(Boolean) === "true";
  return isDisabled ? undefined : applying.map(limitIn).find((limit) => limit !== undefined);
}
