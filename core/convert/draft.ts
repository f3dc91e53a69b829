import { withoutServerFields } from "../kubernetes/exported";
import { canonicalJson, childOf, type Fields, formatPath, isFields, type Path, startsWith } from "../basics/values";
import { type Key, Tree } from "./tree";

/** An error or warning about a conversion. A manifest with an error is not ready to apply. */
export interface Note {
  readonly severity: "error" | "warning";
  readonly path: Path;
  /** The nearest place in the document as it was read. */
  readonly origin: Path;
  /** Never quotes a value that may be a secret. */
  readonly message: string;
  /** True if the note applies to every similar manifest, so it is reported only once. */
  readonly isGeneral: boolean;
}

export type Rule = (draft: Draft) => void;

/** A manifest that the conversion rules edit. An edit that would overwrite a value reports an error instead. */
export class Draft {
  readonly notes: Note[] = [];
  /** The objects that were split off this manifest. They are written in front of it. */
  readonly offshoots: Draft[] = [];
  isChanged = false;

  constructor(
    readonly tree: Tree,
    readonly file: string,
    private readonly root: Path = [],
    /** Picks the annotations that a deploying tool has added to an exported object. */
    private readonly isToolAnnotation?: (key: string) => boolean,
  ) {}

  get manifest(): Fields {
    return this.tree.value as Fields;
  }

  /** The manifest without what a server or a tool has added. */
  get written(): Fields {
    return withoutServerFields(this.manifest, this.isToolAnnotation);
  }

  get withOffshoots(): Draft[] {
    return [...this.offshoots, this];
  }

  is(apiVersion: string, kind: string): boolean {
    return this.get(["apiVersion"]) === apiVersion && this.get(["kind"]) === kind;
  }

  /** The value at `path`. A null counts as `undefined`. */
  get(path: Path): unknown {
    return this.tree.at(path)?.value ?? undefined;
  }

  has(path: Path): boolean {
    return this.get(path) !== undefined;
  }

  /** The paths of the entries of a map, or of the items of a list. */
  pathsIn(path: Path): Path[] {
    return this.tree.at(path)?.children.map(([key]) => [...path, key]) ?? [];
  }

  /** Replaces the value, keeping its comments, or adds the key. */
  set(path: Path, value: unknown): void {
    const existing = this.tree.at(path);
    if (existing) {
      const replacement = Tree.of(value);
      if (canonicalJson(existing.value) === canonicalJson(replacement.value)) return;
      existing.content = replacement.content;
      this.isChanged = true;
    } else {
      this.insert(path, Tree.of(value));
    }
  }

  setDefault(path: Path, value: unknown): void {
    if (!this.has(path)) this.set(path, value);
  }

  /** Removes a value and returns it, for `set` or `splitOff` to place elsewhere with its comments. */
  take(path: Path): Tree | undefined {
    const tree = this.tree.at(path);
    if (!tree) return undefined;
    this.tree.at(path.slice(0, -1))?.delete(path.at(-1) ?? "");
    this.isChanged = true;
    return tree;
  }

  removeIfEmpty(path: Path): void {
    if (["null", "{}", "[]"].includes(canonicalJson(this.get(path)))) this.take(path);
  }

  /** Moves a value if it exists. `as` replaces the value on the way. */
  move(from: Path, to: Path, as?: unknown): void {
    const tree = this.tree.at(from);
    if (!tree) return;
    if (!this.has(to)) {
      if (!this.insert(to, tree, from)) return;
      if (as !== undefined) tree.content = Tree.of(as).content;
    } else if (canonicalJson(this.get(to)) !== canonicalJson(as ?? tree.value)) {
      this.error(
        from,
        `has become ${formatPath(to)}, which is already set to a different value; choose the right value there, and remove this field`,
      );
      return;
    }
    this.take(from);
  }

  /** Changes the kind, and removes the server's fields (status, uid and so on), which belong to the old object. */
  becomeKind(kind: string): void {
    const { written } = this;
    for (const parent of [[], ["metadata"], ["metadata", "annotations"]]) {
      const kept = parent.reduce<unknown>(childOf, written);
      if (!isFields(kept)) continue;
      for (const path of this.pathsIn(parent)) if (!Object.hasOwn(kept, path.at(-1) ?? "")) this.take(path);
    }
    this.set(["kind"], kind);
  }

  /** Creates another object with this manifest's name, labels and annotations. */
  splitOff(apiVersion: string, kind: string, spec: unknown): Draft {
    const tree = Tree.of({ apiVersion, kind, metadata: this.get(["metadata"]) ?? {}, spec });
    const offshoot = new Draft(tree, this.file, this.root, this.isToolAnnotation);
    this.offshoots.push(offshoot);
    offshoot.isChanged = this.isChanged = true;
    return offshoot;
  }

  error(path: Path, message: string): void {
    this.note("error", path, message, false);
  }

  warn(path: Path, message: string): void {
    this.note("warning", path, message, false);
  }

  /** A warning that is reported for the first manifest only. */
  advise(path: Path, message: string): void {
    this.note("warning", path, message, true);
  }

  private note(severity: Note["severity"], path: Path, message: string, isGeneral: boolean): void {
    const origins = path.map((_, length) => this.tree.at(path.slice(0, length + 1))?.origin);
    this.notes.push({ severity, path, origin: origins.findLast(Boolean) ?? this.root, message, isGeneral });
  }

  /** Inserts a value, creating missing maps. A new key is placed at the key `beside`, if both are in the same map. */
  private insert(path: Path, tree: Tree, beside: Path = []): boolean {
    let parent = this.tree;
    for (const [depth, key] of path.entries()) {
      const here = path.slice(0, depth);
      if (!parent.takes(key)) {
        this.error(here, `is not a map, so ${formatPath(path)} cannot be set; correct it and convert again`);
        return false;
      }
      const before: Key | undefined = startsWith(beside, here) ? beside[depth] : undefined;
      const child = depth === path.length - 1 ? tree : (parent.child(key) ?? Tree.of({}));
      parent.put(key, child, before);
      parent = child;
    }
    this.isChanged = true;
    return true;
  }
}

/** `spec("backup", "enabled")` is the path `spec.backup.enabled`. */
export function spec(...path: Path): Path {
  return ["spec", ...path];
}
