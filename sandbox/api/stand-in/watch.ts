import { PassThrough } from "node:stream";
import { API_VERSION } from "../../../core/platform/devspace";
import type { WatchEvent } from "../../api-client";
import { type HelmRelease, NAME_LABEL, type WorkloadMonitor } from "../helm-release";
import type { Application } from "./conversion";
import { MonitorIndex } from "./monitor-index";
import type { ApiRequest } from "./request";
import type { Store } from "./store";
import { wantsTable } from "./table";

/**
 * A watch that always starts from the present. Its `resourceVersion` only filters out objects that are not newer, so an
 * earlier deletion is never reported.
 */
export async function watch(
  store: Store,
  request: ApiRequest,
  present: (object: Application) => object,
): Promise<AsyncIterable<object>> {
  const { query, signal } = request;
  const since = Number(query.get("resourceVersion"));
  const { metadata, items } = await store.listLatest(query);
  const options = `&resourceVersion=${metadata.resourceVersion}&timeoutSeconds=${Number(query.get("timeoutSeconds"))}`;
  const releases = await store.api.events<HelmRelease>(store.releasesMatching(query) + options, signal);
  const events = new PassThrough({ objectMode: true });
  const send = (type: WatchEvent<unknown>["type"], object: Application): void => {
    if (events.writable) events.write({ type, object: present(object) });
  };

  for (const object of items) if (Number(object.metadata.resourceVersion) > since) send("ADDED", object);
  if (since === 0 && !wantsTable(request)) {
    const mark = { ...metadata, annotations: { "k8s.io/initial-events-end": "true" } };
    events.write({ type: "BOOKMARK", object: { apiVersion: API_VERSION, kind: store.kind.kind, metadata: mark } });
  }

  async function followReleases(): Promise<void> {
    for await (const { type, object } of releases) send(type, store.show(object));
  }

  /** Sends an event with the monitor's resourceVersion for each monitor, at the start and on each change. */
  async function followMonitors(): Promise<void> {
    for await (const { object: monitor } of await store.api.events<WorkloadMonitor>(store.monitors(), signal)) {
      const { labels, namespace, resourceVersion } = monitor.metadata;
      // The store's cache may not have this event yet.
      const monitors = new MonitorIndex(await store.api.list<WorkloadMonitor>(store.monitors()));
      const object = (await store.listLatest(query, monitors)).items.find(
        (one) => one.metadata.namespace === namespace && one.metadata.name === labels?.[NAME_LABEL],
      );
      if (object) send("MODIFIED", { ...object, metadata: { ...object.metadata, resourceVersion } });
    }
  }

  // A broken watch just ends, and the client starts another.
  const end = (): void => void events.end();
  followReleases().then(end, end);
  followMonitors().catch(end);
  return events;
}
