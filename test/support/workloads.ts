import path from "node:path";
import type { App } from "cdktf";
import { Kubernetes, type TenantStackProps, WorkloadStack, type WorkloadStackProps } from "../../constructs";
import { newApp, newStack } from "./synth";

export const SHOP_CHART = path.join(__dirname, "../fixtures/charts/shop");

export type WorkloadProps = Omit<WorkloadStackProps, "cluster">;

/** The stack `apps`, for the cluster `main` of the stack `test`. */
export function newWorkloads(
  props: WorkloadProps = {},
  tenant: Partial<TenantStackProps> = {},
  app: App = newApp(),
  id = "apps",
) {
  const home = newStack(tenant, app);
  const md0 = { minReplicas: 1, maxReplicas: 2 };
  const cluster = new Kubernetes(home, "main", { version: "1.33", nodeGroups: { md0 } });
  return new WorkloadStack(app, id, { cluster, ...props });
}

export function manifest(apiVersion: string, kind: string, name: string, rest: any = {}) {
  return { apiVersion, kind, ...rest, metadata: { name, ...rest.metadata } };
}

export const namespace = (name: string) => manifest("v1", "Namespace", name);

export const configMap = (name: string, data: object = {}) => manifest("v1", "ConfigMap", name, { data });

export const widget = (name: string, version = "v1") =>
  manifest(`example.com/${version}`, "Widget", name, { spec: { size: 1 } });

export const claim = (name: string) =>
  manifest("v1", "PersistentVolumeClaim", name, {
    spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } },
  });

export function deployment(name: string, image = "app:1") {
  const labels = { app: name };
  const template = { metadata: { labels }, spec: { containers: [{ name, image }] } };
  return manifest("apps/v1", "Deployment", name, { spec: { selector: { matchLabels: labels }, template } });
}

export function job(name: string, container: object = {}) {
  const pod = { restartPolicy: "Never", containers: [{ name, image: "job:1", ...container }] };
  return manifest("batch/v1", "Job", name, { spec: { template: { spec: pod } } });
}

/** The CRD of `widget`. It serves all these versions and stores the last. */
export function widgetCrd(versions = ["v1"], { description = "", scope = "Namespaced" } = {}) {
  const openAPIV3Schema = { type: "object", description, "x-kubernetes-preserve-unknown-fields": true };
  return manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", "widgets.example.com", {
    spec: {
      ...{ group: "example.com", scope, names: { kind: "Widget", plural: "widgets" } },
      versions: versions.map((name) => ({
        name,
        served: true,
        storage: name === versions.at(-1),
        schema: { openAPIV3Schema },
      })),
    },
  });
}

/** A StatefulSet with the claim template `data`, which deletes a pod's claim when it is scaled down. */
export function statefulSet(name: string, spec: object = {}) {
  const { metadata, spec: claimSpec } = claim("data");
  return manifest("apps/v1", "StatefulSet", name, {
    spec: {
      ...deployment(name).spec,
      volumeClaimTemplates: [{ metadata, spec: claimSpec }],
      persistentVolumeClaimRetentionPolicy: { whenScaled: "Delete" },
      ...spec,
    },
  });
}
