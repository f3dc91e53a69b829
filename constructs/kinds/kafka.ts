import type { Construct } from "constructs";
import { kafka } from "../../core/platform/kinds/kafka";
import type { Endpoint } from "../../core/platform/outputs/outputs";
import { mark } from "../../core/basics/mark";
import { Application } from "../tenant/application";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { KafkaFields, KafkaTopic } from "./fields/kafka";

export type KafkaProps = ObjectProps & KafkaFields;

/** A Kafka cluster. The object and each of its topics are protected. */
export class Kafka extends Application {
  static {
    mark(this, "Kafka");
  }

  static readonly kind = "Kafka";
  declare readonly kind: "Kafka";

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

  /** Adds a topic, as an entry of `topics` would. Removing the call deletes its messages, so that is refused. */
  addTopic(topic: KafkaTopic): void {
    this.addItem("topics", topic);
  }
}
