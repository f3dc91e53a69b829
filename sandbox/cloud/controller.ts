import { helmReleasesPath, KIND_LABEL, NAME_LABEL } from "../api/helm-release";
import { Application } from "./application";
import { faultsName } from "./faults";
import type { Cloud } from "./installed-chart";

/** Stands in for Flux: wakes each application when its HelmRelease or its faults change. */
export function startController(cloud: Cloud): void {
  // Keyed by the name of the object's fault ConfigMap, which both watches can work out.
  const applications = new Map<string, Application>();

  void cloud.api.watch(helmReleasesPath(), ({ metadata: { namespace, name: release, labels } }) => {
    const [kind, name] = [labels?.[KIND_LABEL], labels?.[NAME_LABEL]];
    if (!kind || !name) return;
    const key = `${namespace}/${faultsName(kind, name)}`;
    const application = applications.get(key) ?? new Application(cloud, { namespace, kind, name, release });
    applications.set(key, application);
    application.wake();
  });
  void cloud.api.watch("/api/v1/configmaps", ({ metadata: { namespace, name } }) => {
    applications.get(`${namespace}/${name}`)?.wake();
  });
}
