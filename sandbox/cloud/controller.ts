import { kindsOf } from "../../platform/catalogue";
import { API_VERSION } from "../../platform/devspace";
import { Application } from "./application";
import { faultsName } from "./faults";
import type { Cloud } from "./release";

/** Stands in for Flux: wakes each application when its object or its faults change. */
export function startController(cloud: Cloud): void {
  const { api, platform } = cloud;
  // Keyed by the ConfigMap of its faults, which both watches can name.
  const applications = new Map<string, Application>();

  for (const kind of kindsOf(platform)) {
    void api.watch(`/apis/${API_VERSION}/${kind.plural}`, ({ metadata: { namespace, name } }) => {
      const key = `${namespace}/${faultsName(kind.kind, name)}`;
      const application = applications.get(key) ?? new Application(cloud, kind, namespace, name);
      applications.set(key, application);
      application.wake();
    });
  }
  void api.watch("/api/v1/configmaps", ({ metadata: { namespace, name } }) => {
    applications.get(`${namespace}/${name}`)?.wake();
  });
}
