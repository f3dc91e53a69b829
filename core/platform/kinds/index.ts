// Generated from this folder by scripts/kind-lists.ts. Do not edit.

export { bucket } from "./bucket";
export { clickhouse } from "./clickhouse";
export { externalDns } from "./external-dns";
export { foundationdb } from "./foundationdb";
export { harbor } from "./harbor";
export { httpCache } from "./http-cache";
export { kafka } from "./kafka";
export { kubernetesNodes } from "./kubernetes-nodes";
export { kubernetes } from "./kubernetes";
export { mariadb } from "./mariadb";
export { mongodb } from "./mongodb";
export { nats } from "./nats";
export { openbao } from "./openbao";
export { opensearch } from "./opensearch";
export { postgres } from "./postgres";
export { qdrant } from "./qdrant";
export { rabbitmq } from "./rabbitmq";
export { redis } from "./redis";
export { securityGroup } from "./security-group";
export { tcpBalancer } from "./tcp-balancer";
export { tenant } from "./tenant";
export { virtualMachine } from "./virtual-machine";
export { virtualPrivateCloud } from "./virtual-private-cloud";
export { vmDisk } from "./vm-disk";
export { vmInstance } from "./vm-instance";
export { vpn } from "./vpn";
