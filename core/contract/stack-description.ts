import type { Definition } from "../kubernetes/definition";
import type { Platform } from "../platform/releases";
import { UserError } from "../basics/user-error";
import { type Fields, isFields, valueAt, withValueAt } from "../basics/values";
import { quote } from "../basics/wording";
import type { BindingDescription } from "./bindings";
import { CONTRACT_FORMAT } from "./format";
import type { Ownership } from "./owner";
import type { Referent } from "./reference-hooks";
import type { Rollback } from "./rollback";

/**
 * What the command and the hooks need to know about a stack. Synth stores it in cdk.tf.json under `"//".devspace`,
 * where Terraform ignores it. It holds no secret.
 */
export interface StackDescription {
  readonly name: string;
  /** The stack's position in the order that the code declares stacks, which cdktf's manifest does not keep. */
  readonly position: number;
  /** Where the app ran. The stack's own folder may be outside it, as in a sandbox. */
  readonly projectDirectory: string;
  readonly tenant: string;
  /** Set for a workload stack: the managed cluster that its objects are in. `connection` still leads to the tenant. */
  readonly cluster?: string;
  readonly platform: Platform;
  readonly protect: boolean;
  readonly allowDestroy: readonly string[];
  readonly ownership: Ownership;
  readonly connection: ConnectionDescription;
  readonly state: StateDescription;
  readonly objects: readonly ObjectDescription[];
  /** What the stack refers to or binds, and does not declare itself. */
  readonly referents: readonly Referent[];
  /** For a tenant stack, the bindings of all the app's workload stacks in its tenant. */
  readonly bindings: readonly BindingDescription[];
  readonly readyTimeoutSeconds: number;
  /** Whether the stack's Terraform has `removed` blocks, which take an object out of the state without deleting it. */
  readonly canForget: boolean;
  /** The CRDs that a workload stack declares. */
  readonly definitions: readonly Definition[];
  /** The releases of a workload stack's charts that have hooks. */
  readonly hookedReleases: readonly string[];
  /** Set in the configuration that `rollback` makes, which declares only the objects that it writes. */
  readonly rollback?: Rollback;
  /** A hash of all else that the guard reads of the configuration. */
  readonly codeHash: string;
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
  /** For an object of a chart, its release: `namespace/name`. */
  readonly release?: string;
  readonly isProtected: boolean;
  /** Whether it would be protected in a protected stack. */
  readonly holdsData: boolean;
  /** Set if any change recreates the object, as for a Job. The owner annotations are then not in its manifest. */
  readonly isReplacedOnChange?: true;
  /** The name of the step that waits until the object is ready, if one does. */
  readonly wait?: string;
  /** The provider's `ignore_fields`, where the code sets them: `spec.size`. */
  readonly ignoreFields?: readonly string[];
  /** Left out where the manifest has tokens, so that only Terraform can compute it. */
  readonly revision?: string;
}

export type ConnectionDescription = OidcDescription | KubeconfigDescription;

export interface OidcDescription {
  readonly type: "oidc";
  readonly server: string;
  readonly issuer: string;
  readonly clientId: string;
  /** The issued kubeconfig, which is read only for its CA and the way to the server. */
  readonly kubeconfig: string;
  /** The default of the CA variable; empty if the kubeconfig gave none. */
  readonly caData: string;
  /** The kubeconfig's `tls-server-name`. */
  readonly tlsServerName?: string;
  /** The kubeconfig's `proxy-url`. It has no password. */
  readonly proxyUrl?: string;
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

const DESCRIPTION_PATH = ["//", "devspace"];

/** A stack's configuration with its description, in today's format. */
export function withDescription(config: Fields, description: StackDescription): Fields {
  return withValueAt(config, DESCRIPTION_PATH, { format: CONTRACT_FORMAT, ...description }) as Fields;
}

/** The description in the configuration that `file` holds, or `undefined` if the stack is not one of this library's. */
export function descriptionIn(config: Fields, file: string): StackDescription | undefined {
  const written = valueAt(config, DESCRIPTION_PATH);
  if (!isFields(written)) return undefined;
  const { format = 1, ...description } = written;
  if (format === CONTRACT_FORMAT) return description as unknown as StackDescription;
  throw new UserError(
    `${file} has format ${quote(format)}, but this cdktf-devspace reads format ${CONTRACT_FORMAT}; synthesize again, and run the cdktf-devspace that the app itself uses`,
  );
}

/** Where a stack's objects are: `tenant-acme`, or `tenant-acme/main` for a managed cluster. */
export function placeOf({ tenant, cluster }: Pick<StackDescription, "tenant" | "cluster">): string {
  return cluster === undefined ? tenant : `${tenant}/${cluster}`;
}
