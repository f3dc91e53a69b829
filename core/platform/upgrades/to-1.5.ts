import { foundationdb } from "../kinds/foundationdb";
import { httpCache } from "../kinds/http-cache";
import { kafka } from "../kinds/kafka";
import { kubernetes } from "../kinds/kubernetes";
import { mariadb } from "../kinds/mariadb";
import { nats } from "../kinds/nats";
import { postgres } from "../kinds/postgres";
import { qdrant } from "../kinds/qdrant";
import { vmInstance } from "../kinds/vm-instance";
import { vpn } from "../kinds/vpn";
import { changeOf, CLIENTS_RECONNECT, type Consequence, type ReleaseChange, restart, setAhead } from "./change";

// From the charts and operators of Cozystack 1.4.6 and 1.5.4.

interface HasTls {
  readonly external: boolean;
  readonly tls: { readonly enabled?: boolean };
}

function tlsFollowsExternal(clients: string): (spec: HasTls) => Consequence | false {
  return ({ external, tls }) =>
    external &&
    tls.enabled === undefined && {
      effect: "default",
      path: ["tls", "enabled"],
      message: `is new and follows external, so ${clients} must speak TLS, and the pods restart`,
      edit: setAhead("tls.enabled", false),
    };
}

export const TO_1_5: readonly ReleaseChange[] = [
  changeOf(kubernetes, () =>
    restart(
      "every node is replaced, for a new Ubuntu image, and each group is set to 2 nodes until the autoscaler reacts",
      "none; give workloads two replicas and a PodDisruptionBudget",
    ),
  ),
  changeOf(kubernetes, () => restart("the autoscaler and the storage and cloud controllers get new images")),
  changeOf(kafka, tlsFollowsExternal("clients of the public port")),
  changeOf(kafka, () =>
    restart("the pod that manages topics and users gets memory limits, and the brokers keep running"),
  ),
  changeOf(nats, tlsFollowsExternal("all clients")),
  changeOf(qdrant, tlsFollowsExternal("all clients")),
  changeOf(qdrant, () => restart("the pods get a new configuration file", CLIENTS_RECONNECT)),
  changeOf(postgres, () => restart("the operator goes to 1.27.3, and restarts each instance", CLIENTS_RECONNECT)),
  changeOf(mariadb, () => restart("the pods get a startup probe", CLIENTS_RECONNECT)),
  changeOf(
    mariadb,
    ({ replicas, external }) =>
      replicas === 1 && {
        effect: "changes",
        path: ["replicas"],
        message: `a single server stops using replication and its Service that ends in -primary${external ? ", so its public address changes" : ""}`,
        edit: "write replicas: 2, or connect to the Service without -primary",
      },
  ),
  changeOf(
    foundationdb,
    ({ imageType }) =>
      imageType === "split" && {
        effect: "changes",
        path: ["imageType"],
        message: '"split" was not applied and now is, so every pod is replaced',
        edit: 'write imageType: "unified"',
      },
  ),
  changeOf(
    foundationdb,
    ({ cluster: { faultDomain } }) =>
      faultDomain.key !== "kubernetes.io/hostname" && {
        effect: "changes",
        path: ["cluster", "faultDomain"],
        message: "was not applied and now is, so the pods are replaced",
        edit: "leave cluster.faultDomain out",
      },
  ),
  changeOf(httpCache, () => restart("the cache's pods get a new image")),
  changeOf(vpn, () => restart("the servers get a new configuration file", CLIENTS_RECONNECT)),
  changeOf(
    vmInstance,
    ({ runStrategy }) =>
      runStrategy !== "Halted" &&
      restart("KubeVirt goes to 1.8.4 and moves the machine to a new pod: live if it can, and otherwise with a reboot"),
  ),
];
