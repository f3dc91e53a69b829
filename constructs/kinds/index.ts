export { Bucket, type BucketProps } from "./bucket";
export { ClickHouse, type ClickHouseProps } from "./clickhouse";
export { ExternalDNS, type ExternalDNSProps } from "./external-dns";
export { FoundationDB, type FoundationDBProps } from "./foundationdb";
export { Harbor, type HarborProps } from "./harbor";
export { HTTPCache, type HTTPCacheProps } from "./http-cache";
export { Kafka, type KafkaProps } from "./kafka";
export { Kubernetes, type KubernetesProps } from "./kubernetes";
export { KubernetesNodes, type KubernetesNodesProps } from "./kubernetes-nodes";
export { MariaDB, type MariaDBProps } from "./mariadb";
export { MongoDB, type MongoDBProps } from "./mongodb";
export { NATS, type NATSProps } from "./nats";
export { OpenBAO, type OpenBAOProps } from "./openbao";
export { OpenSearch, type OpenSearchProps } from "./opensearch";
export { Postgres, type PostgresProps } from "./postgres";
export { Qdrant, type QdrantProps } from "./qdrant";
export { RabbitMQ, type RabbitMQProps } from "./rabbitmq";
export { Redis, type RedisProps } from "./redis";
export {
  type Applications,
  type EgressRule,
  type IngressRule,
  SecurityGroup,
  type SecurityGroupProps,
  type SecurityGroups,
} from "./security-group";
export { TCPBalancer, type TCPBalancerProps } from "./tcp-balancer";
export { Tenant, type TenantProps } from "./tenant";
export { VirtualMachine, type VirtualMachineProps } from "./virtual-machine";
export { type Subnet, VirtualPrivateCloud, type VirtualPrivateCloudProps } from "./virtual-private-cloud";
export { VMDisk, type VMDiskProps } from "./vm-disk";
export { VMInstance, type VMInstanceProps } from "./vm-instance";
export { VPN, type VPNProps } from "./vpn";
export type * from "./fields";
