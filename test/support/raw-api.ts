import { once } from "node:events";
import https from "node:https";
import { text } from "node:stream/consumers";
import { findKind } from "../../core/platform/catalogue";
import { API_VERSION } from "../../core/platform/devspace";
import { eventually, type Tenant } from "./sandbox";

export const MERGE = { "content-type": "application/merge-patch+json" };

/** Speaks HTTP to a tenant's API as the cluster admin, for tests of the exact answers. */
export class RawApi {
  private readonly agent: https.Agent;
  private readonly watches = new AbortController();

  constructor(readonly tenant: Tenant) {
    const { ca, cert, key } = tenant.api.access;
    this.agent = new https.Agent({ ca, cert, key, keepAlive: true });
  }

  close() {
    this.watches.abort();
    this.agent.destroy();
  }

  path(kind: string, name?: string) {
    return `/apis/${API_VERSION}/namespaces/${this.tenant.name}/${findKind(kind)!.plural}${name ? `/${name}` : ""}`;
  }

  async call(method: string, path: string, body?: unknown, headers: Record<string, string> = {}) {
    const options = { method, agent: this.agent, headers: { "content-type": "application/json", ...headers } };
    const request = https.request(this.tenant.api.access.server + path, options);
    const payload = body === undefined ? "" : JSON.stringify(body);
    request.setHeader("content-length", Buffer.byteLength(payload)).end(payload);
    const [response] = await once(request, "response");
    return { code: response.statusCode as number, body: JSON.parse(await text(response)) };
  }

  post(kind: string, metadata: object, spec: unknown = {}, query = "") {
    return this.call("POST", this.path(kind) + query, { apiVersion: API_VERSION, kind, metadata, spec });
  }

  /** Creates an object, and returns it once it is `Ready`. */
  async install(kind: string, name: string, spec: unknown = {}, metadata: object = {}) {
    expect(await this.post(kind, { name, ...metadata }, spec)).toMatchObject({ code: 201 });
    return this.revision(kind, name, 1);
  }

  /** Merge-patches an object, and returns the answer once reads show it too. */
  async patch(kind: string, name: string, patch: object) {
    const { code, body } = await this.call("PATCH", this.path(kind, name), patch, MERGE);
    expect({ code, message: body.message }).toEqual({ code: 200 });
    await this.until(kind, name, ({ metadata }) => +metadata.resourceVersion >= +body.metadata.resourceVersion);
    return body;
  }

  /** The real server reads from a cache, so a test waits for what it has written. */
  until(kind: string, name: string, isThere: (object: any) => unknown) {
    return eventually(async () => {
      const object = await this.tenant.get(kind, name);
      return object && isThere(object) && object;
    });
  }

  /** The object, once this Helm revision of it is `Ready`. */
  revision(kind: string, name: string, revision: number) {
    return this.until(kind, name, (object) => conditionsOf(object).Ready?.message.includes(`.v${revision} `));
  }

  /** Opens a watch, and returns a list that grows with its events. */
  async watch(path: string) {
    const events: { type: string; object: any }[] = [];
    const stream = await this.tenant.api.events(path, this.watches.signal);
    void (async () => {
      for await (const event of stream) events.push(event);
    })().catch(() => undefined);
    return events;
  }
}

export function conditionsOf(object: any): Record<string, any> {
  return Object.fromEntries((object.status?.conditions ?? []).map((condition: any) => [condition.type, condition]));
}
