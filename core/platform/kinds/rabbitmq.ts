import type { z } from "zod";
import { defineKind, type ReadableSecret, type Rule } from "../kind";
import { withFacts } from "../schema/facts";
import { integer, map, object, secret } from "../schema/types";
import { podSize, replicated } from "../sizing/sizes";
import { quote } from "../../basics/wording";
import { external, podFields, storageClass, version, volume } from "./common";
import { keysOf, lowered, removedUsers, risky } from "./common/edits";
import { grantedTo, refuseCollidingGrants, refuseUndeclaredUsers, roles } from "./common/grants";
import { isKebabName, kebabCase } from "./common/kebab";
import { pinnedVersion, refuseCollidingKeys, refuseLongKeys } from "./common/rules";
import { PLAIN_YAML } from "./common/text";

const schema = object(podFields("t1.nano"), {
  /** Number of nodes. It can only grow. */
  replicas: risky(integer(1), lowered, "impossible", "the operator refuses to remove nodes; keep the count").default(3),
  /** Size of each node's volume. It can only grow. */
  size: volume("10Gi"),
  /** Storage class of the volumes; empty for the cloud's default. Fixed once they exist. */
  storageClass: storageClass(""),
  /** Publishes the broker and its management interface on a public address. */
  external,
  /** Release series. Raise it one step at a time; it cannot be lowered. */
  version: version(["v3.13", "v4.0", "v4.1", "v4.2"], "v4.2", "every node restarts in turn", { isStepwise: true }),
  /** Accounts by name. */
  users: map(
    object({
      /** Leave it out to have one generated, which then never enters a plan or the state. */
      password: secret(...PLAIN_YAML).optional(),
    }),
    ...PLAIN_YAML,
  ),
  /** Virtual hosts by name; `/` cannot be declared. Removing or renaming one deletes its queues. */
  vhosts: map(
    object({
      /** Who may use the virtual host. */
      roles: withFacts(roles, { sent: "required" }),
    }),
    ...PLAIN_YAML,
  ),
});

function objectNames(field: "users" | "vhosts"): Rule<z.output<typeof schema>> {
  return (spec, check) => {
    for (const name of Object.keys(spec[field]).filter((key) => !isKebabName(key))) {
      const remedy = 'use letters, digits and inner ".", "_" or "-"';
      check.error([field, name], `${quote(name)} becomes part of an object's name; ${remedy}`);
    }
    refuseCollidingKeys(check, field, spec[field], kebabCase);
    const suffix = field === "users" ? "-credentials" : "";
    refuseLongKeys(check, field, spec[field], (key) => `rabbitmq-${check.name}-${kebabCase(key)}${suffix}`);
  };
}

const KEYS = ["username", "password"];

function secretOf(release: string, user: string): ReadableSecret {
  return { name: `${release}-${kebabCase(user)}-credentials`, user, keys: KEYS };
}

export const rabbitmq = defineKind({
  kind: "RabbitMQ",
  plural: "rabbitmqs",
  prefix: "rabbitmq-",
  schema,
  takesNull: ["resources", "storageClass", "external", "users", "vhosts"],
  nameLimits: [{ longest: 36, consequence: "its pods cannot be labelled" }],
  rules: [
    pinnedVersion,
    objectNames("users"),
    objectNames("vhosts"),
    ({ users, vhosts }, check) => refuseUndeclaredUsers(check, "vhosts", vhosts, Object.keys(users)),
    ({ vhosts }, check) => refuseCollidingGrants(check, "vhosts", vhosts, kebabCase),
  ],
  data: "its queues and their messages",
  contents: { vhosts: keysOf },
  risks: removedUsers("disrupts", "the account is deleted"),
  footprint: (spec) => [replicated(spec.replicas, podSize(spec), spec.size)],
  services: ({ release }) => ({ primary: { name: release, port: 5672 }, management: { name: release, port: 15672 } }),
  secrets: ({ release, spec }) => ({
    credentials: { name: `${release}-default-user`, keys: KEYS },
    ...Object.fromEntries(Object.keys(spec.users).map((user) => [`users.${user}`, secretOf(release, user)])),
  }),
  uri: { scheme: "amqp", databases: ({ vhosts }, user) => grantedTo(vhosts, user) },
  signIn: { user: "optional", databases: "vhosts" },
  client: { variables: ({ url }) => ({ AMQP_URL: url }) },
});
