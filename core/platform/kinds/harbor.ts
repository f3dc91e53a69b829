import { defineKind } from "../kind";
import { flag, integer, object, section, text } from "../schema/types";
import { podSize, replicated, UNLIMITED_CONTAINER } from "../sizing/sizes";
import { fixedVolume, podFields, storageClass, volume } from "./common";
import { changed, risky } from "./common/edits";
import { DNS_NAME, NOT_AN_ADDRESS } from "./common/text";
import { IS_PUBLIC } from "./common/tunnels";

const schema = object({
  /** Public host name; when empty, `harbor-<name>` under the tenant's host. */
  host: risky(
    text(DNS_NAME, NOT_AN_ADDRESS),
    changed,
    "disrupts",
    "references to images under the old host stop working",
  ).default(""),
  /** Storage class of the volumes; empty for the cloud's default. Fixed once they exist. */
  storageClass: storageClass(""),
  /** The API. */
  core: section(podFields("t1.small")),
  /** The registry, which keeps its images in a bucket of the tenant's SeaweedFS. */
  registry: section(podFields("t1.small")),
  /** The runner of background jobs. */
  jobservice: section(podFields("t1.nano")),
  /** The vulnerability scanner. */
  trivy: section(podFields("t1.nano"), {
    /** Runs the scanner. */
    enabled: flag(true),
    /** Size of its cache's volume. Fixed once it exists. */
    size: fixedVolume("5Gi"),
  }),
  /** Harbor's own PostgreSQL. */
  database: section({
    /** Number of instances. */
    replicas: integer(1).default(2),
    /** Size of each instance's volume. It can only grow. */
    size: volume("5Gi"),
  }),
  /** Harbor's own Redis. */
  redis: section({
    /** Number of pods. */
    replicas: integer(1).default(2),
    /** Size of each pod's volume. It can only grow. */
    size: volume("1Gi"),
  }),
});

export const harbor = defineKind({
  kind: "Harbor",
  plural: "harbors",
  prefix: "harbor-",
  schema,
  takesNull: [
    ...["host", "storageClass", "core.resources", "registry.resources", "jobservice.resources", "trivy.resources"],
  ],
  nameLimits: [{ longest: 35, consequence: "the operator refuses Harbor's own Redis" }],
  rules: [],
  data: "its images and their bucket",
  unread: ({ trivy }) => (trivy.enabled ? [] : [["trivy"]]),
  footprint: ({ core, registry, jobservice, trivy, database, redis }) => [
    // The registry's pod has two containers of that size.
    ...[core, registry, registry, jobservice].map((container) => replicated(1, podSize(container))),
    replicated(trivy.enabled ? 1 : 0, podSize(trivy), trivy.size),
    ...[database, redis].map(({ replicas, size }) => replicated(replicas, UNLIMITED_CONTAINER, size)),
  ],
  services: ({ release }) => ({ primary: { name: release, port: 80 } }),
  secrets: ({ release }) => ({
    credentials: {
      name: `${release}-credentials`,
      keys: ["admin-password", "redis-password", "url"],
      tenantSecretsOnly: true,
    },
  }),
  noTunnel: () => IS_PUBLIC,
});
