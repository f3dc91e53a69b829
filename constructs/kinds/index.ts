// Generated from this folder by scripts/kind-lists.ts. Do not edit.

export * from "./bucket";
export * from "./clickhouse";
export * from "./external-dns";
export * from "./foundationdb";
export * from "./harbor";
export * from "./http-cache";
export * from "./kafka";
export * from "./kubernetes-nodes";
export * from "./kubernetes";
export * from "./mariadb";
export * from "./mongodb";
export * from "./nats";
export * from "./openbao";
export * from "./opensearch";
export * from "./postgres";
export * from "./qdrant";
export * from "./rabbitmq";
export * from "./redis";
export * from "./security-group";
export * from "./tcp-balancer";
export * from "./tenant";
export * from "./virtual-machine";
export * from "./virtual-private-cloud";
export * from "./vm-disk";
export * from "./vm-instance";
export * from "./vpn";
export type * from "./fields";
