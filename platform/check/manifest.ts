import { findKind, isKindServed, KINDS, kindsOf } from "../catalogue";
import { API_GROUP, API_VERSION } from "../devspace";
import { SERVER_METADATA_KEYS } from "../exported";
import { errorAt, type Problem } from "../problem";
import type { Platform } from "../releases";
import { childOf, type Fields, isFields } from "../values";
import { didYouMean, listOf, nearest, quote } from "../wording";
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
  if (identity.length > 0 || !kind) return identity;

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
  const kind = findKind(name);
  const isOurGroup = typeof apiVersion !== "string" || nearest(apiVersion.split("/")[0] ?? "", [API_GROUP]);
  if (!isOurGroup && !kind) {
    const remedy = "deploy it to a managed Kubernetes cluster, with Manifests in a WorkloadStack";
    return [
      errorAt(
        ["kind"],
        `${quote(name)} is an ordinary object, and a tenant may create only those of ${API_GROUP}; ${remedy}`,
      ),
    ];
  }
  if (apiVersion !== API_VERSION) {
    const found = apiVersion === undefined ? "is required" : `${quote(apiVersion)} is not served to tenants`;
    return [errorAt(["apiVersion"], `${found}; write ${API_VERSION}`)];
  }
  if (kind && isKindServed(kind, platform)) return [];
  return [errorAt(["kind"], `${quote(name)} ${whyNotServed(name, platform)}`)];
}

function whyNotServed(name: string, platform: Platform): string {
  const retired = RETIRED_KINDS.get(name);
  if (retired !== undefined) return retired;
  const platforms = KINDS.find(({ kind }) => kind === name)?.platforms;
  if (platforms) {
    return `is not served on platform ${platform}, only on ${listOf(platforms, "and")}; set the platform if the cloud is that new`;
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
