// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

export type * from "./bucket";
export type * from "./clickhouse";
export type * from "./externaldns";
export type * from "./foundationdb";
export type * from "./harbor";
export type * from "./httpcache";
export type * from "./kafka";
export type * from "./kubernetes";
export type * from "./kubernetesnodes";
export type * from "./mariadb";
export type * from "./mongodb";
export type * from "./nats";
export type * from "./openbao";
export type * from "./opensearch";
export type * from "./postgres";
export type * from "./qdrant";
export type * from "./rabbitmq";
export type * from "./redis";
export type * from "./securitygroup";
export type * from "./tcpbalancer";
export type * from "./tenant";
export type * from "./virtualmachine";
export type * from "./virtualprivatecloud";
export type * from "./vmdisk";
export type * from "./vminstance";
export type * from "./vpn";
