import type { ApiClient } from "../../api-client";
import { type HelmRelease, helmReleasesPath, KIND_LABEL, monitorsPath } from "../helm-release";
import { MonitorIndex } from "./monitor-index";

/** The HelmReleases and their monitors, kept in memory as Cozystack's server keeps them. It lags a moment behind a write. */
export class Cache {
  readonly monitors = new MonitorIndex();
  /** That of the last change to a release. */
  resourceVersion = "1";
  private readonly releases = new Map<string, HelmRelease>();

  constructor(api: ApiClient) {
    void api.watch(monitorsPath(), (monitor, type) =>
      type === "DELETED" ? this.monitors.delete(monitor) : this.monitors.set(monitor),
    );
    void api.watch(helmReleasesPath(), (release, type) => {
      const { namespace, name, resourceVersion } = release.metadata;
      if (type === "DELETED") this.releases.delete(`${namespace}/${name}`);
      else this.releases.set(`${namespace}/${name}`, release);
      this.resourceVersion = resourceVersion;
    });
  }

  /** The releases of a kind in one namespace, or in all, sorted by namespace and name. */
  releasesOf(kind: string, namespace?: string): HelmRelease[] {
    const matches = ({ metadata }: HelmRelease): boolean =>
      metadata.labels?.[KIND_LABEL] === kind && metadata.namespace === (namespace ?? metadata.namespace);
    return [...this.releases]
      .filter(([, release]) => matches(release))
      .sort(([one], [other]) => (one < other ? -1 : 1))
      .map(([, release]) => release);
  }
}
