/** The variable that names a running sandbox's directory. */
export const SANDBOX_VARIABLE = "DEVSPACE_SANDBOX";

/** The file in that directory that holds its `SandboxSettings`. */
export const SANDBOX_SETTINGS_FILE = "sandbox.json";

/** The sandbox's BackupClass, which stands for one that the cloud's operator has written. 1.4 ships none. */
export const OPERATOR_CLASS = "operator-backups";

/** What a stack uses in place of the real cloud's settings while it runs in a sandbox. */
export interface SandboxSettings {
  readonly server: string;
  /** The API server's CA, as base64 of PEM. */
  readonly caData: string;
  readonly issuer: string;
  readonly clientId: string;
  /** Stands in for the issued kubeconfig: one context for each tenant, named after it. */
  readonly kubeconfig: string;
  /** The URL under which `HOST:PORT` of a tenant's Service answers with the loopback port of its server. */
  readonly services: string;
  /** The credentials are in the sandbox's `AWS_*` variables, so that none is synthesized. */
  readonly state: { readonly endpoint: string; readonly bucket: string; readonly region: string };
}
