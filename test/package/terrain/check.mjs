// Runs in the sandbox after the deploy: what CDK Terrain's functions computed must have reached the API.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";

const live = (object) => JSON.parse(execFileSync("kubectl", ["get", object, "--output=json"], { encoding: "utf8" }));
const [db, cache] = [live("postgreses/db"), live("redises/cache")];

assert.deepEqual([db.metadata.labels.team, db.metadata.labels.tier], ["shop", "data-S"]);
assert.equal(db.spec.users.shop.password, createHash("sha1").update(process.env.TF_VAR_shop_password).digest("hex"));
assert.deepEqual([cache.spec.replicas, cache.spec.size], [3, "2Gi"]);
