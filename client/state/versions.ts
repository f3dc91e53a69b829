import { GetBucketVersioningCommand, GetObjectCommand, ListObjectVersionsCommand } from "@aws-sdk/client-s3";
import type { ListObjectVersionsOutput, S3Client } from "@aws-sdk/client-s3";
import type { StateDescription } from "../../core/contract/stack-description";
import { customerKey, inWorkspace, stateClient, storeError } from "./s3";

export interface StateVersion {
  /** The store's id of the version. It is the text `"null"` if the bucket had no versioning then. */
  readonly id: string;
  readonly time: Date;
}

/** Read-only access to the stored versions of one stack's state. */
export class StateVersions {
  private readonly s3: S3Client;
  private readonly state: StateDescription;
  /** Set by `list` if the state has been deleted since its last version, so that Terraform now finds none. */
  deletedAt?: Date;

  constructor(state: StateDescription) {
    this.state = inWorkspace(state);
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
      this.deletedAt ??= page.DeleteMarkers?.find(({ Key, IsLatest }) => Key === key && IsLatest)?.LastModified;
      // Stop at the lock file. It shares the prefix and has two entries per run, but is listed after the state.
    } while (page.IsTruncated && page.NextKeyMarker?.startsWith(`${key}.`) === false);
    return versions.reverse();
  }

  /** Whether the bucket keeps versions now. Without permission to ask, this is inferred from the newest version. */
  async isVersioned(versions: readonly StateVersion[]): Promise<boolean> {
    return this.s3.send(new GetBucketVersioningCommand({ Bucket: this.state.bucket })).then(
      ({ Status }) => Status === "Enabled",
      () => versions.at(-1)?.id !== "null",
    );
  }

  async read({ id }: StateVersion): Promise<string> {
    const { bucket: Bucket, key: Key } = this.state;
    return this.s3
      .send(new GetObjectCommand({ Bucket, Key, VersionId: id, ...customerKey(this.state) }))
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
