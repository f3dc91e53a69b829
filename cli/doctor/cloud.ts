import type { StackDescription } from "../../core/contract/stack-description";
import { UserError } from "../../core/basics/user-error";
import { givenToken, tenantAccess } from "../../client/api/access";
import { Kubectl } from "../../client/api/kubectl";
import { ClusterAbsentError, clusterKubectl, readClusterAdmin } from "../../client/api/managed-cluster";
import { servedKinds } from "../../client/api/tenant-kinds";
import { identify, signedInAs } from "../lib/login/identity";
import { type Plugin, pluginOf } from "../lib/login/plugin";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { checkCa, checkKubeconfig } from "./connection";
import { Examination, failureOf, type Finding, ok, type Outcome, skipped, TIME_LIMIT_SECONDS } from "./finding";
import { checkIssuer } from "./issuer";
import { checkSchema } from "./schema";
import { checkKinds, checkNamespace, checkRights, rightsIn } from "./tenant";
import { checkKubectl, checkKubelogin, checkNode, checkTerraform } from "./tools";

/** Checks each step that the provider takes to reach the tenant. Changes nothing in the cloud. */
export async function examineCloud(
  { description: stack, config }: SynthesizedStack,
  report: (finding: Finding) => void,
): Promise<void> {
  const plugin = once(() => pluginOf(stack.connection));
  const kubectl = once(() => new Kubectl(tenantAccess(stack), TIME_LIMIT_SECONDS));
  const identity = once(() => identify(kubectl()));
  const rights = once(() => rightsIn(kubectl(), stack.tenant));
  const served = once(() => servedKinds(kubectl()));

  const examination = new Examination(report);
  await examination.run("node", () => checkNode(process.versions.node));
  await examination.run("terraform", () => checkTerraform(stack.state));
  await examination.require("kubectl", checkKubectl);
  await examination.require("kubelogin", () => checkPlugin(plugin));
  await examination.require("kubeconfig", () => checkKubeconfig(stack));
  await examination.require("ca", () => checkCa(stack));
  await examination.require("issuer", () => checkIssuer(plugin()));
  await examination.require("login", async () => ok(signedInAs(await identity()) + (givenToken() ? ", by token" : "")));
  await examination.require("namespace", async () =>
    checkNamespace(kubectl(), stack.tenant, await identity(), await rights()),
  );
  await examination.run("rights", async () => checkRights(stack, await served(), await rights()));
  await examination.run("kinds", async () => checkKinds(stack, config, await served()));
  await examination.run("schema", async () => checkSchema(kubectl(), stack, await served()));
  if (stack.cluster !== undefined) await examination.run("cluster", () => checkCluster(stack));
}

function checkPlugin(plugin: () => Plugin | undefined): Outcome {
  try {
    return checkKubelogin(plugin());
  } catch (error) {
    // A later check reports what is wrong with the kubeconfig or a variable.
    if (error instanceof UserError) return skipped("the login's command is not known");
    throw error;
  }
}

async function checkCluster(stack: StackDescription): Promise<Outcome> {
  try {
    const admin = await readClusterAdmin(stack);
    const version = await clusterKubectl(stack, admin, TIME_LIMIT_SECONDS).get<{ gitVersion: string }>("/version");
    return ok(`Kubernetes ${version.gitVersion} answers at ${admin.cluster.server}`);
  } catch (error) {
    // Before the first deploy there is no cluster, and nothing is wrong.
    if (error instanceof ClusterAbsentError && !error.object) return { ...failureOf(error), status: "warning" };
    throw error;
  }
}

/** Computes a value for the first check that needs it. */
function once<T>(compute: () => T): () => T {
  let cached: { readonly value: T } | undefined;
  return () => (cached ??= { value: compute() }).value;
}
