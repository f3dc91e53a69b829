import { eventually, newTenant, succeed } from "../support/sandbox";

const claim = {
  apiVersion: "v1",
  kind: "PersistentVolumeClaim",
  metadata: { name: "data" },
  spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } },
};

function workload(kind: string, name: string) {
  const labels = { app: name };
  const template = { metadata: { labels }, spec: { containers: [{ name, image: "nginx" }] } };
  return { apiVersion: "apps/v1", kind, metadata: { name }, spec: { selector: { matchLabels: labels }, template } };
}

test("a Kubernetes object gets a cluster, in which workloads roll out and can be deleted", async () => {
  const tenant = await newTenant();
  await tenant.setFaults("Kubernetes", "main", { holdRollout: ["late"] });
  await succeed(tenant.apply("Kubernetes", "main", {}));
  const kubeconfig = await tenant.clusterKubeconfig("main");
  const kubectl = (command: string, input?: string) =>
    tenant.run("kubectl", ["--kubeconfig", kubeconfig, "--namespace=apps", ...command.split(" ")], { input });

  await succeed(kubectl("create namespace apps"));
  expect(await tenant.api.find("/api/v1/namespaces/apps")).toBeUndefined();
  const items = [
    claim,
    workload("Deployment", "late"),
    ...["Deployment", "StatefulSet", "DaemonSet"].map((kind) => workload(kind, "web")),
  ];
  await succeed(kubectl("create --filename=-", JSON.stringify({ apiVersion: "v1", kind: "List", items })));
  await succeed(kubectl("rollout status --timeout=60s deployment/web statefulset/web daemonset/web"));

  expect(await succeed(kubectl("rollout status --watch=false deployment/late"))).toContain("Waiting");
  await tenant.liftFaults("Kubernetes", "main");
  await succeed(kubectl("rollout status --timeout=60s deployment/late"));

  await succeed(kubectl("delete --cascade=foreground --timeout=60s persistentvolumeclaim/data deployment/web"));
  await succeed(kubectl("delete --timeout=60s namespace apps"));

  await tenant.removeClusters();
  await eventually(async () => !(await tenant.get("Kubernetes", "main")));
  expect((await kubectl("get --raw /version")).stderr).toContain("refused");
});
