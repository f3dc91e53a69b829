import { childOf, type Fields, forEachLeaf, hasDeferred, isFields, mapValues, withoutUnset } from "../basics/values";
import { traceValue, type Undone } from "../contract/rollback";
import type { Facts } from "../guard/facts";
import { differences, formatSteps, overlap, type Step } from "../platform/differences";
import type { Held } from "../terraform/recorded";
import { kindOf, manifestField, withDefaults } from "../terraform/subject";
import { type Actions, type Change, findMasks, readWritten, type Write } from "./changes";
import { canStandIn, declare } from "./configuration";
import { askGuard, findSpecErrors, objectToCreating, objectToEdits, OLD_SECRET } from "./objections";
import { putBack } from "./put-back";
import { type ComputedTexts, hider, reveal } from "./secrets";

/** An object or a field that a rollback leaves as it is. This is part of the command's JSON, and holds no secret. */
export interface Kept {
  readonly object: string;
  readonly path?: string;
  readonly reason: string;
}

/** What the drafting knows beside the guard's facts. */
export interface Past {
  /** When the revision was saved. */
  readonly time: Date;
  readonly computed: ComputedTexts;
  /** The keys of the objects to send even if the state has them as they should be. */
  readonly unsettled: ReadonlySet<string>;
}

/** Decides, object by object, what a rollback does. It asks the guard about each edit, and keeps what that would refuse. */
export class Draft implements Actions {
  readonly writes: Write[] = [];
  readonly removals: Held[] = [];
  readonly kept: Kept[];
  readonly undone: Undone[] = [];

  /** `leftAlone` is what has been decided without a look at the live objects. */
  constructor(
    changes: readonly Change[],
    leftAlone: readonly Kept[],
    private readonly facts: Facts,
    private readonly past: Past,
  ) {
    this.kept = [...leftAlone];
    for (const { key, held, earlier } of changes) {
      if (earlier && held) this.update({ key, held, earlier });
      else if (earlier) this.create({ key, earlier });
    }
    this.remove(changes.flatMap(({ held, earlier }) => (held && !earlier ? [held] : [])));
    this.kept.sort((a, b) => a.object.localeCompare(b.object, "en"));
  }

  private update(change: Required<Change>): void {
    const { key, held, earlier } = change;
    const { facts, past } = this;
    const { platform, cluster } = facts.code.stack;
    const live = facts.live.objects.get(key);
    const [recorded, wanted] = [readWritten(held), readWritten(earlier)];
    // The dashboard may have grown a volume or changed a password since, and a tenant's API never reports a conflict.
    const spec = live && cluster === undefined ? narrow(live.spec, recorded.spec, wanted.spec) : recorded.spec;
    const hide = hider(findMasks(change), past.computed);
    const [now, then] = [hide(withoutUnset({ ...recorded, spec })), hide(wanted)];

    const refusal = (live ? undefined : objectToCreating(held, facts)) ?? this.askGuard({ ...change, manifest: now });
    if (refusal !== undefined) {
      this.kept.push({ object: key, reason: refusal });
      return;
    }
    const field = manifestField(kindOf(held));
    const tolerated = new Set([now, then].flatMap((manifest) => findSpecErrors(held, manifest, platform)));
    const { manifest, kept } = putBack(
      now,
      then,
      field,
      (candidate, edits) =>
        objectToEdits(edits, facts) ??
        this.askGuard({ ...change, manifest: candidate }) ??
        findSpecErrors(held, candidate, platform).find((error) => !tolerated.has(error)),
    );
    this.kept.push(...kept.map(({ steps, reason }) => ({ object: key, path: formatSteps(steps), reason })));
    // What is kept of the live object differs from the state too, but is nothing that the rollback takes back.
    const isKept = (steps: readonly Step[]): boolean =>
      kept.some((one) => one.steps.length <= steps.length && overlap(one.steps, steps));
    const edits = differences(hide(recorded), manifest, field).filter((edit) => !edit.reordered && !isKept(edit.steps));
    if (differences(recorded, reveal(manifest), field).length > 0 || past.unsettled.has(key)) {
      this.writes.push({ ...change, manifest });
    }
    // A default that was written out and goes again is no change that a deploy could bring back.
    const effective = (version: Fields): Fields => withDefaults(kindOf(held), version, platform);
    const settings = differences(effective(recorded), effective(reveal(manifest)), field);
    const undone = edits.flatMap(({ steps, before }) => listUndone(key, steps, before));
    this.undone.push(...undone.filter(({ steps }) => settings.some((setting) => overlap(setting.steps, steps))));
  }

  private create(change: Change & { readonly earlier: Held }): void {
    const { key, earlier } = change;
    const write = { ...change, manifest: hider(findMasks(change), this.past.computed)(readWritten(earlier)) };
    const reason = this.facts.live.objects.has(key)
      ? "it has left this stack, and still runs"
      : (objectToCreating(earlier, this.facts) ?? (hasDeferred(write.manifest) ? OLD_SECRET : this.askGuard(write)));
    if (reason !== undefined) this.kept.push({ object: key, reason });
    else {
      this.writes.push(write);
      this.undone.push(...listUndone(key, [], undefined));
    }
  }

  private remove(added: readonly Held[]): void {
    const keep = (held: Held, reason: string | undefined): boolean =>
      reason !== undefined && this.kept.push({ object: held.key, reason }) > 0;
    const harmless = added.filter((held) => !keep(held, this.objectToRemoving(held)));
    const users = this.findUsers();
    for (const held of harmless) {
      const user = users.get(held.name) ?? users.get(held.address);
      if (keep(held, user && `${user} stays, and refers to it`)) continue;
      this.removals.push(held);
      this.undone.push({ object: held.key, steps: [], trace: traceValue({}) });
    }
  }

  private objectToRemoving(held: Held): string | undefined {
    const createdAt = this.facts.live.objects.get(held.key)?.metadata.creationTimestamp;
    if (createdAt !== undefined && new Date(createdAt) < this.past.time)
      return "it was adopted, and not created, since";
    return askGuard({ key: held.key, held }, undefined, this.facts);
  }

  /** By a name or an address, something that stays and refers to it. */
  private findUsers(): Map<string, string> {
    const { objects, instances } = this.facts.state;
    const users = new Map<string, string>();
    const staying = new Set(this.kept.map(({ object }) => object));
    for (const held of objects.filter(({ key, kind }) => staying.has(key) && kind !== "Job")) {
      const manifest = this.writes.find(({ key }) => key === held.key)?.manifest ?? readWritten(held);
      forEachLeaf(manifest.spec, (leaf, path) => {
        if (typeof leaf === "string" && !path.some((key) => LABELS.includes(key))) users.set(leaf, held.key);
      });
    }
    // Terraform would destroy such a resource together with what it depends on.
    for (const { address, dependencies = [] } of instances.filter((instance) => !canStandIn(instance))) {
      for (const dependency of dependencies) users.set(dependency, address);
    }
    return users;
  }

  private askGuard(write: Write): string | undefined {
    return askGuard(write, declare(write, this.facts.code.stack), this.facts);
  }
}

/** Each setting of a map by itself, so that another setting in the same map is not taken for it. */
function listUndone(object: string, steps: readonly Step[], value: unknown): Undone[] {
  const entries = isFields(value) && typeof steps.at(-1) === "string" ? Object.entries(value) : [];
  if (entries.length === 0) return [{ object, steps, trace: traceValue(value) }];
  return entries.flatMap(([key, child]) => listUndone(object, [...steps, key], child));
}

const LABELS: readonly unknown[] = ["labels", "matchLabels", "selector"];

/** A live value without the keys that neither manifest has. An apply leaves those alone. */
function narrow(live: unknown, ...written: readonly unknown[]): unknown {
  if (!isFields(live)) return live;
  const narrowed = mapValues(live, (child, key) => {
    const own = written.map((value) => childOf(value, key)).filter((value) => value !== undefined);
    return own.length > 0 ? narrow(child, ...own) : undefined;
  });
  return withoutUnset(narrowed);
}
