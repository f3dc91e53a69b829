import { randomBytes } from "node:crypto";
import {
  DeleteObjectCommand,
  type DeleteObjectCommandOutput,
  GetObjectCommand,
  HeadObjectCommand,
  PutObjectCommand,
  type PutObjectCommandInput,
  type PutObjectCommandOutput,
  type S3Client,
  S3ServiceException,
} from "@aws-sdk/client-s3";
import type { StateDescription } from "../../core/contract/stack-description";
import { messageOf, UserError } from "../../core/basics/user-error";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { customerKey, inWorkspace, stateClient, storeError } from "../../client/state/s3";
import { Examination, failed, type Finding, ok, type Outcome, skipped, timeLimit, warning } from "./finding";
import { checkStateContents } from "./state-contents";
import { findLockFault } from "./state-lock";

const CONTENTS = "A probe of `cdktf-devspace doctor`. It may be deleted.\n";

/** The answers to a conditional write of an object that exists, or that another request is writing. */
const LOCK_IS_TAKEN = [412, 409];
const LOCK_REMEDY = "use a store that honours If-None-Match on writes, or set state.dynamodbTable";

/** Tries each operation that Terraform needs on the state bucket, using a probe object next to the state. */
export async function examineState(stack: SynthesizedStack, report: (finding: Finding) => void): Promise<void> {
  const examination = new Examination(report);
  const probe = new Probe(inWorkspace(stack.description.state));
  try {
    await examination.require("state-write", () => probe.checkWrite());
    await examination.run("state-encryption", () => probe.checkEncryption());
    await examination.run("state-versioning", () => probe.checkVersioning());
    await examination.run("state-lock", () => probe.checkLock());
    await examination.run("state-contents", () => checkStateContents(stack));
  } finally {
    const leftover = await probe.remove();
    if (leftover) report({ check: "state-cleanup", ...leftover });
  }
}

class Probe {
  private readonly client: S3Client;
  private readonly place: { readonly Bucket: string; readonly Key: string };
  private readonly writes: PutObjectCommandOutput[] = [];
  /** In a bucket with versions, each delete leaves a version too. */
  private readonly deletes: DeleteObjectCommandOutput[] = [];
  /** Why the store refused an encrypted write, if it accepted the same write unencrypted. */
  private encryptionRefusal?: string;

  constructor(private readonly state: StateDescription) {
    this.client = stateClient(state);
    this.place = { Bucket: state.bucket, Key: `${state.key}.doctor-${randomBytes(6).toString("hex")}` };
  }

  async checkWrite(): Promise<Outcome> {
    await this.write()
      .catch((error: unknown) => {
        if (!(error instanceof S3ServiceException) || !this.state.serverSideEncryption) throw error;
        this.encryptionRefusal = error.message;
        return this.write();
      })
      .catch(this.explain("s3:PutObject"));
    const read = await this.client
      .send(new GetObjectCommand({ ...this.place, ...this.readKey }), timeLimit())
      .then(({ Body }) => Body?.transformToString())
      .catch(this.explain("s3:GetObject"));
    if (read === CONTENTS) return ok(`wrote and read a probe beside ${this.state.key} in ${this.state.bucket}`);
    return failed({
      cause: "the store gave back other bytes than it was sent, so it would corrupt the state",
      remedy: "use another store, or take out the proxy in front of it",
    });
  }

  checkEncryption(): Outcome {
    if (!this.state.serverSideEncryption) return ok("OpenTofu encrypts the state before it leaves this machine");
    const remedy =
      "turn encryption on in the store, or use OpenTofu with state.encryption: { passphrase, serverSide: false }";
    if (this.encryptionRefusal !== undefined) {
      const kms = this.state.kmsKeyId === undefined ? "" : "check state.encryption.kmsKeyId and your right to use it, ";
      return failed({ cause: `the store refuses to encrypt (${this.encryptionRefusal})`, remedy: kms + remedy });
    }
    const method = this.writes[0]?.ServerSideEncryption ?? this.writes[0]?.SSECustomerAlgorithm;
    if (method !== undefined) return ok(`the store encrypts with ${method}`);
    if (this.state.passphraseVariable !== undefined) return ok("the store does not encrypt, but OpenTofu does");
    return failed({
      cause: "the store ignores the request to encrypt, so the state would be stored unencrypted",
      remedy,
    });
  }

  checkVersioning(): Outcome {
    if (versionOf(this.writes[0]) !== undefined) return ok("the bucket keeps earlier versions");
    return warning({
      cause: "the bucket keeps no versions, so there is no history and a damaged state cannot be restored",
      remedy: `turn versioning on for ${this.state.bucket}`,
    });
  }

  /** Checks locking, with the probe as a lock that is held. */
  async checkLock(): Promise<Outcome> {
    if (this.state.locking === "dynamodb") return skipped("the lock is in DynamoDB, which is not checked");
    if (this.state.locking === "none") {
      const remedy = "use Terraform 1.10 or later, or set state.dynamodbTable";
      return warning({ cause: "the state is not locked, so two deploys at once can corrupt it", remedy });
    }
    const fault = await findLockFault({ take: () => this.takeLock(), release: () => this.releaseLock() });
    if (fault !== undefined) return failed({ cause: fault, remedy: LOCK_REMEDY });
    const lock = { ...this.place, ...this.readKey, Key: `${this.state.key}.tflock` };
    const held = await this.client.send(new HeadObjectCommand(lock), timeLimit()).catch(() => undefined);
    if (!held) return ok("the store gives the lock to one deploy at a time");
    return warning({
      cause: `the state has been locked since ${held.LastModified?.toISOString() ?? "an unknown time"}`,
      remedy: "wait for that deploy; if it was killed, run `cdktf-devspace unlock` for this stack",
    });
  }

  /** Deletes each version of the probe, since a plain delete would only hide them. Returns a finding if any is left. */
  async remove(): Promise<Outcome | undefined> {
    try {
      for (const version of new Set([...this.writes, ...this.deletes].map(versionOf))) await this.erase(version);
      return undefined;
    } catch (error) {
      const isHidden = await this.erase().then(Boolean, () => false);
      const probe = `the probe ${this.place.Key}`;
      return isHidden
        ? warning({ cause: `an old version of ${probe} remains`, remedy: "ignore it, or allow s3:DeleteObjectVersion" })
        : failed({
            cause: `${probe} cannot be deleted (${messageOf(error)}), so Terraform cannot release its lock either`,
            remedy: "allow s3:DeleteObject, and delete the probe",
          });
    } finally {
      this.client.destroy();
    }
  }

  private async takeLock(): Promise<boolean> {
    try {
      await this.write({ IfNoneMatch: "*" });
      return true;
    } catch (error) {
      if (!(error instanceof S3ServiceException)) throw storeError(error, this.state, "s3:PutObject");
      if (LOCK_IS_TAKEN.includes(error.$metadata.httpStatusCode ?? 0)) return false;
      throw new UserError(`the store refuses the write that takes a lock (${error.message}); ${LOCK_REMEDY}`);
    }
  }

  private async releaseLock(): Promise<void> {
    this.deletes.push(await this.erase().catch(this.explain("s3:DeleteObject")));
  }

  private erase(VersionId?: string): Promise<DeleteObjectCommandOutput> {
    return this.client.send(new DeleteObjectCommand({ ...this.place, VersionId }), timeLimit());
  }

  private async write(condition?: Partial<PutObjectCommandInput>): Promise<void> {
    const command = new PutObjectCommand({ ...this.place, ...this.encryption, ...condition, Body: CONTENTS });
    this.writes.push(await this.client.send(command, timeLimit()));
  }

  private get isEncrypting(): boolean {
    return this.state.serverSideEncryption && this.encryptionRefusal === undefined;
  }

  /** The headers that Terraform's `encrypt` sends. */
  private get encryption(): Partial<PutObjectCommandInput> {
    const ownKey = customerKey(this.state);
    if (!this.isEncrypting) return {};
    if (this.state.kmsKeyId !== undefined) return { ServerSideEncryption: "aws:kms", SSEKMSKeyId: this.state.kmsKeyId };
    return ownKey.SSECustomerKey ? ownKey : { ServerSideEncryption: "AES256" };
  }

  private get readKey(): ReturnType<typeof customerKey> {
    return this.isEncrypting ? customerKey(this.state) : {};
  }

  private explain(permission: string): (error: unknown) => never {
    return (error) => {
      if ((error as Error).name !== "AccessDenied") throw storeError(error, this.state, permission);
      const { bucket, key } = this.state;
      throw new UserError(`the state bucket ${bucket} denies ${permission}; allow it for keys that start with ${key}`);
    };
  }
}

/** A bucket whose versioning is suspended calls the version "null". */
function versionOf(write: { readonly VersionId?: string } | undefined): string | undefined {
  return write?.VersionId === "null" ? undefined : write?.VersionId;
}
