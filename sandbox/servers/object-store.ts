import { randomBytes } from "node:crypto";
import { CreateBucketCommand, PutBucketVersioningCommand, S3Client } from "@aws-sdk/client-s3";
import { LOOPBACK, onFreePort, Server } from "./server";

export interface ObjectStore {
  readonly endpoint: string;
  readonly region: string;
  readonly credentials: { readonly accessKeyId: string; readonly secretAccessKey: string };
}

export async function startObjectStore(directory: string): Promise<ObjectStore> {
  const credentials = { accessKeyId: "sandbox", secretAccessKey: randomBytes(20).toString("hex") };
  return onFreePort(async (port) => {
    const endpoint = `http://${LOOPBACK}:${port}`;
    await new Server({
      directory,
      program: "minio",
      args: ["server", "minio"],
      flags: { address: `${LOOPBACK}:${port}` },
      env: {
        MINIO_ROOT_USER: credentials.accessKeyId,
        MINIO_ROOT_PASSWORD: credentials.secretAccessKey,
        MINIO_KMS_SECRET_KEY: `sandbox:${randomBytes(32).toString("base64")}`,
        MINIO_BROWSER: "off",
        MINIO_UPDATE: "off",
        // Keeps its reserve of buffers small.
        MINIO_CI_CD: "on",
      },
    }).started(async () => {
      const { ok } = await fetch(`${endpoint}/minio/health/cluster`, { method: "HEAD" });
      if (!ok) throw new Error("not ready");
    });
    return { endpoint, region: "us-east-1", credentials };
  });
}

export function s3Client(store: ObjectStore): S3Client {
  const { endpoint, region, credentials } = store;
  return new S3Client({ endpoint, region, credentials: { ...credentials }, forcePathStyle: true });
}

export async function createVersionedBucket(store: ObjectStore, bucket: string): Promise<void> {
  const s3 = s3Client(store);
  await s3.send(new CreateBucketCommand({ Bucket: bucket }));
  await s3.send(new PutBucketVersioningCommand({ Bucket: bucket, VersioningConfiguration: { Status: "Enabled" } }));
  s3.destroy();
}
