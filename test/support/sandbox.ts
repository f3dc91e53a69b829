import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { findKind } from "../../core/platform/catalogue";
import { apiVersionOf } from "../../core/platform/groups";
import { SANDBOX_SETTINGS_FILE, SANDBOX_VARIABLE, type SandboxSettings } from "../../core/contract/sandbox-settings";
import { ApiClient, pathOf } from "../../sandbox/api-client";
import { helmReleasesPath, KIND_LABEL } from "../../sandbox/api/helm-release";
import { type Faults, faultsManifest } from "../../sandbox/cloud/faults";
import { createTenant } from "../../sandbox/cloud/tenants";
import {
  ADMIN_KUBECONFIG_FILE,
  AUDIT_LOG_FILE,
  KUBECONFIG_FILE,
  type SandboxAccess,
  sandboxEnvironment,
  writeClientFiles,
} from "../../sandbox/environment";
import { tenantKubeconfig } from "../../sandbox/kubeconfig";
import { createVersionedBucket, s3Client } from "../../sandbox/servers/object-store";
import { type SandboxOptions, startSandbox as startHost } from "../../sandbox/start";
import { type User, USER_VARIABLE } from "../../sandbox/users";
import { providerLaunchers } from "./provider-launchers";
import { CLI, eventually, type RunOptions, start, succeed } from "./sandbox-process";
import { OutageProxy } from "./sandbox-proxy";

export { CLI, eventually, type RunOptions, type RunResult, succeed } from "./sandbox-process";

export interface TenantRunOptions extends RunOptions {
  /** Who signs in: the holder of a role, or `outsider`, who is in no group. `admin` by default. */
  user?: User;
}

export interface AuditEvent {
  verb: string;
  requestURI: string;
  userAgent: string;
  user: { username: string; groups: string[] };
  objectRef: { resource: string; namespace: string; name?: string };
  responseStatus: { code: number };
}

// Noise in a test's own process. Commands under test do not inherit it, so they show what users would see.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";

// A managed cluster is two servers, which would otherwise slow down every later test file.
const sharedTenants: Tenant[] = [];
globalThis.afterAll?.(() => Promise.all(sharedTenants.map((tenant) => tenant.removeClusters())));

/** A fresh tenant of the sandbox that all tests share, whose platform is `devspace`. */
export async function newTenant(): Promise<Tenant> {
  return (await newTenants(1))[0];
}

/** Fresh tenants that share one environment, kubeconfig and bucket, for an app with several. */
export async function newTenants(count: number, own?: SandboxAccess): Promise<Tenant[]> {
  const sandbox = own ?? sharedSandbox();
  const tenants = Array.from({ length: count }, () => `tenant-t${randomBytes(4).toString("hex")}`);
  const directory = path.join(sandbox.directory, tenants[0]);
  const state = { ...sandbox.settings.state, bucket: tenants[0] };
  const settings = { ...sandbox.settings, state, kubeconfig: path.join(directory, KUBECONFIG_FILE) };
  const access = { ...sandbox, directory, settings, tenants };
  const api = new ApiClient(sandbox.admin);

  await Promise.all([createVersionedBucket(sandbox.store, state.bucket), ...tenants.map((t) => createTenant(api, t))]);
  fs.mkdirSync(directory);
  fs.symlinkSync(path.join(sandbox.directory, AUDIT_LOG_FILE), path.join(directory, AUDIT_LOG_FILE));
  writeClientFiles(access);
  const env = { ...sandboxEnvironment(access), ...providerLaunchers(access) };
  const created = tenants.map((name) => new Tenant(name, access, api, { ...env }));
  if (!own) sharedTenants.push(...created);
  return created;
}

/** A sandbox of a test's own, for another release. It takes seconds to start; `stop` it in `afterAll`. */
export async function startSandbox(options: Omit<SandboxOptions, "tenants">) {
  const sandbox = startHost({ ...options, tenants: [] });
  const access = await sandbox.ready;
  return { access, stop: sandbox.stop, newTenant: async () => (await newTenants(1, access))[0] };
}

function sharedSandbox(): SandboxAccess {
  if (!process.env.TEST_SANDBOX_ACCESS) throw new Error("only tests under test/sandbox/ have a sandbox");
  return JSON.parse(process.env.TEST_SANDBOX_ACCESS);
}

/** A namespace with its own `DEVSPACE_SANDBOX` directory, kubeconfig, token cache and state bucket. */
export class Tenant {
  /** The value of `DEVSPACE_SANDBOX`. It is removed with the sandbox, so tests may keep files in it. */
  readonly directory: string;
  readonly adminKubeconfig: string;
  readonly bucket: string;
  settings: SandboxSettings;

  constructor(
    readonly name: string,
    private readonly access: SandboxAccess,
    /** The cluster admin's client: far quicker than kubectl, and absent from the audit log. */
    readonly api: ApiClient,
    /** The whole environment of a command. */
    readonly env: NodeJS.ProcessEnv,
  ) {
    this.directory = access.directory;
    this.adminKubeconfig = path.join(access.directory, ADMIN_KUBECONFIG_FILE);
    this.bucket = access.settings.state.bucket;
    this.settings = access.settings;
  }

  /** Makes stacks that this process synthesizes from now on use this tenant's settings. */
  activate() {
    process.env[SANDBOX_VARIABLE] = this.directory;
    return this;
  }

  start(command: string, args: readonly string[], { user, env, ...options }: TenantRunOptions = {}) {
    // Extra CAs make every Node slow to start, and only `doctor` needs them, for the issuer.
    const authorities = args.includes("doctor") ? {} : { NODE_EXTRA_CA_CERTS: undefined };
    return start(command, args, { ...options, env: { ...this.env, ...authorities, [USER_VARIABLE]: user, ...env } });
  }

  run(command: string, args: readonly string[], options?: TenantRunOptions) {
    return this.start(command, args, options).result;
  }

  /** Runs the compiled `cdktf-devspace`. */
  cli(args: readonly string[], options?: TenantRunOptions) {
    return this.run(process.execPath, [CLI, ...args], options);
  }

  kubectl(args: readonly string[], options?: TenantRunOptions) {
    return this.run("kubectl", ["--context", this.name, ...args], options);
  }

  /** kubectl as the cluster admin, in the tenant's namespace. */
  adminKubectl(args: readonly string[], options?: RunOptions) {
    return this.run("kubectl", ["--kubeconfig", this.adminKubeconfig, "--namespace", this.name, ...args], options);
  }

  /** Creates or updates an object with kubectl, as the tenant's admin. */
  apply(kind: string, name: string, spec: unknown, options?: TenantRunOptions) {
    const input = JSON.stringify({ apiVersion: apiVersionOf(kind), kind, metadata: { name }, spec });
    return this.kubectl(["apply", "--filename", "-"], { ...options, input });
  }

  /** The live object, if there is one. */
  get(kind: string, name: string): Promise<any> {
    return this.api.find(`/apis/${apiVersionOf(kind)}/namespaces/${this.name}/${findKind(kind)!.plural}/${name}`);
  }

  /** The HelmRelease in which the object is stored. Its `spec.values` is the spec as sent, until a patch adds defaults. */
  stored(kind: string, name: string): Promise<any> {
    return this.api.find(`${helmReleasesPath(this.name)}/${findKind(kind)!.prefix}${name}`);
  }

  /** Waits until a deleted object has gone, which `kubectl delete` does not. */
  gone(kind: string, name: string) {
    return eventually(async () => !(await this.get(kind, name)));
  }

  /** Waits until the object's `Ready` has this status, and returns that condition. */
  ready(kind: string, name: string, status = "True") {
    return eventually(async () =>
      (await this.get(kind, name))?.status?.conditions?.find((c: any) => c.type === "Ready" && c.status === status),
    );
  }

  /** A Secret's decoded values, if it exists. */
  async secret(name: string): Promise<Record<string, string> | undefined> {
    const found = await this.api.find<{ data: object }>(`/api/v1/namespaces/${this.name}/secrets/${name}`);
    const decode = ([key, value]: [string, string]) => [key, Buffer.from(value, "base64").toString()];
    return found && Object.fromEntries(Object.entries(found.data).map(decode));
  }

  /** Waits for a `Kubernetes` object's kubeconfig, and returns a file that holds it. */
  async clusterKubeconfig(name: string) {
    const secret = await eventually(() => this.secret(`kubernetes-${name}-admin-kubeconfig`));
    const file = path.join(this.directory, `${this.name}-${name}.kubeconfig`);
    fs.writeFileSync(file, secret["admin.conf"]);
    return file;
  }

  /** Deletes every `Kubernetes` object. This happens by itself at the end of a test file. */
  async removeClusters() {
    const releases = `${helmReleasesPath(this.name)}?labelSelector=${KIND_LABEL}=Kubernetes`;
    for (const { metadata } of await this.api.list(releases)) {
      // Without the finalizer, which a metadata edit removes, the cluster would stay.
      const finalizers = ["finalizers.fluxcd.io"];
      await this.api.merge(`${helmReleasesPath(this.name)}/${metadata.name}`, { metadata: { finalizers } });
    }
    await this.api.remove(releases);
  }

  /** A bearer token of the tenant's service account, whose user is `system:serviceaccount:<tenant>:<tenant>`. */
  async token() {
    return (await succeed(this.adminKubectl(["create", "token", this.name]))).trim();
  }

  /** Replaces the faults of an object, which need not exist yet. */
  async setFaults(kind: string, name: string, faults: Faults) {
    await this.api.apply(faultsManifest(this.name, kind, name, faults));
  }

  async liftFaults(kind: string, name: string) {
    await this.api.remove(pathOf(faultsManifest(this.name, kind, name, {})));
  }

  /** The finished requests to this namespace, oldest first, but for the cluster admin's. */
  audit(): AuditEvent[] {
    const lines = fs.readFileSync(path.join(this.directory, AUDIT_LOG_FILE), "utf8").split("\n").slice(0, -1);
    return lines
      .filter((line) => line.includes(this.name))
      .map((line) => JSON.parse(line))
      .filter((event) => event.stage === "ResponseComplete" && event.objectRef?.namespace === this.name);
  }

  s3() {
    return s3Client(this.access.store);
  }

  /** Rewrites this tenant's sandbox.json and kubeconfig. Stacks see it when they are next synthesized. */
  changeSettings(changes: Partial<SandboxSettings>) {
    this.settings = { ...this.settings, ...changes };
    fs.writeFileSync(path.join(this.directory, SANDBOX_SETTINGS_FILE), JSON.stringify(this.settings));
    fs.writeFileSync(this.access.settings.kubeconfig, tenantKubeconfig(this.settings, this.access.tenants));
  }

  /** Routes this tenant to the API through a proxy that can go down. Call it before synthesizing. */
  async proxyApi() {
    const proxy = await OutageProxy.start(this.settings.server);
    this.changeSettings({ server: proxy.url });
    return proxy;
  }

  /** The same for the state store. */
  async proxyState() {
    const proxy = await OutageProxy.start(this.settings.state.endpoint);
    this.changeSettings({ state: { ...this.settings.state, endpoint: proxy.url } });
    return proxy;
  }
}
