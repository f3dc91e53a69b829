import { casesOf, named, ON_1_4, ON_1_5, type Row } from "./case";

// One case, or one on each side of a limit, for each cause that scripts/compare-charts.ts found in the real charts.

const KEYS = "s3AccessKey: a, s3SecretKey: b";
const RESTIC = `enabled: true, s3Bucket: dumps, resticPassword: c, ${KEYS}`;
const BARMAN = `enabled: true, endpointURL: "", ${KEYS}`;
const NODES = "minReplicas: 1, maxReplicas: 2, diskSize: 20Gi, roles: [ingress-nginx]";
const LONG_NAME = "metadata.name (long-name)";
const UNRELIABLE = "backup.enabled (unreliable-backup)";
const LONG_KEY = "a".repeat(240);
const TOO_LONG = "a".repeat(254);

/** The longest name that works, and the first that does not. */
const limit = (spec: string, longest: number, within: string[] = [], setting = {}): Row[] => [
  [spec, within.join(", "), { ...named(longest), ...setting }],
  [
    spec,
    ["metadata.name", ...within.filter((line) => line !== LONG_NAME)].join(", "),
    { ...named(longest + 1), ...setting },
  ],
];

const bucket = casesOf("Bucket", "users: {api: {}}", [
  ...limit("", 43),
  ["", "", { ...named(46), ...ON_1_5 }],
  ["users: {jane.doe: {}, -a: {}}", ""],
  ["users: {.a: {}, a.: {}, a.-b: {}, a-: {}, '': {}}", "users..a, users.a., users.a.-b, users.a-, users."],
  [`users: {${"u".repeat(229)}: {}, ${"u".repeat(230)}: {}}`, `users.${"u".repeat(230)}`],
]);

const clickhouse = casesOf("ClickHouse", "", [
  ...limit(`backup: {${RESTIC}, schedule: "@daily"}`, 34, [LONG_NAME]),
  ["", LONG_NAME, named(35)],
  [`users: {${TOO_LONG}: {}}`, `users.${TOO_LONG}`],
  [`backup: {${RESTIC}, schedule: "@daily", s3Region: "no"}`, "backup.s3Region"],
  [`backup: {${RESTIC}, s3Region: "no"}`, "backup.resticPassword (no-effect)"],
  [
    "backup: {enabled: true, useSystemBucket: true, s3Region: eu, s3CredentialsSecret: {name: a}}",
    "backup.s3Region (no-effect), backup.s3CredentialsSecret.name (no-effect)",
  ],
  ["backup: {enabled: true, endpoint: a, s3CredentialsSecret: {name: a}}", "backup.endpoint (no-effect)"],
  [
    `backup: {enabled: true, s3Bucket: a, ${KEYS}, s3CredentialsSecret: {bucketKey: a}}`,
    "backup.s3CredentialsSecret.bucketKey (no-effect)",
  ],
]);

const scheduled = (schedule: string, isValid: boolean): Row => [
  `backup: {${RESTIC}, schedule: "${schedule}"}`,
  isValid ? UNRELIABLE : `${UNRELIABLE}, backup.schedule`,
];

const mariadb = casesOf("MariaDB", "version: v11.8", [
  ...limit(`backup: {${RESTIC}}`, 37, [UNRELIABLE]),
  [`backup: {${RESTIC}, s3Region: "1"}`, `${UNRELIABLE}, backup.s3Region`],
  ["backup: {s3Region: '1'}", ""],
  [String.raw`users: {a: {password: "a\u2028b", maxUserConnections: 1}}`, "users.a.password"],
  ["users: {a: {password: '12:30', maxUserConnections: 1}}", ""],
  ...["59 23 31 12 6", "0 0 1 JAN sun-sat", "*/15 1,2-4/2 ? * *", "1,,2 3/4 * * *", "@every 1h30m"].map((text) =>
    scheduled(text, true),
  ),
  ...["60 * * * *", "0 24 * * *", "0 0 0 * *", "0 0 32 * *", "0 0 * 0 *", "0 0 * 13 *", "0 0 * * 7"].map((text) =>
    scheduled(text, false),
  ),
  ...["0 0 * * monday", "0 0 L * *", "*/0 * * * *", "5-1 * * * *", "1/2/3 * * * *", "@every 1d"].map((text) =>
    scheduled(text, false),
  ),
]);

const mongodb = casesOf("MongoDB", "version: v8", [
  ["sharding: true, replicas: 5, size: 10Gi", "replicas (no-effect)"],
  [`users: {${LONG_KEY}: {password: a}}, databases: {a: {roles: {admin: [${LONG_KEY}]}}}`, `users.${LONG_KEY}`],
  [
    `backup: {${KEYS}, destinationPath: a, endpointURL: b}, bootstrap: {enabled: true, backupName: "a:"}`,
    "bootstrap.backupName",
  ],
  ...["s3://dumps", "s3://dumps/a/no", "dumps/a"].map((path): Row => [
    `backup: {${BARMAN}, destinationPath: "${path}"}`,
    "",
  ]),
  ...["gs://dumps/a/", "s3://", "s3://1/a", "s3://dumps/no"].map((path): Row => [
    `backup: {${BARMAN}, destinationPath: "${path}"}`,
    "backup.destinationPath",
  ]),
]);

const OWN_BUCKET = `${BARMAN}, destinationPath: "s3://dumps/", schedule: "@daily"`;

const postgres = casesOf("Postgres", "version: v17", [
  ...limit("external: true", 39),
  [
    String.raw`users: {api: {password: "a\ab"}}, databases: {"a\ufffe": {roles: {}}}`,
    "users.api.password, databases.a\ufffe",
  ],
  [`backup: {${BARMAN}, destinationPath: "s3://dumps/", schedule: "60 0 2 * * *"}`, "backup.schedule"],
  [`backup: {${OWN_BUCKET}, endpointCA: {name: a, key: "-"}}`, "backup.endpointCA.key"],
  [`backup: {${OWN_BUCKET}, endpointCA: {key: a}}`, "backup.endpointCA.key (no-effect)"],
  [
    `backup: {${OWN_BUCKET}, s3CredentialsSecret: {name: a}}`,
    "backup.s3AccessKey (no-effect), backup.s3SecretKey (no-effect)",
  ],
  [
    `backup: {${OWN_BUCKET}, s3CredentialsSecret: {accessKeyIDKey: a}}`,
    "backup.s3CredentialsSecret.accessKeyIDKey (no-effect)",
  ],
  ["backup: {enabled: true, useSystemBucket: true, retentionPolicy: 90d}", "backup.retentionPolicy (no-effect)"],
  ["backup: {enabled: true, useSystemBucket: true, retentionPolicy: 30d}", ""],
]);

const ingress = (host: string) => `addons: {ingressNginx: {enabled: true, hosts: [${host}]}}`;

const kubernetes = casesOf("Kubernetes", `version: v1.33, nodeGroups: {md0: {${NODES}, instanceType: u1.large}}`, [
  ...limit("", 29, [LONG_NAME]),
  ...limit("", 32, [LONG_NAME], ON_1_5),
  ["", "metadata.name", { name: "no" }],
  [ingress("192.0.2.1"), "addons.ingressNginx.hosts[0]"],
  [ingress(TOO_LONG), "addons.ingressNginx.hosts[0]"],
  [`images: {kubectl: 'a"b'}`, "images.kubectl"],
  [String.raw`controlPlane: {apiServer: {extraArgs: ["a\ufffe", "a\ab"]}}`, "controlPlane.apiServer.extraArgs[0]"],
  [String.raw`oidc: {mode: CustomConfig, customConfig: {config: " a: 1\nb: 2"}}`, "oidc.customConfig.config"],
  [
    `nodeGroups: {md0: {${NODES}, instanceType: u1.large, resources: {cpu: 2, memory: 4Gi}}}`,
    "nodeGroups.md0.instanceType (no-effect)",
  ],
  ["nodeGroups: null", "nodeGroups (implicit-md0)"],
  ["nodeGroups: null", "nodeGroups", ON_1_5],
  ["nodeGroups: {md0: {gpus: null, kubelet: null}}", "", ON_1_4],
  ["nodeGroups: {md0: {roles: null}}", "nodeGroups.md0.roles", ON_1_4],
]);

const cloudInit = (text: string, found: string): Row => [`cloudInit: ${JSON.stringify(text)}`, found];

const machines = casesOf("VMInstance", "disks: [{name: root}]", [
  ...["a\n  b\n", "\n  a\n\n   b\n  c", "a\r\n\r\nb\r\n", "a\n\tb"].map((text) => cloudInit(text, "")),
  ...[" a\nb", "   a\n  b", "   \n  a", "\ta", "a\rb", "a\u0007"].map((text) => cloudInit(text, "cloudInit")),
  [String.raw`cpuModel: "a\Nb"`, "cpuModel"],
  ["sshKeys: null, resources: null", ""],
  ["external: null, cloudInitSeed: null", "external, cloudInitSeed"],
  ["disks: null", "disks"],
]);

const quota = (key: string, found: string): Row => [
  `resourceQuotas: {${key}: 4}`,
  found.replace("*", `resourceQuotas.${key}`),
];

const tenant = casesOf("Tenant", "", [
  [`host: ${"a".repeat(60)}.org, schedulingClass: ${"a".repeat(64)}`, "host, schedulingClass"],
  ...["cpu", "storage", "services.nodeports", "nvidia.com/gpu"].map((key) => quota(key, "")),
  ...["requests.cpu", "limits", "services.clusterip", "hugepages-2Mi", "Example.com/a", "a/b/c"].map((key) =>
    quota(key, "*"),
  ),
  ...["count/pods", "requests.nvidia.com/gpu"].map((key) => quota(key, "* (no-effect)")),
  ["resourceQuotas: {pods: 1500m, cpu: 1500m}", "resourceQuotas.pods"],
]);

const others = [
  ...casesOf("FoundationDB", "", [
    [
      "backup: {retentionPolicy: 30d, s3: {region: eu}}",
      "backup.retentionPolicy (no-effect), backup.s3.region (no-effect)",
    ],
    ["backup: {retentionPolicy: 7d}", ""],
  ]),
  ...casesOf("Harbor", "", [
    ["host: 192.0.2.1", "host"],
    ["host: 'no'", ""],
  ]),
  ...casesOf("HTTPCache", "endpoints: ['a:80']", [
    ...limit("", 38),
    ...limit("nginx: {replicas: 11}", 37),
    ["haproxy: {replicas: 0}, nginx: {replicas: 0}", ""],
    [`storageClass: ${TOO_LONG}`, "storageClass"],
  ]),
  ...casesOf("NATS", "", [
    [
      String.raw`users: {${TOO_LONG}: {}, ..a: {}, b: {password: "a\ab"}}`,
      `users.${TOO_LONG}, users...a, users.b.password`,
    ],
  ]),
  ...casesOf("OpenSearch", "version: v2", [
    ...limit("external: true, dashboards: {enabled: true}", 32),
    [`users: {${LONG_KEY}: {}}`, `users (no-effect), users.${LONG_KEY}`],
  ]),
  ...casesOf("RabbitMQ", "version: v4.1", [
    [`users: {${LONG_KEY}: {}}, vhosts: {${LONG_KEY}: {roles: {}}}`, `users.${LONG_KEY}, vhosts.${LONG_KEY}`],
  ]),
  ...casesOf("ExternalDNS", "provider: inmemory", [[String.raw`domainFilters: ["a\Nb"]`, "domainFilters[0]"]]),
  ...casesOf("Qdrant", "", [...limit("", 41), ["", "", { ...named(42), ...ON_1_5 }]]),
  ...casesOf("Redis", "version: v8", limit("external: true", 45, [LONG_NAME])),
  ...casesOf("TCPBalancer", "httpAndHttps: {endpoints: [a]}", [["replicas: 0", ""]]),
  ...casesOf("VirtualPrivateCloud", "", [["", "metadata.name", { name: "y" }]]),
  ...casesOf("VPN", "external: true", [
    ["replicas: 0", ""],
    ["externalIPs: [224.0.1.1, '2001:db8::1', '::11']", ""],
    ...["0.0.0.0", "127.0.0.1", "169.254.0.1", "224.0.0.1", "::", "::1", "fe80::1", "ff02::1"].map((address): Row => [
      `externalIPs: ['${address}']`,
      "externalIPs[0]",
    ]),
  ]),
];

export const CHART_CASES = [
  bucket,
  clickhouse,
  mariadb,
  mongodb,
  postgres,
  kubernetes,
  machines,
  tenant,
  others,
].flat();
