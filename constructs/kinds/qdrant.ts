import type { Construct } from "constructs";
import { qdrant } from "../../core/platform/kinds/qdrant";
import type { Endpoint } from "../../core/platform/outputs/outputs";
import { mark } from "../../core/basics/mark";
import { Application } from "../tenant/application";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { QdrantFields } from "./fields/qdrant";

export type QdrantProps = ObjectProps & QdrantFields;

/** A Qdrant vector database. It is protected. */
export class Qdrant extends Application {
  static {
    mark(this, "Qdrant");
  }

  static readonly kind = "Qdrant";
  declare readonly kind: "Qdrant";

  constructor(scope: Construct, id: string, props: QdrantProps = {}) {
    super(scope, id, qdrant, props);
  }

  /** The HTTP API. */
  get endpoint(): Endpoint {
    return this.service("primary");
  }

  /** The gRPC API. */
  get grpcEndpoint(): Endpoint {
    return this.service("grpc");
  }

  /** The name of the Secret that has the generated `api-key`. */
  get credentialsSecret(): string {
    return this.secretName("credentials");
  }
}
