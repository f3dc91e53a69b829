import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { chooseOptions } from "../../../cli/sandbox/options";
import { checkUpstream, upstreamRoles } from "../../../sandbox/api/upstream";
import { scratchDirectory, scratchFile } from "../../support/synth";

const ROLES = `
metadata: { name: view, labels: { to-use: "true" } }
aggregationRule: { clusterRoleSelectors: [{ matchLabels: { to-view: "true" } }] }
---
metadata: { name: view:base, labels: { to-view: "true" } }
rules: [{ resources: [pods] }]
---
metadata: { name: use }
aggregationRule: { clusterRoleSelectors: [{ matchLabels: { to-use: "true" } }] }
---
metadata: { name: use:base, labels: { to-use: "true" } }
rules: [{ resources: [tenantsecrets] }]
`;

const upstream = { program: process.execPath, source: scratchDirectory() };
for (const [file, content] of Object.entries({
  "internal/fluxinstall/manifests/fluxcd.yaml": "",
  "packages/system/application-definition-crd/definition/cozystack.io_applicationdefinitions.yaml": "",
  "packages/system/cozystack-controller/definitions/cozystack.io_workloadmonitors.yaml": "",
  "packages/system/cozystack-controller/definitions/cozystack.io_workloads.yaml": "",
  "packages/system/cozystack-basics/templates/clusterroles.yaml": ROLES,
})) {
  fs.mkdirSync(path.join(upstream.source, path.dirname(file)), { recursive: true });
  fs.writeFileSync(path.join(upstream.source, file), content);
}

afterEach(() => jest.restoreAllMocks());

test("the real server starts only where loopback is the only network", () => {
  const interfaces = jest.spyOn(os, "networkInterfaces");
  const lo = [{ internal: true }];
  interfaces.mockReturnValue({ lo } as any);
  expect(() => checkUpstream(upstream)).not.toThrow();
  interfaces.mockReturnValue({ lo, eth0: [{ internal: false }] } as any);
  expect(() => checkUpstream(upstream)).toThrow(/includes eth0\. .+ unshare --map-root-user --net/);
});

test.each([
  [{ program: path.join(upstream.source, "absent") }, /absent is not a program/],
  [{ program: upstream.source }, /is not a program/],
  [{ program: scratchFile("main.go", "") }, /main\.go is not a program/],
  [{ program: path.join(process.execPath, "cozystack-api") }, /is not a program/],
  [{ source: path.join(upstream.source, "packages") }, /packages has no internal\/.+ the root of Cozystack's source/],
])("a wrong path is named: %#", (wrong, message) => {
  expect(() => checkUpstream({ ...upstream, ...wrong })).toThrow(message);
});

test("the two flags must be used together, and are relative to the current directory", async () => {
  const tenant = ["tenant-acme"];
  await expect(chooseOptions({ tenant, cozystackApi: "api" })).rejects.toThrow("must be used together");
  await expect(chooseOptions({ tenant, cozystackSource: "src" })).rejects.toThrow("must be used together");
  expect((await chooseOptions({ tenant, cozystackApi: "api", cozystackSource: "src" })).upstream).toEqual({
    program: path.resolve("api"),
    source: path.resolve("src"),
  });
});

test("an aggregated role has the rules of every role below it", () => {
  expect(upstreamRoles(upstream).use).toEqual([{ resources: ["pods"] }, { resources: ["tenantsecrets"] }]);
});
