import { casesOf, named, ON_1_4, ON_1_5 } from "./case";

const KEYS = "s3AccessKey: id, s3SecretKey: key";
const TARGET = "destinationPath: s3://b/pg/, endpointURL: https://s3.example.com";
const S3 = `${KEYS}, ${TARGET}`;
const NIGHTLY = "enabled: true, schedule: 0 0 2 * * *";

const postgres = casesOf("Postgres", "version: v17", [
  ["version: ~base", "version (unpinned-version)"],
  ["version: v12", "version"],
  ["replica: 3", "replica"],
  ["replicas: 0", "replicas"],
  ["size: null", "size"],
  ["size: 10", "size"],
  ["resources: {cpu: 0.5}", "resources.cpu"],
  ["resources: {limits: {cpu: 1}}", "resources.limits"],
  ["storageClass: 'no'", "storageClass"],
  ['storageClass: "a\\nb"', "storageClass"],
  ["", "", named(41)],
  ["", "metadata.name", named(42)],
  ["tls: {enabled: true}", "tls", ON_1_4],
  ["tls: {enabled: false}", "tls.enabled (no-effect)"],
  ["postgresql: {parameters: {Archive_Command: x}}", "postgresql.parameters.Archive_Command"],
  ["postgresql: {parameters: {shared_preload_libraries: x}}", "postgresql.parameters.shared_preload_libraries"],
  ["postgresql: {parameters: {'a: b': x}}", "postgresql.parameters.a: b"],
  ["postgresql: {parameters: {pg_stat_statements.max: 100, jit: 'off'}}", ""],
  ["replicas: 3, quorum: {minSyncReplicas: 1, maxSyncReplicas: 2}", ""],
  ["quorum: {maxSyncReplicas: 2}", "quorum.maxSyncReplicas"],
  ["replicas: 3, quorum: {minSyncReplicas: 2, maxSyncReplicas: 1}", "quorum.minSyncReplicas"],
  ["users: {api: null}", "users.api"],
  ["users: {postgres: {}}", "users.postgres"],
  ["users: {pg_reader: {}}", "users.pg_reader"],
  ["users: {app: {}}", "users.app (operator-user)"],
  ["users: {streaming_replica: {}}", "users.streaming_replica"],
  ["version: v15, users: {my-api: {}, Api: {}}", "users.my-api (unremovable-user), users.Api (unremovable-user)"],
  ["version: v15, users: {user: {}, values: {}}", "users.user (unremovable-user)"],
  ["users: {my-api: {}, user: {}}", ""],
  [`users: {api: {password: md5${"0".repeat(32)}}, web: {password: md5abc}}`, "users.api.password"],
  ["databases: {pg: {}, pg_stats: {}, pgbench: {}, a=b: {}}", "databases.pg, databases.pg_stats, databases.a=b"],
  ["databases: {a: {extensions: [CUBE, earthdistance, vector, pg_surgery]}}", ""],
  [
    "databases: {a: {extensions: [earthdistance, cube, postgis]}}",
    "databases.a.extensions[0], databases.a.extensions[2]",
  ],
  ["databases: {a: {extensions: [adminpack]}}", "databases.a.extensions[0]"],
  ["postgresql: {parameters: {port: 5433, ssl: 'on', log_statement: all}}", "postgresql.parameters.port"],
  ["bootstrap: {recoveryTime: '2026-01-31 02:19:00Z'}", "bootstrap.recoveryTime"],
  ["bootstrap: {recoveryTime: '2026-01-31 02:19:00+00'}", ""],
  [`backup: {${NIGHTLY}, ${S3}}, bootstrap: {enabled: true, oldName: postgres-demo}`, "bootstrap.oldName"],
  [`backup: {${NIGHTLY}, ${S3}}, bootstrap: {enabled: true, oldName: postgres-demo, serverName: other}`, ""],
  [`backup: {${S3}}, bootstrap: {enabled: true, oldName: postgres-demo}`, ""],
  ["users: {a b: {}, a$b: {}, a@b: {}}", "users.a b, users.a$b, users.a@b"],
  [`users: {api: {password: "it's"}, web: {password: "a\\nb"}}`, "users.api.password, users.web.password"],
  ["users: {shop_admin: {}}, databases: {shop: {roles: {}}}", "users.shop_admin"],
  ["databases: {shop: {}, my-shop: {}}", ""],
  ["users: {api: {}}, databases: {shop: {}}", "databases.shop.roles"],
  ["databases: {shop: {roles: {readonly: [api]}}}", "databases.shop.roles.readonly[0]"],
  ["databases: {template1: {}, 'a*': {}}", "databases.template1, databases.a*"],
  [`databases: {${"d".repeat(54)}: {}, ${"é".repeat(28)}: {}}`, `databases.${"é".repeat(28)}`],
  [
    `databases: {shop: {extensions: [uuid-ossp, '"uuid-ossp"', a;b]}}`,
    "databases.shop.extensions[0], databases.shop.extensions[2]",
  ],
  [`backup: {${NIGHTLY}, ${S3}}`, ""],
  [`backup: {${NIGHTLY}, ${TARGET}, s3CredentialsSecret: {name: keys}}`, ""],
  [`backup: {${NIGHTLY}, ${TARGET}, s3AccessKey: id}`, "backup.s3SecretKey"],
  [`backup: {${NIGHTLY}, ${TARGET}}`, "backup.s3AccessKey, backup.s3SecretKey", ON_1_4],
  [`backup: {${NIGHTLY}, ${KEYS}}`, "backup.destinationPath, backup.endpointURL"],
  [`backup: {enabled: true, ${S3}}`, "backup.schedule (no-base-backup)"],
  [`backup: {enabled: true, ${S3}, schedule: 0 2 * * *}`, "backup.schedule"],
  [`backup: {enabled: true, ${S3}, schedule: nightly}`, "backup.schedule"],
  [`backup: {enabled: true, ${S3}, schedule: '@daily'}`, ""],
  ["backup: {retentionPolicy: 30 days}", "backup.retentionPolicy"],
  ["backup: {enabled: true, useSystemBucket: true, s3AccessKey: <your-access-key>}", "", ON_1_5],
  [`backup: {${NIGHTLY}, useSystemBucket: true, ${KEYS}}`, "backup.schedule, backup.s3AccessKey, backup.s3SecretKey"],
  ["backup: {useSystemBucket: true, s3CredentialsSecret: {name: keys}}", "backup.s3CredentialsSecret.name"],
  ["backup: {useSystemBucket: true}", "backup.useSystemBucket", ON_1_4],
  [`backup: {${S3}}, bootstrap: {enabled: true, oldName: postgres-old, recoveryTime: 2025-01-31T12:00:00Z}`, ""],
  [`backup: {${S3}}, bootstrap: {enabled: true}`, "bootstrap.oldName"],
  [`backup: {${TARGET}}, bootstrap: {enabled: true, oldName: old}`, "bootstrap.enabled"],
  ["backup: {useSystemBucket: true}, bootstrap: {enabled: true, oldName: old}", "bootstrap.enabled"],
  [
    `backup: {${S3}}, bootstrap: {enabled: true, oldName: old}, users: {api: {}}`,
    "bootstrap.enabled (restore-pending)",
  ],
  ["bootstrap: {recoveryTime: yesterday}", "bootstrap.recoveryTime"],
]);

const USER = "{password: '', maxUserConnections: 5}";
const RESTIC = `${KEYS}, resticPassword: pass, s3Bucket: s3.example.com/b`;

const mariadb = casesOf("MariaDB", "version: v11.4", [
  ["version: ~base", "version (unpinned-version)"],
  ["", "metadata.name (long-name)", named(45)],
  ["users: {api: {}}", "users.api.password, users.api.maxUserConnections"],
  ["users: {api: {password: 'abc #def', maxUserConnections: 5}}", "users.api.password"],
  [`users: {Api: ${USER}, api_: ${USER}, 'no': ${USER}}`, "users.Api, users.api_, users.no"],
  [`users: {a_b: ${USER}, a-b: ${USER}}`, "users.a-b"],
  ["databases: {a_b: {roles: {}}, a-b: {roles: {}}}", "databases.a-b"],
  ["databases: {shop: {}}", "databases.shop.roles"],
  ["databases: {shop: {roles: {admin: [root, api]}}}", "databases.shop.roles.admin[1]"],
  [
    `users: {c: ${USER}, b_c: ${USER}}, databases: {a_b: {roles: {admin: [c]}}, a: {roles: {admin: [b_c]}}}`,
    "databases.a.roles.admin[0]",
  ],
  ["external: true, replicas: 1", "external", ON_1_4],
  ["external: true, replicas: 1", "", ON_1_5],
  [`backup: {enabled: true, ${RESTIC}}`, "backup.enabled (unreliable-backup)"],
  [`backup: {enabled: true, ${RESTIC}, schedule: 0 0 2 * * *}`, "backup.enabled (unreliable-backup), backup.schedule"],
  [`backup: {enabled: true, ${KEYS}}`, "backup.enabled (unreliable-backup), backup.resticPassword, backup.s3Bucket"],
  ["backup: {s3SecretKey: '12345678'}", "backup.s3SecretKey"],
]);

const clickhouse = casesOf("ClickHouse", "", [
  ["version: v24, external: true, databases: {}", "version, external, databases"],
  ["", "metadata.name (long-name)", named(16)],
  ["replicas: 1, clickhouseKeeper: {enabled: false}", "", named(20)],
  ["storageClass: local", "storageClass"],
  ["users: {backup: {}, 1st: {}, a.b: {}, Web-2: {}}", "users.backup, users.1st, users.a.b"],
  ["clickhouseKeeper: {enabled: false}", "clickhouseKeeper.enabled"],
  ["clickhouseKeeper: {replicas: 2}", "clickhouseKeeper.replicas (fragile-quorum)"],
  ["resources: {cpu: 2}, clickhouseKeeper: {resourcesPreset: t1.nano}", "clickhouseKeeper.resourcesPreset (no-effect)"],
  ["backup: {enabled: true}", "backup.s3AccessKey, backup.s3SecretKey, backup.s3Bucket"],
  ["backup: {enabled: true, s3CredentialsSecret: {name: keys}}", ""],
  ["backup: {enabled: true, useSystemBucket: true}", ""],
  ["backup: {enabled: true, useSystemBucket: true, s3PathOverride: old}", "backup.s3PathOverride"],
  ["backup: {enabled: true, useSystemBucket: true, schedule: 0 2 * * *}", "backup.schedule"],
  [`backup: {enabled: true, ${KEYS}, s3Bucket: b, schedule: 0 2 * * *}`, "backup.resticPassword"],
  ["backup: {enabled: true, s3Bucket: b, s3AccessKey: '*x', s3SecretKey: key}", ""],
  [
    "backup: {enabled: true, s3Bucket: b, s3AccessKey: '*x', s3SecretKey: k, resticPassword: p, schedule: 0 2 * * *}",
    "backup.s3AccessKey",
  ],
]);

const SHARD = "{name: a, replicas: 3, size: 5Gi}";

const mongodb = casesOf("MongoDB", "version: v7", [
  ["version: ~base", "version (unpinned-version)"],
  ["users: {api: {password: x}}", "users.api"],
  ["users: {api: {}}, databases: {shop: {roles: {readonly: [api]}}}", "users.api.password (unreadable-password)"],
  ["users: {api: {password: x}}, databases: {shop: {roles: {admin: [api]}}, logs: {}}", "databases.logs.roles"],
  ["users: {a_b: {password: x}}, databases: {shop: {roles: {admin: [a_b]}}}", "users.a_b"],
  ["databases: {shop: {roles: {admin: [api]}}, a.b: {}}", "databases.a.b, databases.shop.roles.admin[0]"],
  [`sharding: true, shardingConfig: {shards: [${SHARD}, ${SHARD}]}`, "shardingConfig.shards[1].name"],
  ["sharding: true, shardingConfig: {shards: []}", "shardingConfig.shards"],
  [
    "sharding: true, shardingConfig: {shards: [{name: a}]}",
    "shardingConfig.shards[0].replicas, shardingConfig.shards[0].size",
  ],
  [`shardingConfig: {shards: [${SHARD}, ${SHARD}]}`, "shardingConfig.shards (no-effect)"],
  [`backup: {enabled: true, ${S3}}`, ""],
  [`backup: {enabled: true, ${KEYS}}`, "backup.destinationPath, backup.endpointURL"],
  [`backup: {enabled: true, ${S3}, schedule: 0 0 2 * * *}`, "backup.schedule"],
  ["backup: {retentionPolicy: 4w}", "backup.retentionPolicy"],
  [`backup: {${S3}}, bootstrap: {enabled: true}`, "bootstrap.backupName"],
  [
    `backup: {${KEYS}, destinationPath: s3://b/, endpointURL: ''}, bootstrap: {enabled: true, backupName: x}`,
    "backup.endpointURL",
  ],
]);

const redis = casesOf("Redis", "version: v8", [
  ["version: ~base", "version (unpinned-version)"],
  ["", "metadata.name (long-name)", named(43)],
  ["authEnabled: false", "authEnabled (no-authentication)"],
  ["authEnabled: false, external: true", "authEnabled (public-without-authentication)"],
]);

const opensearch = casesOf("OpenSearch", "version: v2", [
  ["version: ~base", "version (unpinned-version)"],
  ["nodeRoles: {master: false, data: false, ingest: false}", "nodeRoles"],
  ["users: {api: {}}", "users (no-effect)"],
  ["users: {a_b: {}}", "users.a_b, users (no-effect)"],
  ["", "", named(35)],
]);

const foundationdb = casesOf("FoundationDB", "", [
  [
    "cluster: {redundancyMode: quad, storageEngine: rocks, version: latest}",
    "cluster.version, cluster.redundancyMode, cluster.storageEngine",
  ],
  ["customParameters: [knob_a=1, 'a: b']", "customParameters[1]"],
  [
    "backup: {enabled: true}",
    "backup.s3.bucket, backup.s3.credentials.accessKeyId, backup.s3.credentials.secretAccessKey",
  ],
]);

export const DATABASE_CASES = [postgres, mariadb, clickhouse, mongodb, redis, opensearch, foundationdb].flat();
