import { Manifests, Secret } from "../../constructs";
import { Deployment } from "../support/deployment";
import { cli, report, risksOf } from "../support/review";
import { newTenant, succeed } from "../support/sandbox";
import { claim, configMap, manifest, newWorkloads, widget, widgetCrd } from "../support/workloads";

test("a workload stack is reviewed before its cluster exists, across an API version, and in its history", async () => {
  const tenant = await newTenant();
  const apps = new Deployment(tenant, "terraform", "apps");
  // The provider keeps its discovery cache in HOME.
  apps.env = { TF_VAR_devspace_token: await tenant.token(), HOME: tenant.directory, TF_VAR_password: "first-hunter2" };
  const declare = (objects: Record<string, unknown>[]) =>
    apps.synthApp((app) => {
      const stack = newWorkloads({ readyTimeout: "60s" }, { tenant: tenant.name }, app);
      const login = manifest("v1", "Secret", "login", { stringData: { password: Secret.variable("password") } });
      const shared = [widgetCrd(["v1beta1", "v1"]), configMap("settings", { mode: "on" }), login];
      new Manifests(stack, "bundle", { namespace: "default", objects: [...shared, ...objects] });
    });

  declare([widget("gear", "v1beta1"), claim("data")]);
  const early = await report(apps);
  expect(early.cluster).toEqual({ name: "main", exists: false });
  expect(early.changes.map(({ action }) => action)).toEqual(Array(5).fill("create"));
  expect(early.warnings).toEqual([expect.stringContaining("the cluster main does not exist yet")]);

  await succeed(tenant.apply("Kubernetes", "main", {}));
  const kubeconfig = await tenant.clusterKubeconfig("main");
  await apps.deploy();
  const patch = ["patch", "configmap/settings", '--patch={"data":{"mode":"off"}}'];
  await succeed(tenant.run("kubectl", ["--kubeconfig", kubeconfig, "--namespace=default", ...patch]));

  const astray = manifest("v1", "ConfigMap", "astray", { metadata: { namespace: "absent" } });
  declare([widget("gear", "v1"), astray]);
  const later = await report(apps, [], { env: { TF_VAR_password: "second-hunter2" } });
  expect(risksOf(later)).toEqual([
    "destroys PersistentVolumeClaim/default/data",
    "blocked ConfigMap/default/settings",
    "blocked Namespace/absent",
  ]);
  expect(later.allowDestroy).toBe('allowDestroy: ["PersistentVolumeClaim/default/data"]');
  expect(later.resources).toEqual([]);
  expect(later.changes).toEqual([
    { object: "ConfigMap/absent/astray", action: "create", fields: [] },
    { object: "PersistentVolumeClaim/default/data", action: "destroy", fields: [] },
    {
      object: "Secret/default/login",
      action: "update",
      fields: [{ path: "data.password", before: "(secret)", after: "(secret)" }],
    },
    {
      object: "Widget.example.com/default/gear",
      action: "update",
      fields: [{ path: "apiVersion", before: "example.com/v1beta1", after: "example.com/v1" }],
    },
  ]);
  expect(later.drift).toEqual([
    {
      object: "ConfigMap/default/settings",
      event: "edited",
      fields: [{ path: "data.mode", before: "on", after: "off", deploy: "conflicts" }],
    },
  ]);

  const revisions = JSON.parse(await succeed(cli(apps, ["history", "apps", "--format=json"])));
  expect(revisions.flatMap(({ changes }: any) => changes)).toEqual(
    expect.arrayContaining(early.changes.map(({ object, action }) => ({ object, action }))),
  );
});
