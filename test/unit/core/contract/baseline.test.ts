import { Baseline } from "../../../../core/contract/baseline";

const cluster = (spec: object, message = "installed"): any => ({
  kind: "Kubernetes",
  metadata: { name: "main", uid: "u" },
  spec,
  status: { conditions: [{ type: "Ready", status: "True", message }] },
});
/** The baseline after deploys that each saw one of these objects and did not finish. */
const after = (...objects: any[]) =>
  objects.reduce((earlier: Baseline, object) => new Baseline(earlier.extendedBy([object])), new Baseline());

test("a Ready is stale while it stands beside another spec than it was first seen with", () => {
  const baseline = after(cluster({ size: 1 }), cluster({ size: 2 }));
  expect([1, 2, 3].map((size) => baseline.showsStaleReady(cluster({ size })))).toEqual([false, true, true]);
  expect(baseline.showsStaleReady(cluster({ size: 2 }, "upgraded"))).toBe(false);
});

test("a baseline forgets conditions and objects that are gone", () => {
  const upgraded = cluster({ size: 2 }, "upgraded");
  expect(after(cluster({ size: 1 })).extendedBy([upgraded])).toBe(new Baseline().extendedBy([upgraded]));
  expect(after(upgraded).extendedBy([])).toBe("");
});

test("nodes may lag after any unfinished change of version, also one that was taken back", () => {
  const [old, next] = [cluster({ version: "v1.32" }), cluster({ version: "v1.33" })];
  expect([after(), after(old)].map((baseline) => baseline.showsOtherVersion(old))).toEqual([false, false]);
  expect([after(old), after(old, next)].map((baseline) => baseline.showsOtherVersion(next))).toEqual([true, true]);
  expect(after(old, next).showsOtherVersion(old)).toBe(true);
});
