import { isFields, isList, type Path } from "../basics/values";

export type Key = string | number;

/** A value under edit. Each part remembers where it was written, so that its comments and spelling can follow it. */
export class Tree {
  private constructor(
    public content: Map<string, Tree> | Tree[] | { readonly scalar: unknown },
    /** The value's path in the original document. `undefined` for a value that a rule added. */
    readonly origin: Path | undefined,
  ) {}

  /** Builds a tree. Any `Tree` inside `value` is reused. */
  static of(value: unknown, origin?: Path): Tree {
    if (value instanceof Tree) return value;
    const grow = (child: unknown, key: Key): Tree => Tree.of(child, origin && [...origin, key]);
    if (isList(value)) return new Tree(value.map(grow), origin);
    if (!isFields(value)) return new Tree({ scalar: value }, origin);
    return new Tree(new Map(Object.entries(value).map(([key, child]) => [key, grow(child, key)])), origin);
  }

  get value(): unknown {
    if (Array.isArray(this.content)) return this.content.map((item) => item.value);
    if (!(this.content instanceof Map)) return this.content.scalar;
    return Object.fromEntries(this.children.map(([key, child]) => [key, child.value]));
  }

  get children(): [Key, Tree][] {
    return "scalar" in this.content ? [] : [...this.content.entries()];
  }

  at(path: Path): Tree | undefined {
    return path.reduce<Tree | undefined>((tree, key) => tree?.child(key), this);
  }

  child(key: Key): Tree | undefined {
    if (this.content instanceof Map) return this.content.get(String(key));
    return Array.isArray(this.content) && typeof key === "number" ? this.content[key] : undefined;
  }

  /** Whether `put` can add this key without losing a value: this is a map or null, or a list and the key an index. */
  takes(key: Key): boolean {
    if (Array.isArray(this.content)) return typeof key === "number";
    return this.content instanceof Map || this.content.scalar === null;
  }

  /** A new key goes in front of the key `before`, or last. */
  put(key: Key, child: Tree, before?: Key): void {
    if (Array.isArray(this.content)) {
      this.content[Number(key)] = child;
    } else if (this.content instanceof Map && (before === undefined || this.content.has(String(key)))) {
      this.content.set(String(key), child);
    } else {
      const entries = this.children;
      const position = entries.findIndex(([other]) => other === before);
      entries.splice(position < 0 ? entries.length : position, 0, [key, child]);
      this.content = new Map(entries.map(([name, tree]) => [String(name), tree]));
    }
  }

  delete(key: Key): void {
    if (this.content instanceof Map) this.content.delete(String(key));
    else if (Array.isArray(this.content) && typeof key === "number") this.content.splice(key, 1);
  }
}
