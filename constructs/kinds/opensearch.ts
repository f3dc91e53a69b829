import type { Construct } from "constructs";
import { opensearch } from "../../core/platform/kinds/opensearch";
import type { Endpoint } from "../../core/platform/outputs/outputs";
import { mark } from "../../core/basics/mark";
import { Application } from "../tenant/application";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { OpenSearchFields, OpenSearchUser } from "./fields/opensearch";

export type OpenSearchProps = ObjectProps & OpenSearchFields;

/** An OpenSearch cluster. It is protected. */
export class OpenSearch extends Application {
  static {
    mark(this, "OpenSearch");
  }

  static readonly kind = "OpenSearch";
  declare readonly kind: "OpenSearch";

  constructor(scope: Construct, id: string, props: OpenSearchProps = {}) {
    super(scope, id, opensearch, props);
  }

  /** The API. */
  get endpoint(): Endpoint {
    return this.service("primary");
  }

  /** The dashboards, if they are enabled. */
  get dashboardsEndpoint(): Endpoint {
    return this.service("dashboards");
  }

  /** The name of the Secret that has the administrator's `username`, `password` and `uri`. */
  get credentialsSecret(): string {
    return this.secretName("credentials");
  }

  /** Adds a user, as an entry of `users` would. */
  addUser(name: string, user: OpenSearchUser = {}): void {
    this.addEntry("users", name, user);
  }
}
