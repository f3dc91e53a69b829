import { GetBucketVersioningCommand, GetObjectCommand, ListObjectVersionsCommand } from "@aws-sdk/client-s3";
import type { ListObjectVersionsOutput, S3Client } from "@aws-sdk/client-s3";
import type { StateDescription } from "../../platform/stack-description";
import { customerKey, stateClient, storeError } from "./s3";

export interface StateVersion {
  /** The store's id of the version. It is `"null"` for one that was written without versioning. */
  readonly id: string;
  readonly time: Date;
}

/** The versions of one stack's state. It only reads. */
export class StateVersions {
  private readonly s3: S3Client;

  constructor(private readonly state: StateDescription) {
    this.s3 = stateClient(state);
  }

  /** Oldest first. */
  async list(): Promise<StateVersion[]> {
    const { bucket: Bucket, key } = this.state;
    const versions: StateVersion[] = [];
    let page: ListObjectVersionsOutput | undefined;
    do {
      const markers = { KeyMarker: page?.NextKeyMarker, VersionIdMarker: page?.NextVersionIdMarker };
      page = await this.s3
        .send(new ListObjectVersionsCommand({ Bucket, Prefix: key, ...markers }))
        .catch(this.failure("s3:ListBucketVersions"));
      for (const { Key, VersionId = "null", LastModified = new Date(0) } of page.Versions ?? []) {
        if (Key === key) versions.push({ id: VersionId, time: LastModified });
      }
      // The lock file has the same prefix and two entries for each run, but they all come after the state's.
    } while (page.IsTruncated && page.NextKeyMarker?.startsWith(`${key}.`) === false);
    return versions.reverse();
  }

  /** Whether the bucket keeps versions now. Where that may not be asked, the versions themselves tell. */
  async isVersioned(versions: readonly StateVersion[]): Promise<boolean> {
    return this.s3.send(new GetBucketVersioningCommand({ Bucket: this.state.bucket })).then(
      ({ Status }) => Status === "Enabled",
      () => versions.at(-1)?.id !== "null",
    );
  }

  async read({ id }: StateVersion): Promise<string> {
    const { bucket: Bucket, key: Key } = this.state;
    return this.s3
      .send(new GetObjectCommand({ Bucket, Key, VersionId: id, ...customerKey() }))
      .then(({ Body }) => Body?.transformToString() ?? "")
      .catch(this.failure("s3:GetObjectVersion"));
  }

  close(): void {
    this.s3.destroy();
  }

  private failure(permission: string): (error: unknown) => never {
    return (error) => {
      throw storeError(error, this.state, permission);
    };
  }
}
