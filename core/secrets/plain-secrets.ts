import { type Fields, type Path, startsWith } from "../basics/values";
import { CRD, qualifiedKind } from "../kubernetes/built-in-kinds";
import { suspectedSecrets, type Suspicion } from "../platform/secrets";
import { secretPaths } from "../workload/secrets";
import { kindOf, manifestField } from "../terraform/subject";

/** The keys that identify or select objects. Their values are never secret, whatever their names. */
const PUBLIC_KEYS: readonly unknown[] = ["labels", "matchLabels", "selector"];

/** The paths at which a manifest has a secret as plain text. A Kubernetes Secret's data is left to `secretPaths`. */
export function plainSecrets(manifest: Fields, least: Suspicion = "likely"): Path[] {
  const type = { apiVersion: String(manifest.apiVersion), kind: String(manifest.kind) };
  // A CRD only describes fields, many of them with the names of secrets.
  if (qualifiedKind(type) === CRD) return [];
  const data = secretPaths(manifest);
  return suspectedSecrets(manifest, manifestField(kindOf(type)), least).filter(
    (path) => !PUBLIC_KEYS.includes(path.at(-2)) && !data.some((field) => startsWith(path, field)),
  );
}

/**
 * The secrets in a manifest from a file or chart that Terraform fetches at plan time. A Job is exempt: fetching changes
 * the manifest's revision, which would rerun a Job that an earlier release deployed.
 */
export function fetchedSecrets(manifest: Fields): Path[] {
  return manifest.kind === "Job" ? [] : [...secretPaths(manifest), ...plainSecrets(manifest)];
}

export const PLAIN_SECRET =
  'looks like a secret, and would be written to cdktf.out in the clear; pass Secret.variable("name") in its place';
