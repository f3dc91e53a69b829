// Who may lose what, as the manual promises it. It knows nothing of annotations or of the state: it sees only each
// stack's code and the tenant before and after a run.
import type { Holder } from "./holders";

/** An object in the tenant. */
export interface Sighting {
  readonly uid: string;
  readonly items: readonly string[];
  /** Differs after every write by a stack, also one that changes no field. */
  readonly written: string;
}

export type World = ReadonlyMap<string, Sighting>;

/** What a stack's code says. */
export interface Code {
  objects: Record<string, string[]>;
  allowDestroy: string[];
  adopt: string[];
  forget: string[];
}

export interface Run {
  readonly stack: string;
  readonly protect: boolean;
  readonly code: Code;
  readonly isDestroy: boolean;
  /** Whether the tenant has changed since the plan, so that a green run need not leave it as the code says. */
  readonly isSaved: boolean;
  readonly succeeded: boolean;
}

const DASHBOARD = "the dashboard";

export const keyOf = (entry: string) => entry.replace(/#\d+$/, "");

export class OwnerModel {
  readonly counts: Record<string, number> = {};
  /** By uid. An object that is missing here is the dashboard's. */
  private readonly owners = new Map<string, string>();
  /** By stack, the entries that have done their work. */
  private readonly spent = new Map<string, Set<string>>();

  constructor(private readonly holder: Holder) {}

  objectKey(name: string) {
    return `${this.holder.kind}/${name}`;
  }

  itemKey(name: string, item: string) {
    return `${this.objectKey(name)}/${this.holder.field}/${item}`;
  }

  count(event: string) {
    this.counts[event] = (this.counts[event] ?? 0) + 1;
  }

  /** Follows one run of Terraform, and returns each promise that it broke. */
  follow(run: Run, before: World, after: World): string[] {
    const spent = this.spent.get(run.stack) ?? new Set();
    this.spent.set(run.stack, spent);
    const broken = [...before].flatMap(([name, old]) => {
      const now = after.get(name);
      return (now?.uid === old.uid ? this.written(run, name, old, now, spent) : this.deleted(run, name, old)) ?? [];
    });
    for (const [name, { uid }] of after) if (before.get(name)?.uid !== uid) this.owners.set(uid, run.stack);
    if (!run.succeeded) return broken;

    for (const key of run.protect ? run.code.forget : []) {
      const { uid = "" } = after.get(key.split("/")[1]) ?? {};
      if (this.owners.get(uid) === run.stack && this.owners.delete(uid)) this.count("object forgotten");
    }
    const declared = run.isDestroy ? [] : Object.entries(run.code.objects);
    for (const [name, items] of declared) {
      const live = after.get(name);
      const matches = live && this.owners.get(live.uid) === run.stack && this.holdsJust(live, items);
      if (!matches && !run.isSaved)
        broken.push(`the deploy was green, but ${this.objectKey(name)} is not the stack's as the code has it`);
    }
    // A green deploy spends what it lists for its objects, and clears what it no longer lists.
    const listed = run.isDestroy ? [] : [...run.code.allowDestroy, ...run.code.adopt.map((entry) => `adopt ${entry}`)];
    const isDeclared = (entry: string) => declared.some(([name]) => keyOf(entry).split("/")[1] === name);
    this.spent.set(run.stack, new Set(listed.filter((entry) => spent.has(entry) || isDeclared(entry))));
    return broken;
  }

  /** Follows a rollback, which may only add items to the stack's own objects, whatever keys the code has. */
  followRollback(stack: string, before: World, after: World): string[] {
    const created = [...after.keys()].filter((name) => !before.has(name));
    const broken = [...before].flatMap(([name, old]) => {
      const now = after.get(name);
      if (now?.uid !== old.uid) return `deleted ${this.objectKey(name)}`;
      if (old.items.some((item) => !now.items.includes(item))) return `deleted an item of ${this.objectKey(name)}`;
      if (old.written === now.written) return [];
      this.count("object rolled back");
      return this.owners.get(old.uid) === stack ? [] : `wrote ${this.objectKey(name)}, which is not the stack's`;
    });
    return [...broken, ...created.map((name) => `made ${this.objectKey(name)} again, without its data`)];
  }

  private holdsJust({ items }: Sighting, declared: readonly string[]) {
    return (this.holder.isMap ? items.filter((item) => declared.includes(item)) : items).join() === declared.join();
  }

  private deleted({ stack, protect, code }: Run, name: string, { uid }: Sighting) {
    const owner = this.owners.get(uid) ?? DASHBOARD;
    if (owner !== stack) return `deleted ${this.objectKey(name)}, which belongs to ${owner}`;
    if (code.allowDestroy.includes(this.objectKey(name))) return void this.count("object deleted by its key");
    if (protect || code.forget.includes(this.objectKey(name)))
      return `deleted ${this.objectKey(name)}, which nothing names`;
    this.count("object deleted by a preview");
  }

  private written(run: Run, name: string, old: Sighting, now: Sighting, spent: Set<string>) {
    const isEdited = old.items.join() !== now.items.join();
    if (!isEdited && old.written === now.written) return;
    const owner = this.owners.get(old.uid) ?? DASHBOARD;
    if (owner !== run.stack) {
      const isNamed = run.code.adopt.some(
        (entry) => keyOf(entry) === this.objectKey(name) && !spent.has(`adopt ${entry}`),
      );
      if (!isNamed) return `wrote ${this.objectKey(name)}, which belongs to ${owner}`;
      this.owners.set(old.uid, run.stack);
      this.count(`adopted from ${owner === DASHBOARD ? owner : "a stack"}`);
    }
    // A write without a key clears it, even if the deploy is then killed.
    const isCleared = (entry: string) =>
      entry.startsWith(`${this.objectKey(name)}/`) && !run.code.allowDestroy.includes(entry);
    for (const entry of [...spent].filter(isCleared)) spent.delete(entry);
    for (const item of old.items.filter((item) => !now.items.includes(item))) {
      const entry = run.code.allowDestroy.find(
        (entry) => keyOf(entry) === this.itemKey(name, item) && !spent.has(entry),
      );
      if (entry === undefined && run.protect)
        return `deleted item ${item} of ${this.objectKey(name)} with no unspent key`;
      if (entry !== undefined) spent.add(entry);
      this.count(
        entry === undefined
          ? "item deleted by a preview"
          : `item deleted by ${entry.includes("#") ? "a numbered" : "its"} key`,
      );
    }
  }
}
