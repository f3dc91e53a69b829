import { withoutServerFields } from "../exported";
import { canonicalJson, childOf, type Fields, formatPath, isFields, type Path, startsWith } from "../values";
import { type Key, Tree } from "./tree";

/** What a person must know about a conversion. After an error the manifest is not yet fit to apply. */
export interface Note {
  readonly severity: "error" | "warning";
  readonly path: Path;
  /** The nearest place in the document as it was read. */
  readonly origin: Path;
  /** Never quotes a value that may be a secret. */
  readonly message: string;
  /** It holds for all manifests like this one, so once is enough. */
  readonly isGeneral: boolean;
}

export type Rule = (draft: Draft) => void;

/** A manifest that rules edit. No edit overwrites a value by accident: it reports an error and leaves both. */
export class Draft {
  readonly notes: Note[] = [];
  /** The objects that were split off this one, and are written in front of it. */
  readonly offshoots: Draft[] = [];
  isChanged = false;

  constructor(
    readonly tree: Tree,
    readonly file: string,
    private readonly root: Path = [],
  ) {}

  get manifest(): Fields {
    return this.tree.value as Fields;
  }

  get withOffshoots(): Draft[] {
    return [...this.offshoots, this];
  }

  is(apiVersion: string, kind: string): boolean {
    return this.get(["apiVersion"]) === apiVersion && this.get(["kind"]) === kind;
  }

  /** The value at `path`, with `undefined` for null as well. */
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

  /** Moves a value, if it is there, and gives it the new value `as` if there is one. */
  move(from: Path, to: Path, as?: unknown): void {
    const tree = this.tree.at(from);
    if (!tree) return;
    if (!this.has(to)) {
      if (!this.insert(to, tree, from)) return;
      if (as !== undefined) tree.content = Tree.of(as).content;
    } else if (canonicalJson(this.get(to)) !== canonicalJson(as ?? tree.value)) {
      this.error(from, `has become ${formatPath(to)}, which is set to something else; keep only that one`);
      return;
    }
    this.take(from);
  }

  /** Makes this an object of another kind, which cannot keep what the server recorded about the old one. */
  becomeKind(kind: string): void {
    const written = withoutServerFields(this.manifest);
    for (const parent of [[], ["metadata"], ["metadata", "annotations"]]) {
      const kept = parent.reduce<unknown>(childOf, written);
      if (!isFields(kept)) continue;
      for (const path of this.pathsIn(parent)) if (!Object.hasOwn(kept, path.at(-1) ?? "")) this.take(path);
    }
    this.set(["kind"], kind);
  }

  /** Starts a new object with this one's name, labels and annotations. */
  splitOff(apiVersion: string, kind: string, spec: unknown): Draft {
    const tree = Tree.of({ apiVersion, kind, metadata: this.get(["metadata"]) ?? {}, spec });
    const offshoot = new Draft(tree, this.file, this.root);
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

  /** Makes the maps on the way. A new key goes where `beside` is written, if that is in the same map. */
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
