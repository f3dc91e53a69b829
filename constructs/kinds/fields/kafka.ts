// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

import type { IResolvable } from "cdktf";
import type { Preset } from "../../../core/platform/sizing/sizes";

/** The fields of the spec of a Kafka. */
export type KafkaFields = {
  /** Publishes port 9094 on public addresses, one for each broker and one to bootstrap. Nothing authenticates. @default false */
  readonly external?: boolean | IResolvable;
  /** Encryption of the external listener, on port 9094. @default {} @since Cozystack 1.5 */
  readonly tls?: KafkaTls;
  /** Topics. Removing or renaming one deletes it with its messages. @default [] */
  readonly topics?: readonly KafkaTopic[] | IResolvable;
  /** The brokers. @default {} */
  readonly kafka?: KafkaKafka;
  /** The ZooKeeper ensemble that coordinates the brokers. @default {} */
  readonly zookeeper?: KafkaZookeeper;
};

/** Encryption of the external listener, on port 9094. */
export type KafkaTls = {
  /** Serves TLS to clients. Follows `external` when left out. @default not set */
  readonly enabled?: boolean | IResolvable;
};

/** One entry of `topics`. Topics. Removing or renaming one deletes it with its messages. */
export type KafkaTopic = {
  /** Letters, digits, `.`, `_` and `-`, ending in a letter or digit. */
  readonly name: string | IResolvable;
  /** Number of partitions. It can only grow. */
  readonly partitions: number | IResolvable;
  /** Copies of each partition, at most one for each broker. Fixed once the topic exists. */
  readonly replicas: number | IResolvable;
  /** Kafka's own topic settings, such as `retention.ms`. @default {} */
  readonly config?: Readonly<Record<string, unknown>>;
};

/** The brokers. */
export type KafkaKafka = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: KafkaKafkaResources;
  /** CPU and memory limits of each pod, by name. @default "c1.small" */
  readonly resourcesPreset?: Preset | IResolvable;
  /** Number of brokers. @default 3 */
  readonly replicas?: number | IResolvable;
  /** Size of each broker's volume. It can only grow. @default "10Gi" */
  readonly size?: number | string | IResolvable;
  /** Storage class of the brokers' and ZooKeeper's volumes; empty for the cloud's default. Fixed once they exist. @default "" */
  readonly storageClass?: string | IResolvable;
};

/** The ZooKeeper ensemble that coordinates the brokers. */
export type KafkaZookeeper = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: KafkaZookeeperResources;
  /** CPU and memory limits of each pod, by name. @default "c1.small" */
  readonly resourcesPreset?: Preset | IResolvable;
  /** Number of nodes. Use an odd number. @default 3 */
  readonly replicas?: number | IResolvable;
  /** Size of each node's volume. It can only grow. @default "5Gi" */
  readonly size?: number | string | IResolvable;
  /** Never read: ZooKeeper uses `kafka.storageClass`. @default "" */
  readonly storageClass?: string | IResolvable;
};

/** Limits of each pod, overriding the preset key by key. */
export type KafkaKafkaResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};

/** Limits of each pod, overriding the preset key by key. */
export type KafkaZookeeperResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};
