import { z } from "zod";
import { object } from "../../core/platform/schema/types";
import { UserError } from "../../core/basics/user-error";
import { mark } from "../../core/basics/mark";
import { checkProps, secretVariable, setting, url } from "../props";
import type { Secret } from "../secret";

/** How kubelogin gets a token. Only `password` and `client-credentials` need no person, and a stock cloud has neither. */
export type OidcGrant =
  | {
      /** `authcode` prints a URL for a browser on this machine. `device-code` works from any browser. @default "authcode" */
      readonly grant?: "authcode" | "device-code";
    }
  | {
      /** For a machine with no browser: you paste a code back. */
      readonly grant: "authcode-keyboard";
      /** A redirect that the client allows. @default "http://localhost:8000" */
      readonly redirectUrl?: string;
    }
  | { readonly grant: "password"; readonly username: string; readonly password: Secret }
  | { readonly grant: "client-credentials"; readonly clientSecret: Secret };

export type OidcProps = OidcGrant & {
  /** @default DevSpace's API */
  readonly server?: string;
  /** @default DevSpace's Keycloak realm */
  readonly issuer?: string;
  /** @default "kubernetes" */
  readonly clientId?: string;
  /** The issued kubeconfig, whose CA is the default of `cluster_ca_data`. @default "~/.kube/devspace.yaml" */
  readonly kubeconfig?: string;
  /** More flags for `kubectl oidc-login get-token`, such as `--token-cache-dir=...`. @default [] */
  readonly extraArgs?: readonly string[];
};

export interface KubeconfigProps {
  /** @default "~/.kube/devspace.yaml" */
  readonly path?: string;
  /** @default the stack's tenant */
  readonly context?: string;
}

export type ConnectionOptions =
  ({ readonly type: "oidc" } & OidcProps) | ({ readonly type: "kubeconfig" } & KubeconfigProps);

const GRANT_FIELDS: Readonly<Record<string, z.ZodRawShape>> = {
  authcode: {},
  "device-code": {},
  "authcode-keyboard": { redirectUrl: setting().optional() },
  password: { username: setting(), password: secretVariable },
  "client-credentials": { clientSecret: secretVariable },
};

const OIDC_FIELDS = {
  grant: z.enum(Object.keys(GRANT_FIELDS)).optional(),
  server: url("https").optional(),
  issuer: url("https").optional(),
  clientId: setting().optional(),
  kubeconfig: setting().optional(),
  extraArgs: z.array(setting()).optional(),
};

/**
 * Flags that `extraArgs` may not set. A later flag wins, so they could put a secret in cdktf.out or leave a sandbox.
 */
const OWN_FLAGS = /^--(oidc-issuer-url|oidc-client-id|oidc-client-secret|grant-type|password)(?==|$)/;

/** How a stack reaches its tenant. For both kinds of connection, `TF_VAR_devspace_token` replaces the login if set. */
export class Connection {
  static {
    mark(this, "Connection");
  }

  /** Connects with the API's address and CA, and signs in with kubelogin as the provider's `exec` block. */
  static oidc(props: OidcProps = {}): Connection {
    checkProps("Connection.oidc", object({ ...OIDC_FIELDS, ...GRANT_FIELDS[props.grant ?? "authcode"] }), props);
    const [flag] = props.extraArgs?.flatMap((argument) => OWN_FLAGS.exec(argument)?.[0] ?? []) ?? [];
    if (flag)
      throw new UserError(
        `[Connection.oidc] extraArgs: ${flag} cannot be passed as an extra argument; set the matching prop instead`,
      );
    return new Connection({ type: "oidc", ...props });
  }

  /** Connects with a kubeconfig file, and so follows a change of the address or CA in that file. */
  static kubeconfig(props: KubeconfigProps = {}): Connection {
    checkProps("Connection.kubeconfig", object({ path: setting().optional(), context: setting().optional() }), props);
    return new Connection({ type: "kubeconfig", ...props });
  }

  /** @internal */
  readonly options: ConnectionOptions;

  private constructor(options: ConnectionOptions) {
    this.options = options;
  }

  /** Stops any other object from matching the type `Connection` in the published types. */
  declare private readonly brand: never;
}
