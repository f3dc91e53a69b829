import fc from "fast-check";
import { BUILT_IN_KINDS } from "../../../../core/kubernetes/built-in-kinds";
import { workloadLogicalId } from "../../../../core/contract/addresses";
import { workloadKey } from "../../../../core/contract/keys";
import { workloadKeyProblem } from "../../../../core/contract/key-problems";
import { otherVersions } from "../../../../core/kubernetes/versions";

// A failure here means that deployed objects would be deleted and made again.
test.each([
  ["v1", "Namespace", undefined, "shop", "Namespace/shop", "namespace_shop_v1"],
  ["apps/v1", "Deployment", "shop", "web", "Deployment/shop/web", "deployment_shop_web_v1"],
  [
    "rbac.authorization.k8s.io/v1",
    "ClusterRole",
    undefined,
    "system:a.b",
    "ClusterRole/system:a.b",
    "clusterrole_system-a-b__9f229747b9_v1",
  ],
  [
    "serving.knative.dev/v1beta1",
    "Service",
    "shop",
    "web",
    "Service.serving.knative.dev/shop/web",
    "service_shop_web__09de2f0014_v1beta1",
  ],
])("the stored names of a %s %s", (apiVersion, kind, namespace, name, key, logicalId) => {
  expect(workloadKey({ apiVersion, kind, namespace, name })).toBe(key);
  expect(workloadLogicalId({ apiVersion, kind, namespace, name })).toBe(logicalId);
});

test("the kinds whose keys have no group are a stored format", () => {
  expect(BUILT_IN_KINDS.size).toBe(58);
});

test("different objects get different valid addresses, and keys that allowDestroy takes", () => {
  const name = fc.string({ unit: fc.constantFrom(..."aA-_.: é"), minLength: 1, maxLength: 3 });
  const type = fc.constantFrom(
    { apiVersion: "v1", kind: "Service", namespace: "a" },
    { apiVersion: "v1", kind: "Service", namespace: "a-a" },
    { apiVersion: "a.io/v1", kind: "Service", namespace: "a" },
    { apiVersion: "a.io/v1", kind: "Service" },
    { apiVersion: "b.io/v1", kind: "Service" },
    { apiVersion: "rbac.authorization.k8s.io/v1", kind: "ClusterRole" },
  );
  const object = fc.tuple(type, name).map(([rest, name]) => ({ ...rest, name }));
  const objects = fc.uniqueArray(object, {
    selector: (value) => JSON.stringify(value),
    minLength: 100,
    maxLength: 200,
  });
  const property = fc.property(objects, (all) => {
    const [keys, ids] = [all.map(workloadKey), all.map((one) => workloadLogicalId(one))];
    expect([new Set(keys).size, new Set(ids).size]).toEqual([all.length, all.length]);
    expect(ids.filter((id) => !/^[a-z][\w-]*$/.test(id))).toEqual([]);
    expect(keys.filter(workloadKeyProblem)).toEqual([]);
  });
  fc.assert(property, { seed: 7, numRuns: 10 });
});

test.each([
  ["shop", "is not a key"],
  ["Namespce/shop", 'did you mean "Namespace"?'],
  ["Widget/shop/a", 'add its API group, as in "Widget.example.com/…"'],
  ["StatefulSet.apps/shop/a", 'leave out ".apps"'],
  ["PersistentVolumeClaim/data", 'write "PersistentVolumeClaim/<namespace>/data"'],
  ["Namespace/a/b", 'write "Namespace/b"'],
])("allowDestroy refuses %s", (key, remedy) => {
  expect(workloadKeyProblem(key)).toContain(remedy);
});

test("an object may have been deployed in any customary version but its own", () => {
  const versions = (apiVersion: string, kind: string, known: string[] = []) =>
    otherVersions({ apiVersion, kind }, known);
  expect(versions("a.io/v1beta1", "A", ["v1beta1", "v9"]).join(" ")).toBe(
    "v1 v1alpha1 v1alpha2 v1alpha3 v1beta2 v1beta3 v9",
  );
  expect(versions("a.io/v2", "A")).toEqual(expect.arrayContaining(["v1", "v1beta1", "v2beta2"]));
  expect(versions("autoscaling/v1", "HorizontalPodAutoscaler")).toContain("v2");
  expect(versions("apps/v1", "Deployment", ["v9"])).toEqual([]);
});
