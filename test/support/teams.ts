import fs from "node:fs";
import path from "node:path";
import type { App } from "cdktf";
import { API_VERSION } from "../../core/platform/devspace";
import { findKind } from "../../core/platform/catalogue";
import { Deployment } from "./deployment";
import { eventually, type Tenant } from "./sandbox";

/** Runs `work` in a project's folder, as cdktf runs an app. */
export function inDirectory<T>(directory: string, work: () => T): T {
  const before = process.cwd();
  process.chdir(directory);
  try {
    return work();
  } finally {
    process.chdir(before);
  }
}

/** A stack of a project of its own, where several projects share a tenant. */
export class TeamDeployment extends Deployment {
  private readonly root: string;

  constructor(tenant: Tenant, project: string, stackName = "prod", engine = "terraform") {
    super(tenant, engine, stackName);
    this.root = fs.mkdtempSync(path.join(tenant.directory, "team-"));
    Object.assign(this, { outdir: path.join(this.root, "cdktf.out") });
    this.renameProject(project);
  }

  renameProject(name: string) {
    fs.writeFileSync(path.join(this.root, "package.json"), JSON.stringify({ name }));
    return this;
  }

  override synthApp(define: (app: App) => unknown) {
    return inDirectory(this.root, () => super.synthApp(define));
  }
}

/** Someone who works in the dashboard: their objects have no annotation, not even kubectl's. */
export class Dashboard {
  constructor(private readonly tenant: Tenant) {}

  async create(kind: string, name: string, spec: object) {
    await this.tenant.api.send("POST", this.path(kind), { apiVersion: API_VERSION, kind, metadata: { name }, spec });
  }

  edit(kind: string, name: string, spec: object) {
    return this.tenant.api.merge(`${this.path(kind)}/${name}`, { spec });
  }

  /** Saves an object as it is, except for kubectl's record of the last apply. */
  async replace(kind: string, name: string) {
    const { metadata, ...rest } = await this.tenant.get(kind, name);
    delete metadata.annotations?.["kubectl.kubernetes.io/last-applied-configuration"];
    const object = { ...rest, metadata: { ...metadata, resourceVersion: undefined } };
    await this.tenant.api.send("PUT", `${this.path(kind)}/${name}`, object);
  }

  /** An edit that Flux has taken up comes first, since a delete soon after a change of annotations uninstalls nothing. */
  async remove(kind: string, name: string) {
    const path = `${this.path(kind)}/${name}`;
    const patch = { spec: { removedAt: new Date().toISOString() } };
    const { metadata } = JSON.parse(await this.tenant.api.send("PATCH", path, patch, "application/merge-patch+json"));
    await eventually(
      async () => (await this.tenant.get(kind, name)).metadata.resourceVersion !== metadata.resourceVersion,
    );
    await this.tenant.api.remove(path);
  }

  list(kind: string) {
    return this.tenant.api.list<any>(this.path(kind));
  }

  private path(kind: string) {
    return `/apis/${API_VERSION}/namespaces/${this.tenant.name}/${findKind(kind)!.plural}`;
  }
}

export const topics = (...names: string[]) => names.map((name) => ({ name, partitions: 1, replicas: 3 }));
