import { shortHash } from "../basics/hash";
import {
  childOf,
  type Deferred,
  type Fields,
  isFields,
  listAt,
  mapValues,
  valueAt,
  withValueAt,
} from "../basics/values";
import { BOOKKEEPING, MANIFEST_TYPE, READY } from "../contract/addresses";
import { RELEASED_ANNOTATION, revisionAnnotation } from "../contract/annotations";
import type { Values } from "../contract/guard-hooks";
import { ownerMarks } from "../contract/owner";
import type { Rollback } from "../contract/rollback";
import { type ObjectDescription, type StackDescription, withDescription } from "../contract/stack-description";
import type { Declared } from "../terraform/code";
import { expressionId } from "../terraform/expressions";
import { deployedManifest } from "../terraform/manifest";
import type { Recorded } from "../terraform/recorded";
import type { Instance } from "../terraform/state-file";
import { ARGUMENTS } from "../terraform/writes";
import { bodyJson } from "../yaml/body-json";
import { type Actions, findMasks, holdsData, type Write } from "./changes";
import { Hidden, reveal } from "./secrets";

// A rollback is a deploy of a configuration that is made from the state. Of the app's configuration it keeps only the
// backend, the connection and the guard, so it needs neither the app's objects nor the values of their variables.

/** A stack's cdk.tf.json, and the description in it. */
export interface Configured {
  readonly config: Fields;
  readonly description: StackDescription;
}

export interface RollbackConfiguration extends Configured {
  /** The secrets that stay in the written objects. They are kept out of the configuration, which is written to a file. */
  readonly variables: Fields;
  /** The same, as the guard is given them. */
  readonly values: Values;
  /** The addresses to plan. Nothing else in the state may change. */
  readonly targets: readonly string[];
}

export function configure(
  app: Configured,
  state: Recorded,
  actions: Actions,
  rollback: Rollback,
): RollbackConfiguration {
  const { config, description: stack } = app;
  const secrets: Record<string, unknown> = {};
  const spliceSecret = (secret: Deferred): string => {
    const name = `${BOOKKEEPING.keptSecret}${Object.keys(secrets).length}`;
    secrets[name] = secret instanceof Hidden ? secret.value : null;
    return interpolate(readVariable(name));
  };
  const written = new Set(actions.writes.map(({ earlier }) => earlier.address));
  const blocks = actions.writes.map((write): [string, Fields] => {
    const yaml_body = bodyJson(markManifest(write, stack), spliceSecret);
    const depends_on = write.earlier.dependencies?.filter((address) => written.has(address));
    return [write.earlier.address, { ...buildBlock(write, stack), yaml_body, depends_on }];
  });
  const removed = actions.removals.map(({ address }) => address);
  const standIns = state.instances
    .filter((instance) => canStandIn(instance) && !written.has(instance.address) && !removed.includes(instance.address))
    .map((instance): [string, Fields] => [instance.address, buildStandIn(instance)]);
  const resource: Record<string, Record<string, Fields>> = {};
  for (const [address, block] of [...standIns, ...blocks]) {
    const [type = "", name = ""] = address.split(".");
    (resource[type] ??= {})[name] = block;
  }

  const description: StackDescription = {
    ...{ ...stack, protect: true, allowDestroy: [], definitions: [], hookedReleases: [], rollback },
    ownership: { ...stack.ownership, adopt: [], forget: [] },
    objects: actions.writes.map((write) => describe(write, stack)),
  };
  const byExpression = (map: (name: string) => string): Record<string, string> =>
    Object.fromEntries(Object.keys(secrets).map((name) => [expressionId(readVariable(name)), map(name)]));
  const frame = {
    terraform: config.terraform,
    provider: keepProviders(config),
    ...keepGuard(
      config,
      [...written],
      byExpression((name) => interpolate(readVariable(name))),
    ),
  };
  const variable = { ...keepVariables(config, frame), ...mapValues(secrets, () => ({ sensitive: true })) };
  return {
    config: withDescription(
      { ...frame, variable, ...(standIns.length + blocks.length > 0 && { resource }) },
      description,
    ),
    description,
    variables: secrets,
    values: byExpression((name) => JSON.stringify(secrets[name])),
    // The last step depends on every written object.
    targets: [READY, ...removed],
  };
}

/** The object as the guard would read it from the configuration. */
export function declare(write: Write, stack: StackDescription): Declared {
  const manifest = reveal(markManifest(write, stack));
  return { ...describe(write, stack), block: buildBlock(write, stack), manifest, body: bodyJson(manifest) };
}

function describe(write: Write, stack: StackDescription): ObjectDescription {
  const object = write.held ?? write.earlier;
  const { address, key, apiVersion, kind, name, namespace, attributes } = object;
  const inApp = stack.objects.find((declared) => declared.key === key);
  const hasData = holdsData(object, stack);
  return {
    ...{ address, key, apiVersion, kind, name, namespace, holdsData: hasData, isProtected: hasData },
    wait: inApp && inApp.wait === undefined ? undefined : BOOKKEEPING.ready,
    ignoreFields: listAt(attributes, ["ignore_fields"]).map(String),
  };
}

/** The provider's arguments stay as the state has them. */
function buildBlock(write: Write, stack: StackDescription): Fields {
  const object = write.held ?? write.earlier;
  const isReplaceable = stack.cluster !== undefined && !holdsData(object, stack);
  return {
    ...mapValues(ARGUMENTS, (_unset, name) => object.attributes[name] ?? undefined),
    sensitive_fields: findMasks(write),
    force_new: isReplaceable ? interpolate(`contains(local.${BOOKKEEPING.replaced}, "${write.key}")`) : undefined,
  };
}

const ANNOTATIONS = ["metadata", "annotations"];

/** Adds the stack's annotations. The revision is the one that synth gives the same manifest, unless that has a token. */
function markManifest({ held, manifest }: Write, { ownership }: StackDescription): Fields {
  const recorded = held && deployedManifest(held.address, held.attributes).body;
  const released = valueAt(recorded, [...ANNOTATIONS, RELEASED_ANNOTATION]);
  const annotate = (revision: string): Fields =>
    withValueAt(manifest, ANNOTATIONS, {
      ...(valueAt(manifest, ANNOTATIONS) as Fields | undefined),
      ...ownerMarks(ownership.owner),
      // A key that has been used up must not allow a second loss.
      ...(released !== undefined && { [RELEASED_ANNOTATION]: released }),
      [revisionAnnotation(revision)]: "",
    }) as Fields;
  return annotate(shortHash(bodyJson(annotate(""))));
}

/**
 * Whether a resource of the state can be declared without its code. Even with `-target`, Terraform destroys an
 * undeclared resource that depends on one which it destroys.
 */
export function canStandIn({ address }: Instance): boolean {
  return [MANIFEST_TYPE, "null_resource", "terraform_data"].some((type) => address.startsWith(`${type}.`));
}

/** A block that is never planned, and would change nothing if it were. */
function buildStandIn({ address, index }: Instance): Fields {
  return {
    ...(address.startsWith(MANIFEST_TYPE) && { yaml_body: "" }),
    // Terraform would move an instance that lost its `count`, and refuses to leave a move out of a plan.
    ...(typeof index === "number" && { count: index + 1 }),
    lifecycle: { prevent_destroy: true, ignore_changes: "all" },
  };
}

/** The guard's locals, and the steps that those and the last step need. The waits between objects are left out. */
function keepGuard(config: Fields, addresses: readonly string[], values: Fields): Fields {
  const { guard, ready, replaced } = BOOKKEEPING;
  const own = pick(config.locals, (name) => name.startsWith(guard) || name === replaced);
  const locals = {
    ...mapValues(own, (local, name) => (/_(values|revisions)$/.test(name) ? {} : local)),
    [`${guard}check_values`]: values,
  };
  const steps = withValueAt(valueAt(config, ["data", "external"]), [ready, "depends_on"], addresses);
  const findSteps = (block: unknown): string[] => JSON.stringify(block).match(/(?<=\bdata\.external\.)\w+/g) ?? [];
  const needed = new Set([ready, ...findSteps(locals)]);
  // The loop also visits what it adds.
  for (const name of needed) findSteps(childOf(steps, name)).forEach((further) => needed.add(further));
  return { data: { external: pick(steps, (name) => needed.has(name)) }, locals };
}

/** The settings of the other providers may refer to anything, and only their aliases are needed to open the state. */
function keepProviders({ provider }: Fields): Fields {
  return mapValues(provider as Fields, (_blocks, name) =>
    listAt(provider, [name]).map((block) => {
      const alias = childOf(block, "alias");
      return name === "kubectl" && alias === undefined ? block : { alias };
    }),
  );
}

function keepVariables(config: Fields, frame: Fields): Fields {
  const used = new Set(JSON.stringify(frame).match(/(?<=\bvar\.)[\w-]+/g));
  return pick(config.variable, (name) => used.has(name));
}

function pick(blocks: unknown, isWanted: (name: string) => boolean): Fields {
  return Object.fromEntries(Object.entries(isFields(blocks) ? blocks : {}).filter(([name]) => isWanted(name)));
}

function readVariable(name: string): string {
  return `jsonencode(var.${name})`;
}

function interpolate(expression: string): string {
  return `\${${expression}}`;
}
