import type { Construct } from "constructs";
import { clickhouse, unquotedKeys } from "../../platform/kinds/clickhouse";
import { PLAIN_YAML } from "../../platform/kinds/common/text";
import type { Endpoint } from "../../platform/outputs";
import { type Fields, isFields, valueAt } from "../../platform/values";
import type { Review } from "../objects/managed-object";
import { declareSecret } from "../stack/secret-variables";
import { Application, type PropsOf } from "../tenant/application";
import { Expression } from "../terraform/expression";

export type ClickHouseProps = PropsOf<typeof clickhouse>;

/** A ClickHouse cluster. The object and each of its shards are protected. */
export class ClickHouse extends Application {
  constructor(scope: Construct, id: string, props: ClickHouseProps = {}) {
    super(scope, id, clickhouse, props);
  }

  /** The native protocol. */
  get endpoint(): Endpoint {
    return this.service("primary");
  }

  /** The HTTP interface. */
  get httpEndpoint(): Endpoint {
    return this.service("http");
  }

  /** The name of the Secret that has each user's password under the user's name. */
  get credentialsSecret(): string {
    return this.secretName("credentials");
  }

  /** The S3 keys' character rules depend on other fields, so their declarations cannot hand them to Terraform. */
  protected override review(manifest: Fields): Review {
    const backup = valueAt(manifest, ["spec", "backup"]);
    for (const key of isFields(backup) ? unquotedKeys(backup).map((field) => backup[field]) : []) {
      if (key instanceof Expression && key.variable !== undefined) declareSecret(this.stack, key.variable, PLAIN_YAML);
    }
    return super.review(manifest);
  }
}
