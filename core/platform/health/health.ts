import { childOf, type Fields, valueAt } from "../../basics/values";

/** What a healthy object of a kind reports. `Ready` covers its Helm release, and `WorkloadsReady` its monitors. */
export interface Health {
  /** Whether the object's monitors must count enough ready pods: always, only if it has monitors, or never. */
  readonly pods: "required" | "if-monitored" | "ignored";
  /** A monitor that selects no pod, and so keeps `WorkloadsReady` false. */
  readonly brokenMonitor?: string;
  /** Whether the object may be stopped on purpose. From 1.5 Helm waits for it to run, so each attempt can time out. */
  readonly mayBeIdle?: boolean;
  /** The message for an object whose `required` monitors are missing. */
  readonly whenUnmonitored?: string;
}

type Declaration = (name: string, spec: Fields) => Health;

const monitored: Declaration = () => ({ pods: "if-monitored" });

const IDLE: Health = { pods: "ignored", mayBeIdle: true };

/** The health rules by kind. They are kept out of the catalogue, so that a wait need not load every schema. */
export const HEALTH: Readonly<Record<string, Declaration>> = {
  Bucket: monitored,
  ClickHouse: monitored,
  ExternalDNS: monitored,
  FoundationDB: monitored,
  Harbor: monitored,
  HTTPCache: (name) => ({ pods: "if-monitored", brokenMonitor: `http-cache-${name}` }),
  Kafka: monitored,
  Kubernetes: () => ({
    pods: "required",
    whenUnmonitored: "the cluster has no control plane, as happens while the tenant has no etcd",
  }),
  KubernetesNodes: monitored,
  MariaDB: monitored,
  MongoDB: monitored,
  NATS: monitored,
  // Its pods are not ready while it is sealed, which it is after every start.
  OpenBAO: () => ({ pods: "ignored" }),
  OpenSearch: monitored,
  Postgres: monitored,
  Qdrant: monitored,
  RabbitMQ: monitored,
  Redis: monitored,
  TCPBalancer: monitored,
  Tenant: monitored,
  VirtualMachine: monitored,
  VirtualPrivateCloud: monitored,
  VMDisk: (name, spec) => (valueAt(spec, ["source", "upload"]) ? IDLE : monitored(name, spec)),
  VMInstance: (name, spec) => ((spec.runStrategy ?? "Always") === "Always" ? monitored(name, spec) : IDLE),
  VPN: monitored,
};

/** The health rule for an object. An unknown kind gets the rule that most kinds have. */
export function healthOf(kind: string, name: string, spec: Fields = {}): Health {
  return ((childOf(HEALTH, kind) as Declaration | undefined) ?? monitored)(name, spec);
}
