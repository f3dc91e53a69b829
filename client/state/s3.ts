import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { S3Client, type S3ClientConfig } from "@aws-sdk/client-s3";
import type { StateDescription } from "../../core/contract/stack-description";
import { expandHome } from "../../core/basics/home";
import { messageOf, UserError } from "../../core/basics/user-error";

const CONNECTION_TIMEOUT_MS = 10_000;
const SILENCE_TIMEOUT_MS = 60_000;

/** A client for a stack's state store, with the credentials that Terraform would find. `destroy` it when done. */
export function stateClient({ endpoint, region }: StateDescription): S3Client {
  // The SDK takes these two settings only from the environment.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
  if (endpoint !== undefined) process.env.AWS_EC2_METADATA_DISABLED = "true";

  const timeouts = { connectionTimeout: CONNECTION_TIMEOUT_MS, socketTimeout: SILENCE_TIMEOUT_MS };
  const common = {
    region,
    credentials: keysInEnvironment(),
    requestHandler: { ...timeouts, httpsAgent: tlsSettings() },
  };
  if (endpoint === undefined) {
    // The SDK reads the first of these by itself. Only Terraform knows the second.
    const { AWS_ENDPOINT_URL_S3: current, AWS_S3_ENDPOINT: deprecated } = process.env;
    return new S3Client({ ...common, endpoint: current || deprecated || undefined });
  }
  return new S3Client({
    ...{ ...common, endpoint, forcePathStyle: true },
    // Other stores often refuse AWS's newer checksums.
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
  });
}

/** Terraform prefers these keys to `AWS_PROFILE`, and the SDK by itself would prefer the profile. */
function keysInEnvironment(): S3ClientConfig["credentials"] {
  const { env } = process;
  const accessKeyId = env.AWS_ACCESS_KEY_ID || env.AWS_ACCESS_KEY;
  const secretAccessKey = env.AWS_SECRET_ACCESS_KEY || env.AWS_SECRET_KEY;
  if (!accessKeyId || !secretAccessKey) return undefined;
  return { accessKeyId, secretAccessKey, sessionToken: env.AWS_SESSION_TOKEN || undefined };
}

/** Terraform uses `AWS_CA_BUNDLE` and the proxy variables, and the SDK neither. Node knows `proxyEnv` from 22.21 and 24.5. */
function tlsSettings(): object {
  const { env } = process;
  const direct = [env.no_proxy ?? env.NO_PROXY, "localhost", "127.0.0.1", "::1"].filter(Boolean).join();
  const proxyEnv = { HTTPS_PROXY: env.HTTPS_PROXY ?? env.https_proxy, NO_PROXY: direct };
  try {
    return { proxyEnv, ca: env.AWS_CA_BUNDLE ? readFileSync(expandHome(env.AWS_CA_BUNDLE, homedir())) : undefined };
  } catch (error) {
    throw new UserError(`AWS_CA_BUNDLE cannot be read (${messageOf(error)}); set it to a file of certificates`);
  }
}

/** The state as Terraform finds it in the bucket. Each workspace but the default one has a key of its own. */
export function inWorkspace(state: StateDescription): StateDescription {
  const workspace = process.env.TF_WORKSPACE || "default";
  return workspace === "default" ? state : { ...state, key: `env:/${workspace}/${state.key}` };
}

/** The request options for the key in `AWS_SSE_CUSTOMER_KEY`. Terraform sends it only where the store is to encrypt. */
export function customerKey(state: StateDescription): { SSECustomerAlgorithm?: string; SSECustomerKey?: string } {
  const key = process.env.AWS_SSE_CUSTOMER_KEY;
  if (!key) return {};
  if (state.kmsKeyId !== undefined) {
    throw new UserError(
      "Terraform refuses AWS_SSE_CUSTOMER_KEY together with state.encryption.kmsKeyId; remove one of them",
    );
  }
  if (!/^[A-Za-z0-9+/]{43}=$/.test(key)) {
    throw new UserError("AWS_SSE_CUSTOMER_KEY is not 32 bytes in base64; make a key with `openssl rand -base64 32`");
  }
  return state.serverSideEncryption ? { SSECustomerAlgorithm: "AES256", SSECustomerKey: key } : {};
}

/** A failure of the SDK, with its remedy. `permission` is the one that the call needs, such as `s3:GetObject`. */
export function storeError(error: unknown, state: StateDescription, permission: string): UserError {
  if (error instanceof UserError) return error;
  const store = `the state bucket ${state.bucket}${state.endpoint === undefined ? "" : ` at ${state.endpoint}`}`;
  const { name, code } = error as NodeJS.ErrnoException;
  switch (name) {
    case "CredentialsProviderError":
      return new UserError(`there are no credentials for ${store}; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY`);
    case "InvalidAccessKeyId":
    case "SignatureDoesNotMatch":
      return new UserError(`${store} refuses the credentials; check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY`);
    case "NoSuchBucket":
      return new UserError(`${store} does not exist; create it with versioning on, or correct state.bucket`);
    case "AccessDenied":
      return new UserError(`${store} denies access; allow ${permission}, and check AWS_SSE_CUSTOMER_KEY if you use it`);
  }
  const reason = messageOf(error) || (code ?? name);
  const remedy = /encrypt/i.test(reason)
    ? "set AWS_SSE_CUSTOMER_KEY to the key that the deploy used"
    : "check state.endpoint, state.region and the network";
  return new UserError(`a request to ${store} failed (${reason}); ${remedy}`);
}
