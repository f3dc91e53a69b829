import { LAST_APPLIED } from "../kubernetes/exported";
import type { LiveObject } from "../kubernetes/live-object";
import { appliedSpec, lastAppliedManifest } from "../kubernetes/apply";
import { childField, type Field } from "../platform/schema/field";
import { childOf, type Fields, isFields, isList, mapValues, withoutUnset } from "../basics/values";
import { byName } from "../platform/differences";
import { isPending, providerSeesDrift } from "../terraform/fingerprint";
import { withoutServerDefaults } from "./server-defaults";
import { contentOf, kindOf, manifestField, type Subject } from "../terraform/subject";
import { assumeUnchanged } from "../terraform/template";

/**
 * The contents of one object at each point of a deploy. A version is absent if the object does not exist at that point.
 */
export interface Versions {
  /** What the last deploy that succeeded sent. */
  readonly deployed?: Fields;
  /** The live contents, as far as they concern the stack. If the cluster was not read, what was deployed. */
  readonly current?: Fields;
  readonly desired?: Fields;
  /** What will be there after the deploy. */
  readonly result?: Fields;
  /** Whether the deploy sends the manifest. */
  readonly isSent: boolean;
  /** Whether the API refused the update that the state records. */
  readonly isPending: boolean;
}

export function versionsOf(subject: Subject): Versions {
  const { before, after, live, action } = subject;
  const [recorded, desired] = [before && contentOf(before.body), after && contentOf(after.body)];
  if (!live) {
    const current = live === null ? undefined : recorded;
    const result = action === "forget" ? current : (assumeUnchanged(desired, current) as Fields | undefined);
    return { deployed: recorded, current, desired, result, isSent: action !== undefined || !current, isPending: false };
  }

  const pending = before !== undefined && isPending(before, live);
  // Read in another API version, any field may look different.
  const isConverted = before?.apiVersion !== live.apiVersion;
  const hasMoved = !before || pending || (!isConverted && providerSeesDrift(before, live, after?.ignoreFields));
  const lastSent = after?.serverSide ? undefined : lastAppliedManifest(live);
  const lastApplied = lastSent && contentOf(lastSent);
  const known = pending ? lastApplied : recorded;
  const type = after ?? before;
  const field = manifestField(type && kindOf(type));
  // Without a declaration, the server's own additions and respellings can only be told from edits by the fingerprint.
  const current = !field && !hasMoved ? recorded : viewOf(contentOf(live), known ?? desired ?? recorded, field);
  const deployed = before && (known ?? current);

  const isSent = action !== undefined || hasMoved;
  const sent = assumeUnchanged(desired, current) as Fields | undefined;
  let result = action === "forget" || !isSent ? current : sent;
  if (isSent && sent && !after?.serverSide && action !== "replace") result = applied(live, current, lastApplied, sent);
  return { deployed, current, desired, result, isSent, isPending: pending };
}

/**
 * The content after a client-side apply. Labels and annotations merge as a spec does, so all of it is passed as a spec.
 */
function applied(live: LiveObject, current: Fields | undefined, lastApplied: Fields | undefined, sent: Fields): Fields {
  const annotations = { [LAST_APPLIED]: JSON.stringify({ spec: lastApplied }) };
  return appliedSpec({ ...live, metadata: { ...live.metadata, annotations }, spec: current }, sent);
}

/** The live content without the server's own fields, which are those in neither the kind nor the manifest. */
function viewOf(live: Fields, manifest: Fields | undefined, field: Field | undefined): Fields {
  const view = withoutServerDefaults(narrowed(live, manifest, field), manifest, field) as Fields;
  // Any served version shows the same object.
  return { ...view, apiVersion: manifest?.apiVersion };
}

function narrowed(live: unknown, written: unknown, field: Field | undefined): unknown {
  if (field?.type === "free" || (!field && written === undefined)) return live;
  if (isList(live)) {
    const items = isList(written) && byName(live) ? byName(written) : undefined;
    const counterpart = (item: unknown, index: number): unknown =>
      items ? items.get(childOf(item, "name") as string) : childOf(written, index);
    return live.map((item, index) => narrowed(item, counterpart(item, index), childField(field, index)));
  }
  if (!isFields(live)) return live ?? (!field && isZero(written) ? written : undefined);
  const keys = { ...(isFields(written) ? written : {}), ...live };
  return withoutUnset(
    mapValues(keys, (_value, key) => {
      const [own, declared] = [childOf(written, key) ?? undefined, childField(field, key)];
      return own === undefined && !declared ? undefined : narrowed(childOf(live, key), own, declared);
    }),
  );
}

/** Whether a value is empty, zero or false. Kubernetes' built-in kinds do not store such values. */
function isZero(value: unknown): boolean {
  return isList(value) || isFields(value) ? Object.keys(value).length === 0 : !value;
}
