import { S3Client } from "@aws-sdk/client-s3";
import type { StateDescription } from "../../platform/stack-description";
import { messageOf, UserError } from "../../platform/user-error";

const CONNECTION_TIMEOUT_MS = 10_000;
const SILENCE_TIMEOUT_MS = 60_000;

/** A client for a stack's state store, with the credentials that Terraform would find. `destroy` it when done. */
export function stateClient({ endpoint, region }: StateDescription): S3Client {
  // The SDK takes these two settings only from the environment.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
  if (endpoint !== undefined) process.env.AWS_EC2_METADATA_DISABLED = "true";

  const requestHandler = { connectionTimeout: CONNECTION_TIMEOUT_MS, socketTimeout: SILENCE_TIMEOUT_MS };
  if (endpoint === undefined) return new S3Client({ region, requestHandler });
  return new S3Client({
    ...{ region, requestHandler, endpoint, forcePathStyle: true },
    // Other stores often refuse AWS's newer checksums.
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
  });
}

/** What reading an object needs where Terraform has encrypted it with the key in `AWS_SSE_CUSTOMER_KEY`. */
export function customerKey(): { SSECustomerAlgorithm?: string; SSECustomerKey?: string } {
  const key = process.env.AWS_SSE_CUSTOMER_KEY;
  return key ? { SSECustomerAlgorithm: "AES256", SSECustomerKey: key } : {};
}

/** A failure of the SDK, with its remedy. `permission` is the one that the call needs, such as `s3:GetObject`. */
export function storeError(error: unknown, state: StateDescription, permission: string): UserError {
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
    ? "AWS_SSE_CUSTOMER_KEY must be as it was for the deploy"
    : "check state.endpoint, state.region and the network";
  return new UserError(`${store} cannot be read (${reason}); ${remedy}`);
}
