import type { z } from "zod";
import { defineKind } from "../kind";
import { LOCK_MARK } from "../lock-out";
import { flag, freeForm, integer, map, object, secret, section } from "../schema/types";
import { podSize, replicated } from "../sizing/sizes";
import { childOf } from "../../basics/values";
import { clientTls, external, fixedVolume, podFields, storageClass } from "./common";
import { removedUsers, tlsRisks } from "./common/edits";
import { fewerReplicas } from "./common/losses";
import { warnOfOpenAccess } from "./common/rules";
import { IN_DOUBLE_QUOTES, NOT_EMPTY, SECRET_KEY } from "./common/text";

const schema = object(podFields("t1.nano"), {
  /** Number of servers. */
  replicas: integer(1).default(2),
  /** Storage class of JetStream's volumes; empty for the cloud's default. Fixed once they exist. */
  storageClass: storageClass(""),
  /** Publishes the servers on a public address. */
  external,
  /** Encryption of client connections. */
  tls: clientTls,
  /** Accounts by name. With none, nothing authenticates. */
  users: map(
    object({
      /** Leave it out to have one generated, which then never enters a plan or the state. */
      password: secret(...IN_DOUBLE_QUOTES).optional(),
    }),
    NOT_EMPTY,
    SECRET_KEY,
  ),
  /** Streams that are kept on disk. */
  jetstream: section({
    /** Gives each server a file store. Switching it off drops the streams. */
    enabled: flag(true),
    /** Size of each server's volume. Fixed once they exist. */
    size: fixedVolume("10Gi"),
  }),
  /** The servers' own configuration. */
  config: section({
    /** Settings merged over the chart's. `accounts` cannot be set together with `users`. */
    merge: freeForm(),
    /** Settings of the account resolver. */
    resolver: freeForm(),
  }),
});

const OWN_AUTHENTICATION = ["accounts", "authorization", "operator"];

export const nats = defineKind({
  kind: "NATS",
  plural: "natses",
  prefix: "nats-",
  schema,
  takesNull: ["resources", "storageClass", "external", "users", "config.merge", "config.resolver"],
  nameLimits: [{ longest: 47, consequence: "its pods cannot be labelled" }],
  rules: [
    (spec, check) => {
      const configured = OWN_AUTHENTICATION.filter((key) => Object.hasOwn(spec.config.merge, key));
      if (Object.keys(spec.users).length === 0) {
        if (configured.length === 0) warnOfOpenAccess(check, ["users"], spec.external, "is empty", "add a user");
      } else if (configured.includes("accounts")) {
        check.error(["config", "merge", "accounts"], "clashes with the accounts that users makes; keep one of the two");
      }
    },
  ],
  data: "its JetStream streams",
  contents: { jetstream: (jetstream) => (childOf(jetstream, "enabled") === false ? [] : ["streams"]) },
  losses: [
    fewerReplicas<z.output<typeof schema>>(
      "streams that have a copy only on the removed servers are lost",
      ({ jetstream }) => jetstream.enabled,
    ),
  ],
  unread: ({ jetstream }) => (jetstream.enabled ? [] : [["jetstream"], ["storageClass"]]),
  risks: (before, after, platform) => [
    ...removedUsers("disrupts", "the user is locked out")(before, after),
    ...tlsRisks(before, after, platform),
  ],
  footprint: (spec) => [replicated(spec.replicas, podSize(spec), spec.jetstream.enabled ? spec.jetstream.size : 0)],
  services: ({ release }) => ({ primary: { name: release, port: 4222 } }),
  secrets: ({ release, spec }) => ({
    credentials: { name: `${release}-credentials`, keys: Object.keys(spec.users), keyedByUser: true },
  }),
  uri: { scheme: "nats" },
  signIn: { user: "optional" },
  // The chart takes the accounts from the Secret that it is about to replace. NATS reads this text as a bcrypt hash.
  lockOut: { password: (hex) => `$2a$11$${LOCK_MARK}${hex.slice(0, 44)}` },
  client: { variables: ({ url }) => ({ NATS_URL: url }) },
});
