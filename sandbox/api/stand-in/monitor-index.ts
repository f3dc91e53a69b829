import type { Resource } from "../../api-client";
import { KIND_LABEL, NAME_LABEL, type WorkloadMonitor } from "../helm-release";

/** WorkloadMonitors by the object that they belong to, so that reading an object does not search them all. */
export class MonitorIndex {
  private readonly byObject = new Map<string, Map<string, WorkloadMonitor>>();

  constructor(monitors: readonly WorkloadMonitor[] = []) {
    for (const monitor of monitors) this.set(monitor);
  }

  set(monitor: WorkloadMonitor): void {
    this.siblingsOf(monitor).set(monitor.metadata.name, monitor);
  }

  delete(monitor: WorkloadMonitor): void {
    this.siblingsOf(monitor).delete(monitor.metadata.name);
  }

  /** The monitors of a HelmRelease. */
  of(release: Resource): WorkloadMonitor[] {
    return [...this.siblingsOf(release).values()];
  }

  private siblingsOf({ metadata: { namespace, labels } }: Resource): Map<string, WorkloadMonitor> {
    const key = [namespace, labels?.[KIND_LABEL], labels?.[NAME_LABEL]].join("/");
    const siblings = this.byObject.get(key) ?? new Map<string, WorkloadMonitor>();
    this.byObject.set(key, siblings);
    return siblings;
  }
}
