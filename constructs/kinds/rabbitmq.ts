import type { Construct } from "constructs";
import { rabbitmq } from "../../core/platform/kinds/rabbitmq";
import type { Endpoint } from "../../core/platform/outputs/outputs";
import { mark } from "../../core/basics/mark";
import { Application } from "../tenant/application";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { RabbitMQFields, RabbitMQUser, RabbitMQVhost } from "./fields/rabbitmq";

export type RabbitMQProps = ObjectProps & RabbitMQFields;

/** A RabbitMQ cluster. The object and each of its virtual hosts are protected. */
export class RabbitMQ extends Application {
  static {
    mark(this, "RabbitMQ");
  }

  static readonly kind = "RabbitMQ";
  declare readonly kind: "RabbitMQ";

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

  /** The name of the Secret that has the `username` and `password` of one of `users`. */
  credentialsSecretOf(user: string): string {
    return this.userSecretName(user);
  }

  /** Adds a user, as an entry of `users` would. */
  addUser(name: string, user: RabbitMQUser = {}): void {
    this.addEntry("users", name, user);
  }

  /** Adds a virtual host, as an entry of `vhosts` would. Removing the call deletes its queues, so that is refused. */
  addVhost(name: string, vhost: RabbitMQVhost = {}): void {
    this.addEntry("vhosts", name, vhost);
  }
}
