import { DataExternal } from "../../.gen/providers/external/data-external";
import type { KubectlProviderConfig } from "../../.gen/providers/kubectl/provider";
import { object } from "../../core/platform/schema/types";
import { EXEC_API_VERSION } from "../../core/contract/stack-description";
import { BOOKKEEPING, CLUSTER } from "../../core/contract/addresses";
import type { Fields } from "../../core/basics/values";
import type { ClusterEnvironment } from "../../core/contract/cluster-hooks";
import type { ResultOf } from "../../core/contract/hooks";
import { checkProps, setting } from "../props";
import { Secret } from "../secret";
import { checkedForCluster } from "../stack/guard";
import { shortHash } from "../../core/basics/hash";
import { FAIL_IF_REFUSED, hookCall, hookQuery, hookResult } from "../terraform/hook";
import { interpolated, quoted } from "../terraform/text";
import type { ClusterStack } from "./cluster-stack";

/** A webhook refuses connections for some seconds after its pods are ready, and discovery lags behind a CRD. */
const APPLY_RETRIES = 3;

/**
 * The provider's settings. The address and CA come from a data source, and the client key from a credential plugin,
 * which keeps the key out of the state and plans.
 */
export function clusterProviderConfig(stack: ClusterStack): KubectlProviderConfig {
  const plugin = hookCall("cluster/credential", clusterEnvironment(stack));
  const [command = "", ...args] = plugin.command;
  return {
    host: interpolated(hookResult<"cluster/address">(CLUSTER, "server")),
    clusterCaCertificate: interpolated(`base64decode(${hookResult<"cluster/address">(CLUSTER, "caData")})`),
    exec: { apiVersion: EXEC_API_VERSION, command, args, env: plugin.environment },
    applyRetryCount: APPLY_RETRIES,
  };
}

export function clusterEnvironment(stack: ClusterStack): ClusterEnvironment {
  return { DEVSPACE_CA_DATA: stack.tenantConnection.caData };
}

/** Finds the cluster at plan time. */
export function clusterBlocks(stack: ClusterStack): Fields {
  const { caData, hasToken } = stack.tenantConnection;
  const timeoutSeconds = String(stack.readyTimeoutSeconds);
  return {
    data: { external: { [BOOKKEEPING.cluster]: hookQuery("cluster/address", { caData, hasToken, timeoutSeconds }) } },
    locals: { [BOOKKEEPING.replaced]: interpolated(checkedForCluster("replaced")) },
  };
}

/** The template of an object's `force_new`. */
export function isReplaced(key: string): string {
  return interpolated(`contains(local.${BOOKKEEPING.replaced}, ${quoted(key)})`);
}

const secretReference = object({
  name: setting({
    forbidden: /[^-a-z0-9.]|^\./,
    problem: "is not a Secret's name; pass one such as db.credentialsSecret",
  }),
  key: setting({ forbidden: /[^-\w.]/, problem: "is not a key of a Secret; pass one such as a user's name" }),
});

export function tenantSecret(stack: ClusterStack, name: string, key: string): Secret {
  checkProps(`${stack.node.path}.tenantSecret`, secretReference, { name, key });
  const id = BOOKKEEPING.tenantSecret + shortHash(`${name}/${key}`);
  const source =
    (stack.internals.node.tryFindChild(id) as DataExternal | undefined) ?? declareRead(stack, id, name, key);
  return Secret.fromToken(source.result.lookup("value" satisfies keyof ResultOf<"tenant/tenant-secret">));
}

function declareRead(stack: ClusterStack, id: string, name: string, key: string): DataExternal {
  stack.bindings.push({ stack: stack.node.id, name: `${name}/${key}` });
  const query = hookQuery("tenant/tenant-secret", { caData: stack.tenantConnection.caData, name, key });
  const source = new DataExternal(stack.internals, id, query);
  source.overrideLogicalId(id);
  source.addOverride("depends_on", [CLUSTER]);
  source.addOverride("lifecycle", FAIL_IF_REFUSED);
  return source;
}
