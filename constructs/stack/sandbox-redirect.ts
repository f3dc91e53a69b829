import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SANDBOX_SETTINGS_FILE, SANDBOX_VARIABLE, type SandboxSettings } from "../../core/contract/sandbox-settings";
import { UserError } from "../../core/basics/user-error";
import type { ConnectionOptions } from "./connection";
import type { StateProps } from "./state";

export interface Destination {
  readonly connection: ConnectionOptions;
  readonly state: StateProps & { readonly key: string };
}

/** Inside a sandbox, replaces everything that could lead to a real cloud. Outside one, changes nothing. */
export function redirectToSandbox(destination: Destination, tenant: string): Destination {
  const directory = process.env[SANDBOX_VARIABLE];
  if (!directory) return destination;
  const { server, issuer, clientId, kubeconfig, state: store } = readSettings(directory);
  const { connection, state } = destination;
  return {
    connection:
      connection.type === "oidc"
        ? { ...connection, server, issuer, clientId, kubeconfig }
        : { type: "kubeconfig", path: kubeconfig, context: tenant },
    state: {
      ...state,
      ...store,
      // One bucket stands in for all buckets, and the sandbox has no KMS key and no DynamoDB.
      key: `${state.bucket}/${state.key}`,
      encryption: { ...state.encryption, kmsKeyId: undefined },
      dynamodbTable: undefined,
    },
  };
}

function readSettings(directory: string): SandboxSettings {
  try {
    return JSON.parse(readFileSync(join(directory, SANDBOX_SETTINGS_FILE), "utf8")) as SandboxSettings;
  } catch {
    throw new UserError(
      `${SANDBOX_VARIABLE} names ${directory}, where no sandbox is running; start one, or unset it to use the real cloud`,
    );
  }
}
