import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import https from "node:https";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

export interface Metadata {
  readonly name: string;
  readonly namespace: string;
  readonly uid: string;
  readonly resourceVersion: string;
  readonly generation: number;
  readonly creationTimestamp: string;
  readonly deletionTimestamp?: string;
  readonly labels?: Readonly<Record<string, string>>;
  readonly annotations?: Readonly<Record<string, string>>;
  readonly finalizers?: readonly string[];
}

export interface Resource {
  readonly metadata: Metadata;
}

export interface Manifest {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: { readonly name: string; readonly namespace?: string; readonly [field: string]: unknown };
  readonly [field: string]: unknown;
}

/** An API server's address, with its CA and a client certificate as PEM. */
export interface ApiAccess {
  readonly server: string;
  readonly ca: string;
  readonly cert: string;
  readonly key: string;
}

export interface WatchEvent<T> {
  readonly type: "ADDED" | "MODIFIED" | "DELETED";
  readonly object: T;
}

export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly body: string,
    request: string,
  ) {
    super(`${request}: ${body}`);
  }
}

/** The sandbox's user agent, and the field manager of everything that it applies. */
export const USER_AGENT = "devspace-sandbox";

const RECONNECT_DELAY_MS = 200;

/** A minimal Kubernetes client. Starting kubectl for each request and watch would be too slow. */
export class ApiClient {
  private readonly agent: https.Agent;
  private closed = false;

  constructor(readonly access: ApiAccess) {
    this.agent = new https.Agent({ ca: access.ca, cert: access.cert, key: access.key, keepAlive: true });
  }

  async send(method: string, path: string, body?: object, type = "application/json"): Promise<string> {
    return text(await this.open(method, path, { body, headers: body && { "content-type": type } }));
  }

  async find<T>(path: string): Promise<T | undefined> {
    const body = await unlessMissing(this.send("GET", path));
    return body === undefined ? undefined : (JSON.parse(body) as T);
  }

  async list<T = Resource>(path: string): Promise<T[]> {
    return (JSON.parse(await this.send("GET", path)) as { items: T[] }).items;
  }

  /** The aggregated discovery document, from which current clients learn every group and kind. */
  async discovery(): Promise<string> {
    const accept = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList";
    return text(await this.open("GET", "/apis", { headers: { accept } }));
  }

  /** Creates or updates an object with a server-side apply. */
  async apply(manifest: Manifest): Promise<void> {
    const path = `${pathOf(manifest)}?fieldManager=${USER_AGENT}&force=true`;
    await this.send("PATCH", path, manifest, "application/apply-patch+yaml");
  }

  async merge(path: string, patch: object): Promise<void> {
    await unlessMissing(this.send("PATCH", path, patch, "application/merge-patch+json"));
  }

  async remove(path: string): Promise<void> {
    await unlessMissing(this.send("DELETE", path));
  }

  /** Reports each object of a collection now, and again when it changes or is deleted, until the client is closed. */
  async watch(path: string, report: (object: Resource, type: WatchEvent<Resource>["type"]) => void): Promise<void> {
    const byUid = new Map<string, Resource>();
    const note = ({ object, type }: WatchEvent<Resource>): void => {
      if (type === "DELETED") byUid.delete(object.metadata.uid);
      else byUid.set(object.metadata.uid, object);
      report(object, type);
    };
    while (!this.closed) {
      try {
        const events = await this.events<Resource>(path);
        // A new watch says nothing of what was deleted while there was none.
        const present = new Set((byUid.size > 0 ? await this.list(path) : []).map(({ metadata }) => metadata.uid));
        for (const [uid, object] of byUid) if (!present.has(uid)) note({ object, type: "DELETED" });
        for await (const event of events) note(event);
      } catch {
        // A broken watch restarts from the present state, as it does when the server ends it.
      }
      await sleep(RECONNECT_DELAY_MS);
    }
  }

  /** Opens one watch on a collection, which starts with the objects that exist. */
  async events<T>(path: string, signal?: AbortSignal): Promise<AsyncIterable<WatchEvent<T>>> {
    return eventsOf(await this.open("GET", `${path}${path.includes("?") ? "&" : "?"}watch=true`, { signal }));
  }

  close(): void {
    this.closed = true;
    this.agent.destroy();
  }

  private async open(
    method: string,
    path: string,
    { body, signal, ...options }: RequestOptions,
  ): Promise<IncomingMessage> {
    const headers = { "user-agent": USER_AGENT, ...options.headers };
    const request = https.request(this.access.server + path, { method, headers, signal, agent: this.agent });
    request.end(body && JSON.stringify(body));
    const [response] = (await once(request, "response")) as [IncomingMessage];
    // From here on the response reports a broken connection.
    request.on("error", () => undefined);
    const status = response.statusCode ?? 500;
    if (status >= 400) throw new ApiError(status, await text(response), `${method} ${path}`);
    return response;
  }
}

interface RequestOptions {
  readonly body?: object;
  readonly headers?: Readonly<Record<string, string>>;
  readonly signal?: AbortSignal;
}

async function* eventsOf<T>(response: IncomingMessage): AsyncGenerator<WatchEvent<T>> {
  for await (const line of createInterface(response)) {
    const event = JSON.parse(line) as WatchEvent<T> | { type: "ERROR" };
    if (event.type !== "ERROR") yield event;
  }
}

async function unlessMissing<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) return undefined;
    throw error;
  }
}

/** The API path of an object. Works only for kinds with a regular plural. */
export function pathOf({ apiVersion, kind, metadata }: Manifest): string {
  const root = apiVersion === "v1" ? "/api" : "/apis";
  const scope = metadata.namespace ? `/namespaces/${metadata.namespace}` : "";
  const plural = `${kind.toLowerCase().replace(/y$/, "ie")}s`;
  return `${root}/${apiVersion}${scope}/${plural}/${metadata.name}`;
}
