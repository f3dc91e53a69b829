import { readFileSync } from "node:fs";
import { checkManifest } from "../../../../core/platform/check/manifest";
import { isOldForm } from "../../../../core/convert/upgrade";
import { PLATFORMS } from "../../../../core/platform/releases";
import { app, convert, convertText } from "./support";

const group = { minReplicas: 1, maxReplicas: 2, instanceType: "u1.large" };
const md0 = { minReplicas: 0, maxReplicas: 10, instanceType: "u1.medium", diskSize: "20Gi", roles: ["ingress-nginx"] };
const cluster = (nodeGroups: object, version = "v1.33") => app("Kubernetes", { version, nodeGroups });

test.each(PLATFORMS)("a tenant from 0.41 passes validation on %s", (platform) => {
  const tenant = readFileSync("test/fixtures/convert/cozystack-0.41.yaml", "utf8");
  // Nothing stops a VirtualMachine on devspace, so there `false` would be left as an error.
  const { manifests, errors } = convertText(tenant.replace("running: false", "running: true"), platform);
  const problems = manifests.flatMap((manifest) => checkManifest(manifest, platform));
  expect(problems.filter(({ severity }) => severity === "error")).toEqual([]);
  expect(errors).toEqual([]);
  expect(manifests.map(({ kind }) => kind).includes("VirtualMachine")).toBe(platform === "devspace");
  expect(manifests.filter((manifest) => isOldForm(manifest, { platform }))).toEqual([]);
});

test("MySQL becomes MariaDB, without what the server knew of the old object", () => {
  const exported = { ...app("MySQL", { size: "5Gi" }), metadata: { name: "a", uid: "1" }, status: {} };
  expect(isOldForm(exported)).toBe(true);
  expect(convert(exported)).toMatchObject({ errors: [], warnings: ["kind"] });
  expect(convert(exported).manifests).toEqual([app("MariaDB", { size: "5Gi" })]);
});

test("legacy presets keep their size, and values for other charts stay", () => {
  const addons = { certManager: { enabled: true, valuesOverride: { resourcesPreset: "large" } } };
  const { spec } = convert(app("Kubernetes", { controlPlane: { apiServer: { resourcesPreset: "large" } }, addons }));
  expect(spec).toEqual({ controlPlane: { apiServer: { resourcesPreset: "c1.medium" } }, addons });
});

describe("virtual machines", () => {
  test("a VirtualMachine becomes a disk and an instance", () => {
    const systemDisk = { image: "fedora", storage: "30Gi", storageClass: "local" };
    const { manifests, errors } = convert(
      app("VirtualMachine", { systemDisk, running: false, instanceType: "u1.large" }),
    );
    expect(errors).toEqual([]);
    expect(manifests).toEqual([
      app("VMDisk", { source: { image: { name: "fedora" } }, storage: "30Gi", storageClass: "local" }),
      app("VMInstance", { disks: [{ name: "a" }], runStrategy: "Halted", instanceType: "u1.large" }),
    ]);
  });

  test("one with no spec keeps the old defaults", () => {
    const { manifests, errors } = convert(app("VirtualMachine", undefined));
    expect(errors).toEqual([]);
    expect(manifests.map(({ spec }) => spec)).toEqual([
      { source: { image: { name: "ubuntu" } }, storage: "5Gi", storageClass: "replicated" },
      { disks: [{ name: "a" }], runStrategy: "Always" },
    ]);
  });

  test("one whose name a disk has stays as it is", () => {
    const objects = [app("VMDisk", { storage: "5Gi" }), app("VirtualMachine", {})];
    expect(convert(objects)).toMatchObject({ manifests: objects, errors: ["kind"] });
  });

  test.each([
    [{ running: true }, { runStrategy: "Always" }],
    [{ running: true, runStrategy: "Manual" }, { runStrategy: "Manual" }],
    [{ subnets: [{ name: "s" }], networks: [] }, { networks: [{ name: "s" }] }],
    [{ subnets: [{ name: "s" }], networks: [{ name: "s" }] }, { networks: [{ name: "s" }] }],
  ])("a VMInstance with %j gets %j", (before, after) => {
    expect(convert(app("VMInstance", before)).spec).toEqual(after);
  });

  test("subnets that differ from networks are reported and kept", () => {
    const { spec, errors } = convert(app("VMInstance", { subnets: [{ name: "s" }], networks: [{ name: "t" }] }));
    expect(spec).toEqual({ subnets: [{ name: "s" }], networks: [{ name: "t" }] });
    expect(errors).toContain("spec.subnets");
  });
});

test("MongoDB roles move to their databases, and one with no successor stays", () => {
  const role = (name: string, db = "shop") => ({ name, db });
  const users = {
    app: { password: "hunter2", db: "shop", roles: [role("readWrite"), role("dbAdmin")] },
    ops: { db: "admin", roles: [role("dbAdmin"), role("root", "admin"), role("read", "logs")] },
  };
  const { spec, errors, warnings, notes } = convert(app("MongoDB", { users }));
  expect(spec).toEqual({
    users: { app: { password: "hunter2" }, ops: { roles: [role("root", "admin")] } },
    databases: { shop: { roles: { admin: ["app", "ops"] } }, logs: { roles: { readonly: ["ops"] } } },
  });
  expect(errors).toEqual(["spec.users.ops.roles"]);
  expect(warnings).toContain("spec.users.app.db");
  expect(JSON.stringify(notes)).not.toContain("hunter2");
});

test("VPC subnets become a list", () => {
  const { spec } = convert(
    app("VirtualPrivateCloud", { subnets: { b: { cidr: "10.0.1.0/24" }, a: { cidr: "10.0.2.0/24" } } }),
  );
  expect(spec.subnets).toEqual([
    { name: "b", cidr: "10.0.1.0/24" },
    { name: "a", cidr: "10.0.2.0/24" },
  ]);
});

test("a Tenant loses isolated, with a warning if it was off", () => {
  expect(convert(app("Tenant", { isolated: true, etcd: true }))).toMatchObject({ spec: { etcd: true }, warnings: [] });
  expect(convert(app("Tenant", { isolated: false })).warnings).toEqual(["spec.isolated"]);
  expect(convert(app("Tenant", { isolated: false })).spec).toEqual({});
});

describe("Kubernetes", () => {
  const [old, current] = [
    { ...group, ephemeralStorage: "40Gi" },
    { ...group, diskSize: "40Gi" },
  ];

  test("ephemeralStorage becomes diskSize, unless that is set", () => {
    const { spec, warnings } = convert(cluster({ a: old, b: { ...old, diskSize: "50Gi" } }), "1.5");
    expect(spec.nodeGroups).toEqual({ a: current, b: { ...group, diskSize: "50Gi" } });
    expect(warnings).toContain("spec.nodeGroups.b.ephemeralStorage");
  });

  test("on 1.6 an older cluster keeps the md0 that was merged in", () => {
    expect(convert(cluster({ a: old })).spec.nodeGroups).toEqual({ a: current, md0 });
    expect(convert(cluster({ md0: old })).spec.nodeGroups).toEqual({ md0: { ...md0, ...current } });
    expect(convert(cluster({ md0: { maxReplicas: 3 } })).spec.nodeGroups).toEqual({ md0: { ...md0, maxReplicas: 3 } });
    expect(convert(cluster({ a: old, md0: null })).spec.nodeGroups).toEqual({ a: current });
  });

  test.each([
    ["a", "spec.nodeGroups.md0"],
    ["md0", "spec.nodeGroups.md0.roles"],
  ])("a group %s that any release takes is only asked about", (name, path) => {
    const { manifests, warnings } = convert(cluster({ [name]: current }));
    expect(manifests).toEqual([cluster({ [name]: current })]);
    expect(warnings).toEqual([path]);
  });

  test.each([
    ["v1.30", "1.5", "v1.30", []],
    ["v1.30", "1.6", "v1.31", []],
    ["1.31.0", "1.4", "v1.31", []],
    ["v1.28", "1.6", "v1.28", ["spec.version"]],
  ])("version %s for %s is %s", (version, to, expected, errors) => {
    expect(convert(cluster({}, version), to)).toMatchObject({ spec: { version: expected }, errors });
  });

  test("the move to Talos is said once", () => {
    const { notes } = convert([cluster({}, "v1.30"), cluster({}, "v1.30")]);
    expect(notes.filter(({ message }) => message.includes("Talos"))).toHaveLength(1);
  });
});

test.each<[string, object, string]>([
  ["Kubernetes", {}, "spec.version"],
  ["RabbitMQ", {}, "spec.version"],
  ["Bucket", {}, "spec.users"],
  ["FoundationDB", {}, "spec.imageType"],
  ["Kafka", { external: true }, "spec.tls.enabled"],
  ["ClickHouse", { backup: { enabled: true } }, "spec.backup.schedule"],
])("a default of %s that moved is asked about, not guessed", (kind, spec, path) => {
  const { manifests, warnings } = convert(app(kind, spec));
  expect(manifests).toEqual([app(kind, spec)]);
  expect(warnings).toEqual([path]);
});

test("only an old Postgres is told that databases get dropped", () => {
  expect(convert(app("Postgres", { resourcesPreset: "micro" })).warnings).toEqual(["spec.databases"]);
  expect(convert(app("Postgres", { resourcesPreset: "t1.micro" })).notes).toEqual([]);
});

test("FerretDB has no successor", () => {
  expect(convert(app("FerretDB", {}))).toMatchObject({ manifests: [app("FerretDB", {})], errors: ["kind"] });
});

test("a VMInstance with a systemDisk stays, and its error does not promise a rewrite", () => {
  const spec = { systemDisk: { image: "debian" } };
  const { spec: converted, notes } = convert(app("VMInstance", spec));
  expect(converted).toEqual(spec);
  expect(notes.map(({ message }) => message)).toContainEqual(expect.stringContaining("declare a VMDisk"));
  expect(JSON.stringify(notes)).not.toContain("convert");
});
