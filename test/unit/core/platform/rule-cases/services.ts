import { casesOf, named, ON_1_4 } from "./case";

const topics = (...names: string[]) =>
  `topics: [${names.map((name) => `{name: '${name}', partitions: 1, replicas: 3, config: {}}`).join(", ")}]`;

const kafka = casesOf("Kafka", "", [
  ["kafka: {resourcesPreset: t1.small}", "kafka.resourcesPreset (too-little-memory)"],
  ["zookeeper: {resources: {memory: 256Mi}}", "zookeeper.resources.memory (too-little-memory)"],
  ["kafka: {resourcesPreset: nano, resources: {memory: 1Gi}}", ""],
  ["", "", named(40)],
  ["", "metadata.name (long-name)", named(41)],
  ["external: true", "metadata.name (long-name), external (public-without-authentication)", named(33)],
  ["tls: {enabled: true}", "tls", ON_1_4],
  [topics("orders", "audit.log", "HTTPLog", "_schemas"), ""],
  [topics("a b", "a._b", "orders-", 'a"b'), "topics[0].name, topics[3].name, topics[1].name, topics[2].name"],
  [topics("orders", "orders", "Orders"), "topics[1].name, topics[2].name"],
  [topics("userEvents", "user_events"), "topics[1].name"],
  [topics("a.b", "a_b"), "topics[1].name"],
  [topics("t".repeat(243)), "topics[0].name"],
  [
    "topics: [{name: a, partitions: 0, replicas: 0, config: {}}]",
    "topics[0].partitions (broker-default), topics[0].replicas (broker-default)",
  ],
  ["topics: [{name: a, partitions: 1, replicas: 4, config: {}}]", "topics[0].replicas"],
  ["topics: [{name: a, partitions: 1, replicas: 1, config: {}}]", "topics[0].replicas (fragile-quorum)"],
  ["topics: [{name: a, partitions: 1, replicas: 1, config: {min.insync.replicas: '1'}}]", ""],
  [
    "kafka: {replicas: 2}, zookeeper: {replicas: 4}",
    "kafka.replicas (fragile-quorum), zookeeper.replicas (fragile-quorum)",
  ],
  ["zookeeper: {storageClass: local}", "zookeeper.storageClass"],
  ["kafka: {storageClass: local}, zookeeper: {storageClass: local}", ""],
]);

const rabbitmq = casesOf("RabbitMQ", "version: v4.1", [
  ["version: ~base", "version (unpinned-version)"],
  ["", "metadata.name (long-name)", named(37)],
  ["users: {apiUser: {}}, vhosts: {my_jobs: {roles: {admin: [apiUser]}}}", ""],
  ["users: {apiUser: {}, api_user: {}, a@b: {}}", "users.a@b, users.api_user"],
  ["users: {api: {password: '*x'}}", "users.api.password"],
  ["vhosts: {Jobs: {roles: {}}, jobs: {roles: {}}, '12': {roles: {}}}", "vhosts.12, vhosts.jobs"],
  ["vhosts: {jobs: {roles: {admin: [api]}}}", "vhosts.jobs.roles.admin[0]"],
  ["users: {api: {}}, vhosts: {jobs: {roles: {admin: [api], readonly: [api]}}}", "vhosts.jobs.roles.readonly[0]"],
]);

const nats = casesOf("NATS", "users: {api: {}}", [
  ["users: {}", "users (no-authentication)"],
  ["users: {}, external: true", "users (public-without-authentication)"],
  ["users: {}, config: {merge: {accounts: {A: {}}}}", ""],
  ["config: {merge: {accounts: {A: {}}}}", "config.merge.accounts"],
  [
    `users: {a: {password: 'a"b'}, b: {password: 'a\\b'}, c: {password: "it's #1: ok"}}`,
    "users.a.password, users.b.password",
  ],
  ["users: {a b: {}}", "users.a b"],
]);

const bucket = casesOf("Bucket", "users: {api: {}}", [
  ["users: {}", "users (nothing-served), users (open-secrets)"],
  ["users: {Api: {}}", "users.Api"],
  ["storagePool: ssd", "storagePool (unknown-storage-pool)"],
  ["locking: true", "locking (object-lock)"],
]);

const cache = casesOf("HTTPCache", "", [
  ["", "endpoints (nothing-served)"],
  ["endpoints: ['a.example:80', '[2001:db8::1]:80']", ""],
  [
    "endpoints: [a.example, 'a:80;', 'a b:80', 'http://a:80', 'a:0']",
    "endpoints[0], endpoints[1], endpoints[2], endpoints[3], endpoints[4]",
  ],
]);

const balancer = casesOf("TCPBalancer", "httpAndHttps: {endpoints: [192.0.2.1]}", [
  ["httpAndHttps: ~base", "httpAndHttps.endpoints (nothing-served)"],
  ["httpAndHttps: {endpoints: ['192.0.2.1:80', a b]}", "httpAndHttps.endpoints[0], httpAndHttps.endpoints[1]"],
  ["whitelistHTTP: true", "whitelist"],
  ["whitelist: [192.0.2.0/24]", "whitelist"],
  ["whitelistHTTP: true, whitelist: [192.0.2.1, 192.0.2.0/24, 'any #']", "whitelist[2]"],
]);

const vpn = casesOf("VPN", "external: true", [
  ["external: false", "external (unexpectedly-public)"],
  ["external: false, externalIPs: [192.0.2.1]", ""],
  ["externalIPs: [a.example], host: a b", "host, externalIPs[0]"],
  [`users: {'a"b': {}, c: {password: 'a\\b'}}`, 'users.a"b, users.c.password'],
]);

const vpc = casesOf("VirtualPrivateCloud", "", [
  ["subnets: [{name: a, cidr: 10.0.0.0/24}, {name: b, cidr: '10.0.1.0/24,fd00::/64'}]", ""],
  ["subnets: [{name: a}, {name: b, cidr: 10.0.0.0}]", "subnets[1].cidr, subnets[0].cidr"],
  ["subnets: [{name: a, cidr: 10.0.0.0/24}, {name: a, cidr: 10.0.1.0/24}]", "subnets[1].name"],
  ["subnets: [{name: a, cidr: 10.0.5.0/24}, {name: b, cidr: 10.0.0.0/16}]", "subnets[1].cidr"],
  ["subnets: [{name: a b, cidr: 10.0.0.0/24}, {name: '1', cidr: 10.0.1.0/24}]", "subnets[0].name, subnets[1].name"],
  ["peers: [{tenantNamespace: tenant-b, vpcName: b}]", "peers[0] (one-sided-peering)"],
  ["routes: [{cidr: 0.0.0.0/0, nextHopIP: gateway}]", "routes[0].nextHopIP"],
]);

const others = [
  ...casesOf("OpenBAO", "", [
    ["replicas: 2", "replicas (fragile-quorum)"],
    ["external: true", "external (public-plaintext)"],
  ]),
  ...casesOf("Harbor", "", [
    ["host: 'a: b'", "host"],
    ["", "metadata.name (long-name)", named(36)],
  ]),
  ...casesOf("Qdrant", "", [["tls: {enabled: false}", "tls", ON_1_4]]),
  ...casesOf("Tenant", "", [
    ["", "metadata.name", { name: "my-team" }],
    ["gateway: true", "gateway", ON_1_4],
    [
      "resourceQuotas: {cpu: 0.5, services.loadbalancers: 0, memory: lots}",
      "resourceQuotas.cpu, resourceQuotas.memory",
    ],
  ]),
];

export const SERVICE_CASES = [kafka, rabbitmq, nats, bucket, cache, balancer, vpn, vpc, others].flat();
