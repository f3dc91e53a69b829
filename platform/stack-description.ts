import type { Platform } from "./releases";

/**
 * What the command and the hooks need to know about a stack. Synth stores it in cdk.tf.json under `"//".devspace`,
 * where Terraform ignores it. It holds no secret.
 */
export interface StackDescription {
  readonly name: string;
  readonly tenant: string;
  /** Set for a workload stack: the managed cluster that its objects are in. `connection` still leads to the tenant. */
  readonly cluster?: string;
  readonly platform: Platform;
  readonly protect: boolean;
  readonly allowDestroy: readonly string[];
  readonly connection: ConnectionDescription;
  readonly state: StateDescription;
  readonly objects: readonly ObjectDescription[];
}

export interface ObjectDescription {
  /** `kubectl_manifest.postgres_app-db` */
  readonly address: string;
  /** `Postgres/app-db`: how messages and `allowDestroy` name the object. */
  readonly key: string;
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
  readonly namespace?: string;
  readonly isProtected: boolean;
  readonly waitForReady: boolean;
  /** Left out where the manifest has tokens, so that only Terraform can compute it. */
  readonly revision?: string;
}

export type ConnectionDescription = OidcDescription | KubeconfigDescription;

export interface OidcDescription {
  readonly type: "oidc";
  readonly server: string;
  readonly issuer: string;
  readonly clientId: string;
  /** The issued kubeconfig, which is read only for its CA. */
  readonly kubeconfig: string;
  /** The default of the CA variable; empty if the kubeconfig gave none. */
  readonly caData: string;
  /** The arguments of `kubectl`. */
  readonly args: readonly ExecArgument[];
}

/** Text, or `flag` followed by the value of a sensitive Terraform variable. */
export type ExecArgument = string | { readonly flag: string; readonly variable: string };

export interface KubeconfigDescription {
  readonly type: "kubeconfig";
  readonly path: string;
  readonly context: string;
}

export interface StateDescription {
  readonly bucket: string;
  readonly key: string;
  readonly region: string;
  readonly endpoint?: string;
  /** Whether the store is asked to encrypt. Only a stack with a passphrase can turn that off. */
  readonly serverSideEncryption: boolean;
  readonly kmsKeyId?: string;
  /** The variable that holds the passphrase of OpenTofu's client-side encryption. */
  readonly passphraseVariable?: string;
  readonly locking: "lockfile" | "dynamodb" | "none";
  /** The `required_version` of the stack. */
  readonly requiredVersion: string;
}

export const EXEC_API_VERSION = "client.authentication.k8s.io/v1beta1";

/** The Terraform variables that every stack has. */
export const CA_VARIABLE = "cluster_ca_data";
export const TOKEN_VARIABLE = "devspace_token";

/** The names of what a stack adds to its objects. They are a stored format. */
export const BOOKKEEPING = {
  /** A `terraform_data` with one instance for each protected object. */
  guard: "protected_unless_in_allowDestroy",
  /** The `external` data source that compares a tenant stack with the live objects at plan time. */
  preflight: "devspace_preflight",
  /** Starts the name of each `null_resource` that waits. */
  wait: "devspace_ready",
  /** Starts the name of the `kubectl_manifest` that makes a chart's namespace. */
  chartNamespace: "devspace_namespace_",
  /** Starts the key of each annotation that is ours. */
  annotationPrefix: "cdktf-devspace/",
} as const;

/** The annotation whose key names the revision of a manifest. */
export function revisionAnnotation(revision: string): string {
  return `${BOOKKEEPING.annotationPrefix}revision-${revision}`;
}
