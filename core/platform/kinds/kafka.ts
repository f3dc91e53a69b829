import type { z } from "zod";
import { defineKind, type Rule } from "../kind";
import { atLeast } from "../releases";
import type { Risk } from "../risk";
import { withFacts } from "../schema/facts";
import { freeForm, integer, list, object, section, text } from "../schema/types";
import { podSize, replicated, sizeOf } from "../sizing/sizes";
import { countOf, quote } from "../../basics/wording";
import { clientTls, external, podFields, storageClass, volume } from "./common";
import { lowered, namesOf, riskIf, risky, tlsRisks } from "./common/edits";
import { isKebabName, kebabCase } from "./common/kebab";
import { LONGEST_OBJECT_NAME, nameClaims, warnOfEvenQuorum, warnOfOpenAccess } from "./common/rules";
import { atMost, NOT_EMPTY, UNQUOTED_NAME } from "./common/text";
import { retentionLosses } from "./kafka/retention";
import { redirectsTo } from "./common/tunnels";

const topic = object({
  /** Letters, digits, `.`, `_` and `-`, ending in a letter or digit. */
  name: text(NOT_EMPTY, atMost(249), {
    forbidden: /[^A-Za-z0-9._-]/,
    problem: 'is not a topic name; use letters, digits, ".", "_" and "-"',
  }),
  /** Number of partitions. It can only grow. */
  partitions: integer(0),
  /** Copies of each partition, at most one for each broker. Fixed once the topic exists. */
  replicas: integer(0),
  /** Kafka's own topic settings, such as `retention.ms`. */
  config: withFacts(freeForm(), { sent: "required" }),
});

const shape = object({
  /** Publishes port 9094 on public addresses, one for each broker and one to bootstrap. Nothing authenticates. */
  external,
  /** Encryption of the external listener, on port 9094. */
  tls: clientTls,
  /** Topics. Removing or renaming one deletes it with its messages. */
  topics: list(topic),
  /** The brokers. */
  kafka: section(podFields("c1.small"), {
    /** Number of brokers. */
    replicas: risky(
      integer(1),
      lowered,
      "disrupts",
      "blocked while the removed brokers hold partitions; otherwise their volumes are deleted",
    ).default(3),
    /** Size of each broker's volume. It can only grow. */
    size: volume("10Gi"),
    /** Storage class of the brokers' and ZooKeeper's volumes; empty for the cloud's default. Fixed once they exist. */
    storageClass: storageClass(""),
  }),
  /** The ZooKeeper ensemble that coordinates the brokers. */
  zookeeper: section(podFields("c1.small"), {
    /** Number of nodes. Use an odd number. */
    replicas: integer(1).default(3),
    /** Size of each node's volume. It can only grow. */
    size: volume("5Gi"),
    /** Never read: ZooKeeper uses `kafka.storageClass`. */
    storageClass: text(...UNQUOTED_NAME).default(""),
  }),
});

const schema = withFacts(shape, {
  hints: {
    users: "Kafka has no users, and no listener authenticates; remove it",
    version: "the platform chooses Kafka's version; remove it",
  },
});

type KafkaSpec = z.output<typeof schema>;

const OPERATOR_CONTAINER = sizeOf(0.25, 0.5);

const topicNames: Rule<KafkaSpec> = ({ topics }, check) => {
  const [claimObject, claimMetric] = [nameClaims(), nameClaims()];
  check.each(topics, ({ name }, index) => {
    const refuse = (problem: string): void => check.error(["topics", index, "name"], `${quote(name)} ${problem}`);
    const objectName = `kafka-${check.name}-${kebabCase(name)}`;
    if (!isKebabName(name) || objectName.length > LONGEST_OBJECT_NAME) {
      refuse(
        `gives the invalid object name ${quote(objectName)}; end it, and each part between dots, with a letter or digit`,
      );
    }
    const [sameObject, sameMetric] = [claimObject(objectName, name), claimMetric(name.replaceAll(".", "_"), name)];
    if (sameObject === name) refuse("is listed twice; remove one");
    else if (sameObject) refuse(`gets the same object name as ${quote(sameObject)}; rename one`);
    else if (sameMetric) refuse(`collides with ${quote(sameMetric)}, as Kafka takes "." for "_"; rename one`);
  });
};

const topicCounts: Rule<KafkaSpec> = ({ topics }, check) =>
  check.each(topics, (entry, index) =>
    check.each(["partitions", "replicas"] as const, (key) => {
      if (entry[key] > 0) return;
      check.warn("broker-default", ["topics", index, key], "0 means the broker's default; write the count");
    }),
  );

const topicReplicas: Rule<KafkaSpec> = ({ topics, kafka: { replicas: brokers } }, check) =>
  check.each(topics, (entry, index) => {
    const path = ["topics", index, "replicas"];
    if (entry.replicas > brokers) {
      const remedy = "lower it, or raise kafka.replicas";
      check.error(
        path,
        `${entry.replicas} is more than ${countOf(brokers, "broker")}, so the topic is never created; ${remedy}`,
      );
    }
    const inSync = Number(entry.config["min.insync.replicas"] ?? Math.min(brokers, 2));
    if (entry.replicas > 0 && entry.replicas < inSync) {
      const remedy = 'raise it, or lower "min.insync.replicas" in config';
      check.warn(
        "fragile-quorum",
        path,
        `${entry.replicas} is below the ${inSync} that acks=all writes need; ${remedy}`,
      );
    }
  });

/** The heap is a share of the limit, and what is left of this much does not hold the rest of the JVM. */
const TOO_LITTLE_MEMORY = sizeOf(0, 0.5).memory;

const enoughMemory: Rule<KafkaSpec> = (spec, check) =>
  check.each(["kafka", "zookeeper"] as const, (part) => {
    if (podSize(spec[part]).memory > TOO_LITTLE_MEMORY) return;
    const path = check.isWritten([part, "resources", "memory"]) ? ["resources", "memory"] : ["resourcesPreset"];
    const message = 'gives 512Mi or less, so the JVM is killed at each start; use "c1.small", or 1Gi of memory';
    check.warn("too-little-memory", [part, ...path], message);
  });

const rules: readonly Rule<KafkaSpec>[] = [
  enoughMemory,
  topicNames,
  topicCounts,
  topicReplicas,
  ({ kafka }, check) => {
    if (kafka.replicas !== 2) return;
    check.warn("fragile-quorum", ["kafka", "replicas"], "2 brokers refuse writes while either is down; use 1 or 3");
  },
  ({ zookeeper }, check) => warnOfEvenQuorum(check, ["zookeeper", "replicas"], zookeeper.replicas),
  ({ kafka, zookeeper: { storageClass: ignored } }, check) => {
    if (ignored === "" || ignored === kafka.storageClass) return;
    check.error(
      ["zookeeper", "storageClass"],
      `${quote(ignored)} is never read: ZooKeeper uses kafka.storageClass; remove it`,
    );
  },
  (spec, check) => {
    if (!spec.external) return;
    const why = atLeast(check.platform, "1.5")
      ? "no listener authenticates"
      : "no listener authenticates, and before 1.5 the external listener does not encrypt";
    warnOfOpenAccess(check, ["external"], true, why, "keep it internal");
  },
];

function topicRisks(before: KafkaSpec, after: KafkaSpec): Risk[] {
  const earlier = new Map(before.topics.map((entry) => [entry.name, entry]));
  return after.topics.flatMap(({ name, partitions, replicas }, index) => {
    const old = earlier.get(name);
    if (!old) return [];
    const stays = (count: number, noun: string): string =>
      `the operator refuses this for a topic that exists; keep ${countOf(count, noun)}`;
    // 0 stands for the broker's default, which may equal the other count, so it is not compared.
    const [isFewer, isRecopied] = [
      partitions > 0 && partitions < old.partitions,
      replicas * old.replicas > 0 && replicas !== old.replicas,
    ];
    return [
      ...riskIf(isFewer, "impossible", ["topics", index, "partitions"], stays(old.partitions, "partition")),
      ...riskIf(isRecopied, "impossible", ["topics", index, "replicas"], stays(old.replicas, "replica")),
    ];
  });
}

export const kafka = defineKind({
  kind: "Kafka",
  plural: "kafkas",
  prefix: "kafka-",
  schema,
  takesNull: ["external", "topics", "kafka.resources", "zookeeper.resources"],
  nameLimits: [
    { longest: 40, consequence: "ZooKeeper's Service cannot be named" },
    {
      longest: 32,
      consequence: "the external Service cannot be named",
      only: { wording: "with external", applies: (spec) => spec.external },
    },
  ],
  rules,
  data: "its topics and their messages",
  contents: { topics: namesOf },
  losses: retentionLosses,
  risks: (before, after, platform) => [
    ...topicRisks(before, after),
    ...(before.external && after.external ? tlsRisks(before, after, platform) : []),
  ],
  footprint: (spec) => [
    ...[spec.kafka, spec.zookeeper].map((part) => replicated(part.replicas, podSize(part), part.size)),
    replicated(2, OPERATOR_CONTAINER),
  ],
  services: ({ release }) => ({
    primary: { name: `${release}-kafka-bootstrap`, port: 9092 },
    tls: { name: `${release}-kafka-bootstrap`, port: 9093 },
  }),
  secrets: ({ release, platform }) => ({
    ca: { name: `${release}-cluster-ca-cert`, keys: atLeast(platform, "1.5") ? ["ca.crt"] : [] },
  }),
  noTunnel: () => redirectsTo("each broker"),
});
