import { parse } from "yaml";
import { findKind } from "../../../../core/platform/catalogue";
import { holdsData } from "../../../../core/platform/protection";
import { contentKeys } from "../../../../core/contract/content-keys";
import { GIBIBYTE } from "../../../../core/basics/quantity";
import type { Platform } from "../../../../core/platform/releases";
import { fieldOf, forEachField } from "../../../../core/platform/schema/field";
import { totalOf } from "../../../../core/platform/sizing/sizes";
import { effectiveSpec } from "../../../../core/platform/spec";
import { canonicalJson, formatPath, valueAt } from "../../../../core/basics/values";
import { examplesOn } from "../../../support/examples";

const specOf = (kind: string, text: string, platform: Platform = "1.6") =>
  effectiveSpec(findKind(kind)!, parse(`{${text}}`), platform);

function risksOf(name: string, from: string, to: string, platform: Platform) {
  const [kind, before, after] = [findKind(name)!, specOf(name, from, platform), specOf(name, to, platform)];
  const risks = [...(kind.risks?.(before, after, platform) ?? [])];
  forEachField(fieldOf(kind.schema), after, ({ facts }, value, path) => {
    const old = valueAt(before, path);
    const effect = canonicalJson(old) === canonicalJson(value) ? undefined : facts.onEdit?.(old, value);
    if (effect) risks.push({ ...effect, path });
  });
  return risks.map(({ path, risk }) => `${formatPath(path)} ${risk}`).join(", ");
}

const topic = (partitions, replicas) => `topics: [{name: a, partitions: ${partitions}, replicas: ${replicas}}]`;
const web = (fields = "") => `nodeGroups: {web: {${fields}}}`;
const OWN_SIZE = "resources: {cpu: 2, memory: 4Gi}";

const EDITS: Record<string, [before: string, after: string, risks: string, platform?: Platform][]> = {
  Postgres: [
    ["size: 10Gi", "size: 20Gi", ""],
    ["size: 10Gi", "size: 10240Mi", ""],
    ["size: 10Gi", "size: 5Gi", "size impossible"],
    ["", "storageClass: local", "storageClass impossible"],
    ["", "external: true", "external exposes"],
    ["external: true", "", ""],
    ["version: v15", "version: v17", "version disrupts"],
    ["version: v17", "version: v16", "version impossible"],
    ["replicas: 3", "replicas: 2", "replicas disrupts"],
    ["bootstrap: {enabled: true}", "", "bootstrap.enabled disrupts"],
    ["backup: {enabled: true}", "", "backup.enabled disrupts"],
    ["version: v15, users: {a: {}}", "version: v15", "users.a disrupts"],
    ["version: v15, users: {a: {}}, databases: {d: {roles: {admin: [a]}}}", "version: v15", "users.a impossible"],
    ["version: v15, users: {user: {}}", "version: v15", "users.user impossible"],
    ["users: {user: {}}, databases: {d: {roles: {admin: [user]}}}", "", "users.user disrupts"],
    ["users: {a: {}}, bootstrap: {enabled: true}", "bootstrap: {enabled: true}", "users.a impossible"],
    [
      "users: {a: {}}, databases: {d: {roles: {admin: [a]}}}",
      "users: {a: {}}, databases: {d: {roles: {readonly: [a]}}}",
      "databases.d.roles.admin ignored",
    ],
    ["databases: {a: {extensions: [hstore]}}", "databases: {a: {}}", "databases.a.extensions ignored"],
  ],
  Kubernetes: [
    ["version: v1.32", "version: v1.33", "version disrupts"],
    ["version: v1.32", "version: v1.34", "version impossible"],
    ["version: v1.32", "version: v1.31", "version impossible"],
    ["version: 1.32.0", "version: v1.32", ""],
    ["", "host: k8s.example.com", "host disrupts"],
    [web(), web("minReplicas: 3, maxReplicas: 20"), ""],
    [web(), web("minReplicas: 3"), "nodeGroups.web disrupts", "1.5"],
    [web(), "nodeGroups: {api: {}}", "nodeGroups.web disrupts"],
    ["", web(), "nodeGroups.md0 disrupts"],
    ["", web(), "", "1.5"],
    [web(), web("instanceType: u1.large"), "nodeGroups.web.instanceType disrupts"],
    [web(OWN_SIZE), web(`${OWN_SIZE}, instanceType: u1.large`), ""],
    [web(), web(OWN_SIZE), "nodeGroups.web.resources disrupts"],
    [web(), web("diskSize: 50Gi"), "nodeGroups.web.diskSize disrupts"],
    [web(), web("storageClass: local"), "nodeGroups.web.storageClass disrupts"],
    [web(), web("gpus: [{name: a}], roles: [b]"), "nodeGroups.web.gpus disrupts, nodeGroups.web.roles disrupts"],
    ["", "storageClass: local", "storageClass disrupts"],
    ["", "storageClass: local", "storageClass ignored", "1.4"],
    ["", "talos: {version: v1.14.0}", "talos disrupts"],
    ["addons: {velero: {enabled: true}}", "", "addons.velero.enabled disrupts"],
    [
      "",
      "addons: {ingressNginx: {enabled: true, exposeMethod: LoadBalancer}}",
      "addons.ingressNginx.exposeMethod exposes",
    ],
    ["", "addons: {ingressNginx: {enabled: true, hosts: [a.example]}}", "addons.ingressNginx.hosts exposes"],
  ],
  KubernetesNodes: [
    ["", "diskSize: 50Gi, talos: {version: v1.14.0}", "diskSize disrupts, talos disrupts"],
    ["cluster: a", "cluster: a-b", "cluster disrupts"],
    ["version: v1.33", "version: v1.31", "version disrupts"],
  ],
  Kafka: [
    [topic(3, 3), topic(6, 3), ""],
    [topic(6, 3), topic(3, 2), "topics[0].partitions impossible, topics[0].replicas impossible"],
    ["", "kafka: {replicas: 1}", "kafka.replicas disrupts"],
    ["", "zookeeper: {size: 1Gi}", "zookeeper.size impossible"],
    ["external: true", "external: true, tls: {enabled: false}", "tls.enabled disrupts"],
    ["", "external: true", "external exposes"],
  ],
  VMDisk: [
    ["source: {image: {name: a}}", "source: {image: {name: b}}", "source impossible"],
    ["", "optical: true", "optical ignored"],
    ["", "storage: 1Gi, storageClass: local", "storage impossible, storageClass impossible"],
  ],
  VMInstance: [
    ["", "external: true", "external exposes"],
    ["external: true", "", "external disrupts"],
    ["external: true", "external: true, externalPorts: [22, 80]", "externalPorts exposes"],
    ["external: true", "external: true, externalMethod: WholeIP", "externalMethod exposes"],
    ["", "instanceType: u1.large", "instanceType disrupts"],
    ["", OWN_SIZE, "resources disrupts"],
    ["", "cloudInit: a, sshKeys: [b]", "cloudInit ignored, sshKeys ignored"],
    ["", "cloudInit: a, cloudInitSeed: b", "cloudInitSeed disrupts"],
    ["", "runStrategy: Halted", "runStrategy disrupts"],
    ["disks: [{name: a}, {name: b}]", "disks: [{name: a}]", "disks disrupts"],
  ],
  VirtualMachine: [
    ["", "systemDisk: {storage: 10Gi}", ""],
    ["", "systemDisk: {image: fedora, storage: 1Gi}", "systemDisk.image impossible, systemDisk.storage impossible"],
  ],
  Redis: [
    ["", "size: 5Gi", ""],
    ["", "version: v7", "version impossible"],
    ["", "authEnabled: false", "authEnabled exposes"],
    ["authEnabled: false", "", "authEnabled disrupts"],
  ],
  MariaDB: [
    ["replicas: 1", "replicas: 2", "replicas disrupts"],
    ["replicas: 2", "replicas: 3", ""],
    ["version: v10.11", "version: v10.6", "version impossible"],
    ["users: {a: {}, root: {password: x}}", "", "users.a disrupts, users.root ignored"],
    ["", "users: {root: {password: x}}", "users.root.password ignored"],
  ],
  ClickHouse: [
    ["users: {a: {}}", "", "users.a disrupts"],

    ["", "shards: 2", "shards ignored"],
    ["", "clickhouseKeeper: {enabled: false}", "clickhouseKeeper.enabled disrupts"],
  ],
  Bucket: [
    ["", "locking: true, storagePool: ssd", "locking impossible, storagePool impossible"],
    ["users: {a: {}}", "users: {a: {readonly: true}}", "users.a.readonly ignored"],
    ["users: {a: {}}", "users: {a: {readonly: false}}", ""],
    ["users: {a: {}}", "", "users.a disrupts"],
  ],
  MongoDB: [
    ["users: {a: {}}", "", "users.a disrupts"],
    ["version: v6", "version: v8", "version impossible"],
    ["", "shardingConfig: {shards: [{name: rs0, replicas: 3, size: 1Gi}]}", "shardingConfig.shards[0].size impossible"],
  ],
  RabbitMQ: [
    ["", "replicas: 1", "replicas impossible"],
    ["version: v3.13", "version: v4.0", "version disrupts"],
    ["version: v3.13", "", "version impossible"],
    ["users: {a: {}}", "", "users.a disrupts"],
  ],
  NATS: [
    ["users: {a: {}}", "", "users.a disrupts"],
    ["", "jetstream: {size: 20Gi}", "jetstream.size impossible"],
    ["", "external: true", "external disrupts, external exposes"],
    ["", "external: true", "external exposes", "1.4"],
  ],
  OpenSearch: [
    ["", "replicas: 1", "replicas disrupts"],
    ["storageClass: local", "storageClass: local, replicas: 1", ""],
    ["", "version: v1", "version impossible"],
  ],
  Qdrant: [["replicas: 3", "tls: {enabled: true}", "tls.enabled disrupts"]],
  Harbor: [["", "host: a.example", "host disrupts"]],
  FoundationDB: [
    [
      "",
      "cluster: {redundancyMode: triple, storageEngine: memory}",
      "cluster.redundancyMode disrupts, cluster.storageEngine disrupts",
    ],
    ["", "cluster: {version: 7.4.1}, imageType: unified", "cluster.version disrupts, imageType disrupts"],
  ],
  TCPBalancer: [["whitelistHTTP: true", "", "whitelistHTTP exposes"]],
  VPN: [["users: {a: {}}, externalIPs: [192.0.2.1]", "", "users.a disrupts, externalIPs exposes, users disrupts"]],
  VirtualPrivateCloud: [
    ["subnets: [{name: a}]", "subnets: [{name: b}]", "subnets disrupts"],
    ["subnets: [{name: a, cidr: 10.0.0.0/24}]", "subnets: [{name: a, cidr: 10.0.1.0/24}]", "subnets[0].cidr disrupts"],
  ],
  Tenant: [["", "host: a.example, ingress: true", "host disrupts, ingress disrupts"]],
};

test.each(
  Object.entries(EDITS).flatMap(([kind, rows]) =>
    rows.map(([from, to, risks, platform = "1.6"]) => [kind, from, to, risks, platform] as const),
  ),
)("%s from {%s} to {%s} risks %j on %s", (kind, from, to, risks, platform) =>
  expect(risksOf(kind, from, to, platform)).toBe(risks),
);

// These keys are a stored format.
test.each([
  ["Postgres", "databases: {a: {}, b: {}}", ["databases/a", "databases/b"]],
  ["MariaDB", "databases: {a: {}}", ["databases/a"]],
  ["Kafka", "topics: [{name: a.b}]", ["topics/a.b"]],
  ["Kafka", "topics: oops", []],
  ["RabbitMQ", "vhosts: {a: {}}", ["vhosts/a"]],
  ["ClickHouse", "shards: 2", ["shards/0", "shards/1"]],
  ["MongoDB", "databases: {a: {}}", ["sharding/replica-set", "shardingConfig/rs0"]],
  [
    "MongoDB",
    "sharding: true, shardingConfig: {shards: [{name: a}]}",
    ["sharding/sharded-cluster", "shardingConfig/a"],
  ],
  ["NATS", "", ["jetstream/streams"]],
  ["NATS", "jetstream: {enabled: false}", []],
  ["OpenBAO", "", ["replicas/file-storage"]],
  ["OpenBAO", "replicas: 3", ["replicas/raft-storage"]],
  ["Tenant", "", []],
  ["Tenant", "etcd: true, seaweedfs: true", ["etcd/data", "seaweedfs/data"]],
  ["Kubernetes", web(), []],
])("%s {%s} holds %j", (kind, spec, keys) => {
  expect(contentKeys(findKind(kind)!, "x", parse(`{${spec}}`), "1.6")).toEqual(keys.map((key) => `${kind}/x/${key}`));
});

test("only the kinds that keep nothing are unprotected", () => {
  const unprotected = examplesOn("1.6").flatMap(({ kind }) => (holdsData(kind.kind) ? [] : [kind.kind]));
  expect(unprotected).toEqual([
    "HTTPCache",
    "KubernetesNodes",
    "SecurityGroup",
    "TCPBalancer",
    "VirtualPrivateCloud",
    "VMInstance",
    "VPN",
  ]);
});

test.each([
  ["Postgres", "resources: {memory: 1Gi}", [2, 2.5, 20]],
  ["Redis", "", [1.75, 0.875, 2]],
  ["Kafka", "", [6.5, 7, 45]],
  ["MariaDB", "resourcesPreset: medium", [2.3, 2.5, 20]],
  ["ClickHouse", "shards: 2", [5.5, 2.75, 51]],
  ["MongoDB", "sharding: true", [8, 4, 39]],
  ["Kubernetes", web("minReplicas: 2, instanceType: u1.large"), [15.608, 26, 40]],
  ["VMInstance", "instanceType: '', resources: {cpu: 2, sockets: 2, memory: 8Gi}", [4, 8, 0]],
  ["VMInstance", "runStrategy: Halted", [0, 0, 0]],
  ["VirtualMachine", "", [1, 4, 5]],
  ["VMDisk", "", [0, 0, 5]],
  ["NATS", "jetstream: {enabled: false}", [0.5, 0.25, 0]],
])("%s {%s} counts %j in cores, GiB of memory and GiB of storage", (kind, spec, expected) => {
  const { cpu, memory, storage } = totalOf(findKind(kind)!.footprint(specOf(kind, spec)));
  expect([Number(cpu.toFixed(3)), memory / GIBIBYTE, storage / GIBIBYTE]).toEqual(expected);
});
