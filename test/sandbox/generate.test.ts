import fs from "node:fs";
import path from "node:path";
import * as library from "../../constructs";
import { NEWER_KAFKA, NEWER_POSTGRES, VALKEY } from "../support/cloud-definitions";
import { Deployment } from "../support/deployment";
import { compileAgainstPackage } from "../support/published-types";
import { cli, inProject, report, risksOf } from "../support/review";
import { startSandbox, succeed } from "../support/sandbox";
import { scratchFile } from "../support/synth";
import { exportsOf } from "../unit/core/import/generated";

let sandbox: Awaited<ReturnType<typeof startSandbox>>;

beforeAll(async () => {
  const items = [VALKEY, NEWER_POSTGRES, NEWER_KAFKA];
  const definitions = scratchFile("definitions.json", JSON.stringify({ apiVersion: "v1", kind: "List", items }));
  sandbox = await startSandbox({ platform: "1.6", definitions });
});
afterAll(() => sandbox.stop());

const USAGE = `
declare const stack: devspace.TenantStack;
new Valkey(stack, "a", { dependsOn: [Valkey.existing(stack, "b")] }).exempt("id", "reason");
new devspace.SecurityGroup(stack, "a", { attachments: [new Valkey(stack, "c"), Postgres.existing(stack, "d")] });
new Valkey(stack, "a", { mode: "cluster", "max-clients": 5, users: { a: { role: "x", password: devspace.Secret.variable("p") } } });
new Postgres(stack, "a").endpoint.port.toFixed();
new Postgres(stack, "a", { version: "v19", size: "5Gi", pooler: { size: 1 }, users: { a: { superuser: true, replication: true } } });
new Kafka(stack, "a", { topics: [{ name: "a", partitions: 1, replicas: 1, tiered: true }] });
// @ts-expect-error
new Valkey(stack, "a", { mode: "other" });
// @ts-expect-error
new Valkey(stack, "a", { users: { a: {} } });
// @ts-expect-error
new Postgres(stack, "a", { version: "v20" });
// @ts-expect-error
new Postgres(stack, "a", { users: { a: { superusr: true } } });
// @ts-expect-error
new Postgres(stack, "a", { users: { a: { password: "plain" } } });
// @ts-expect-error
new Kafka(stack, "a", { topics: [{ name: "a", partitions: 1, replicas: 1, tiered: 1 }] });
`;

test("a kind that the package does not know is generated, compiles, deploys and is protected", async () => {
  const deployment = new Deployment(await sandbox.newTenant());
  const synth = (define: (stack: library.TenantStack) => unknown) => deployment.synth(define, { platform: "1.6" });
  synth(() => {});
  const findings = JSON.parse((await cli(deployment, ["doctor", "test", "--format=json"])).stdout);
  expect(findings.find(({ check }: any) => check === "schema")).toMatchObject({
    status: "warning",
    message: expect.stringContaining("this package lacks Kafka topics[].tiered"),
    remedy: expect.stringContaining("cdktf-devspace generate test"),
  });

  const project = inProject(deployment).cwd;
  fs.writeFileSync(path.join(project, "mine.ts"), "// Written by hand.\n");
  expect(await cli(deployment, ["generate", "test", "--output=mine.ts"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("mine.ts exists, and generate did not write it"),
  });
  const result = JSON.parse(await succeed(cli(deployment, ["generate", "test", "--format=json"], { user: "view" })));
  expect(result).toMatchObject({ file: "stacks/cloud.ts", classes: ["Kafka", "Postgres", "Valkey"] });
  const code = fs.readFileSync(path.join(project, result.file), "utf8");

  const { Valkey, Postgres } = exportsOf(code);
  const database = (stack: library.TenantStack) => new Postgres(stack, "db", { version: "v19", pooler: { size: 2 } });
  const withValkey = (replicas: number) => (stack: library.TenantStack) => {
    database(stack);
    new Valkey(stack, "cache", { replicas, ratio: 0.5, external: replicas > 3 });
  };
  synth(withValkey(3));
  const [output] = await Promise.all([deployment.deploy(), compileAgainstPackage(deployment.tenant, code + USAGE)]);
  expect(output).toContain("Valkey/cache is ready");
  const live: any = await deployment.tenant.api.find(
    `/apis/apps.cozystack.io/v1alpha1/namespaces/${deployment.tenant.name}/valkeys/cache`,
  );
  expect(live.spec).toMatchObject({ replicas: 3, ratio: 0.5, size: "1Gi" });
  expect(live.metadata.annotations).toMatchObject({ "cdktf-devspace/stack": "test" });
  expect((await deployment.tenant.get("Postgres", "db")).spec).toMatchObject({ version: "v19", pooler: { size: 2 } });

  synth(withValkey(5));
  expect(await report(deployment)).toMatchObject({
    changes: [
      { object: "Valkey/cache", fields: expect.arrayContaining([{ path: "spec.replicas", before: 3, after: 5 }]) },
    ],
    risks: [{ risk: "exposes", object: "Valkey/cache", path: "spec.external" }],
    drift: [],
  });
  synth(database);
  expect(await deployment.plan()).toMatchObject({ code: 1, text: expect.stringContaining("Valkey/cache") });
});

// It shares this file's sandbox, since only 1.6 has the kind.
test("a SecurityGroup deploys, shows what an edit opens, is imported and is deleted", async () => {
  const deployment = new Deployment(await sandbox.newTenant());
  const synth = (...ranges: string[]) =>
    deployment.synth(
      (stack) => {
        const cache = new library.Redis(stack, "cache", { version: "v8" });
        const ingress = ranges.map((range) => ({ fromCIDR: [range], toPorts: [{ ports: [{ port: 6379 }] }] }));
        if (ranges.length > 0) new library.SecurityGroup(stack, "clients", { attachments: [cache], ingress });
      },
      { platform: "1.6" },
    );
  expect(await synth("192.0.2.0/24").deploy()).toContain("SecurityGroup/clients is ready");
  const widened = await report(synth("192.0.2.0/25", "198.51.100.0/24"));
  expect([risksOf(widened), widened.drift]).toEqual([["exposes SecurityGroup/clients spec.ingress[1]"], []]);

  synth();
  const imported = await succeed(cli(deployment, ["import", "test"], { user: "view" }));
  expect(imported).toMatch(/new SecurityGroup\(stack, "clients", \{.+fromCIDR: \["192.0.2.0\/24"\]/s);
  expect(await deployment.deploy()).toContain("SecurityGroup/clients is gone");
  expect(await deployment.tenant.get("SecurityGroup", "clients")).toBeUndefined();
});
