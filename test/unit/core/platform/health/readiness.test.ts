import { KINDS } from "../../../../../core/platform/catalogue";
import { hasChart } from "../../../../../core/platform/groups";
import { needsMonitors, readinessOf } from "../../../../../core/platform/health/readiness";
import { labelsOf } from "../../../../support/parts";

const NOW = Date.parse("2026-01-01T12:00:00Z");
const ago = (seconds: number) => new Date(NOW - seconds * 1000).toISOString();

const INSTALLED = { status: "True", message: "Helm install succeeded" };
const running = (seconds: number) => ({
  status: "Unknown",
  reason: "Progressing",
  message: "Running 'upgrade' action with timeout of 10m0s",
  lastTransitionTime: ago(seconds),
});
const failed = (why: string) => ({ status: "False", reason: "UpgradeFailed", message: `Helm upgrade failed: ${why}` });

function object(kind: string, ready: object | undefined, workloads?: string, spec = {}): any {
  const conditions = [
    ...(ready ? [{ type: "Ready", ...ready }] : []),
    ...(workloads ? [{ type: "WorkloadsReady", status: workloads, message: "not operational" }] : []),
  ];
  return { kind, metadata: { name: "x" }, spec, status: { conditions } };
}

function monitor(kind: string, name: string, operational: boolean | undefined, owner = "x"): any {
  return { metadata: { name, labels: labelsOf(kind, owner) }, spec: { minReplicas: 1 }, status: { operational } };
}

const judge = (live: any, ...monitors: any[]) => readinessOf(live, { monitors, now: NOW });

const APPLICATIONS = KINDS.map(({ kind }) => kind).filter(hasChart);

test("a kind without a chart is ready once it exists", () => {
  expect(judge(object("SecurityGroup", undefined)).ready).toBe(true);
  expect(judge(undefined).ready).toBe(false);
});

test.each([...APPLICATIONS, "Future", "constructor"])(
  "a %s is ready with both conditions, and never after a Helm failure or before a report",
  (kind) => {
    const idle = { runStrategy: "Halted", source: { upload: {} } };
    expect(judge(object(kind, INSTALLED, "True"))).toEqual({ ready: true, message: INSTALLED.message });
    expect(needsMonitors(object(kind, INSTALLED, "True"))).toBe(false);
    expect(judge(object(kind, failed("no such class"), "True", idle))).toEqual({
      ready: false,
      message: "Helm upgrade failed: no such class",
    });
    expect(judge(object(kind, undefined, "True", idle)).ready).toBe(false);
  },
);

test("pods that are not ready hold an object back, and its monitors say which", () => {
  const redis = object("Redis", INSTALLED, "False");
  expect(judge(redis)).toEqual({ ready: false, message: "not operational" });
  const monitors = [monitor("Redis", "redis-x-redis", true), monitor("Redis", "redis-x-sentinel", false)];
  expect(judge(redis, ...monitors, monitor("Redis", "redis-y", false, "y"))).toEqual({
    ready: false,
    message: "redis-x-sentinel has 0 of 1 required pods ready",
  });
  expect(judge(object("Redis", INSTALLED, "Unknown"), monitor("Redis", "redis-x", undefined)).ready).toBe(false);
  expect(judge(object("Tenant", INSTALLED)).ready).toBe(true);
});

test("an HTTPCache goes by its two working monitors", () => {
  const withNginx = (operational: boolean) =>
    judge(
      object("HTTPCache", INSTALLED, "False"),
      monitor("HTTPCache", "http-cache-x", false),
      monitor("HTTPCache", "http-cache-x-haproxy", true),
      monitor("HTTPCache", "http-cache-x-nginx", operational),
    );
  expect(withNginx(true).ready).toBe(true);
  expect(withNginx(false)).toEqual({ ready: false, message: "http-cache-x-nginx has 0 of 1 required pods ready" });
});

test("a sealed OpenBAO is ready", () => {
  expect(judge(object("OpenBAO", INSTALLED, "False")).ready).toBe(true);
});

test("a Kubernetes needs its control plane, also on a cloud that has no WorkloadsReady", () => {
  const cluster = object("Kubernetes", INSTALLED);
  expect(judge(cluster)).toEqual({ ready: false, message: expect.stringMatching(/no control plane.+no etcd/) });
  expect(judge(cluster, monitor("Kubernetes", "kubernetes-x", false)).ready).toBe(false);
  expect(judge(cluster, monitor("Kubernetes", "kubernetes-x", true)).ready).toBe(true);
});

describe.each<[string, object, boolean]>([
  ...["Halted", "Manual", "Once", "RerunOnFailure"].map((runStrategy): any => ["VMInstance", { runStrategy }, true]),
  ["VMInstance", { runStrategy: "Always" }, false],
  ["VMInstance", {}, false],
  ["VMDisk", { source: { upload: {} } }, true],
  ["VMDisk", { source: { http: { url: "https://example.com" } } }, false],
])("a %s with %j", (kind, spec, mayBeIdle) => {
  const isReady = (ready: object) => judge(object(kind, ready, "False", spec)).ready;

  test(`${mayBeIdle ? "need not" : "must"} run`, () => {
    const timeouts = ["timeout waiting for: [VirtualMachine/t/x status: 'InProgress']", "context deadline exceeded"];
    for (const ready of [INSTALLED, running(15), ...timeouts.map(failed)]) expect(isReady(ready)).toBe(mayBeIdle);
  });

  test("gives Helm the time to fail, and needs its hooks to end", () => {
    expect(isReady(running(14))).toBe(false);
    expect(isReady(failed("pre-upgrade hooks failed: timed out waiting for the condition"))).toBe(false);
  });
});
