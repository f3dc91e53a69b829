import type { Construct } from "constructs";
import { qdrant } from "../../platform/kinds/qdrant";
import type { Endpoint } from "../../platform/outputs";
import { Application, type PropsOf } from "../tenant/application";

export type QdrantProps = PropsOf<typeof qdrant>;

/** A Qdrant vector database. It is protected. */
export class Qdrant extends Application {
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
