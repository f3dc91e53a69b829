import type { Construct } from "constructs";
import { bucket } from "../../core/platform/kinds/bucket";
import { mark } from "../../core/basics/mark";
import { Application } from "../tenant/application";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { BucketFields, BucketUser } from "./fields/bucket";

export type BucketProps = ObjectProps & BucketFields;

/** An S3 bucket in the tenant's SeaweedFS. It is protected. */
export class Bucket extends Application {
  static {
    mark(this, "Bucket");
  }

  static readonly kind = "Bucket";
  declare readonly kind: "Bucket";

  constructor(scope: Construct, id: string, props: BucketProps = {}) {
    super(scope, id, bucket, props);
  }

  /** The name of the Secret that has the first user's `accessKey` and `secretKey`, with the `endpoint` and the `bucketName`. */
  get credentialsSecret(): string {
    return this.secretName("credentials");
  }

  /** The name of the Secret that has this user's `accessKey` and `secretKey`. */
  credentialsSecretOf(user: string): string {
    return this.userSecretName(user);
  }

  /** Adds a user, as an entry of `users` would. */
  addUser(name: string, user: BucketUser = {}): void {
    this.addEntry("users", name, user);
  }
}
