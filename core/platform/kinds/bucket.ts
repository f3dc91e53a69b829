import { z } from "zod";
import { defineKind, type ReadableSecret } from "../kind";
import { flag, map, object, text } from "../schema/types";
import { quote } from "../../basics/wording";
import { changed, removedUsers, risky } from "./common/edits";
import { refuseLongKeys } from "./common/rules";
import { DNS_NAME, IN_OBJECT_NAME } from "./common/text";
import { IS_PUBLIC } from "./common/tunnels";

const FIXED = "this cannot change once the bucket exists; declare a new bucket";

const schema = object({
  /**
   * Locks every object for 365 days, which nobody can shorten, and keeps the bucket after its deletion. Fixed once it
   * exists.
   */
  locking: risky(flag(false), changed, "impossible", FIXED),
  /** A pool of the tenant's SeaweedFS; its default one when empty. Fixed once the bucket exists. */
  storagePool: risky(text(DNS_NAME), changed, "impossible", FIXED).default(""),
  /** Who gets keys, by name. With none, nobody can use the bucket. */
  users: map(
    object({
      /** Gives the user keys that only read. Off when left out. */
      readonly: risky(
        z.boolean(),
        (before, after) => Boolean(before) !== Boolean(after),
        "ignored",
        "issued keys may keep their rights; rename the user to get new keys",
      ).optional(),
    }),
    IN_OBJECT_NAME,
  ),
});

function secretOf(release: string, user: string): ReadableSecret {
  return { name: `${release}-${user}-credentials`, user, keys: ["accessKey", "secretKey", "endpoint", "bucketName"] };
}

export const bucket = defineKind({
  kind: "Bucket",
  plural: "buckets",
  prefix: "bucket-",
  schema,
  takesNull: ["locking", "storagePool"],
  nameLimits: [
    { longest: 43, consequence: "the Job that runs on deletion cannot be created", isCertain: true, since: "1.6" },
  ],
  rules: [
    ({ users }, check) => refuseLongKeys(check, "users", users, (user) => secretOf(`bucket-${check.name}`, user).name),
    ({ users }, check) => {
      if (Object.keys(users).length > 0) return;
      check.warn("nothing-served", ["users"], "is empty, so nobody gets keys; add a user");
      const message =
        "is empty, so the chart lets everyone with the use role read every Secret of the tenant; add a user";
      check.warn("open-secrets", ["users"], message);
    },
    ({ storagePool }, check) => {
      if (storagePool === "") return;
      const message = `${quote(storagePool)} leaves the bucket pending unless the tenant's SeaweedFS has that pool; check it`;
      check.warn("unknown-storage-pool", ["storagePool"], message);
    },
    ({ locking }, check) => {
      if (!locking) return;
      check.warn(
        "object-lock",
        ["locking"],
        "nobody can delete an object for 365 days; remove it unless you intend that",
      );
    },
  ],
  data: "the bucket and every object in it",
  risks: removedUsers("disrupts", "the user's keys are revoked; its objects stay"),
  footprint: () => [],
  // The first user's Secret is the one that clients get by default.
  secrets: ({ release, spec }) =>
    Object.fromEntries(
      Object.keys(spec.users).map((user, index) => [
        index === 0 ? "credentials" : `users.${user}`,
        secretOf(release, user),
      ]),
    ),
  secretsFilled:
    "the platform writes a user's keys soon after the bucket is ready, or else at the next change to its users, such as a new user",
  signIn: { user: "required", copies: ["endpoint", "bucketName", "accessKey", "secretKey"] },
  noTunnel: () => IS_PUBLIC,
});
