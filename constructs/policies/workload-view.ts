import type { IConstruct } from "constructs";
import { isSecretSetting } from "../../core/basics/secret-name";
import {
  childOf,
  type Fields,
  forEachLeaf,
  formatPath,
  type Path,
  startsWith,
  valueAt,
} from "../../core/basics/values";
import { workloadKey } from "../../core/contract/keys";
import { masker } from "../../core/secrets/masking";
import { fetchedSecrets } from "../../core/secrets/plain-secrets";
import type { Identity } from "../../core/workload/identity";
import { listContainers } from "../../core/workload/pods";
import { secretPaths } from "../../core/workload/secrets";
import type { PolicySubject } from "./enforcement";
import type { WorkloadPolicyObject } from "./policy";
import { type OnUnknown, refuseReads, seal } from "./sealed";

/** An object of a managed cluster, or a chart's hook. `manifest` has a token only where synth does not know the value. */
export function workloadSubject(
  source: IConstruct,
  identity: Identity,
  manifest: Fields,
): Omit<PolicySubject<WorkloadPolicyObject>, "hasErrors"> {
  return {
    source,
    key: workloadKey(identity),
    view: (onUnknown) => workloadView(identity, manifest, onUnknown),
    mask: (text) => masker(listSecrets(manifest), [identity.name, identity.namespace ?? ""])(text),
  };
}

function workloadView(identity: Identity, manifest: Fields, onUnknown: OnUnknown): WorkloadPolicyObject {
  const { kind, name, namespace } = identity;
  const key = workloadKey(identity);
  const onRead = (path: Path): never => onUnknown(`${formatPath(path)} of ${key} is not known at synth`);
  const sealed = Object.freeze(seal(manifest, onRead, (path) => isSecretPlace(manifest, path))) as Fields;
  const derived = {
    labels: { get: () => valueAt(sealed, ["metadata", "labels"]) ?? {} },
    annotations: { get: () => valueAt(sealed, ["metadata", "annotations"]) ?? {} },
    containers: { get: () => listContainers(identity, sealed) },
    ...refuseReads(["spec", "isPublic", "size"], "TenantStack"),
  };
  const view = Object.defineProperties({ kind, name, namespace, key, manifest: sealed }, derived);
  return Object.freeze(view) as WorkloadPolicyObject;
}

/** The place decides, and not the token: a chart can make an image out of a `Secret`. */
function isSecretPlace(manifest: Fields, path: Path): boolean {
  if (secretPaths(manifest).some((data) => startsWith(path, data))) return true;
  const key = String(path.at(-1));
  if (path.at(-2) === "annotations" && /checksum|hash/i.test(key)) return true;
  const variable = key === "value" ? childOf(valueAt(manifest, path.slice(0, -1)), "name") : undefined;
  return isSecretSetting(typeof variable === "string" ? variable : key);
}

/** A policy sees the secrets of a file or a chart, and could quote one. */
function listSecrets(manifest: Fields): string[] {
  const secrets: string[] = [];
  for (const path of fetchedSecrets(manifest)) {
    forEachLeaf(valueAt(manifest, path), (leaf) => {
      if (typeof leaf !== "string") return;
      secrets.push(leaf, ...(path.join() === "data" ? [Buffer.from(leaf, "base64").toString()] : []));
    });
  }
  return secrets;
}
