export function words(text: string): readonly string[] {
  return text.trim().split(/\s+/);
}

export function wordSet(text: string): ReadonlySet<string> {
  return new Set(words(text));
}

/** Turns `{ value: "key key ..." }` into a map from each key to its value. */
export function byWord<Value extends string>(table: Readonly<Record<Value, string>>): ReadonlyMap<string, Value> {
  return new Map(
    Object.entries<string>(table).flatMap(([value, keys]) => words(keys).map((key) => [key, value as Value])),
  );
}
