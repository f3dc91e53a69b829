import { formatPath } from "../../../../core/basics/values";
import { publishedChart, referenceOf } from "../../../../core/workload/charts/chart-reference";
import { checkWorkload } from "../../../../core/workload/check";
import { withoutControllerFields } from "../../../../core/workload/controller-fields";
import { hasDeletePolicy, inHookOrder } from "../../../../core/workload/charts/helm-hooks";
import { deployment, manifest } from "../../../support/workloads";

test("an item that is in a merged list twice is an error, but not a port of another protocol", () => {
  const web = deployment("web");
  Object.assign(web.spec.template.spec.containers[0], {
    env: [{ name: "MODE", value: "a" }, { name: "OTHER" }, { name: "MODE", value: "b" }],
    ports: [{ containerPort: 53 }, { containerPort: 53, protocol: "UDP" }, { containerPort: 53, protocol: "TCP" }],
  });
  expect(
    checkWorkload({ ...web, name: "web" }, web).map(
      ({ severity, path, message }) => `${severity} ${formatPath(path.slice(5))} ${message}`,
    ),
  ).toEqual([
    'error env[2].name "MODE" is in the list twice, which the API refuses; keep one',
    "error ports[2].containerPort 53 is in the list twice, which the API refuses; keep one",
  ]);
});

test.each<[string | null, Record<string, string>, string | undefined]>([
  ["", {}, undefined],
  [null, {}, undefined],
  ["b3du", { "cert-manager.io/inject-ca-from": "ops/webhook" }, undefined],
  ["b3du", {}, "b3du"],
])("a CA bundle of %j with the annotations %j is sent as %j", (caBundle, annotations, sent) => {
  const service = manifest("apiregistration.k8s.io/v1", "APIService", "a", {
    metadata: { annotations },
    spec: { caBundle },
  });
  expect(withoutControllerFields(service, service).spec).toEqual({ caBundle: sent });
});

test("hooks run by weight and then by name, and by default are deleted before their next run", () => {
  const hook = (name: string, weight?: string) =>
    manifest("batch/v1", "Job", name, { metadata: { annotations: { "helm.sh/hook-weight": weight } } });
  const hooks = [hook("ten", "10"), hook("b"), hook("two", "2"), hook("a", "heavy"), hook("first", "-1")];
  expect(inHookOrder(hooks).map(({ metadata }: any) => metadata.name)).toEqual(["first", "a", "b", "two", "ten"]);
  expect([hasDeletePolicy(hooks[0], "before-hook-creation"), hasDeletePolicy(hooks[0], "hook-failed")]).toEqual([
    true,
    false,
  ]);
});

describe("a published chart", () => {
  test.each([
    [{ repo: "https://example.com/charts/", chart: "a", version: "v1.2.3" }, "https://example.com/charts/a:v1.2.3"],
    [{ chart: "oci://example.com:5000/b/a", version: "1.2.3-rc.1" }, "oci://example.com:5000/b/a:1.2.3-rc.1"],
    [{ chart: "oci://example.com:5000/a:1.2.3" }, "oci://example.com:5000/a:1.2.3"],
    [{ repo: "oci://example.com/b", chart: "a", version: "1.2.3" }, "oci://example.com/b/a:1.2.3"],
  ])("%j is locked as %s", (props, reference) => {
    expect(referenceOf(publishedChart(props)!)).toBe(reference);
  });

  test.each([
    [{ repo: "https://example.com", chart: "a" }, "needs a version"],
    [{ repo: "https://example.com", chart: "a", version: "^1.2.0" }, 'cannot be locked at "^1.2.0"'],
    [{ repo: "stable", chart: "a", version: "1.0.0" }, "is not a repository's URL"],
    [{ repo: "https://example.com", chart: "--help", version: "1.0.0" }, "is not the name of a chart"],
    [{ chart: "oci://me:hunter2@example.com/a:1.0.0" }, /^(?!.*hunter2)the URL has a user/],
    [{ chart: "oci://example.com/a:1.0.0", version: "2.0.0" }, "names another version"],
    [{ chart: "charts/a", version: "1.0.0" }, "set repo too"],
  ])("%j is refused", (props, message) => {
    expect(() => publishedChart(props)).toThrow(message);
  });
});
