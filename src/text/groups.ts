/** Adds a value to the list that a map holds under a key. */
export function append<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  const group = groups.get(key);
  const longer = extended(group ?? [], value);
  if (longer !== group) groups.set(key, longer);
}

export function groupBy<Key, Value>(values: Iterable<Value>, keyOf: (value: Value) => Key): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const value of values) append(groups, keyOf(value), value);
  return groups;
}

/** A list with one more value, which may be the same list. One that grows in place gets room for 16 more, so a short one is copied. */
export function extended<Value>(list: Value[], value: Value): Value[] {
  if (list.length === 0) return [value];
  if (list.length === 1) return [list[0] as Value, value];
  if (list.length === 2) return [list[0] as Value, list[1] as Value, value];
  list.push(value);
  return list;
}

/** The value under a key, which is made and stored if there is none. */
export function obtain<Key, Value>(map: Map<Key, Value>, key: Key, make: (key: Key) => Value): Value {
  const known = map.get(key);
  if (known !== undefined || map.has(key)) return known as Value;
  const value = make(key);
  map.set(key, value);
  return value;
}
