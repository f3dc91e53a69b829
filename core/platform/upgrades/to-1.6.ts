import { MEBIBYTE } from "../../basics/quantity";
import { clickhouse } from "../kinds/clickhouse";
import { harbor } from "../kinds/harbor";
import { httpCache } from "../kinds/http-cache";
import { kubernetes } from "../kinds/kubernetes";
import { mariadb } from "../kinds/mariadb";
import { mongodb } from "../kinds/mongodb";
import { nats } from "../kinds/nats";
import { openbao } from "../kinds/openbao";
import { postgres } from "../kinds/postgres";
import { qdrant } from "../kinds/qdrant";
import { podSize } from "../sizing/sizes";
import { changeOf, CLIENTS_RECONNECT, type Consequence, type ReleaseChange, restart, setAhead } from "./change";

// From the charts, operators and migrations of Cozystack 1.5.4 and 1.6.2.

const MOST_CONNECTIONS = 4096;
const FEWEST_CONNECTIONS = 151;
const MEMORY_PER_CONNECTION = 4 * MEBIBYTE;

const deletesVolumes = (): Consequence => ({
  effect: "changes",
  message: "deleting the object now also deletes the volumes that it used to leave behind",
  edit: "none; keep the stack protected",
});

const CLUSTERS: readonly ReleaseChange[] = [
  changeOf(
    kubernetes,
    ({ version }) =>
      version === "v1.30" && {
        effect: "rewritten",
        path: ["version"],
        message: 'a migration sets "v1.31", which upgrades the cluster',
        edit: 'deploy version: "v1.31" before the upgrade, at a time that you choose',
      },
  ),
  changeOf(
    kubernetes,
    ({ nodeGroups }, isWritten) =>
      !isWritten(["nodeGroups", "md0"]) &&
      Object.keys(nodeGroups).length > 1 && {
        effect: "rewritten",
        path: ["nodeGroups", "md0"],
        message:
          "a migration writes the group that the chart used to add into the live object, where the code does not show it",
        edit: 'declare md0: { minReplicas: 0, maxReplicas: 10, instanceType: "u1.medium", diskSize: "20Gi", roles: ["ingress-nginx"] }',
      },
  ),
  changeOf(
    kubernetes,
    (_spec, isWritten) =>
      !isWritten(["nodeHealthCheck", "maxUnhealthy"]) && {
        effect: "default",
        path: ["nodeHealthCheck", "maxUnhealthy"],
        message: 'is new with "50%", so unhealthy nodes are replaced, where none was before',
        edit: setAhead("nodeHealthCheck.maxUnhealthy", "0"),
      },
  ),
  changeOf(kubernetes, ({ storageClass }) => ({
    effect: "changes",
    path: ["storageClass"],
    message: `the default StorageClass inside the cluster goes from "kubevirt" to "${storageClass || "replicated"}"; existing volumes keep theirs`,
    edit: "write storageClassName: kubevirt in new claims that need the old name",
  })),
  changeOf(kubernetes, () =>
    restart(
      "every node is replaced, since nodes go from Ubuntu to Talos",
      "none; give workloads two replicas and a PodDisruptionBudget, and check those that rely on the node's system",
    ),
  ),
  changeOf(kubernetes, () =>
    restart("the control plane gets the newest patch version and a container that signs the nodes' certificates"),
  ),
  changeOf(kubernetes, () => restart("the autoscaler and the storage and cloud controllers get new images")),
];

export const TO_1_6: readonly ReleaseChange[] = [
  ...CLUSTERS,
  changeOf(postgres, () => restart("the operator goes to 1.28.2, and restarts each instance", CLIENTS_RECONNECT)),
  changeOf(
    postgres,
    ({ backup }) =>
      backup.enabled &&
      !backup.useSystemBucket && {
        effect: "changes",
        path: ["backup"],
        message: "WAL and backups are written by the barman-cloud plugin, which adds a container to each pod",
        edit: "none; check that a backup succeeds after the upgrade",
      },
  ),
  changeOf(mariadb, (spec) => {
    const fitting = Math.max(Math.floor(podSize(spec).memory / MEMORY_PER_CONNECTION), FEWEST_CONNECTIONS);
    return (
      fitting < MOST_CONNECTIONS && {
        effect: "changes",
        path: ["resources", "memory"],
        message: `max_connections now follows the pod's memory, and falls from ${MOST_CONNECTIONS} to ${fitting}`,
        edit: "give it 4Mi of memory for each connection that you need",
      }
    );
  }),
  changeOf(mariadb, () => restart("the servers get buffers that are sized from their memory", CLIENTS_RECONNECT)),
  changeOf(mongodb, () => restart("the operator goes to 1.22.0, and restarts each member", CLIENTS_RECONNECT)),
  changeOf(nats, () => restart("the servers go to 2.11.10", CLIENTS_RECONNECT)),
  changeOf(harbor, () => restart("Harbor goes from 2.14 to 2.15")),
  changeOf(httpCache, () => restart("the cache's pods get a new image")),
  changeOf(clickhouse, deletesVolumes),
  changeOf(harbor, deletesVolumes),
  changeOf(openbao, deletesVolumes),
  changeOf(qdrant, deletesVolumes),
];
