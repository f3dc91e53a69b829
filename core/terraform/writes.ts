import { canonicalJson, type Fields, valueAt } from "../basics/values";
import { isOurAnnotation, revisionAnnotation } from "../contract/annotations";
import { withoutServerFields } from "../kubernetes/exported";
import type { LiveObject } from "../kubernetes/live-object";
import type { Declared } from "./code";
import { providerSeesDrift } from "./fingerprint";
import { deployedManifest } from "./manifest";
import type { Held } from "./recorded";
import { assumeUnchanged } from "./template";

/** The provider's arguments beside the body, with their defaults. A change of any of them sends the manifest again. */
export const ARGUMENTS: Fields = {
  ...{ sensitive_fields: [], ignore_fields: [], override_namespace: "", delete_cascade: "" },
  ...{ server_side_apply: false, field_manager: "kubectl", force_conflicts: false, apply_only: false },
  ...{ wait: false, wait_for_rollout: true, validate_schema: true },
};

/**
 * Whether the provider may send the object's manifest. It is `false` only if the state has this very manifest and the
 * live object is as the last apply left it. A value that is not known yet counts as unchanged: Terraform compares those.
 */
export function mayBeSent(object: Declared, held: Held | undefined, live: LiveObject | undefined): boolean {
  if (!held || !live || held.isTainted || held.address !== object.address) return true;
  const ignored = [valueAt(object.block, ["lifecycle", "ignore_changes"])].flat();
  if (ignored.includes("all")) return false;
  const { attributes } = held;
  const isSameText = object.body === attributes.yaml_body;
  const body = isSameText ? object.manifest : deployedManifest(held.address, attributes).body;
  const isSameBody =
    isSameText ||
    ignored.includes("yaml_body") ||
    (object.body === undefined && agreeWhereKnown(object.manifest, body));
  const hasSameArguments = Object.entries(ARGUMENTS).every(
    ([name, unset]) => canonicalJson(object.block[name] ?? unset) === canonicalJson(attributes[name] ?? unset),
  );
  // An earlier refresh may have recorded drift that is still to be undone.
  const isSettled = attributes.uid === attributes.live_uid && held.fingerprint === attributes.live_manifest_incluster;
  if (!isSameBody || !hasSameArguments || !isSettled) return true;
  return providerSeesDrift({ ...held, body, sensitiveFields: [] }, live, object.ignoreFields);
}

function agreeWhereKnown(manifest: Fields, recorded: Fields): boolean {
  const isRevision = (key: string): boolean => key.startsWith(revisionAnnotation(""));
  const [wanted, sent] = [manifest, recorded].map((body) => withoutServerFields(body, isRevision));
  return canonicalJson(assumeUnchanged(wanted, sent)) === canonicalJson(sent);
}

/** The manifest that will be sent, with each unknown value as the state or else the live object has it. */
export function expectedManifest(object: Declared, held: Held | undefined, live: LiveObject | undefined): Fields {
  if (object.body !== undefined) return object.manifest;
  const earlier = held ? deployedManifest(held.address, held.attributes).body : live;
  // The revision is unknown too, and goes with the stack's other annotations.
  return assumeUnchanged(withoutServerFields(object.manifest, isOurAnnotation), earlier) as Fields;
}
