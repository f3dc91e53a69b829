// Never run, only compiled. The generated types must take just what the declarations do.
import type { IResolvable } from "cdktf";
import type { z } from "zod";
import type * as lib from "../../constructs";
import type { Kind } from "../../core/platform/kind";
import type { bucket } from "../../core/platform/kinds/bucket";
import type { clickhouse } from "../../core/platform/kinds/clickhouse";
import type { foundationdb } from "../../core/platform/kinds/foundationdb";
import type { harbor } from "../../core/platform/kinds/harbor";
import type { httpCache } from "../../core/platform/kinds/http-cache";
import type { kafka } from "../../core/platform/kinds/kafka";
import type { kubernetesNodes } from "../../core/platform/kinds/kubernetes-nodes";
import type { kubernetes } from "../../core/platform/kinds/kubernetes";
import type { mariadb } from "../../core/platform/kinds/mariadb";
import type { mongodb } from "../../core/platform/kinds/mongodb";
import type { nats } from "../../core/platform/kinds/nats";
import type { openbao } from "../../core/platform/kinds/openbao";
import type { opensearch } from "../../core/platform/kinds/opensearch";
import type { postgres } from "../../core/platform/kinds/postgres";
import type { qdrant } from "../../core/platform/kinds/qdrant";
import type { rabbitmq } from "../../core/platform/kinds/rabbitmq";
import type { redis } from "../../core/platform/kinds/redis";
import type { tcpBalancer } from "../../core/platform/kinds/tcp-balancer";
import type { tenant } from "../../core/platform/kinds/tenant";
import type { virtualMachine } from "../../core/platform/kinds/virtual-machine";
import type { virtualPrivateCloud } from "../../core/platform/kinds/virtual-private-cloud";
import type { vmDisk } from "../../core/platform/kinds/vm-disk";
import type { vmInstance } from "../../core/platform/kinds/vm-instance";
import type { vpn } from "../../core/platform/kinds/vpn";
import type { SecretSlot } from "../../core/platform/schema/types";

/** A declared type as props take it: read-only, with `Secret` for secrets, and with a token allowed for any value. */
type Writable<T> = T extends SecretSlot
  ? lib.Secret
  : T extends readonly (infer Item)[]
    ? readonly Writable<Item>[] | IResolvable
    : T extends string
      ? T | IResolvable
      : T extends object
        ? { readonly [Key in keyof T]: Writable<T[Key]> }
        : T extends undefined
          ? T
          : T | IResolvable;

type Same<A, B> = [A, B] extends [B, A] ? true : false;
type Agrees<Fields, K extends Kind> = Same<Fields, Writable<z.input<K["schema"]>>>;
type AllTrue<Results extends true[]> = Results;

export type Checked = AllTrue<
  [
    Agrees<lib.BucketFields, typeof bucket>,
    Agrees<lib.ClickHouseFields, typeof clickhouse>,
    Agrees<lib.FoundationDBFields, typeof foundationdb>,
    Agrees<lib.HarborFields, typeof harbor>,
    Agrees<lib.HTTPCacheFields, typeof httpCache>,
    Agrees<lib.KafkaFields, typeof kafka>,
    Agrees<lib.KubernetesNodesFields, typeof kubernetesNodes>,
    Agrees<lib.KubernetesFields, typeof kubernetes>,
    Agrees<lib.MariaDBFields, typeof mariadb>,
    Agrees<lib.MongoDBFields, typeof mongodb>,
    Agrees<lib.NATSFields, typeof nats>,
    Agrees<lib.OpenBAOFields, typeof openbao>,
    Agrees<lib.OpenSearchFields, typeof opensearch>,
    Agrees<lib.PostgresFields, typeof postgres>,
    Agrees<lib.QdrantFields, typeof qdrant>,
    Agrees<lib.RabbitMQFields, typeof rabbitmq>,
    Agrees<lib.RedisFields, typeof redis>,
    Agrees<lib.TCPBalancerFields, typeof tcpBalancer>,
    Agrees<lib.TenantFields, typeof tenant>,
    Agrees<lib.VirtualMachineFields, typeof virtualMachine>,
    Agrees<lib.VirtualPrivateCloudFields, typeof virtualPrivateCloud>,
    Agrees<lib.VMDiskFields, typeof vmDisk>,
    Agrees<lib.VMInstanceFields, typeof vmInstance>,
    Agrees<lib.VPNFields, typeof vpn>,
  ]
>;

// @ts-expect-error -- the check can fail
export type Unlike = AllTrue<[Agrees<lib.RedisFields, typeof postgres>]>;

// Nested props have names.
export const user: lib.PostgresUser = { replication: true };
export const topic: lib.KafkaTopic = { name: "orders", partitions: 6, replicas: 3 };
export const props: [lib.PostgresProps, lib.KafkaProps] = [{ users: { user } }, { topics: [topic] }];
