import { formatTypeScript } from "../../../../core/import/format";
import { subnetId } from "../../../../core/platform/kinds/virtual-private-cloud";
import { appliedSpec } from "../../../../core/kubernetes/apply";
import { PLATFORMS } from "../../../../core/platform/releases";
import { fieldOf, isServed, mapFields } from "../../../../core/platform/schema/field";
import { effectiveSpec } from "../../../../core/platform/spec";
import { examplesOn } from "../../../support/examples";
import { applied, live, roundTrip } from "./generated";

describe.each(PLATFORMS)("every kind of platform %s", (platform) => {
  test("is typed, loses the defaults that a read adds, and leaves the object as it is", () => {
    const examples = examplesOn(platform);
    const objects = examples.map(({ kind, name, spec }) => live(kind.kind, name, readOf(kind, spec)));
    const { code, sent, synthesize } = roundTrip(objects, { platform });

    expect(code).not.toMatch(/TenantObject|override|Secret|resources: \{\}|external: false/);
    expect(() => synthesize()).not.toThrow();
    examples.forEach(({ kind, name }, index) => {
      const { spec } = sent[`${kind.kind}/${name}`];
      expect(appliedSpec(objects[index], spec)).toEqual(objects[index].spec);
      expect(effectiveSpec(kind, spec, platform)).toEqual(effectiveSpec(kind, objects[index].spec, platform));
    });
  });

  /** The model has defaults for fields of later releases too, which no cloud of this one shows. */
  function readOf(kind: any, spec: any) {
    const served = mapFields(fieldOf(kind.schema), effectiveSpec(kind, spec, platform), (field, value) =>
      isServed(field, platform) ? value : undefined,
    );
    return JSON.parse(JSON.stringify(served));
  }
});

test("prints a module as a person would write it", async () => {
  const spec = {
    external: false,
    replicas: 2,
    size: "20Gi",
    version: "v18",
    quorum: { minSyncReplicas: 0, maxSyncReplicas: 0 },
    users: { appuser: { password: "hunter2" }, reader: {} },
    databases: { appdb: { extensions: [], roles: { admin: ["appuser"], readonly: [] } } },
  };
  const { code } = roundTrip([live("Postgres", "app-db", spec, { labels: { team: "shop" } })]);
  expect(await formatTypeScript(code)).toBe(
    `import { Postgres, Secret, type TenantStack } from "cdktf-devspace";

export function define(stack: TenantStack): void {
  new Postgres(stack, "app-db", {
    labels: { team: "shop" },
    size: "20Gi",
    version: "v18",
    users: { appuser: { password: Secret.variable("postgres_app_db_appuser_password") }, reader: {} },
    databases: { appdb: { roles: { admin: ["appuser"] } } },
  });
}
`,
  );
});

describe("a default stays", () => {
  test("where the last apply sent it, since leaving it out would delete it", () => {
    const object = applied("Redis", "cache", { replicas: 2 }, { replicas: 2, external: false, authEnabled: true });
    expect(roundTrip([object]).sent["Redis/cache"].spec).toEqual({ replicas: 2 });
  });

  test("inside a list, which an apply replaces", () => {
    const spec = { disks: [{ name: "root", bus: "" }], externalPorts: [22] };
    expect(roundTrip([live("VMInstance", "vm", spec)]).sent["VMInstance/vm"].spec).toEqual({ disks: spec.disks });
  });

  test("where the chart would merge in something else", () => {
    const group = { minReplicas: 1, maxReplicas: 3, instanceType: "u1.large", diskSize: "40Gi", roles: [] };
    const { sent } = roundTrip([live("Kubernetes", "main", { nodeGroups: { md0: group, batch: group } })]);
    expect(sent["Kubernetes/main"].spec.nodeGroups.md0.roles).toEqual([]);
    expect(sent["Kubernetes/main"].spec.nodeGroups.batch.roles).toBeUndefined();
  });
});

describe("what the model would refuse", () => {
  test.each([
    ["an unknown field", "Redis", { replica: 3 }, 'it.override("replica", 3)'],
    ["a field of a later release", "Postgres", { tls: { enabled: true } }, 'it.override("tls", { enabled: true })'],
    ["a spelling that a construct mends", "Kubernetes", { version: "1.31.0" }, 'it.override("version", "1.31.0")'],
    ["a broken rule", "Postgres", { quorum: { maxSyncReplicas: 5 } }, 'it.override("quorum.maxSyncReplicas", 5)'],
    ["null", "Redis", { size: null }, 'it.override("size", null)'],
    ["a field named like a prop", "Redis", { name: "other" }, 'it.override("name", "other")'],
    ["an empty password", "Postgres", { users: { a: { password: "" } } }, 'it.override("users.a.password", "")'],
    [
      "a password that Terraform would refuse",
      "Postgres",
      { users: { a: { password: "it's" } } },
      'it.override("users.a.password", Secret.variable("postgres_it_a_password"))',
    ],
    [
      "a key with a dot",
      "Postgres",
      { postgresql: { parameters: { "auto_explain.log_analyze": true } } },
      'it.override(["postgresql", "parameters", "auto_explain.log_analyze"], true)',
    ],
  ])("%s is sent by override", (_, kind, spec, line) => {
    const { code, sent } = roundTrip([applied(kind, "it", spec)]);
    expect(code).toContain(`new ${kind}(`);
    expect(code).toMatch(/\n\/\/ .+\nit\.override/);
    expect(code).toContain(line);
    expect(sent[`${kind}/it`].spec).toEqual(spec);
  });

  test.each([
    ["an unknown kind", "FerretDB", "it", { replicas: 2 }],
    ["a kind that the platform lacks", "KubernetesNodes", "main-it", { cluster: "main" }],
    ["a name that the class refuses", "Postgres", "a".repeat(43), { size: "20Gi" }],
    ["a spec inside the spec", "Redis", "it", { spec: { replicas: 3 } }],
  ])("%s makes a TenantObject", (_, kind, name, spec) => {
    const { code, sent } = roundTrip([applied(kind, name, spec)]);
    expect(code).toMatch(/\/\/ Unchecked: .+new TenantObject\(/s);
    expect(sent[`${kind}/${name}`].spec).toEqual(spec);
  });
});

describe("secrets", () => {
  const values = (valuesOverride: object) => ({ addons: { certManager: { enabled: true, valuesOverride } } });
  test.each([
    ["a password", "MariaDB", { users: { shop: { password: "s3cr3t", maxUserConnections: 5 } } }],
    ["a misspelt password", "Postgres", { users: { shop: { pasword: "s3cr3t" } } }],
    ["a password in place of its entry", "Postgres", { users: { shop: "s3cr3t" } }],
    ["a list of users", "Postgres", { users: [{ name: "shop", password: "s3cr3t" }] }],
    ["cloud-init", "VirtualMachine", { cloudInit: "#cloud-config\nruncmd: [join s3cr3t]\n" }],
    ["a URL's query", "VMDisk", { source: { http: { url: "https://example.com/a.img?t=s3cr3t" } } }],
    ["a URL's path", "VMDisk", { source: { http: { url: "https://example.com/s3cr3t0123456789abcdef/a.img" } } }],
    ["a URL's user", "Postgres", { backup: { endpointURL: "https://me:s3cr3t@example.com" } }],
    ["free-form values", "Kubernetes", values({ acme: { apiToken: "s3cr3t" } })],
    ["a container's variable", "Kubernetes", values({ env: [{ name: "DB_PASSWORD", value: "s3cr3t" }] })],
    ["a map of secrets", "Kubernetes", values({ credentials: { cloud: "s3cr3t" } })],
    ["a private key", "Kubernetes", values({ pem: "-----BEGIN PRIVATE KEY-----\ns3cr3t" })],
    ["an unknown kind's password", "FerretDB", { users: { shop: { password: "s3cr3t" } } }],
  ])("%s becomes a variable", (_, kind, spec) => {
    const { code, sent, variables, synthesize } = roundTrip([applied(kind, "it", spec)]);
    expect(code + JSON.stringify(synthesize())).not.toContain("s3cr3t");
    expect(variables).toHaveLength(1);
    expect(sent[`${kind}/it`].spec).toEqual(spec);
  });

  test("an annotation's becomes a variable, and bookkeeping is dropped", () => {
    const annotations = { "deploy-token": "s3cr3t", owner: "ops", "cdktf-devspace/revision-1": "" };
    const { code, sent } = roundTrip([live("Redis", "it", {}, { annotations })]);
    expect(code).not.toContain("s3cr3t");
    expect(sent["Redis/it"].metadata.annotations).toEqual({ "deploy-token": "s3cr3t", owner: "ops" });
  });

  test("what only sounds like one stays in the code", () => {
    const { variables } = roundTrip([
      live("Postgres", "a", { postgresql: { parameters: { password_encryption: "scram-sha-256" } } }),
      live("VMDisk", "b", { source: { http: { url: "https://example.com/noble-server-cloudimg-amd64.img" } } }),
      live("Kubernetes", "c", values({ secretName: "tls", volumes: [{ secret: { secretName: "tls" } }] })),
    ]);
    expect(variables).toEqual([]);
  });

  test("no two share a variable, nor take one of the stack's", () => {
    const users = { "a-b": { password: "one" }, a_b: { password: "two" } };
    const { variables, sent } = roundTrip([live("NATS", "it", { users })], { variables: ["nats_it_a_b_password"] });
    expect(variables).toEqual(["nats_it_a_b_password_2", "nats_it_a_b_password_3"]);
    expect(sent["NATS/it"].spec.users).toEqual(users);
  });
});

test("ids and constants do not collide", () => {
  const { code, sent } = roundTrip(
    [
      live("Postgres", "app", {}),
      live("Redis", "app", {}),
      live("NATS", "redis-app", {}),
      live("Kafka", "taken", {}),
      live("Redis", "class", { x: 1 }),
      live("Redis", "stack", { x: 1 }),
      live("Redis", "cdktf-devspace", {}),
    ],
    { ids: ["taken"] },
  );
  expect(Object.keys(sent)).toHaveLength(7);
  expect(code).toContain('new Postgres(stack, "postgres-app", { name: "app" });');
  expect(code).toContain('new Kafka(stack, "kafka-taken", { name: "taken" });');
  expect(code).toContain("const classRedis = ");
});

test("objects refer to each other, and come after what they refer to", () => {
  const machine = {
    disks: [{ name: "root" }, { name: "data", bus: "sata" }, { name: "elsewhere" }],
    networks: [{ name: subnetId("tenant-acme", "net", "private") }],
  };
  const { code, sent, synthesize } = roundTrip(
    [
      live("VMInstance", "web", machine),
      live("KubernetesNodes", "main-gpu", { cluster: "main", version: "v1.33" }),
      live("KubernetesNodes", "main-old", { cluster: "main" }),
      live("VMDisk", "root", { source: { disk: { name: "data" } } }),
      live("VMDisk", "data", { source: { disk: { name: "root" } } }),
      live("VirtualPrivateCloud", "net", { subnets: [{ name: "private", cidr: "10.0.0.0/24" }] }),
      live("Kubernetes", "main", { version: "v1.33" }),
    ],
    { platform: "1.6" },
  );
  expect(code).toContain('disks: [root, { name: data, bus: "sata" }, { name: "elsewhere" }]');
  expect(code).toContain('networks: [net.subnet("private")]');
  expect(code).toContain("cluster: main,");
  expect(sent["VMInstance/web"].spec).toEqual(machine);
  expect(sent["KubernetesNodes/main-old"].spec).toEqual({ cluster: "main" });
  expect(synthesize().resource.kubectl_manifest.vminstance_web.depends_on.join()).toContain("vmdisk_root");
});
