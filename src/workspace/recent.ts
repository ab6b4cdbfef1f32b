/** Remembers the answers for the keys that were asked for last. */
export function keepingRecent<Key, Value>(count: number, compute: (key: Key) => Value): (key: Key) => Value {
  const recent = new Map<Key, Value>();
  return (key) => {
    const value = recent.has(key) ? (recent.get(key) as Value) : compute(key);
    recent.delete(key);
    recent.set(key, value);
    if (recent.size > count) recent.delete(recent.keys().next().value as Key);
    return value;
  };
}
