import type { z } from "zod";
import type { bucket } from "./kinds/bucket";
import type { clickhouse } from "./kinds/clickhouse";
import type { externalDns } from "./kinds/external-dns";
import type { foundationdb } from "./kinds/foundationdb";
import type { harbor } from "./kinds/harbor";
import type { httpCache } from "./kinds/http-cache";
import type { kafka } from "./kinds/kafka";
import type { kubernetes } from "./kinds/kubernetes";
import type { kubernetesNodes } from "./kinds/kubernetes-nodes";
import type { mariadb } from "./kinds/mariadb";
import type { mongodb } from "./kinds/mongodb";
import type { nats } from "./kinds/nats";
import type { openbao } from "./kinds/openbao";
import type { opensearch } from "./kinds/opensearch";
import type { postgres } from "./kinds/postgres";
import type { qdrant } from "./kinds/qdrant";
import type { rabbitmq } from "./kinds/rabbitmq";
import type { redis } from "./kinds/redis";
import type { securityGroup } from "./kinds/security-group";
import type { tcpBalancer } from "./kinds/tcp-balancer";
import type { tenant } from "./kinds/tenant";
import type { virtualMachine } from "./kinds/virtual-machine";
import type { virtualPrivateCloud } from "./kinds/virtual-private-cloud";
import type { vmDisk } from "./kinds/vm-disk";
import type { vmInstance } from "./kinds/vm-instance";
import type { vpn } from "./kinds/vpn";

type Frozen<T> = T extends object ? { readonly [Key in keyof T]: Frozen<T[Key]> } : T;

type SpecOf<Kind extends { readonly schema: z.ZodType }> = Frozen<z.output<Kind["schema"]>>;

/** The type of each kind's spec with its defaults filled in. */
export interface Specs {
  readonly Bucket: SpecOf<typeof bucket>;
  readonly ClickHouse: SpecOf<typeof clickhouse>;
  readonly ExternalDNS: SpecOf<typeof externalDns>;
  readonly FoundationDB: SpecOf<typeof foundationdb>;
  readonly Harbor: SpecOf<typeof harbor>;
  readonly HTTPCache: SpecOf<typeof httpCache>;
  readonly Kafka: SpecOf<typeof kafka>;
  readonly Kubernetes: SpecOf<typeof kubernetes>;
  readonly KubernetesNodes: SpecOf<typeof kubernetesNodes>;
  readonly MariaDB: SpecOf<typeof mariadb>;
  readonly MongoDB: SpecOf<typeof mongodb>;
  readonly NATS: SpecOf<typeof nats>;
  readonly OpenBAO: SpecOf<typeof openbao>;
  readonly OpenSearch: SpecOf<typeof opensearch>;
  /** What a `BackupPlan` sends. */
  readonly Plan: Frozen<{
    applicationRef: { kind: string; name: string };
    backupClassName: string;
    schedule: { cron: string };
  }>;
  readonly Postgres: SpecOf<typeof postgres>;
  readonly Qdrant: SpecOf<typeof qdrant>;
  readonly RabbitMQ: SpecOf<typeof rabbitmq>;
  readonly Redis: SpecOf<typeof redis>;
  readonly SecurityGroup: SpecOf<typeof securityGroup>;
  readonly TCPBalancer: SpecOf<typeof tcpBalancer>;
  readonly Tenant: SpecOf<typeof tenant>;
  readonly VirtualMachine: SpecOf<typeof virtualMachine>;
  readonly VirtualPrivateCloud: SpecOf<typeof virtualPrivateCloud>;
  readonly VMDisk: SpecOf<typeof vmDisk>;
  readonly VMInstance: SpecOf<typeof vmInstance>;
  readonly VPN: SpecOf<typeof vpn>;
}
