import { API_GROUP } from "../../../core/platform/devspace";
import type { Kind } from "../../../core/platform/kind";
import type { Platform } from "../../../core/platform/releases";
import { type ApiClient, ApiError } from "../../api-client";
import { type HelmRelease, helmReleasesPath, KIND_LABEL, monitorsPath } from "../helm-release";
import type { Cache } from "./cache";
import { type Application, STORED_PREFIX, toApplication, toHelmRelease } from "./conversion";
import { badRequest, notFound, StatusError } from "./request";

interface List<Item = Application> {
  readonly metadata: { readonly resourceVersion: string };
  readonly items: readonly Item[];
}

/** A write that conflicted with a newer version of the HelmRelease. */
export class WriteConflict extends StatusError {}

/** The objects of one kind in one namespace, or in all, kept as HelmReleases. */
export class Store {
  constructor(
    readonly api: ApiClient,
    readonly platform: Platform,
    readonly kind: Kind,
    private readonly cache: Cache,
    readonly namespace?: string,
  ) {}

  async find(name: string): Promise<Application | undefined> {
    const release = await this.api.find<HelmRelease>(this.pathOf(name));
    return release?.metadata.labels?.[KIND_LABEL] === this.kind.kind ? this.show(release) : undefined;
  }

  async get(name: string): Promise<Application> {
    const object = await this.find(name);
    if (!object) throw notFound(API_GROUP, this.kind.plural, name);
    return object;
  }

  /** Like the real server, it answers from a cache. Only kube-apiserver can match selectors. */
  async list(query: URLSearchParams): Promise<List> {
    if (query.has("labelSelector") || query.has("fieldSelector")) return this.listLatest(query);
    const items = this.cache.releasesOf(this.kind.kind, this.namespace).map((release) => this.show(release));
    return { metadata: { resourceVersion: this.cache.resourceVersion }, items };
  }

  async listLatest(query: URLSearchParams, monitors = this.cache.monitors): Promise<List> {
    const { metadata, items } = JSON.parse(
      await this.api.send("GET", this.releasesMatching(query)),
    ) as List<HelmRelease>;
    return {
      metadata: { resourceVersion: metadata.resourceVersion },
      items: items.map((release) => toApplication(this.kind, this.platform, release, monitors.of(release))),
    };
  }

  async create(object: Application): Promise<Application> {
    const release = toHelmRelease(this.kind, this.namespace ?? "", object);
    return this.show(await this.write("create", "POST", helmReleasesPath(this.namespace), release));
  }

  async update(object: Application): Promise<Application> {
    const release = toHelmRelease(this.kind, this.namespace ?? "", object);
    return this.show(await this.write("update", "PUT", this.pathOf(object.metadata.name), release));
  }

  async remove(name: string): Promise<void> {
    await this.write("delete", "DELETE", this.pathOf(name));
  }

  show(release: HelmRelease): Application {
    return toApplication(this.kind, this.platform, release, this.cache.monitors.of(release));
  }

  /** The API path of the HelmReleases that a request's selectors match. */
  releasesMatching(query: URLSearchParams): string {
    const labels = termsOf(query.get("labelSelector")).map((term) => term.replace(/^!?\s*/, `$&${STORED_PREFIX}`));
    const fields = termsOf(query.get("fieldSelector")).map((term) => {
      if (/^metadata\.namespace[!=]/.test(term)) return term;
      if (/^metadata\.name[!=]/.test(term)) return term.replace(/=+/, `$&${this.kind.prefix}`);
      throw badRequest(`"${term.replace(/[!=].*/, "")}" is not a known field selector`);
    });
    const selectors = { labelSelector: [this.ofKind(), ...labels].join(), fieldSelector: fields.join() };
    return `${helmReleasesPath(this.namespace)}?${new URLSearchParams(selectors).toString()}`;
  }

  /** The API path of the kind's monitors. */
  monitors(): string {
    const labelSelector = this.ofKind();
    return `${monitorsPath(this.namespace)}?${new URLSearchParams({ labelSelector }).toString()}`;
  }

  private ofKind(): string {
    return `${KIND_LABEL}=${this.kind.kind}`;
  }

  private pathOf(name: string): string {
    return `${helmReleasesPath(this.namespace)}/${this.kind.prefix}${name}`;
  }

  /**
   * Writes the HelmRelease. As in Cozystack, request options are dropped, so a dry run is real, and every refusal is a
   * 500.
   */
  private async write(verb: string, method: string, path: string, body?: object): Promise<HelmRelease> {
    try {
      return JSON.parse(await this.api.send(method, path, body)) as HelmRelease;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const { reason, message } = JSON.parse(error.body) as { reason: string; message: string };
      const Failure = reason === "Conflict" ? WriteConflict : StatusError;
      throw new Failure(500, undefined, `failed to ${verb} HelmRelease: ${message}`);
    }
  }
}

/** Splits a selector at the commas that are outside a set such as `(a,b)`. */
function termsOf(selector: string | null): string[] {
  return selector ? selector.split(/,(?![^(]*\))/).map((term) => term.trim()) : [];
}
