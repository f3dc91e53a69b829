import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { Testing } from "cdktf";
import { manifestsOf, Redis, TenantStack } from "cdktf-devspace";

const require = createRequire(import.meta.url);
assert.equal(require("cdktf-devspace").Redis, Redis, "CommonJS and ES modules get the same classes");

const onlyForTheCommand = /commander|oidc-provider|@aws-sdk|node_modules\/diff\/|dist\/(cli|sandbox)\//;
assert.deepEqual(
  Object.keys(require.cache).filter((file) => onlyForTheCommand.test(file)),
  [],
);

const stack = new TenantStack(Testing.app(), "test", { tenant: "tenant-shop", state: { bucket: "shop-state" } });
new Redis(stack, "cache", { version: "8" });
assert.deepEqual(manifestsOf(stack)[0]?.spec, { version: "v8" });
