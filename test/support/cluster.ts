import type { WorkloadStack } from "../../constructs";
import { Deployment } from "./deployment";
import { newTenant, succeed } from "./sandbox";
import { newWorkloads, type WorkloadProps } from "./workloads";

/** A fresh tenant's managed cluster, and the stack `apps` that deploys to it. */
export async function newCluster() {
  const tenant = await newTenant();
  process.env.PATH = tenant.env.PATH;
  const apps = new Deployment(tenant, "terraform", "apps");
  // The provider keeps its discovery cache in HOME.
  apps.env = { TF_VAR_devspace_token: await tenant.token(), HOME: tenant.directory };
  await succeed(tenant.apply("Kubernetes", "main", {}));
  const flags = ["--kubeconfig", await tenant.clusterKubeconfig("main"), "--namespace=default"];

  const kubectl = (args: string[], input?: object) =>
    succeed(tenant.run("kubectl", [...flags, ...args], { input: JSON.stringify(input) }));
  return {
    ...{ tenant, apps, kubectl },
    helm: (args: string[]) => succeed(tenant.run("helm", [...flags, ...args], { env: { HOME: tenant.directory } })),
    declare: (define: (stack: WorkloadStack) => unknown, props: WorkloadProps = {}) =>
      apps.synthApp((app) => define(newWorkloads({ readyTimeout: "60s", ...props }, { tenant: tenant.name }, app))),
    /** The objects of some kinds in all namespaces, by `Kind/name`. */
    async live(kinds: string): Promise<Record<string, any>> {
      const { items } = JSON.parse(await kubectl(["get", kinds, "--all-namespaces", "--output=json"]));
      return Object.fromEntries(items.map((item: any) => [`${item.kind}/${item.metadata.name}`, item]));
    },
  };
}

export type Cluster = Awaited<ReturnType<typeof newCluster>>;

export function expectInOrder(output: string, ...lines: (RegExp | string)[]) {
  const positions = lines.map((line) => (typeof line === "string" ? output.indexOf(line) : output.search(line)));
  expect(lines.filter((_line, index) => positions[index] < 0)).toEqual([]);
  expect(positions).toEqual(positions.toSorted((a, b) => a - b));
}
