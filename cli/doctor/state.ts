import { randomBytes } from "node:crypto";
import {
  DeleteObjectCommand,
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

const CONTENTS = "A probe of `cdktf-devspace doctor`. It may be deleted.\n";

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

  /** Checks locking. Terraform locks with a write that must fail if the object exists, and the probe exists by now. */
  async checkLock(): Promise<Outcome> {
    if (this.state.locking === "dynamodb") return skipped("the lock is in DynamoDB, which is not checked");
    if (this.state.locking === "none") {
      const remedy = "use Terraform 1.10 or later, or set state.dynamodbTable";
      return warning({ cause: "the state is not locked, so two deploys at once can corrupt it", remedy });
    }
    const remedy = "use a store that honours If-None-Match on writes";
    try {
      await this.write({ IfNoneMatch: "*" });
      return failed({ cause: "the store lets a second deploy take a lock that is held", remedy });
    } catch (error) {
      if (!(error instanceof S3ServiceException)) throw storeError(error, this.state, "s3:PutObject");
      if (error.$metadata.httpStatusCode !== 412) {
        return failed({ cause: `the store refuses the write that takes a lock (${error.message})`, remedy });
      }
    }
    const lock = { ...this.place, ...this.readKey, Key: `${this.state.key}.tflock` };
    const held = await this.client.send(new HeadObjectCommand(lock), timeLimit()).catch(() => undefined);
    if (!held) return ok("the store refuses a second lock while the first is held");
    return warning({
      cause: `the state has been locked since ${held.LastModified?.toISOString() ?? "an unknown time"}`,
      remedy: "wait for that deploy; if it was killed, run `terraform force-unlock` with the ID that a plan prints",
    });
  }

  /** Deletes each version of the probe, since a plain delete would only hide them. Returns a finding if any is left. */
  async remove(): Promise<Outcome | undefined> {
    const erase = (VersionId?: string): Promise<unknown> =>
      this.client.send(new DeleteObjectCommand({ ...this.place, VersionId }), timeLimit());
    try {
      for (const write of this.writes) await erase(versionOf(write));
      return undefined;
    } catch (error) {
      const isHidden = await erase().then(Boolean, () => false);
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
function versionOf(write: PutObjectCommandOutput | undefined): string | undefined {
  return write?.VersionId === "null" ? undefined : write?.VersionId;
}
