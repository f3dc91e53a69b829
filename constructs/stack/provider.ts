import { join } from "node:path";
import { TerraformVariable } from "cdktf";
import { Construct } from "constructs";
import { KubectlProvider, type KubectlProviderConfig } from "../../.gen/providers/kubectl/provider";
import { PACKAGE_ROOT } from "../../core/basics/manual";
import {
  CA_VARIABLE,
  type ConnectionDescription,
  EXEC_API_VERSION,
  type OidcDescription,
  TOKEN_VARIABLE,
} from "../../core/contract/stack-description";
import { BOOKKEEPING } from "../../core/contract/addresses";
import { Secret } from "../secret";
import { interpolated, literal } from "../terraform/text";

/**
 * Empty values for every argument. The provider fills unset ones from `KUBE_*` variables, which could redirect a
 * deploy.
 */
const NOTHING_FROM_THE_ENVIRONMENT: KubectlProviderConfig = {
  host: "",
  insecure: false,
  clusterCaCertificate: "",
  tlsServerName: "",
  proxyUrl: "",
  token: "",
  username: "",
  password: "",
  clientCertificate: "",
  clientKey: "",
  loadConfigFile: false,
  configPath: "",
  configContext: "",
  configContextAuthInfo: "",
  configContextCluster: "",
};

/**
 * The number 1, which the guard computes from its check and its gate. The provider's settings use it, so that no object
 * is read before the check or written before the gate, even under `-target` or if it has left the code.
 */
const GUARD_PASSED = `local.${BOOKKEEPING.guard}passed`;

/**
 * The provider adds a token to the credentials of the context's user, and an API server goes by a client certificate
 * first. So a token comes with this user, who has no credentials.
 */
const TOKEN_USER = { name: "cdktf-devspace-token", file: join(PACKAGE_ROOT, "templates", "token-user.kubeconfig") };

/** A kubectl provider that connects only as `config` says, and only once the guard has passed. */
export function kubectlProvider(scope: Construct, config: KubectlProviderConfig): KubectlProvider {
  const provider = new KubectlProvider(scope, "kubectl", { ...NOTHING_FROM_THE_ENVIRONMENT, ...config });
  provider.addOverride("apply_retry_count", interpolated(`${GUARD_PASSED} * ${config.applyRetryCount ?? 1}`));
  return provider;
}

/** The variables of a connection to a tenant, and the arguments that they give the provider and the hooks. */
export class TenantConnection extends Construct {
  readonly providerConfig: KubectlProviderConfig;
  /** Templates, for a hook's query or environment. */
  readonly caData: string = "";
  readonly hasToken = interpolated(`nonsensitive(var.${TOKEN_VARIABLE} != "")`);

  constructor(scope: Construct, connection: ConnectionDescription) {
    super(scope, "connection");
    new TerraformVariable(this, TOKEN_VARIABLE, {
      type: "string",
      default: "",
      sensitive: true,
      nullable: false,
      description: `A bearer token that replaces the login, for CI. Set it as TF_VAR_${TOKEN_VARIABLE}.`,
    }).overrideLogicalId(TOKEN_VARIABLE);
    const token = interpolated(`trimspace(var.${TOKEN_VARIABLE})`);

    if (connection.type === "kubeconfig") {
      this.providerConfig = {
        token,
        loadConfigFile: true,
        configPaths: [TOKEN_USER.file, connection.path].map(literal),
        configContext: literal(connection.context),
        configContextAuthInfo: interpolated(`trimspace(var.${TOKEN_VARIABLE}) == "" ? "" : "${TOKEN_USER.name}"`),
      };
      return;
    }
    this.declareCa(connection);
    this.caData = interpolated(`var.${CA_VARIABLE}`);
    const args = connection.args.map((argument) =>
      typeof argument === "string" ? literal(argument) : argument.flag + Secret.variable(argument.variable).toString(),
    );
    this.providerConfig = {
      token,
      host: literal(connection.server),
      tlsServerName: literal(connection.tlsServerName ?? ""),
      proxyUrl: literal(connection.proxyUrl ?? ""),
      clusterCaCertificate: interpolated(`base64decode(var.${CA_VARIABLE})`),
      exec: { apiVersion: EXEC_API_VERSION, command: "kubectl", args },
    };
  }

  private declareCa({ caData, kubeconfig }: OidcDescription): void {
    const remedy = `Save the issued kubeconfig as ${kubeconfig} and synthesize again, or set TF_VAR_${CA_VARIABLE} to its certificate-authority-data.`;
    new TerraformVariable(this, CA_VARIABLE, {
      type: "string",
      default: caData,
      description: "The API's CA: certificate-authority-data of the issued kubeconfig.",
      validation: [
        {
          condition: interpolated(`can(regex("BEGIN CERTIFICATE", base64decode(var.${CA_VARIABLE})))`),
          errorMessage: literal(`The API's CA is missing, or is not base64 of a certificate. ${remedy}`),
        },
      ],
    }).overrideLogicalId(CA_VARIABLE);
  }
}
