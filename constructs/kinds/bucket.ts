import type { Construct } from "constructs";
import { bucket } from "../../platform/kinds/bucket";
import { keysOf } from "../../platform/kinds/common/edits";
import { valueAt } from "../../platform/values";
import { Application, type PropsOf } from "../tenant/application";

export type BucketProps = PropsOf<typeof bucket>;

/** An S3 bucket in the tenant's SeaweedFS. It is protected. */
export class Bucket extends Application {
  constructor(scope: Construct, id: string, props: BucketProps = {}) {
    super(scope, id, bucket, props);
  }

  /** The name of the Secret that has the first user's `accessKey` and `secretKey`, with the `endpoint` and the `bucketName`. */
  get credentialsSecret(): string {
    return this.secretName("credentials");
  }

  /** The name of the Secret that has the same for this user. */
  credentialsSecretOf(user: string): string {
    return this.secretName(
      user === keysOf(valueAt(this.preview().manifest, ["spec", "users"]))[0] ? "credentials" : `users.${user}`,
    );
  }
}
