import { causesOf } from "../../../../../core/platform/health/causes";
import { leftoversIn } from "../../../../../core/platform/health/leftovers";
import { labelsOf } from "../../../../support/parts";

const postgres = (name: string): any => ({
  kind: "Postgres",
  metadata: { name, creationTimestamp: "2026-01-01T12:00:00Z" },
});
const part = (name: string, status: object, owner = "db", metadata = {}): any => ({
  metadata: { name, labels: labelsOf("Postgres", owner), ...metadata },
  status,
});
const event = (kind: string, name: string, message: string, time = "12:01", type = "Warning") => ({
  ...{ type, reason: "Failed", message, metadata: {} },
  involvedObject: { kind, name },
  lastTimestamp: `2026-01-01T${time}:00Z`,
});
const causes = (parts: object) =>
  causesOf(postgres("db"), { workloads: [], pods: [], events: [], quotas: [], ...parts }, [postgres("db-2")]);

const container = (state: object, lastState = {}) => [{ name: "postgres", state, lastState }];

test.each<[object, string | undefined]>([
  [{ phase: "Running", conditions: [{ type: "Ready", status: "True" }] }, undefined],
  [{ phase: "Succeeded" }, undefined],
  [{}, "Pending"],
  [{ phase: "Running" }, "running but not ready"],
  [{ phase: "Failed", reason: "Evicted" }, "Failed: Evicted"],
  [
    { phase: "Pending", conditions: [{ type: "PodScheduled", status: "False", message: "Insufficient memory" }] },
    "Pending: Insufficient memory",
  ],
  [
    { phase: "Pending", initContainerStatuses: container({ waiting: { reason: "ErrImagePull", message: "no tag" } }) },
    "Pending: container postgres is in ErrImagePull (no tag)",
  ],
  [
    {
      phase: "Running",
      initContainerStatuses: container({ terminated: { reason: "Completed", exitCode: 0 } }),
      containerStatuses: container(
        { waiting: { reason: "CrashLoopBackOff", message: "back-off 40s" } },
        { terminated: { reason: "OOMKilled", exitCode: 137, message: "password=hunter2" } },
      ),
    },
    "running but not ready: container postgres is in CrashLoopBackOff and ended with OOMKilled (exit code 137)",
  ],
])("a pod with %j", (status, expected) => {
  expect(causes({ pods: [part("p", status), part("other", status, "db-2")] })).toEqual(
    expected ? [`pod p is ${expected}`] : [],
  );
});

test("a full quota, an unbound claim and a balancer without an address are causes", () => {
  const hard = { "requests.storage": "2Ti", "limits.cpu": "64", "services.nodeports": "0" };
  const used = { "requests.storage": "2048Gi", "limits.cpu": "63500m", "services.nodeports": "0" };
  const workloads = [
    part("pvc-postgres-db-1", { operational: false }),
    part("pvc-postgres-db-2", { operational: true }),
    part("svc-postgres-db-external", {}),
    part("pod-postgres-db-1", { operational: false }),
  ];
  expect(causes({ quotas: [{ status: { hard, used } }], workloads })).toEqual([
    "the tenant's quota of requests.storage is full: 2048Gi of 2Ti in use",
    "volume claim postgres-db-1 is not bound",
    "load balancer postgres-db-external has no address",
  ]);
});

test("warnings count by their object's labels or longest release name, newest first, and none from before it", () => {
  const events = [
    event("HelmRelease", "postgres-db", "first"),
    event("HelmRelease", "postgres-db", "first", "12:02"),
    event("Pod", "postgres-db-2", "its second instance", "12:03"),
    event("HelmRelease", "postgres-db-2", "the neighbour's"),
    event("HelmRelease", "postgres-dbx", "a stranger's"),
    event("HelmRelease", "postgres-db", "an earlier object's", "11:59"),
    event("HelmRelease", "postgres-db", "no warning", "12:04", "Normal"),
  ];
  expect(causes({ events, pods: [part("postgres-db-2", { phase: "Succeeded" })] })).toEqual([
    "Pod postgres-db-2: Failed: its second instance",
    "HelmRelease postgres-db: Failed: first",
  ]);
});

test("many causes of one sort are cut short", () => {
  expect(causes({ pods: [..."abcde"].map((name) => part(name, {})) })).toEqual([
    "pod a is Pending",
    "pod b is Pending",
    "pod c is Pending (and 2 more)",
  ]);
});

test("what has ended or is being deleted is no leftover", () => {
  const going = part("going", {}, "db", { deletionTimestamp: "2026-01-01T12:00:00Z" });
  const pods = [part("runs", { phase: "Running" }), part("job", { phase: "Succeeded" }), going];
  expect(leftoversIn({ monitors: [part("stays", {}), going], pods })).toEqual({
    monitors: ["monitor stays"],
    pods: ["pod runs"],
  });
});
