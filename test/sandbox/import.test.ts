import { stringify } from "yaml";
import { Postgres, TenantStack } from "../../constructs";
import { API_VERSION } from "../../core/platform/devspace";
import { effectiveSpec } from "../../core/platform/spec";
import { valueAt } from "../../core/basics/values";
import { type Deployment, newDeployment } from "../support/deployment";
import { examplesOn } from "../support/examples";
import { succeed } from "../support/sandbox";
import { scratchFile } from "../support/synth";
import { compileAgainstPackage } from "../support/published-types";
import { cli } from "../support/review";
import { defineOf } from "../unit/core/import/generated";

const PASSWORD = 's3cr3t "${x}" #1';
const AWKWARD = "${HOME} %{if} ${TfToken[TOKEN.0]} \\ \u2028 e\u0301 😀";

const CHANGES: Record<string, object> = {
  Postgres: { users: { appuser: { password: PASSWORD } }, databases: {}, replicas: 2, replica: 3 },
  VirtualMachine: { cloudInit: "#cloud-config\npassword: s3cr3t\n" },
  Kubernetes: { addons: { cilium: { valuesOverride: JSON.parse(`{"__proto__": ${JSON.stringify(AWKWARD)}}`) } } },
};
const examples = examplesOn("devspace").map((example) => {
  const spec = { ...example.spec, ...CHANGES[example.kind.kind] };
  return { ...example, spec, manifest: { ...example.manifest, spec } };
});

let deployment: Deployment;

beforeAll(async () => {
  deployment = (await newDeployment()).synth(() => {});
});

test("objects of every kind that kubectl made are imported, compiled and deployed unchanged", async () => {
  const { tenant } = deployment;
  const asSuperAdmin = { user: "super-admin" } as const;
  // Half as kubectl applies them, and half as the dashboard makes them: with every default, and no record of an apply.
  const send = (verb: string, items: object[]) => {
    const input = JSON.stringify({ apiVersion: "v1", kind: "List", items }).replace('"LONGEST"', "9223372036854775807");
    return succeed(tenant.kubectl([verb, "--validate=false", "--filename=-"], { ...asSuperAdmin, input }));
  };
  const [odd, even] = [1, 0].map((rest) => examples.filter((_, index) => index % 2 === rest));
  await send(
    "apply",
    odd.map(({ manifest }) => manifest),
  );
  await send(
    "create",
    even.map(({ kind, spec, manifest }) => ({ ...manifest, spec: effectiveSpec(kind, spec, "devspace") })),
  );
  const topics = [{ name: "orders", partitions: 1, replicas: 1, config: { "retention.ms": "LONGEST" } }];
  await send("create", [{ apiVersion: API_VERSION, kind: "Kafka", metadata: { name: "forever" }, spec: { topics } }]);
  const read = () => Promise.all(examples.map(({ kind, name }) => tenant.get(kind.kind, name)));
  const before = await read();

  const { code, stdout, stderr } = await cli(deployment, ["import", "test"], { user: "view" });
  expect({ code, stderr }).toEqual({ code: 0, stderr: expect.stringContaining(`Declared ${examples.length} objects`) });
  expect(stdout + stderr).not.toContain("s3cr3t");
  expect(stdout).not.toContain("TenantObject");
  expect(stderr).toContain("Left out Kafka/forever: spec.topics[0].config.retention.ms: the integer is too large");

  // What stderr says must be enough to set the variables.
  const rows = [...stderr.matchAll(/^ {2}(TF_VAR_\w+) +(\w+)\/\S+ +(\S+)$/gm)];
  const values = rows.map(([, name, kind, at]) => [
    name,
    valueAt(
      before.find((o) => o.kind === kind),
      at.split("."),
    ),
  ]);
  deployment.env = Object.fromEntries(values);
  expect(Object.values(deployment.env)).toContain(PASSWORD);

  const adopt = JSON.parse(/adopt: (\[.*\])/.exec(stderr)![1]);
  deployment.synth(defineOf(stdout), { adopt });
  await Promise.all([compileAgainstPackage(tenant, stdout), deployment.deploy(asSuperAdmin)]);
  const after = await read();
  const essence = (objects: any[]) => objects.map(({ metadata, spec }) => [metadata.uid, spec]);
  expect(essence(after)).toEqual(essence(before));
  expect(after.filter(({ metadata }) => !Object.keys(metadata.annotations).join().includes("revision"))).toEqual([]);

  const again = JSON.parse(await succeed(cli(deployment, ["import", "test", "--format=json"])));
  expect(again.objects).toEqual([]);
  expect(again.leftOut).toHaveLength(examples.length + 1);
});

describe("from files", () => {
  const manifest = (kind: string, name: string, spec: object) =>
    stringify({ apiVersion: API_VERSION, kind, metadata: { name }, spec });

  beforeAll(() => {
    deployment.synthApp((app) => {
      const props = { tenant: deployment.tenant.name, state: { bucket: "acme-state" } };
      new Postgres(new TenantStack(app, "test", props), "shop");
      new Postgres(new TenantStack(app, "other", props), "theirs");
    });
  });

  test("takes what Windows saves, and minds what the app holds", async () => {
    const text = [
      manifest("MariaDB", "shop", { users: { a: { password: "s3cr3t" } } }),
      manifest("Postgres", "theirs", {}),
    ].join("---\n");
    const file = scratchFile("shop.yaml", `\ufeff${text.replaceAll("\n", "\r\n")}`);
    const result = JSON.parse(await succeed(cli(deployment, ["import", "test", file, "--format=json"])));
    expect(result).toEqual({
      code: expect.stringMatching(/new MariaDB\(stack, "mariadb-shop", \{\s+name: "shop",/),
      objects: ["MariaDB/shop"],
      adopt: ["MariaDB/shop"],
      variables: [
        { name: "mariadb_shop_a_password", object: "MariaDB/shop", path: "spec.users.a.password", source: `${file}:8` },
      ],
      leftOut: [{ object: "Postgres/theirs", reason: "the stack other already declares it" }],
    });
  });

  test("prints no code while a file has what cannot be a tenant's object", async () => {
    const input = [
      "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\n",
      manifest("Redis", "Cache", {}),
      manifest("Redis", "cache", {}).replace("name:", "namespace: tenant-other\n  name:"),
      manifest("NATS", "bus", {}),
      manifest("NATS", "bus", {}),
      manifest("Postgress", "db", {}),
    ].join("---\n");
    const { code, stdout, stderr } = await cli(deployment, ["import", "test", "-", "absent.yaml"], { input });
    expect(stderr.split("\n").slice(1, -1)).toEqual([
      expect.stringMatching(/<stdin>:2: kind: "Deployment" is an ordinary Kubernetes kind/),
      expect.stringMatching(/<stdin>:8: metadata.name: "Cache" is not a valid name/),
      expect.stringMatching(/<stdin>:14: metadata.namespace: "tenant-other" is not the stack's tenant/),
      expect.stringMatching(/<stdin>:24: NATS\/bus is also at <stdin>:18/),
      expect.stringMatching(/<stdin>:31: kind: "Postgress" .+ did you mean "Postgres"/),
      expect.stringMatching(/absent.yaml: cannot be read/),
    ]);
    expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
  });
});
