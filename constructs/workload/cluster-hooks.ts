import { DataExternal } from "../../.gen/providers/external/data-external";
import type { KubectlProviderConfig } from "../../.gen/providers/kubectl/provider";
import { bodyJson } from "../../platform/body-json";
import { object } from "../../platform/schema/types";
import { BOOKKEEPING, EXEC_API_VERSION } from "../../platform/stack-description";
import type { Fields } from "../../platform/values";
import type { ClusterEnvironment, ClusterQuery, TenantQuery, TenantSecretQuery } from "../../platform/workload/hooks";
import { checkProps, setting } from "../props";
import { Secret } from "../secret";
import { shortHash } from "../terraform/body";
import { hookCommand } from "../terraform/hook";
import { interpolated } from "../terraform/text";
import type { WorkloadStack } from "./workload-stack";

const PREFLIGHT = `data.external.${BOOKKEEPING.preflight}`;

/** A webhook refuses connections for some seconds after its pods are ready, and discovery lags behind a CRD. */
const APPLY_RETRIES = 3;

/** The address and CA come from a data source. The key comes from a plugin, and so stays out of state and plans. */
export function clusterProviderConfig(stack: WorkloadStack): KubectlProviderConfig {
  const [command = "", ...args] = hookCommand("cluster-credential");
  return {
    host: interpolated(`${PREFLIGHT}.result.server`),
    clusterCaCertificate: interpolated(`base64decode(${PREFLIGHT}.result.caData)`),
    exec: { apiVersion: EXEC_API_VERSION, command, args, env: { ...clusterEnvironment(stack) } },
    applyRetryCount: APPLY_RETRIES,
  };
}

export function clusterEnvironment(stack: WorkloadStack): ClusterEnvironment {
  return { DEVSPACE_CA_DATA: stack.tenantConnection.caData };
}

/** Finds the cluster at plan time, and refuses a plan that would lose an object or could not be applied. */
export function clusterBlocks(stack: WorkloadStack): Fields {
  const query: ClusterQuery = {
    ...tenantQuery(stack),
    definitions: bodyJson([...stack.definitions.values()]),
    timeoutSeconds: String(stack.readyTimeoutSeconds),
  };
  const postcondition = {
    condition: interpolated('self.result.refusal == ""'),
    error_message: interpolated("self.result.refusal"),
  };
  const block = { program: hookCommand("cluster-preflight"), query, lifecycle: { postcondition: [postcondition] } };
  return { data: { external: { [BOOKKEEPING.preflight]: block } } };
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
  const query: TenantSecretQuery = { ...tenantQuery(stack), name, key };
  const source = new DataExternal(stack.internals, id, { program: hookCommand("tenant-secret"), query: { ...query } });
  source.overrideLogicalId(id);
  // Where nothing is deployed yet, the missing cluster is then the only error.
  source.addOverride("depends_on", [PREFLIGHT]);
  return source;
}

function tenantQuery({ tenantConnection: { caData, hasToken } }: WorkloadStack): TenantQuery {
  return { caData, hasToken };
}
