import { entriesInside } from "../../../../core/contract/entries";
import { valueAt } from "../../../../core/basics/values";
import { UNKNOWN } from "../../../../core/terraform/template";
import { Inventory } from "../../../../core/workload/inventory";
import { workloadHoldsData } from "../../../../core/workload/protection";
import { findScaledAwayClaims } from "../../../../core/workload/scaling";
import { manifest, statefulSet } from "../../../support/workloads";

const requests = (storage: unknown) => ({ spec: { resources: { requests: { storage } } } });

test.each([
  [true, { storage: { size: "1Gi" } }],
  [true, { storage: { size: UNKNOWN } }],
  [true, { kafka: { storage: { type: "jbod", volumes: [{ size: "100Gi" }] } } }],
  [true, { volume: { size: "5Gi" } }],
  [true, { persistence: { storage: "20Gi" } }],
  [true, { nodeSets: [{ volumeClaimTemplates: [requests("5Gi")] }] }],
  [true, { storageSize: 10 }],
  [false, { size: 3, pool: { size: "1Gi" } }],
  [false, { persistence: { storage: "0" } }],
  [false, { storage: "s3", storageClass: "fast" }],
  [false, { resources: { requests: { "ephemeral-storage": "1Gi", memory: "1Gi" } } }],
  [false, { volumes: [{ ephemeral: { volumeClaimTemplate: requests("1Gi") } }] }],
])("whether a custom resource requests storage is %s for %j", (expected, spec) => {
  const object = manifest("example.com/v1", "Store", "a", { spec });
  expect(workloadHoldsData(object, object)).toBe(expected);
});

test.each([
  [{ replicas: 1 }, ["data-db-1", "data-db-2"]],
  [{ replicas: 0 }, ["data-db-0", "data-db-1", "data-db-2"]],
  [{ replicas: 3, ordinals: { start: 1 } }, ["data-db-0"]],
  [{ replicas: 4 }, []],
  [{ replicas: 1, persistentVolumeClaimRetentionPolicy: { whenScaled: "Retain" } }, []],
])("a StatefulSet of three that gets %j deletes %j", (change, claims) => {
  const { spec } = statefulSet("db", change);
  expect(findScaledAwayClaims(statefulSet("db", { replicas: 3 }), (path) => valueAt(spec, path))).toEqual(claims);
});

test("a StatefulSet spends only the keys of its own claims", () => {
  const keys = ["a/data-db-1", "a/data-db-2#2", "a/data-db-old-1", "b/data-db-1"].map(
    (key) => `PersistentVolumeClaim/${key}`,
  );
  expect(entriesInside("StatefulSet/a/db", keys)).toEqual(keys.slice(0, 2));
});

test("an object owns the data of what it owns, except the scratch claims of pods", () => {
  const owned = (apiVersion: string, kind: string, uid: string, owner: string): [string, any] => [
    `${kind}/${uid}`,
    manifest(apiVersion, kind, uid, { metadata: { uid, ownerReferences: [{ uid: owner }] } }),
  ];
  const objects = new Map([
    ...[owned("example.com/v1", "Store", "top", "shard"), owned("example.com/v1", "Shard", "shard", "top")],
    ...[owned("apps/v1", "StatefulSet", "set", "shard"), owned("v1", "Pod", "pod", "top")],
    ...[owned("v1", "PersistentVolumeClaim", "scratch", "pod"), owned("v1", "PersistentVolumeClaim", "other", "x")],
  ]);
  expect(new Inventory(objects).findOwnedData(objects.get("Store/top"))).toEqual(["StatefulSet/set"]);
});
