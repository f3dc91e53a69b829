import { childOf, type Fields, type Path, startsWith, valueAt } from "../basics/values";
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

/** The secrets in a manifest from a file or a chart. They stay there, and Terraform fetches them at plan time. */
export function fetchedSecrets(manifest: Fields): Path[] {
  return [...secretPaths(manifest), ...plainSecrets(manifest)];
}

/** The error for a secret at this path of `root`, with the code to write instead. `owner` names the object or the chart. */
export function literalSecretMessage(owner: string, root: unknown, path: Path): string {
  const keys = path.filter((key) => typeof key === "string");
  const entry = keys.at(-1) === "value" ? childOf(valueAt(root, path.slice(0, -1)), "name") : undefined;
  const words = `${owner} ${typeof entry === "string" ? entry : (keys.at(-1) ?? "")}`.replace(
    /(?<=[a-z])(?=[A-Z])/g,
    " ",
  );
  const secret = `Secret.variable("${words
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "_")
    .replace(/^(?=\d)/, "_")}")`;
  const value = valueAt(root, path);
  const isWhole = typeof value === "number" || (typeof value === "string" && !/^-|[\s=]|:\/\//.test(value));
  const remedy = isWhole ? `write ${secret} in its place` : `write \${${secret}} in place of the secret in this text`;
  return `looks like a secret, and would be written to cdktf.out in the clear; ${remedy}`;
}
