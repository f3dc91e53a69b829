import { hasChart } from "./groups";
import type { Kind } from "./kind";
import { bucket } from "./kinds/bucket";
import { clickhouse } from "./kinds/clickhouse";
import { externalDns } from "./kinds/external-dns";
import { foundationdb } from "./kinds/foundationdb";
import { harbor } from "./kinds/harbor";
import { httpCache } from "./kinds/http-cache";
import { kafka } from "./kinds/kafka";
import { kubernetes } from "./kinds/kubernetes";
import { kubernetesNodes } from "./kinds/kubernetes-nodes";
import { mariadb } from "./kinds/mariadb";
import { mongodb } from "./kinds/mongodb";
import { nats } from "./kinds/nats";
import { openbao } from "./kinds/openbao";
import { opensearch } from "./kinds/opensearch";
import { postgres } from "./kinds/postgres";
import { qdrant } from "./kinds/qdrant";
import { rabbitmq } from "./kinds/rabbitmq";
import { redis } from "./kinds/redis";
import { securityGroup } from "./kinds/security-group";
import { tcpBalancer } from "./kinds/tcp-balancer";
import { tenant } from "./kinds/tenant";
import { virtualMachine } from "./kinds/virtual-machine";
import { virtualPrivateCloud } from "./kinds/virtual-private-cloud";
import { vmDisk } from "./kinds/vm-disk";
import { vmInstance } from "./kinds/vm-instance";
import { vpn } from "./kinds/vpn";
import type { Platform } from "./releases";

export const KINDS: readonly Kind[] = [
  bucket,
  clickhouse,
  externalDns,
  foundationdb,
  harbor,
  httpCache,
  kafka,
  kubernetes,
  kubernetesNodes,
  mariadb,
  mongodb,
  nats,
  openbao,
  opensearch,
  postgres,
  qdrant,
  rabbitmq,
  redis,
  securityGroup,
  tcpBalancer,
  tenant,
  virtualMachine,
  virtualPrivateCloud,
  vmDisk,
  vmInstance,
  vpn,
];

const byName = new Map(KINDS.map((kind) => [kind.kind, kind]));

export function findKind(name: string): Kind | undefined {
  return byName.get(name);
}

export function isKindServed(kind: Kind, platform: Platform): boolean {
  return kind.platforms?.includes(platform) ?? true;
}

export function kindsOf(platform: Platform): Kind[] {
  return KINDS.filter((kind) => isKindServed(kind, platform));
}

/** Those of a platform's kinds that have a chart. */
export function applicationsOf(platform: Platform): Kind[] {
  return kindsOf(platform).filter(({ kind }) => hasChart(kind));
}
