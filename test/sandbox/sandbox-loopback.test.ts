import fs from "node:fs";
import net from "node:net";
import { parse } from "yaml";
import { Manifests } from "../../constructs";
import { ApiClient } from "../../sandbox/api-client";
import { listen } from "../../sandbox/servers/server";
import { Deployment } from "../support/deployment";
import { eventually, newTenant, succeed, type Tenant } from "../support/sandbox";
import { configMap, manifest, namespace, newWorkloads, widget, widgetCrd } from "../support/workloads";

// Everything here points at this listener, so even a sandbox that does call it stays on loopback.
let connections = 0;
const listener = net.createServer((socket) => {
  connections++;
  socket.destroy();
});
let port: number;
let tenant: Tenant;

beforeAll(async () => {
  port = await listen(listener);
  tenant = await newTenant();
});
afterAll(() => void listener.close());

const SERVICE = manifest("v1", "Service", "listener", { spec: { type: "ExternalName", externalName: "localhost" } });

const byUrl = () => ({ url: `https://127.0.0.1:${port}/` });
const byService = (namespace: string) => ({ service: { namespace, name: "listener", port } });

function webhooks(namespace: string) {
  const webhook = (name: string, clientConfig: object) => ({
    ...{ name: `${name}.example.com`, clientConfig, failurePolicy: "Fail" },
    ...{ sideEffects: "None", admissionReviewVersions: ["v1"] },
    namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": namespace } },
    rules: [{ apiGroups: [""], apiVersions: ["v1"], resources: ["configmaps"], operations: ["*"] }],
  });
  return ["Mutating", "Validating"].map((type) =>
    manifest("admissionregistration.k8s.io/v1", `${type}WebhookConfiguration`, "listener", {
      webhooks: [webhook("url", byUrl()), webhook("service", byService(namespace))],
    }),
  );
}

function convertedCrd(group: string, clientConfig: object) {
  const { spec, ...crd } = widgetCrd(["v1beta1", "v1"]);
  const conversion = { strategy: "Webhook", webhook: { conversionReviewVersions: ["v1"], clientConfig } };
  return { ...crd, metadata: { name: `widgets.${group}` }, spec: { ...spec, group, conversion } };
}

function apiService(group: string, namespace: string) {
  const priorities = { groupPriorityMinimum: 100, versionPriority: 100 };
  const spec = { group, version: "v1", insecureSkipTLSVerify: true, ...priorities, ...byService(namespace) };
  return manifest("apiregistration.k8s.io/v1", "APIService", `v1.${group}`, { spec });
}

/** All that can make an API server call out. */
const extensions = (namespace: string) => [
  SERVICE,
  ...webhooks(namespace),
  convertedCrd("url.example.com", byUrl()),
  convertedCrd("service.example.com", byService(namespace)),
  apiService("metrics.example.com", namespace),
];

/** Objects that the webhooks match. The Widgets are not of the version that is stored. */
const MATCHED = [
  configMap("matched"),
  ...["url", "service"].map((by) => ({ ...widget("matched"), apiVersion: `${by}.example.com/v1beta1` })),
];

function kubectlOf(kubeconfig: string, namespace: string) {
  return (command: string, items?: object[]) =>
    tenant.run("kubectl", ["--kubeconfig", kubeconfig, "--namespace", namespace, ...command.split(" ")], {
      input: JSON.stringify({ apiVersion: "v1", kind: "List", items }),
    });
}

async function expectMatchedObjectsWork(kubectl: ReturnType<typeof kubectlOf>) {
  await succeed(kubectl("create --filename=-", MATCHED));
  const kinds = "widgets.v1.url.example.com,widgets.v1.service.example.com";
  expect(await succeed(kubectl(`get ${kinds} --output=jsonpath={.items[*].spec.size}`))).toBe("1 1");
  await succeed(kubectl("delete --filename=-", MATCHED));
}

describe("a managed cluster", () => {
  let kubeconfig: string;

  test("takes a deploy of webhooks and an APIService, and calls none of them", async () => {
    await succeed(tenant.apply("Kubernetes", "main", {}));
    kubeconfig = await tenant.clusterKubeconfig("main");
    const apps = new Deployment(tenant, "terraform", "apps");
    apps.env = { TF_VAR_devspace_token: await tenant.token(), HOME: tenant.directory };
    apps.synthApp((app) => {
      const stack = newWorkloads({ readyTimeout: "60s" }, { tenant: tenant.name }, app);
      new Manifests(stack, "operator", { namespace: "ops", objects: [namespace("ops"), ...extensions("ops")] });
    });
    await apps.deploy();

    await expectMatchedObjectsWork(kubectlOf(kubeconfig, "ops"));
    expect(connections).toBe(0);
  });

  test("refuses the call even for an APIService that has kept its Service", async () => {
    const { clusters, users } = parse(fs.readFileSync(kubeconfig, "utf8"));
    const pem = (base64: string) => Buffer.from(base64, "base64").toString();
    const api = new ApiClient({
      server: clusters[0].cluster.server,
      ca: pem(clusters[0].cluster["certificate-authority-data"]),
      cert: pem(users[0].user["client-certificate-data"]),
      key: pem(users[0].user["client-key-data"]),
    });
    await api.apply(apiService("kept.example.com", "ops"));
    const unavailable = await eventually(async () => {
      const { status } = await api.find<any>("/apis/apiregistration.k8s.io/v1/apiservices/v1.kept.example.com");
      return status.conditions?.find(({ reason }: any) => reason === "FailedDiscoveryCheck");
    });
    api.close();
    expect(unavailable.message).toContain("The sandbox calls nothing that is deployed to it");
    expect(connections).toBe(0);
  });
});

test("the tenant's API server calls none of them either", async () => {
  const kubectl = kubectlOf(tenant.adminKubeconfig, tenant.name);
  await succeed(kubectl("create --filename=-", extensions(tenant.name)));
  try {
    await succeed(kubectl("wait --for=condition=Available apiservice/v1.metrics.example.com"));
    await succeed(
      kubectl("wait --for=condition=Established crd/widgets.url.example.com crd/widgets.service.example.com"),
    );
    await expectMatchedObjectsWork(kubectl);
  } finally {
    await succeed(kubectl("delete --filename=-", extensions(tenant.name)));
  }
  expect(connections).toBe(0);
});
