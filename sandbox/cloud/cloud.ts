import fs from "node:fs";
import path from "node:path";
import { kindsOf } from "../../platform/catalogue";
import { DEVSPACE } from "../../platform/devspace";
import type { ApiClient } from "../api-client";
import { AUDIT_LOG_FILE, KUBECONFIG_FILE, type SandboxAccess, writeClientFiles } from "../environment";
import { base64 } from "../kubeconfig";
import { startApiServer, startEtcd } from "../servers/api-server";
import { CLUSTER_ADMIN, createCertificates } from "../servers/certificates";
import { startIssuer } from "../servers/issuer";
import { createVersionedBucket, type ObjectStore, startObjectStore } from "../servers/object-store";
import type { SandboxOptions } from "../start";
import { groupsOf } from "../users";
import { installAdmission } from "./admission";
import { startController } from "./controller";
import { installKinds } from "./kinds";
import { createTenant, installRoles, listTenants } from "./tenants";

const STATE_BUCKET = "sandbox-state";

const AUDIT_POLICY = {
  apiVersion: "audit.k8s.io/v1",
  kind: "Policy",
  omitStages: ["RequestReceived"],
  rules: [{ level: "None", users: ["system:apiserver", CLUSTER_ADMIN] }, { level: "Metadata" }],
};

/** Starts every part of a sandbox in `directory`, and resolves when a tenant can deploy. */
export async function startCloud(directory: string, { platform, tenants }: SandboxOptions): Promise<SandboxAccess> {
  const servers = path.join(directory, "servers");
  fs.mkdirSync(servers);
  const [store, { api, issuer, etcdSocket }] = await Promise.all([
    startStateStore(servers),
    startTenantApi(servers, path.join(directory, AUDIT_LOG_FILE)),
  ]);

  await Promise.all([
    installAdmission(api),
    installKinds(api, platform),
    installRoles(api, kindsOf(platform)),
    ...tenants.map((tenant) => createTenant(api, tenant)),
  ]);
  startController({ api, platform, clusters: { directory: servers, etcdSocket } });

  const settings = {
    server: api.access.server,
    caData: base64(api.access.ca),
    issuer,
    clientId: DEVSPACE.clientId,
    kubeconfig: path.join(directory, KUBECONFIG_FILE),
    state: { endpoint: store.endpoint, bucket: STATE_BUCKET, region: store.region },
  };
  const access = { directory, settings, tenants, admin: api.access, store };
  writeClientFiles(access);
  return access;
}

async function startStateStore(directory: string): Promise<ObjectStore> {
  const store = await startObjectStore(directory);
  await createVersionedBucket(store, STATE_BUCKET);
  return store;
}

async function startTenantApi(
  directory: string,
  auditLog: string,
): Promise<{ api: ApiClient; issuer: string; etcdSocket: string }> {
  const certificates = createCertificates(directory);
  const etcdSocket = await startEtcd(directory);
  // The API server needs the issuer to start. The issuer needs the API only later, when someone signs in.
  const issuer = await startIssuer(certificates.serving, async (user) => groupsOf(user, await listTenants(api)));
  const auditPolicy = path.join(directory, "audit-policy.json");
  fs.writeFileSync(auditPolicy, JSON.stringify(AUDIT_POLICY));

  const flags = {
    "oidc-issuer-url": issuer,
    "oidc-client-id": DEVSPACE.clientId,
    "oidc-ca-file": certificates.ca.certFile,
    "oidc-username-claim": "preferred_username",
    "oidc-username-prefix": "-",
    "oidc-groups-claim": "groups",
    "audit-policy-file": auditPolicy,
    "audit-log-path": auditLog,
  };
  const { api } = await startApiServer({ directory, certificates, etcdSocket, flags });
  return { api, issuer, etcdSocket };
}
