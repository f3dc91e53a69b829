// An entry of `allowDestroy` or `adopt` is a key, and it works once. To use a key again, a user numbers it: `Kafka/bus/topics/b#2`.

/** The key in an entry. */
export function withoutOrdinal(entry: string): string {
  return entry.replace(/#[1-9]\d{0,8}$/, "");
}

/** The entries that name the key, with or without a number. */
export function entriesFor(key: string, entries: readonly string[]): string[] {
  return entries.filter((entry) => entry === key || withoutOrdinal(entry) === key);
}

/** The next unused entry for the key: the key itself, or the key with a higher number than any in `spent`. */
export function nextEntry(key: string, spent: readonly string[]): string {
  const ordinals = entriesFor(key, spent).map((entry) => (entry === key ? 1 : Number(entry.slice(key.length + 1))));
  return ordinals.length === 0 ? key : `${key}#${Math.max(...ordinals) + 1}`;
}

/** The entries that name data inside an object: the contents of a tenant object, or a claim of a Namespace or a StatefulSet. */
export function entriesInside(objectKey: string, entries: readonly string[]): string[] {
  const [kind, namespace = "", name = ""] = objectKey.split("/");
  const holdsClaims = kind === "Namespace" || kind === "StatefulSet";
  const inside = entries.filter((entry) =>
    entry.startsWith(holdsClaims ? `PersistentVolumeClaim/${namespace}/` : `${objectKey}/`),
  );
  // A StatefulSet's claims are named template-set-ordinal.
  const isOfSet = (entry: string): boolean => withoutOrdinal(entry).replace(/\d+$/, "").endsWith(`-${name}-`);
  return kind === "StatefulSet" ? inside.filter(isOfSet) : inside;
}
