import { z } from "zod";
import { defineKind } from "../kind";
import type { Effect } from "../risk";
import { withFacts } from "../schema/facts";
import { flag, integer, list, object, secretOr, section, text, textAmong, textLike } from "../schema/types";
import { podSize, replicated } from "../sizing/sizes";
import { podFields, storageClass, volume } from "./common";
import { requireSettings } from "./common/backup";
import { changed, risky } from "./common/edits";
import { warnOfUnread } from "./common/rules";
import { NO_SPACE, NOT_EMPTY, PLAIN_YAML } from "./common/text";
import { redirectsTo } from "./common/tunnels";

// The chart takes any text for these two, and the operator only these.
const REDUNDANCY_MODES = ["single", "double", "triple", "three_data_hall"] as const;
const STORAGE_ENGINES = [
  ...(["ssd", "ssd-1", "ssd-2", "memory", "memory-1", "memory-2", "memory-radixtree-beta", "custom"] as const),
  ...(["ssd-redwood-1", "ssd-redwood-1-experimental"] as const),
  ...(["ssd-rocksdb-v1", "ssd-rocksdb-experimental", "ssd-sharded-rocksdb"] as const),
] as const;

const MOVES_DATA = "all data is rewritten, under load";

function versionEffect(before: unknown, after: unknown): Effect {
  const seriesOf = (version: unknown): string => String(version).split(".", 2).join(".");
  return seriesOf(after).localeCompare(seriesOf(before), "en", { numeric: true }) < 0
    ? { risk: "impossible", message: `the operator refuses an older series; keep ${seriesOf(before)}` }
    : { risk: "disrupts", message: "every process restarts at once" };
}

const cluster = section({
  /** Processes by class. 0 lets the operator choose, and -1 runs none. */
  processCounts: section({
    /** Processes that hold no data. */
    stateless: integer(-1).default(-1),
    /** Processes that hold the data. */
    storage: integer(0).default(3),
    /** Processes that may control the cluster. */
    cluster_controller: integer(-1).default(1),
  }),
  /** FoundationDB's full version. Only its last number can be lowered. */
  version: withFacts(textLike(/^\d+\.\d+\.\d+/, 'is not a version; write one such as "7.3.63"'), {
    onEdit: versionEffect,
  }).default("7.3.63"),
  /** How many copies are kept. Changing it moves all data. */
  redundancyMode: risky(textAmong(REDUNDANCY_MODES), changed, "disrupts", MOVES_DATA).default("double"),
  /** How data is stored. Changing it moves all data. */
  storageEngine: risky(textAmong(STORAGE_ENGINES), changed, "disrupts", MOVES_DATA).default("ssd-2"),
  /** What counts as failing together. */
  faultDomain: section({
    /** The node label that copies are spread over. */
    key: text(NOT_EMPTY, ...PLAIN_YAML).default("kubernetes.io/hostname"),
    /** The pod field or variable that gives a process its domain. */
    valueFrom: text(...PLAIN_YAML).default("spec.nodeName"),
  }),
});

const schema = object(podFields("c1.small"), {
  /** The database's layout. */
  cluster,
  /** The volume of each process that holds data. */
  storage: section({
    /** Its size. It can only grow. */
    size: volume("16Gi"),
    /** Its storage class; empty for the cloud's default. Fixed once the volumes exist. */
    storageClass: storageClass(""),
  }),
  /** Continuous backup to S3. */
  backup: section({
    /** Runs the backup agents. */
    enabled: flag(false),
    /** Never read: no backup expires. */
    retentionPolicy: text().default("7d"),
    /** Where they go. */
    s3: section({
      /** Name of the bucket. */
      bucket: text(NO_SPACE, ...PLAIN_YAML).default(""),
      /** URL of the S3 service; Amazon's when empty. */
      endpoint: text(NO_SPACE, ...PLAIN_YAML).default(""),
      /** Never read by the chart. */
      region: text(NO_SPACE).default("us-east-1"),
      /** Keys of the bucket. */
      credentials: section({
        /** The access key. */
        accessKeyId: secretOr(""),
        /** The secret key. */
        secretAccessKey: secretOr(""),
      }),
    }),
  }),
  /** The platform's view of the pods. */
  monitoring: section({
    /** Reports the pods' readiness to the platform. */
    enabled: flag(true),
  }),
  /** More arguments for each process, such as `knob_disable_posix_kernel_aio=1`. */
  customParameters: list(text(NOT_EMPTY, ...PLAIN_YAML)),
  /** Whether a pod runs one image or two. Changing it replaces the pods. */
  imageType: withFacts(
    risky(z.enum(["unified", "split"]), changed, "disrupts", "every pod is replaced").default("split"),
    {
      defaultOn: { "1.4": "unified" },
    },
  ),
  /** Whom the containers run as. */
  securityContext: section({
    /** User ID. */
    runAsUser: integer(0).default(4059),
    /** Group ID. */
    runAsGroup: integer(0).default(4059),
  }),
  /** Lets the operator replace failed processes. */
  automaticReplacements: flag(true),
});

export const foundationdb = defineKind({
  kind: "FoundationDB",
  plural: "foundationdbs",
  prefix: "foundationdb-",
  schema,
  takesNull: ["resources", "customParameters"],
  rules: [
    (_spec, check) => {
      warnOfUnread(check, ["backup"], ["retentionPolicy"], "by the chart, so no backup ever expires");
      warnOfUnread(check, ["backup", "s3"], ["region"], "by the chart");
    },
    ({ backup: { enabled, s3 } }, check) => {
      if (!enabled) return;
      requireSettings(check, ["backup", "s3"], s3, ["bucket"], "a backup");
      requireSettings(
        check,
        ["backup", "s3", "credentials"],
        s3.credentials,
        ["accessKeyId", "secretAccessKey"],
        "a backup",
      );
    },
  ],
  data: "its keys and their volumes",
  footprint: (spec) => {
    const { storage, stateless, cluster_controller: controllers } = spec.cluster.processCounts;
    return [
      replicated(storage, podSize(spec), spec.storage.size),
      replicated(Math.max(stateless, 0) + Math.max(controllers, 0), podSize(spec)),
    ];
  },
  noTunnel: () => redirectsTo("each of its processes"),
});
