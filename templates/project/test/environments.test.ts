import assert from "node:assert/strict";
import { test } from "node:test";
import { Testing } from "cdktf";
import { manifestsOf } from "cdktf-devspace";
import { EnvironmentStack } from "../stacks/environment-stack";
import { ENVIRONMENTS } from "../stacks/environments";

for (const [name, environment] of Object.entries(ENVIRONMENTS)) {
  test(`${name} has a private database of its size`, () => {
    // manifestsOf returns what a deploy would send, and throws if the platform could not run it.
    const manifests = manifestsOf(new EnvironmentStack(Testing.app(), name, environment));
    const database = manifests.find(({ kind, metadata }) => kind === "Postgres" && metadata.name === "app-db");

    assert.equal(database?.spec.size, environment.database.size);
    assert.notEqual(database.spec.external, true);
  });
}
