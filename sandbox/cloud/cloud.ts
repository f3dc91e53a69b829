import fs from "node:fs";
import path from "node:path";
import { DEVSPACE } from "../../core/platform/devspace";
import { atLeast } from "../../core/platform/releases";
import { ApiClient } from "../api-client";
import { API_USER, frontProxyFlags, installCrds, routeGroups } from "../api/aggregation";
import { readDefinitions, servedApplications } from "../api/definitions";
import { securityGroupCrd } from "../api/security-groups";
import { startStandIn } from "../api/stand-in/server";
import { startUpstream, upstreamRoles } from "../api/upstream";
import { startBackupControllers } from "../backups/controller";
import { installBackupApi } from "../backups/install";
import { AUDIT_LOG_FILE, KUBECONFIG_FILE, type SandboxAccess, writeClientFiles } from "../environment";
import { base64 } from "../kubeconfig";
import { Machines } from "../machines/machines";
import { startPortForward } from "../machines/port-forward";
import { type ApiServer, startApiServer, startEtcd } from "../servers/api-server";
import { type Certificates, CLUSTER_ADMIN, createCertificates, issueClient } from "../servers/certificates";
import { startIssuer } from "../servers/issuer";
import { createVersionedBucket, type ObjectStore, startObjectStore } from "../servers/object-store";
import { startResolver } from "../services/resolver";
import { Services } from "../services/services";
import type { SandboxOptions } from "../start";
import { keycloakGroupsOf } from "../users";
import { installAdmission } from "./admission";
import { startController } from "./controller";
import { NodeRegistry } from "./nodes";
import { detachExtensions } from "./extensions";
import { createTenant, installRoles, listTenants, standInRoles } from "./tenants";

const STATE_BUCKET = "sandbox-state";

const AUDIT_POLICY = {
  apiVersion: "audit.k8s.io/v1",
  kind: "Policy",
  omitStages: ["RequestReceived"],
  rules: [{ level: "None", users: ["system:apiserver", CLUSTER_ADMIN, API_USER] }, { level: "Metadata" }],
};

/** The kube-apiserver that tenants talk to, and what it was started with. */
interface TenantApi extends ApiServer {
  readonly certificates: Certificates;
  readonly issuer: string;
  readonly etcdSocket: string;
}

/** Starts every part of a sandbox in `directory`, and resolves when a tenant can deploy. */
export async function startCloud(directory: string, options: SandboxOptions): Promise<SandboxAccess> {
  const { platform, tenants, upstream } = options;
  const servers = path.join(directory, "servers");
  fs.mkdirSync(servers);
  const [store, tenantApi] = await Promise.all([
    startStateStore(servers),
    startTenantApi(servers, path.join(directory, AUDIT_LOG_FILE)),
  ]);
  const { api, issuer, etcdSocket, certificates } = tenantApi;
  const services = new Services({ directory: servers, certificate: certificates.serving });
  const machines = new Machines(servers, services);
  const kinds = servedApplications(platform, readDefinitions(options.definitions));

  await Promise.all([
    installAdmission(api),
    detachExtensions(api),
    installBackupApi(api, platform),
    startAggregatedApis(servers, tenantApi, machines, options),
    installCrds(api, atLeast(platform, "1.6") ? [securityGroupCrd()] : []),
    installRoles(api, upstream ? upstreamRoles(upstream) : standInRoles(kinds)),
    ...tenants.map((tenant) => createTenant(api, tenant)),
  ]);
  const clusters = { directory: servers, etcdSocket };
  startController({ api, platform, clusters, nodes: new NodeRegistry(), services, machines });
  startBackupControllers({ api, platform, services });

  const settings = {
    server: api.access.server,
    caData: base64(api.access.ca),
    issuer,
    clientId: DEVSPACE.clientId,
    kubeconfig: path.join(directory, KUBECONFIG_FILE),
    services: await startResolver(services),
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

async function startTenantApi(directory: string, auditLog: string): Promise<TenantApi> {
  const certificates = await createCertificates(directory);
  const etcdSocket = await startEtcd(directory);
  // The API server needs the issuer to start. The issuer needs the API only later, when someone signs in.
  const issuer = await startIssuer(certificates.serving, async (user) =>
    keycloakGroupsOf(user, await listTenants(apiServer.api)),
  );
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
    ...(await frontProxyFlags(directory, certificates.ca)),
  };
  const apiServer = await startApiServer({ directory, certificates, etcdSocket, flags });
  return { ...apiServer, certificates, issuer, etcdSocket };
}

async function startAggregatedApis(
  directory: string,
  front: TenantApi,
  machines: Machines,
  options: SandboxOptions,
): Promise<void> {
  const { certificates } = front;
  const { cert, key } = await issueClient(directory, certificates.ca, API_USER);
  const home = { directory, certificates, api: new ApiClient({ ...front.api.access, cert, key }) };
  const port = await (options.upstream
    ? startUpstream(home, options.upstream)
    : startStandIn(home, options.platform, readDefinitions(options.definitions)));
  await routeGroups(front, { cozystack: port, kubevirt: await startPortForward(certificates, machines) });
}
