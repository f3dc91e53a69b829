import { readinessOfNodes } from "../../../../../core/platform/health/node-versions";

const node = (name: string, kubeletVersion: string, status = "True"): any => ({
  metadata: { name },
  status: { nodeInfo: { kubeletVersion }, conditions: [{ type: "Ready", status }] },
});
const cluster = (nodeGroups: object, name = "main"): any => ({
  kind: "Kubernetes",
  metadata: { name },
  spec: { version: "v1.33", nodeGroups },
});
const ONE = { web: { minReplicas: 1 } };
const WEB = "kubernetes-main-web-7f9cd-x2k4p";

test.each([
  [[node(WEB, "v1.33.13")], undefined],
  [[node(WEB, "v1.32.13")], `${WEB} runs v1.32.13`],
  [[node(WEB, "v1.330.0")], `${WEB} runs v1.330.0`],
  [[node(WEB, "v1.33.13", "Unknown")], `${WEB} is not ready`],
  [[], "kubernetes-main-web has 0 of 1 nodes"],
  [[node("kubernetes-main-md0-abcde-fghij", "v1.32.1")], "kubernetes-main-md0-abcde-fghij runs v1.32.1 (and 1 more)"],
])("nodes %#", (nodes, trouble) => {
  expect(readinessOfNodes(cluster(ONE), nodes)).toEqual(
    trouble
      ? { ready: false, message: `its nodes do not all run v1.33 yet: ${trouble}` }
      : { ready: true, message: "its nodes run v1.33" },
  );
});

test("a pool's nodes count for the pool alone, which may be older than its cluster", () => {
  const nodes = [node(WEB, "v1.33.1"), node("kubernetes-main-web-gpu-abcde-fghij", "v1.32.1")];
  const pool = (version: string): any => ({
    kind: "KubernetesNodes",
    metadata: { name: "main-web-gpu" },
    spec: { version, minReplicas: 1 },
  });
  const verdicts = [cluster(ONE), pool("v1.32"), pool("v1.33")].map((object) => readinessOfNodes(object, nodes).ready);
  expect(verdicts).toEqual([true, true, false]);
});

test("a node whose name was cut short is found", () => {
  const [name, group] = ["c".repeat(32), "g".repeat(20)];
  const cut = node(`${`kubernetes-${name}-${group}`.slice(0, 58)}x2k4p`, "v1.33.1");
  expect(readinessOfNodes(cluster({ [group]: { minReplicas: 1 } }, name), [cut]).ready).toBe(true);
});
