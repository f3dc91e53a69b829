import type { Construct } from "constructs";
import { rabbitmq } from "../../platform/kinds/rabbitmq";
import type { Endpoint } from "../../platform/outputs";
import { Application, type PropsOf } from "../tenant/application";

export type RabbitMQProps = PropsOf<typeof rabbitmq>;

/** A RabbitMQ cluster. The object and each of its virtual hosts are protected. */
export class RabbitMQ extends Application {
  constructor(scope: Construct, id: string, props: RabbitMQProps = {}) {
    super(scope, id, rabbitmq, props);
  }

  /** AMQP. */
  get endpoint(): Endpoint {
    return this.service("primary");
  }

  /** The management interface. */
  get managementEndpoint(): Endpoint {
    return this.service("management");
  }

  /** The name of the Secret that has the default user's `username` and `password`. */
  get credentialsSecret(): string {
    return this.secretName("credentials");
  }

  /** The name of the Secret that has the same for one of `users`. */
  credentialsSecretOf(user: string): string {
    return this.secretName(`users.${user}`);
  }
}
