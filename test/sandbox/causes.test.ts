import { Kubernetes, Postgres, Redis, type TenantStack } from "../../constructs";
import { newDeployment } from "../support/deployment";
import { labelsOf, pod } from "../support/parts";
import { cli } from "../support/review";
import { succeed } from "../support/sandbox";

test("a failed wait and status show what a tenant can read of the cause", async () => {
  const deployment = await newDeployment();
  const { tenant } = deployment;
  const { api, name: namespace } = tenant;
  const [core, labels] = [`/api/v1/namespaces/${namespace}`, labelsOf("Postgres", "db")];
  await tenant.setFaults("Postgres", "db", { slowWorkloads: Infinity });
  await api.apply(pod("postgres-db-1", namespace, labels));
  const conditions = [{ type: "PodScheduled", status: "False", message: "0/3 nodes are available" }];
  await api.merge(`${core}/pods/postgres-db-1/status`, { status: { conditions } });
  await api.merge(`${core}/resourcequotas/tenant-quota/status`, { status: { used: { "requests.storage": "2Ti" } } });
  await api.apply({
    ...{ apiVersion: "cozystack.io/v1alpha1", kind: "Workload" },
    metadata: { name: "pvc-postgres-db-1", namespace, labels },
  });
  await api.apply({
    ...{ apiVersion: "v1", kind: "Event", metadata: { name: "claim", namespace } },
    involvedObject: { kind: "PersistentVolumeClaim", name: "postgres-db-1", namespace },
    ...{ type: "Warning", reason: "ProvisioningFailed", message: "no class \u001b[31mfast" },
    // Not before the object, which is made next.
    lastTimestamp: new Date(Date.now() + 3_600_000).toISOString(),
  });
  const causes = [
    "the tenant's quota of requests.storage is full: 2Ti of 2Ti in use",
    "volume claim postgres-db-1 is not bound",
    "pod postgres-db-1 is Pending: 0/3 nodes are available",
    "PersistentVolumeClaim postgres-db-1: ProvisioningFailed: no class \\u001b[31mfast",
  ];

  const code = (stack: TenantStack) => [new Postgres(stack, "db"), new Redis(stack, "fine", { waitForReady: false })];
  const failed = await deployment.synth(code, { readyTimeout: "2s" }).apply();
  expect(failed).toMatchObject({ code: 1, text: expect.stringContaining(causes.join(" ")) });

  await tenant.ready("Postgres", "db");
  const shown = await succeed(cli(deployment, ["status", "test"], { user: "view" }));
  expect(shown).toContain("postgres-db has 0 of 1 required pods ready");
  expect(shown.slice(shown.indexOf("Why")).trim().split("\n  ")).toEqual(["Why Postgres/db is not ready:", ...causes]);
});

test("a new version is waited for until the nodes report it, whatever else is deployed meanwhile", async () => {
  const deployment = await newDeployment();
  const { tenant } = deployment;
  const code = (version: "v1.32" | "v1.33", maxReplicas: number) => (stack: TenantStack) =>
    new Kubernetes(stack, "main", { version, nodeGroups: { md0: { minReplicas: 1, maxReplicas } } });
  await deployment.synth(code("v1.32", 2)).deploy();
  // A first deploy does not need to reach the cluster.
  expect(tenant.audit().filter(({ objectRef }) => /secrets$/.test(objectRef.resource))).toEqual([]);

  await tenant.setFaults("Kubernetes", "main", { holdNodes: true });
  for (const maxReplicas of [2, 3]) {
    const failed = await deployment.synth(code("v1.33", maxReplicas), { readyTimeout: "4s" }).apply();
    expect(failed).toMatchObject({
      code: 1,
      text: expect.stringMatching(/its nodes do not all run v1\.33 yet: kubernetes-main-md0-\S+ runs v1\.32/),
    });
  }

  await tenant.liftFaults("Kubernetes", "main");
  expect(await deployment.synth(code("v1.33", 3)).deploy()).toContain("Kubernetes/main is ready");
  expect((await deployment.plan()).code).toBe(0);
});
