import { Lazy, TerraformVariable } from "cdktf";
import * as library from "../../../../constructs";
import {
  Bucket,
  Kafka,
  Kubernetes,
  KubernetesNodes,
  manifestsOf,
  MariaDB,
  Postgres,
  RabbitMQ,
} from "../../../../constructs";
import { Secret, Tenant, VirtualMachine, VirtualPrivateCloud, VMDisk, VMInstance } from "../../../../constructs";
import { PLATFORMS } from "../../../../core/platform/releases";
import { exampleOf, examplesOn } from "../../../support/examples";
import { errorsOf, newApp, newStack, synthesized, warningsOf } from "../../../support/synth";

const declare = (stack, { kind, name, spec }) => new library[kind.kind](stack, name, spec);
const specOf = (construct) => manifestsOf(construct)[0].spec;
const dependenciesOf = (stack, id) => synthesized(stack).resource.kubectl_manifest[id].depends_on;

test.each(PLATFORMS)("on %s every kind has a class that sends its props as they are", (platform) => {
  const stack = newStack({ platform });
  for (const example of examplesOn(platform)) {
    const metadata = { name: example.name, namespace: "tenant-acme" };
    expect(manifestsOf(declare(stack, example))).toEqual([{ ...example.manifest, metadata }]);
  }
  expect(warningsOf(stack)).toEqual([]);
});

describe("what is sent beside the props", () => {
  test("a node group gets the keys that the chart requires, and versions and counts are respelled", () => {
    const md0 = { minReplicas: 2, maxReplicas: 5, maxUnhealthy: 1 as any };
    const cluster = new Kubernetes(newStack({ platform: "1.6" }), "main", { version: "1.33.0", nodeGroups: { md0 } });
    expect(specOf(cluster)).toEqual({
      version: "v1.33",
      nodeGroups: { md0: { ...md0, maxUnhealthy: "1", instanceType: "u1.medium", diskSize: "20Gi" } },
    });
  });

  test("a topic gets its config", () => {
    const topic = { name: "orders", partitions: 6, replicas: 3 };
    expect(specOf(new Kafka(newStack(), "events", { topics: [topic] }))).toEqual({
      topics: [{ ...topic, config: {} }],
    });
  });

  test("databases and virtual hosts get roles, and MariaDB's users both keys", () => {
    const stack = newStack();
    expect(specOf(new MariaDB(stack, "a", { users: { api: {} }, databases: { shop: {} } }))).toEqual({
      users: { api: { password: "", maxUserConnections: 100 } },
      databases: { shop: { roles: {} } },
    });
    expect(specOf(new RabbitMQ(stack, "b", { vhosts: { jobs: {} } }))).toEqual({ vhosts: { jobs: { roles: {} } } });
  });

  test("an extension with a hyphen is quoted for SQL", () => {
    const db = new Postgres(newStack(), "db", { databases: { shop: { extensions: ["uuid-ossp", "hstore"] } } });
    expect(specOf(db).databases.shop.extensions).toEqual(['"uuid-ossp"', "hstore"]);
  });
});

test.each([
  ["Bucket", { credentialsSecret: "bucket-assets-uploader-credentials" }],
  [
    "ClickHouse",
    {
      endpoint: "chendpoint-clickhouse-analytics:9000",
      httpEndpoint: "chendpoint-clickhouse-analytics:8123",
      credentialsSecret: "clickhouse-analytics-credentials",
    },
  ],
  ["Harbor", { endpoint: "harbor-images:80", credentialsSecret: "harbor-images-credentials" }],
  ["HTTPCache", { endpoint: "http-cache-edge-haproxy:80" }],
  [
    "Kafka",
    {
      endpoint: "kafka-events-kafka-bootstrap:9092",
      tlsEndpoint: "kafka-events-kafka-bootstrap:9093",
      caSecret: "kafka-events-cluster-ca-cert",
    },
  ],
  ["Kubernetes", { endpoint: "kubernetes-main:6443", kubeconfigSecret: "kubernetes-main-admin-kubeconfig" }],
  [
    "MariaDB",
    {
      endpoint: "mariadb-shop-db-primary:3306",
      readOnlyEndpoint: "mariadb-shop-db-secondary:3306",
      credentialsSecret: "mariadb-shop-db-credentials",
    },
  ],
  ["MongoDB", { endpoint: "mongodb-catalog-rs0:27017", credentialsSecret: "mongodb-catalog-credentials" }],
  ["NATS", { endpoint: "nats-bus:4222", credentialsSecret: "nats-bus-credentials" }],
  ["OpenBAO", { endpoint: "openbao-vault:8200" }],
  [
    "OpenSearch",
    {
      endpoint: "opensearch-search:9200",
      dashboardsEndpoint: "opensearch-search-dashboards:5601",
      credentialsSecret: "opensearch-search-credentials",
    },
  ],
  [
    "Qdrant",
    {
      endpoint: "qdrant-vectors:6333",
      grpcEndpoint: "qdrant-vectors:6334",
      credentialsSecret: "qdrant-vectors-apikey",
    },
  ],
  [
    "RabbitMQ",
    {
      endpoint: "rabbitmq-queue:5672",
      managementEndpoint: "rabbitmq-queue:15672",
      credentialsSecret: "rabbitmq-queue-default-user",
    },
  ],
  [
    "Redis",
    {
      endpoint: "rfrm-redis-cache:6379",
      readOnlyEndpoint: "rfrs-redis-cache:6379",
      sentinelEndpoint: "rfs-redis-cache:26379",
      credentialsSecret: "redis-cache-auth",
    },
  ],
  ["TCPBalancer", { endpoint: "tcp-balancer-front-haproxy:80", httpsEndpoint: "tcp-balancer-front-haproxy:443" }],
  ["Tenant", { namespace: "tenant-acme-team" }],
  ["VMInstance", { endpoint: "vm-instance-builder:22" }],
  ["VPN", { endpoint: "vpn-staff-vpn:40000", credentialsSecret: "vpn-staff-urls" }],
])("the outputs of %s", (kind, outputs) => {
  const object = declare(newStack({ platform: "1.6" }), exampleOf(kind, "1.6"));
  const show = (value) =>
    value.host ? `${value.host.replace(".tenant-acme.svc.cozy.local", "")}:${value.port}` : value;
  expect(Object.fromEntries(Object.keys(outputs).map((key) => [key, show(object[key])]))).toEqual(outputs);
});

test("outputs follow the props", () => {
  const stack = newStack();
  expect(new MariaDB(stack, "one", { replicas: 1 }).endpoint.host).toBe("mariadb-one.tenant-acme.svc.cozy.local");
  expect(new library.MongoDB(stack, "big", { sharding: true }).endpoint.host).toMatch(/^mongodb-big-mongos\./);
  expect(new RabbitMQ(stack, "q", { users: { apiUser: {} } }).credentialsSecretOf("apiUser")).toBe(
    "rabbitmq-q-api-user-credentials",
  );
  const bucket = new Bucket(stack, "b", { users: { one: {}, two: {} } });
  expect(["one", "two"].map((user) => bucket.credentialsSecretOf(user))).toEqual([
    "bucket-b-one-credentials",
    "bucket-b-two-credentials",
  ]);
  expect(() => bucket.credentialsSecretOf("three")).toThrow(/does not exist/);
});

describe("references", () => {
  test("a machine names its disks and subnets, and waits for them", () => {
    const stack = newStack();
    const root = new VMDisk(stack, "root");
    const data = new VMDisk(stack, "copy", { name: "data", source: { disk: root } });
    const vpc = new VirtualPrivateCloud(stack, "office", { subnets: [{ name: "servers", cidr: "10.0.0.0/24" }] });
    const disks = [root, { name: data, bus: "sata" }, { name: "elsewhere" }];
    const machine = new VMInstance(stack, "vm", { disks, networks: [vpc.subnet("servers")] });

    // The IDs are those that the chart renders.
    expect(vpc.vpcId).toBe("vpc-f7e623");
    expect(specOf(machine)).toEqual({
      disks: [{ name: "root" }, { name: "data", bus: "sata" }, { name: "elsewhere" }],
      networks: [{ name: "subnet-9a58c7b7" }],
    });
    expect(specOf(data)).toEqual({ source: { disk: { name: "root" } } });
    expect(dependenciesOf(stack, "vminstance_vm").join()).toMatch(
      /vmdisk_root.*vmdisk_data.*virtualprivatecloud_office/,
    );
    expect(dependenciesOf(stack, "vmdisk_data").join()).toContain("vmdisk_root");
  });

  test("an object of another kind or tenant, and an unknown subnet, are refused", () => {
    const app = newApp();
    const [stack, other] = [newStack({}, app), newStack({ tenant: "tenant-other" }, app, "other")];
    const vpc = new VirtualPrivateCloud(stack, "office", { subnets: [{ name: "servers", cidr: "10.0.0.0/24" }] });
    expect(() => new VMInstance(stack, "a", { disks: [vpc as any] })).toThrow(
      "[test/a] VirtualPrivateCloud/office is not a VMDisk",
    );
    expect(() => new VMInstance(stack, "b", { disks: [new VMDisk(other, "root")] })).toThrow(
      "VMDisk/root is in tenant-other",
    );
    expect(() => vpc.subnet("server")).toThrow('has no subnet "server"; did you mean "servers"?');
  });

  test("a pool takes its cluster's name and version, and is checked against it", () => {
    const stack = newStack({ platform: "1.6" });
    const cluster = new Kubernetes(stack, "main", { version: "1.33", nodeGroups: { web: {} } });
    expect(specOf(new KubernetesNodes(stack, "main-gpu", { cluster }))).toEqual({ cluster: "main", version: "v1.33" });
    expect(dependenciesOf(stack, "kubernetesnodes_main-gpu").join()).toContain("kubernetes_main");

    new KubernetesNodes(stack, "main-web", { cluster, version: "1.34" });
    expect(errorsOf(stack)).toEqual([
      expect.stringContaining('name: "main-web" is the cluster\'s own node group web'),
      expect.stringContaining('version: "v1.34" is newer than the cluster\'s "v1.33"'),
    ]);
  });
});

test("a tenant's name must fit its parent's namespace", () => {
  const stack = newStack({ tenant: `tenant-${"a".repeat(40)}` });
  new Tenant(stack, "b".repeat(7));
  new Tenant(stack, "c".repeat(8));
  expect(errorsOf(stack)).toEqual([expect.stringMatching(/ccc" gives a namespace of 56 characters/)]);
});

describe("VirtualMachine", () => {
  const specsOf = (machine) =>
    Object.fromEntries(manifestsOf(machine).map(({ kind, metadata, spec }) => [`${kind}/${metadata.name}`, spec]));

  test("is one object on devspace", () => {
    const machine = new VirtualMachine(newStack(), "bastion", { systemDisk: { image: "ubuntu" } });
    machine.override("systemDisk.storage", "30Gi");
    expect(specsOf(machine)).toEqual({
      "VirtualMachine/bastion": { systemDisk: { image: "ubuntu", storage: "30Gi" } },
    });
    expect(machine.endpoint.host).toBe("virtual-machine-bastion.tenant-acme.svc.cozy.local");
  });

  test.each(["1.4", "1.5", "1.6"] as const)("is a disk and an instance on %s", (platform) => {
    const stack = newStack({ platform });
    const machine = new VirtualMachine(stack, "id", {
      name: "bastion",
      labels: { team: "ops" },
      systemDisk: { image: "alpine", storage: "30Gi", storageClass: "local" },
      running: Lazy.anyValue({ produce: () => false }),
      subnets: [{ name: "subnet-0123abcd" }],
      cloudInit: Secret.variable("user_data"),
    });
    expect(specsOf(machine)).toEqual({
      "VMDisk/bastion": { source: { image: { name: "alpine-3.21" } }, storage: "30Gi", storageClass: "local" },
      "VMInstance/bastion": {
        disks: [{ name: "bastion" }],
        runStrategy: "Halted",
        networks: [{ name: "subnet-0123abcd" }],
        cloudInit: "${var.user_data}",
      },
    });
    expect(manifestsOf(machine).map(({ metadata }) => metadata.labels)).toEqual([{ team: "ops" }, { team: "ops" }]);
    expect(machine.endpoint.host).toBe("vm-instance-bastion.tenant-acme.svc.cozy.local");
    expect(dependenciesOf(stack, "vminstance_bastion").join()).toContain("vmdisk_bastion");
    expect(warningsOf(stack)).toEqual([]);
  });

  test("gets a disk that holds the default image", () => {
    const machine = new VirtualMachine(newStack({ platform: "1.6" }), "vm");
    expect(specsOf(machine)["VMDisk/vm"]).toEqual({ source: { image: { name: "ubuntu-24.04" } }, storage: "20Gi" });
  });

  test("routes overrides to its two objects", () => {
    const machine = new VirtualMachine(newStack({ platform: "1.6" }), "vm");
    machine.override("systemDisk", { storage: "50Gi" });
    machine.override("systemDisk.image", "debian-12");
    machine.override("running", false);
    machine.override("cpuModel", "host-passthrough");
    expect(specsOf(machine)).toEqual({
      "VMDisk/vm": { source: { image: { name: "debian-12" } }, storage: "50Gi" },
      "VMInstance/vm": { disks: [{ name: "vm" }], runStrategy: "Halted", cpuModel: "host-passthrough" },
    });
  });

  test("passes dependencies on, in both directions", () => {
    const stack = newStack({ platform: "1.6" });
    const machine = new VirtualMachine(stack, "vm", { dependsOn: [new Bucket(stack, "first")] });
    new Bucket(stack, "last", { dependsOn: [machine] });
    expect(dependenciesOf(stack, "vmdisk_vm").join()).toContain("bucket_first");
    expect(dependenciesOf(stack, "vminstance_vm").join()).toContain("bucket_first");
    expect(dependenciesOf(stack, "bucket_last").join()).toContain("vminstance_vm");
  });

  test("reports each problem once, under the field that was written", () => {
    const stack = newStack({ platform: "1.6" });
    const running = new TerraformVariable(stack, "running", {}).booleanValue;
    const systemDisk = { image: "ubunto", storage: "20", size: "20Gi" };
    new VirtualMachine(stack, "vm", {
      systemDisk,
      running,
      subnets: [{ name: "Servers" }],
      disks: [],
      labels: { a: "b c" },
    } as any);
    expect(
      errorsOf(stack)
        .map((line) => /\] ([^:]+)/.exec(line)![1])
        .sort(),
    ).toEqual([
      "disks",
      "labels.a",
      "running",
      "subnets[0].name",
      "systemDisk.image",
      "systemDisk.size",
      "systemDisk.storage",
    ]);
  });

  test("warns of an image with no stock equivalent, and of a small disk, until that is acknowledged", () => {
    const stack = newStack({ platform: "1.5" });
    new VirtualMachine(stack, "a", { systemDisk: { image: "fedora" } });
    new VirtualMachine(stack, "b", { systemDisk: { storage: "10Gi" } });
    new VirtualMachine(stack, "c", { systemDisk: { storage: "10Gi" } }).acknowledge("disk-too-small");
    expect(warningsOf(stack)).toEqual([
      expect.stringMatching(/^\[test\/a.*systemDisk\.image: "fedora" is not in the stock catalogue/),
      expect.stringMatching(/^\[test\/b.*systemDisk\.storage: "10Gi" cannot hold a clone/),
    ]);
  });
});
