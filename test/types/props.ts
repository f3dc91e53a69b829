// Never run, only compiled: by test/programs/kinds/compiler.test.ts. A line under @ts-expect-error must not compile.
import { type IResolvable, Token, type TerraformVariable } from "cdktf";
import { Bucket, FoundationDB, Kafka, Kubernetes, KubernetesNodes, MariaDB, Postgres, Redis } from "../../constructs";
import { Secret, type TenantStack, VirtualMachine, VirtualPrivateCloud, VMDisk, VMInstance } from "../../constructs";

declare const stack: TenantStack;
declare const variable: TerraformVariable;
declare const token: IResolvable;

// Misspelt fields, at any depth.
// @ts-expect-error -- replicas
new Postgres(stack, "a", { replica: 3 });
// @ts-expect-error -- admin
new Postgres(stack, "a", { databases: { shop: { roles: { admins: ["api"] } } } });
// @ts-expect-error -- partitions
new Kafka(stack, "a", { topics: [{ name: "a", partitions: 1, replicas: 1, partition: 1 }] });
// @ts-expect-error -- diskSize
new Kubernetes(stack, "a", { nodeGroups: { md0: { ephemeralStorage: "20Gi" } } });
// @ts-expect-error -- runStrategy
new VMInstance(stack, "a", { disks: [], running: false });
// @ts-expect-error -- http.url
new VMDisk(stack, "a", { source: { url: "https://example.com" } });

// Wrong values.
// @ts-expect-error -- no such preset
new Redis(stack, "a", { resourcesPreset: "t1.tiny" });
// @ts-expect-error -- no such version
new Kubernetes(stack, "a", { version: "1.29" });
// @ts-expect-error -- no such image
new VirtualMachine(stack, "a", { systemDisk: { image: "debian" } });
// @ts-expect-error -- no such mode
new FoundationDB(stack, "a", { cluster: { redundancyMode: "quad" } });
// @ts-expect-error -- a number
new Redis(stack, "a", { replicas: "2" });
// @ts-expect-error -- "off"
new Postgres(stack, "a", { postgresql: { parameters: { jit: false } } });
// @ts-expect-error -- a topic needs its counts
new Kafka(stack, "a", { topics: [{ name: "a" }] });

// Literal secrets.
// @ts-expect-error -- a Secret
new Postgres(stack, "a", { users: { api: { password: "hunter2" } } });
// @ts-expect-error -- a Secret
new MariaDB(stack, "a", { backup: { s3SecretKey: "hunter2" } });
// @ts-expect-error -- a token is not masked until it is made a Secret
new Postgres(stack, "a", { users: { api: { password: token } } });

// The wrong object.
// @ts-expect-error -- a VMDisk
new VMInstance(stack, "a", { disks: [new Bucket(stack, "b")] });
// @ts-expect-error -- a VMDisk
new VMDisk(stack, "a", { source: { disk: new Bucket(stack, "b") } });
// @ts-expect-error -- one of its subnets
new VMInstance(stack, "a", { disks: [], networks: [new VirtualPrivateCloud(stack, "b")] });
// @ts-expect-error -- a Kubernetes
new KubernetesNodes(stack, "a", { cluster: new Redis(stack, "b") });

// What does compile.
new Postgres(stack, "a", {
  version: token,
  replicas: variable.numberValue,
  size: variable.stringValue,
  external: variable.booleanValue,
  resources: { cpu: 0.5 },
  users: { api: { password: Secret.variable("password") }, web: { password: Secret.fromToken(token) }, job: {} },
  databases: { shop: { roles: { admin: Token.asList(token) }, extensions: token } },
});
new Kafka(stack, "a", { topics: [{ name: "a", partitions: token, replicas: 3, config: { "retention.ms": 1 } }] });
new VirtualMachine(stack, "a", { instanceType: "own.size", cloudInit: Secret.variable("user_data") });
new VirtualMachine(stack, "a", { cloudInit: "#cloud-config\n" });

const cluster = new Kubernetes(stack, "a", { version: "1.33.0", nodeGroups: { md0: { minReplicas: 2 } } });
new KubernetesNodes(stack, "a-b", { cluster });

const disk = new VMDisk(stack, "a", { source: { image: { name: "own-image" } } });
new VMDisk(stack, "b", { source: { disk } });
new VMInstance(stack, "a", {
  disks: [disk, { name: disk, bus: "sata" }, { name: "plain" }],
  networks: [new VirtualPrivateCloud(stack, "a").subnet("a"), { name: "subnet-0123abcd" }],
});
