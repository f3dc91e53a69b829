import { S3Backend, type S3BackendConfig, TerraformStack } from "cdktf";
import type { Construct } from "constructs";
import type { StateDescription } from "../../core/contract/stack-description";
import type { Fields } from "../../core/basics/values";
import { BOOKKEEPING } from "../../core/contract/addresses";
import { declareSecret } from "./secret-variables";
import type { StateProps } from "./state";
import { Blocks } from "../terraform/blocks";
import { interpolated } from "../terraform/text";

/** Gives the stack its S3 backend, and the `required_version` that the backend's arguments need. */
export function addBackend(scope: Construct, props: StateProps & { readonly key: string }): StateDescription {
  const stack = TerraformStack.of(scope);
  const { bucket, key, endpoint, region = "us-east-1", oldTerraform, dynamodbTable, encryption = {} } = props;
  const { kmsKeyId, serverSide = true, readPlaintext = false } = encryption;
  const passphraseVariable = encryption.passphrase?.variable;

  const backend = new S3Backend(scope, {
    ...{ bucket, key, region, encrypt: serverSide, kmsKeyId, dynamodbTable },
    ...(endpoint === undefined ? {} : compatibleStore(endpoint, oldTerraform)),
  });
  if (!oldTerraform) backend.addOverride("use_lockfile", true);

  const requiredVersion = versionConstraint(props);
  stack.addOverride("terraform.required_version", requiredVersion);

  if (passphraseVariable !== undefined) {
    const tooShort = { forbidden: /^.{0,15}$/, problem: "has fewer than 16 characters; choose a longer passphrase" };
    declareSecret(stack, passphraseVariable, [tooShort]);
    new Blocks(scope, "encryption", () => ({
      terraform: { encryption: clientSideEncryption(passphraseVariable, readPlaintext) },
    }));
  }
  const locking = !oldTerraform ? "lockfile" : dynamodbTable ? "dynamodb" : "none";
  return {
    bucket,
    key,
    region,
    endpoint,
    serverSideEncryption: serverSide,
    kmsKeyId,
    passphraseVariable,
    locking,
    requiredVersion,
  };
}

/**
 * The backend arguments for a store other than AWS, which has no other AWS services and often refuses newer checksums.
 */
function compatibleStore(endpoint: string, oldTerraform: StateProps["oldTerraform"]): Partial<S3BackendConfig> {
  const skips = { skipCredentialsValidation: true, skipRegionValidation: true, skipMetadataApiCheck: true };
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- 1.5 knows no other names
  if (oldTerraform === "1.5") return { ...skips, endpoint, forcePathStyle: true };
  return {
    ...skips,
    endpoints: { s3: endpoint },
    usePathStyle: true,
    skipRequestingAccountId: true,
    skipS3Checksum: true,
  };
}

function versionConstraint({ oldTerraform, endpoint }: StateProps): string {
  if (!oldTerraform) return ">= 1.10.0";
  if (endpoint === undefined) return ">= 1.5.0";
  // 1.6 renamed the arguments for other stores, and 1.6.3 added the last that they need.
  return oldTerraform === "1.5" ? "~> 1.5.0" : ">= 1.6.3";
}

function clientSideEncryption(variable: string, readPlaintext: boolean): Fields {
  const { encryption: name } = BOOKKEEPING;
  const method = `method.aes_gcm.${name}`;
  return {
    key_provider: { pbkdf2: { [name]: { passphrase: interpolated(`var.${variable}`) } } },
    method: {
      aes_gcm: { [name]: { keys: interpolated(`key_provider.pbkdf2.${name}`) } },
      ...(readPlaintext ? { unencrypted: { before: {} } } : {}),
    },
    state: readPlaintext ? { method, fallback: { method: "method.unencrypted.before" } } : { method, enforced: true },
    plan: { method, enforced: true },
  };
}
