import { DataExternal } from "../../.gen/providers/external/data-external";
import type { KubectlProviderConfig } from "../../.gen/providers/kubectl/provider";
import { bodyJson } from "../../platform/body-json";
import { object } from "../../platform/schema/types";
import { BOOKKEEPING, EXEC_API_VERSION } from "../../platform/stack-description";
import type { Fields } from "../../platform/values";
import type {
  AddressQuery,
  ClusterEnvironment,
  ClusterPreflightQuery,
  TenantSecretQuery,
} from "../../platform/workload/hooks";
import { checkProps, setting } from "../props";
import { Secret } from "../secret";
import { shortHash } from "../terraform/body";
import { hookCommand } from "../terraform/hook";
import { interpolated } from "../terraform/text";
import type { WorkloadStack } from "./workload-stack";

const CLUSTER_NAME = "devspace_cluster";

/** Other data sources depend on it, so that a cluster that does not exist is the only error. */
const CLUSTER = `data.external.${CLUSTER_NAME}`;

/** A webhook refuses connections for some seconds after its pods are ready, and discovery lags behind a CRD. */
const APPLY_RETRIES = 3;

/** The address and CA come from a data source. The key comes from a plugin, and so stays out of state and plans. */
export function clusterProviderConfig(stack: WorkloadStack): KubectlProviderConfig {
  const [command = "", ...args] = hookCommand("cluster-credential");
  return {
    host: interpolated(`${CLUSTER}.result.server`),
    clusterCaCertificate: interpolated(`base64decode(${CLUSTER}.result.caData)`),
    exec: { apiVersion: EXEC_API_VERSION, command, args, env: { ...clusterEnvironment(stack) } },
    applyRetryCount: APPLY_RETRIES,
  };
}

export function clusterEnvironment(stack: WorkloadStack): ClusterEnvironment {
  return { DEVSPACE_CA_DATA: stack.tenantConnection.caData };
}

/** Finds the cluster at plan time, and refuses a plan that would lose an object or could not be applied. */
export function clusterBlocks(stack: WorkloadStack): Fields {
  const { caData, hasToken } = stack.tenantConnection;
  const addressQuery: AddressQuery = { caData, hasToken, timeoutSeconds: String(stack.readyTimeoutSeconds) };
  const query: ClusterPreflightQuery = { caData, definitions: bodyJson([...stack.definitions.values()]) };
  const postcondition = {
    condition: interpolated('self.result.refusal == ""'),
    error_message: interpolated("self.result.refusal"),
  };
  const external = {
    [CLUSTER_NAME]: { program: hookCommand("cluster-address"), query: addressQuery },
    [BOOKKEEPING.preflight]: {
      program: hookCommand("cluster-preflight"),
      query,
      depends_on: [CLUSTER],
      lifecycle: { postcondition: [postcondition] },
    },
  };
  return { data: { external } };
}

const secretReference = object({
  name: setting({
    forbidden: /[^-a-z0-9.]|^\./,
    problem: "is not a Secret's name; pass one such as db.credentialsSecret",
  }),
  key: setting({ forbidden: /[^-\w.]/, problem: "is not a key of a Secret; pass one such as a user's name" }),
});

export function tenantSecret(stack: WorkloadStack, name: string, key: string): Secret {
  checkProps(`${stack.node.path}.tenantSecret`, secretReference, { name, key });
  const id = `devspace_tenant_secret_${shortHash(`${name}/${key}`)}`;
  const source =
    (stack.internals.node.tryFindChild(id) as DataExternal | undefined) ?? declareRead(stack, id, name, key);
  return Secret.fromToken(source.result.lookup("value"));
}

function declareRead(stack: WorkloadStack, id: string, name: string, key: string): DataExternal {
  const query: TenantSecretQuery = { caData: stack.tenantConnection.caData, name, key };
  const source = new DataExternal(stack.internals, id, { program: hookCommand("tenant-secret"), query: { ...query } });
  source.overrideLogicalId(id);
  source.addOverride("depends_on", [CLUSTER]);
  return source;
}
