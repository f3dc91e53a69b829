import type { Construct } from "constructs";
import { kafka } from "../../platform/kinds/kafka";
import type { Endpoint } from "../../platform/outputs";
import { Application, type PropsOf } from "../tenant/application";

export type KafkaProps = PropsOf<typeof kafka>;

/** A Kafka cluster. The object and each of its topics are protected. */
export class Kafka extends Application {
  constructor(scope: Construct, id: string, props: KafkaProps = {}) {
    super(scope, id, kafka, props);
  }

  /** The bootstrap server, in plain text. */
  get endpoint(): Endpoint {
    return this.service("primary");
  }

  /** The bootstrap server, with TLS. */
  get tlsEndpoint(): Endpoint {
    return this.service("tls");
  }

  /** The name of the Secret that has the brokers' CA under `ca.crt`, from 1.5. */
  get caSecret(): string {
    return this.secretName("ca");
  }
}
