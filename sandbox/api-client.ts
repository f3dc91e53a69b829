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
  readonly deletionTimestamp?: string;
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

class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const USER_AGENT = "devspace-sandbox";

const RECONNECT_DELAY_MS = 200;

/** As much of a Kubernetes client as the sandbox needs: a kubectl for each request and watch would be too slow. */
export class ApiClient {
  private readonly agent: https.Agent;
  private closed = false;

  constructor(readonly access: ApiAccess) {
    this.agent = new https.Agent({ ca: access.ca, cert: access.cert, key: access.key, keepAlive: true });
  }

  async send(method: string, path: string, body?: object, type = "application/json"): Promise<string> {
    return text(await this.open(method, path, body, type));
  }

  async find<T>(path: string): Promise<T | undefined> {
    const body = await unlessMissing(this.send("GET", path));
    return body === undefined ? undefined : (JSON.parse(body) as T);
  }

  async list<T = Resource>(path: string): Promise<T[]> {
    return (JSON.parse(await this.send("GET", path)) as { items: T[] }).items;
  }

  /** Creates or updates. */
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

  /** Reports each object of a collection now, and again whenever it changes or goes, until the client is closed. */
  async watch(path: string, report: (object: Resource) => void): Promise<void> {
    while (!this.closed) {
      try {
        for await (const line of createInterface(await this.open("GET", `${path}?watch=true`))) {
          const event = JSON.parse(line) as { type: string; object: Resource };
          if (event.type !== "ERROR") report(event.object);
        }
      } catch {
        // A watch that broke starts again from the present state, like one that the server ended.
      }
      await sleep(RECONNECT_DELAY_MS);
    }
  }

  close(): void {
    this.closed = true;
    this.agent.destroy();
  }

  private async open(method: string, path: string, body?: object, type?: string): Promise<IncomingMessage> {
    const headers = { "user-agent": USER_AGENT, ...(body && { "content-type": type }) };
    const request = https.request(this.access.server + path, { method, headers, agent: this.agent });
    request.end(body && JSON.stringify(body));
    const [response] = (await once(request, "response")) as [IncomingMessage];
    // From here on the response reports a broken connection.
    request.on("error", () => undefined);
    const status = response.statusCode ?? 500;
    if (status >= 400) throw new ApiError(status, `${method} ${path}: ${await text(response)}`);
    return response;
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

/** The address of an object of a built-in kind, whose plural is regular. */
export function pathOf({ apiVersion, kind, metadata }: Manifest): string {
  const root = apiVersion === "v1" ? "/api" : "/apis";
  const scope = metadata.namespace ? `/namespaces/${metadata.namespace}` : "";
  const plural = `${kind.toLowerCase().replace(/y$/, "ie")}s`;
  return `${root}/${apiVersion}${scope}/${plural}/${metadata.name}`;
}
