import { TerraformResource } from "cdktf";
import { Manifests, type WorkloadStack } from "../../../../constructs";
import { synthesized } from "../../../support/synth";
import {
  configMap,
  deployment,
  manifest,
  namespace,
  newWorkloads,
  widget,
  widgetCrd,
} from "../../../support/workloads";

function add(stack: WorkloadStack, id: string, objects: any[], props = {}) {
  return new Manifests(stack, id, { namespace: "ops", objects, ...props });
}

/** The edges of Terraform's graph, from each address to what it needs. */
function edgesOf(stack: WorkloadStack) {
  const { resource, data, locals } = synthesized(stack);
  const edges = new Map<string, string[]>();
  for (const [type, blocks] of Object.entries<any>({ ...resource, "data.external": data.external }))
    for (const [name, block] of Object.entries<any>(blocks))
      edges.set(`${type}.${name}`, [...(block.depends_on ?? []), ...(block.lifecycle?.replace_triggered_by ?? [])]);
  for (const [name, value] of Object.entries(locals))
    edges.set(`local.${name}`, JSON.stringify(value).match(/kubectl_manifest\.[\w-]+/g) ?? []);
  return edges;
}

/** How `later` follows `earlier`: once that is ready, once it is applied, or not at all. */
function orderIn(stack: WorkloadStack) {
  const edges = edgesOf(stack);
  const address = (name: string) => stack.objects.find((object) => object.name === name)!.address;
  return (earlier: string, later: string) => {
    const needed = new Set(edges.get(address(later)));
    for (const next of needed) edges.get(next)?.forEach((edge) => needed.add(edge));
    expect(needed).not.toContain(address(later));
    const waits = [...needed].filter((node) => node.startsWith("data.external.devspace_ready"));
    if (waits.some((wait) => edges.get(wait)!.includes(address(earlier)))) return "ready";
    return needed.has(address(earlier)) ? "applied" : "unordered";
  };
}

const CRD = "widgets.example.com";

test("tiers run across the whole stack, whatever the order in the code", () => {
  const stack = newWorkloads();
  add(stack, "a", [
    widget("gear"),
    manifest("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "hook"),
  ]);
  add(stack, "b", [deployment("operator"), configMap("settings"), widgetCrd(), namespace("ops")]);
  const order = orderIn(stack);
  expect([
    order("ops", "settings"),
    order("settings", "operator"),
    order("operator", "hook"),
    order("hook", "gear"),
  ]).toEqual(Array(4).fill("applied"));
  expect([order(CRD, "settings"), order("operator", "gear")]).toEqual(["ready", "ready"]);
});

test("waitForReady: false keeps the order, and waives every wait but a CRD's", () => {
  const stack = newWorkloads();
  add(stack, "a", [widget("gear"), deployment("operator"), widgetCrd()], { waitForReady: false });
  const order = orderIn(stack);
  expect([order(CRD, "gear"), order("operator", "gear")]).toEqual(["ready", "applied"]);
});

test("dependsOn puts a Deployment after the custom resource that it needs", () => {
  const stack = newWorkloads();
  add(stack, "operator", [deployment("operator"), widgetCrd()]);
  add(stack, "web", [deployment("web")], { dependsOn: [add(stack, "secrets", [widget("secret")])] });
  const order = orderIn(stack);
  expect([order("operator", "secret"), order("secret", "web"), order("web", "secret")]).toEqual([
    "ready",
    "ready",
    "unordered",
  ]);
});

describe("a Deployment that mounts a Secret", () => {
  const mounting = (secret: object) => {
    const web = deployment("web");
    web.spec.template.spec.volumes = [{ name: "tls", secret }];
    return web;
  };
  const certificate = { ...widget("gear"), spec: { secretName: "tls" } };

  test.each<[string, object, any[], any[], string]>([
    ["of its own chart's custom resource", { secretName: "any" }, [certificate], [], "applied"],
    ["that a custom resource names", { secretName: "tls" }, [], [certificate], "applied"],
    ["that is named after a custom resource", { secretName: "gear-app" }, [], [certificate], "applied"],
    ["of no custom resource", { secretName: "other" }, [], [certificate], "ready"],
    ["that is optional", { secretName: "tls", optional: true }, [certificate], [], "ready"],
    ["that the stack declares", { secretName: "tls" }, [certificate], [manifest("v1", "Secret", "tls")], "ready"],
  ])("%s", (_title, secret, own, others, before) => {
    const stack = newWorkloads();
    add(stack, "operator", [deployment("operator"), ...others]);
    const web = add(stack, "web", [mounting(secret), ...own]);
    add(stack, "later", [widget("later")], { dependsOn: [web] });
    const order = orderIn(stack);
    expect([order("operator", "gear"), order("web", "gear"), order("web", "later")]).toEqual([
      "ready",
      before,
      "ready",
    ]);
  });
});

test("objects follow their CRD and their namespace when dependsOn has put those off", () => {
  const stack = newWorkloads();
  add(stack, "loose", [widget("gear")], { namespace: "default" });
  add(stack, "settings", [configMap("settings")]);
  const first = add(stack, "first", [deployment("certificates")], { namespace: "default" });
  add(stack, "operator", [deployment("operator"), widgetCrd(), namespace("ops")], { dependsOn: [first] });
  const order = orderIn(stack);
  expect([order("certificates", CRD), order("operator", "gear"), order("ops", "settings")]).toEqual([
    "ready",
    "ready",
    "applied",
  ]);
});

test("a dependsOn that the tiers already meet changes nothing", () => {
  const stack = newWorkloads();
  add(stack, "operator", [deployment("operator")], { dependsOn: [add(stack, "crds", [widgetCrd()])] });
  add(stack, "loose", [widget("gear")]);
  expect(orderIn(stack)("operator", "gear")).toBe("ready");
});

test("dependsOn takes Terraform resources", () => {
  const stack = newWorkloads();
  const other = new TerraformResource(stack, "other", { terraformResourceType: "terraform_data" });
  add(stack, "a", [configMap("settings")], { dependsOn: [other] });
  expect(edgesOf(stack).get("kubectl_manifest.configmap_ops_settings_v1")).toContain("terraform_data.other");
});

test("a circle is named", () => {
  const stack = newWorkloads();
  add(stack, "b", [namespace("ops")], { dependsOn: [add(stack, "a", [deployment("web")])] });
  expect(() => synthesized(stack)).toThrow("goes in a circle (apps/b needs apps/a needs apps/b)");
});

test("edges grow linearly, also across dependsOn", () => {
  const edgeCount = (size: number) => {
    const stack = newWorkloads();
    const many = (prefix: string) =>
      Array.from({ length: size }, (_, i) =>
        [namespace, configMap, deployment, widget].map((make) => make(`${prefix}${i}`)),
      ).flat();
    add(stack, "b", many("b"), { dependsOn: [add(stack, "a", many("a"))] });
    return [...edgesOf(stack).values()].flat().length;
  };
  expect(edgeCount(20) - edgeCount(1)).toBe(19 * (edgeCount(2) - edgeCount(1)));
});
