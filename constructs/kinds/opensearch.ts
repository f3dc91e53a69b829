import type { Construct } from "constructs";
import { opensearch } from "../../platform/kinds/opensearch";
import type { Endpoint } from "../../platform/outputs";
import { Application, type PropsOf } from "../tenant/application";

export type OpenSearchProps = PropsOf<typeof opensearch>;

/** An OpenSearch cluster. It is protected. */
export class OpenSearch extends Application {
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
}
