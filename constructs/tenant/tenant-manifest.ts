import type { Construct } from "constructs";
import { findKind } from "../../core/platform/catalogue";
import { checkEnvelope } from "../../core/platform/check/manifest";
import { checkName } from "../../core/platform/check/metadata";
import { errorAt, type Problem } from "../../core/basics/problem";
import { literalSecretPaths } from "../../core/platform/spec";
import { childOf, type Fields, isFields } from "../../core/basics/values";
import { quote } from "../../core/basics/wording";
import { fetchedSecrets } from "../../core/secrets/plain-secrets";
import { withSecretsLeftInFile } from "../manifests/file-secrets";
import type { DeployProps, Review } from "../objects/definition";
import { freeId, type ManifestSource } from "../manifests/manifest-sources";
import { refuseLiteralSecrets, reviewTenantManifest } from "./spec-review";
import { TenantResource } from "./tenant-resource";
import type { TenantStack } from "./tenant-stack";

/** Declares a manifest as an object of the tenant, or reports why it cannot be one. */
export function addTenantManifest(
  scope: Construct,
  stack: TenantStack,
  source: ManifestSource,
  props: DeployProps,
): void {
  const { manifest, locate } = source;
  const name = childOf(manifest.metadata, "name");
  const envelope = checkEnvelope(manifest, stack.platform);
  const isIdentified =
    typeof name === "string" && envelope.every(({ path: [field] }) => field !== "kind" && field !== "apiVersion");
  const problems = [
    ...envelope,
    ...(typeof name === "string" ? [] : checkName(name)),
    ...checkNamespace(manifest, stack.tenant),
  ];
  for (const { path, message } of problems) stack.report({ source: scope, place: locate(path), message });
  if (isIdentified) new TenantManifest(scope, String(manifest.kind), name, source, props);
}

function checkNamespace(manifest: Fields, tenant: string): Problem[] {
  const namespace = childOf(manifest.metadata, "namespace") ?? tenant;
  if (namespace === tenant) return [];
  return [
    errorAt(["metadata", "namespace"], `${quote(namespace)} is not the stack's tenant, ${tenant}; remove the line`),
  ];
}

class TenantManifest extends TenantResource {
  constructor(
    scope: Construct,
    kind: string,
    name: string,
    private readonly source: ManifestSource,
    { dependsOn, waitForReady }: DeployProps,
  ) {
    const { manifest, locate } = source;
    const tags = Object.entries(manifest.metadata as Fields).filter(
      ([key, value]) => /^(labels|annotations)$/.test(key) && value !== null,
    );
    const definition = {
      kind,
      name,
      metadata: Object.fromEntries(tags),
      spec: manifest.spec ?? {},
      dependsOn,
      waitForReady,
      locate,
    };
    super(scope, freeId(scope, `${kind}-${name}`), definition);
  }

  protected review(written: Fields): Review {
    const review = reviewTenantManifest(written, this.stack);
    const { manifest, problems } = review;
    const kind = findKind(this.kind);
    const { origin } = this.source;
    if (!origin) return refuseLiteralSecrets(review);
    const declared = kind && isFields(manifest.spec) ? literalSecretPaths(kind, manifest.spec, "any") : [];
    const secrets = [...declared.map((path) => ["spec", ...path]), ...fetchedSecrets(manifest)];
    return { manifest: withSecretsLeftInFile(this.stack, manifest, origin, secrets), problems };
  }
}
