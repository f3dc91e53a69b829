import { findKind, isKindServed, KINDS, kindsOf } from "../catalogue";
import { BACKUPS_API_VERSION, BACKUPS_GROUP, PLAN } from "../backups/api";
import { checkBackupPlan } from "../backups/plan";
import { API_GROUP } from "../devspace";
import { apiVersionOf, hasChart } from "../groups";
import { SERVER_METADATA_KEYS } from "../../kubernetes/exported";
import { errorAt, type Problem } from "../../basics/problem";
import { type Platform, SET_PLATFORM } from "../releases";
import { childOf, type Fields, isFields } from "../../basics/values";
import { didYouMean, listOf, nearest, quote } from "../../basics/wording";
import { checkName, checkTags } from "./metadata";
import { checkSpec, withoutRepeats } from "./spec";

const CONVERT = "`cdktf-devspace convert` upgrades the manifest";

const RETIRED_KINDS = new Map([
  ["MySQL", `became MariaDB in Cozystack 1.0; ${CONVERT}`],
  [
    "VirtualMachine",
    `became a VMDisk and a VMInstance in Cozystack 1.0, and only platform devspace has it; ${CONVERT}`,
  ],
  ["FerretDB", "is gone since Cozystack 1.4; move its data to a MongoDB"],
]);

const TOP_LEVEL_KEYS = ["apiVersion", "kind", "metadata", "spec", "status", "appVersion"];

const METADATA_KEYS = [
  "name",
  "namespace",
  "labels",
  "annotations",
  "finalizers",
  "ownerReferences",
  ...SERVER_METADATA_KEYS,
];

/** Everything that is wrong with a tenant manifest as written. */
export function checkManifest(manifest: Fields, platform: Platform): Problem[] {
  const identity = checkIdentity(manifest, platform);
  const kind = findKind(String(manifest.kind));
  if (identity.length > 0) return identity;
  // A Plan is the only kind outside the catalogue that passes as an identity.
  if (!kind) {
    const envelope = [...checkEnvelope(manifest, platform), ...checkMetadata(manifest.metadata, PLAN)];
    return withoutRepeats([...checkBackupPlan(manifest, platform), ...envelope]);
  }

  const name = childOf(manifest.metadata, "name");
  const spec = manifest.spec ?? {};
  return withoutRepeats([
    ...checkEnvelope(manifest, platform),
    ...checkMetadata(manifest.metadata, kind.kind),
    ...(isFields(spec)
      ? checkSpec(kind, asText(name) ?? "", spec, platform, asText(childOf(manifest.metadata, "namespace")))
      : [errorAt(["spec"], "is not a map; write the kind's fields under it")]),
  ]);
}

/** Rewords a problem for a file, which has no stack whose platform could be set. */
export function withPlatformFlag(flag: string): (problem: Problem) => Problem {
  return (problem) => ({ ...problem, message: problem.message.replace(SET_PLATFORM, `use ${flag}`) });
}

function asText(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** The part of `checkManifest` that concerns neither the spec nor the values in the metadata. */
export function checkEnvelope(manifest: Fields, platform: Platform): Problem[] {
  const identity = checkIdentity(manifest, platform);
  if (identity.length > 0) return identity;
  return [...checkKeys(manifest, TOP_LEVEL_KEYS, []), ...checkKeys(manifest.metadata, METADATA_KEYS, ["metadata"])];
}

/** The checks that hold for every kind, known or not. */
export function checkMetadata(metadata: unknown, kind: string): Problem[] {
  return [
    ...checkName(childOf(metadata, "name"), findKind(kind)),
    ...checkTags("labels", childOf(metadata, "labels")),
    ...checkTags("annotations", childOf(metadata, "annotations")),
  ];
}

function checkIdentity({ apiVersion, kind: name }: Fields, platform: Platform): Problem[] {
  if (typeof name !== "string") return [errorAt(["kind"], "is required; name a kind such as Postgres")];
  if (String(apiVersion).startsWith(`${BACKUPS_GROUP}/`)) return checkBackupIdentity(apiVersion, name);
  const kind = findKind(name);
  const isOurGroup = typeof apiVersion !== "string" || nearest(apiVersion.split("/")[0] ?? "", [API_GROUP]);
  // Crossplane and others have a SecurityGroup too, which belongs in a managed cluster.
  const isForeign = !kind || (!hasChart(name) && !String(apiVersion).includes("cozystack"));
  if (!isOurGroup && isForeign) {
    const remedy = "deploy it to a managed Kubernetes cluster, with Manifests in a WorkloadStack";
    return [
      errorAt(
        ["kind"],
        `${quote(name)} is an ordinary Kubernetes kind, and a tenant may create only the kinds of ${API_GROUP}; ${remedy}`,
      ),
    ];
  }
  if (apiVersion !== apiVersionOf(name)) {
    const found = apiVersion === undefined ? "is required" : `${quote(apiVersion)} is not served to tenants`;
    return [errorAt(["apiVersion"], `${found}; write ${apiVersionOf(name)}`)];
  }
  if (kind && isKindServed(kind, platform)) return [];
  return [errorAt(["kind"], `${quote(name)} ${whyNotServed(name, platform)}`)];
}

function checkBackupIdentity(apiVersion: unknown, kind: string): Problem[] {
  if (kind !== PLAN && !kind.endsWith("Job")) {
    return [
      errorAt(
        ["kind"],
        `${quote(kind)} is not a kind of ${BACKUPS_GROUP} that a stack can hold; ${didYouMean(kind, [PLAN])}`,
      ),
    ];
  }
  if (kind !== PLAN) {
    const remedy = "declare a Plan, and run `cdktf-devspace backup` or `cdktf-devspace restore` for a job";
    return [
      errorAt(
        ["kind"],
        `${quote(kind)} cannot be part of a stack, which would run a job again whenever it is gone; ${remedy}`,
      ),
    ];
  }
  if (apiVersion === BACKUPS_API_VERSION) return [];
  return [errorAt(["apiVersion"], `${quote(apiVersion)} is not served to tenants; write ${BACKUPS_API_VERSION}`)];
}

function whyNotServed(name: string, platform: Platform): string {
  const retired = RETIRED_KINDS.get(name);
  if (retired !== undefined) return retired;
  const platforms = KINDS.find(({ kind }) => kind === name)?.platforms;
  if (platforms) {
    return `is not served on platform ${platform}, only on ${listOf(platforms, "and")}; ${SET_PLATFORM} ${String(platforms[0])} if the cloud runs that release`;
  }
  const served = kindsOf(platform).map(({ kind }) => kind);
  return `is not a known kind (TenantObject sends any kind unchecked); ${didYouMean(name, served)}`;
}

function checkKeys(fields: unknown, known: readonly string[], path: readonly string[]): Problem[] {
  const unknown = isFields(fields) ? Object.keys(fields).filter((key) => !known.includes(key)) : [];
  return unknown.map((key) => {
    const remedy = nearest(key, known) === undefined ? "remove it, or move it under spec" : didYouMean(key, known);
    return errorAt([...path, key], `unknown field; ${remedy}`);
  });
}
