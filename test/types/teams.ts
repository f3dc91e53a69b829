// Never run, only compiled: by test/programs/kinds/compiler.test.ts. A line under @ts-expect-error must not compile.
import type * as lib from "../../constructs";
import { Bucket, type Endpoint, type Existing, Kafka, Kubernetes, type Policy, Postgres } from "../../constructs";
import { BackupPlan, Redis, type TenantStack, VMDisk, VMInstance, WorkloadStack } from "../../constructs";
import type { Specs } from "../../core/platform/spec-types";

declare const stack: TenantStack;
declare const cluster: Kubernetes;

// A reference has its kind's outputs, and nothing that writes.
const bus: Existing<Kafka> = Kafka.existing(stack, "events");
export const endpoint: Endpoint = bus.tlsEndpoint;
export const secret: string = Bucket.existing(stack, "files").credentialsSecretOf("web");
// @ts-expect-error -- never written
bus.addTopic({ name: "a", partitions: 1, replicas: 1 });
// @ts-expect-error -- never written
bus.override("external", true);
// @ts-expect-error -- a Kafka has no such output
export const none = bus.readOnlyEndpoint;

// It stands where its kind does, and nowhere else.
new VMInstance(stack, "vm", { disks: [VMDisk.existing(stack, "a"), { name: VMDisk.existing(stack, "b") }] });
// @ts-expect-error -- not a disk
new VMInstance(stack, "vm", { disks: [bus] });
new BackupPlan(stack, "a", { of: Postgres.existing(stack, "db"), schedule: "@daily" });
// @ts-expect-error -- the platform cannot back it up
new BackupPlan(stack, "a", { of: bus, schedule: "@daily" });
const apps = new WorkloadStack(stack, "a", { cluster: Kubernetes.existing(stack, "main") });
apps.bind(bus, { namespace: "shop", name: "events" });
// @ts-expect-error -- not a cluster
new WorkloadStack(stack, "a", { cluster: Redis.existing(stack, "main") });
export const same: Kubernetes = new WorkloadStack(stack, "a", { cluster }).cluster;

// @ts-expect-error -- roles
new Postgres(stack, "db").addDatabase("shop", { role: {} });
// @ts-expect-error -- a password is a Secret
new Postgres(stack, "db").addUser("api", { password: "plain" });

// A policy's `kind` narrows its `spec`, in which a field with a default is always there.
export const policy: Policy = {
  id: "typed",
  checkObject: (o) => {
    if (o.kind === "Kafka") return o.spec.kafka.replicas < 3 ? o.spec.topics[0]?.name : undefined;
    // @ts-expect-error -- no such kind
    if (o.kind === "Postgress") return "never";
    if (o.kind !== "Postgres") return undefined;
    // @ts-expect-error -- it has no default
    o.spec.resources.cpu.toString();
    // @ts-expect-error -- read-only
    o.spec.replicas = 3;
    // @ts-expect-error -- a Postgres has no topics
    return o.spec.topics;
  },
};

// Policies have a type for the spec of each kind that has a class.
type Kinds = Extract<(typeof lib)[keyof typeof lib], { kind: string; existing: unknown }>["kind"];
export const typed: keyof Specs = undefined as unknown as Kinds;

// Code from before references reads the construct from any WorkloadStack.
export const clusterOf = (apps: WorkloadStack): Kubernetes => apps.cluster;
export const either: lib.AnyWorkloadStack[] = [
  new WorkloadStack(stack, "own", { cluster }),
  new WorkloadStack(stack, "theirs", { cluster: Kubernetes.existing(stack, "main") }),
];
