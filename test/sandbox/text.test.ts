import { Fn, Lazy, TerraformLocal, TerraformVariable } from "cdktf";
import fc from "fast-check";
import { Kafka, Manifests, Postgres, Secret, TenantObject, TenantStack, VirtualMachine } from "../../constructs";
import { AWKWARD_TEXT, sendableText } from "../support/awkward-text";
import { Deployment, ENGINES, newDeployment } from "../support/deployment";
import { newTenants } from "../support/sandbox";
import { scratchFile } from "../support/synth";

/** As pairs, because jest's equality passes over `__proto__`. */
const pairs = (map: object) => Object.entries(map).sort(([a], [b]) => (a < b ? -1 : 1));

test.each(ENGINES)(
  "any text arrives byte for byte through %s, as a value, as a key and beside a token",
  async (engine) => {
    const texts = [
      ...AWKWARD_TEXT,
      ...fc.sample(sendableText, { seed: 20261225 + ENGINES.indexOf(engine), numRuns: 300 }),
    ];
    const byKey = Object.fromEntries(texts.map((text, index) => [text, index]));
    const deployment = await newDeployment(engine);
    deployment.synth((stack) => {
      // Some of the keys read as the name of a token.
      stack.acknowledge("literal-secret");
      const token = new TerraformVariable(stack, "word", { default: 'q"\\' }).stringValue;
      const mixed = AWKWARD_TEXT.map((text) => `${text}${token}${text}`);
      new TenantObject(stack, "text", { kind: "Redis", spec: { texts, byKey, mixed }, waitForReady: false });
    });

    await deployment.deploy();
    const { spec } = await deployment.tenant.get("Redis", "text");
    expect(spec.texts).toEqual(texts);
    expect(pairs(spec.byKey)).toEqual(pairs(byKey));
    expect(spec.mixed).toEqual(AWKWARD_TEXT.map((text) => `${text}q"\\${text}`));
    expect((await deployment.plan()).code).toBe(0);
  },
);

test("tokens of every type arrive as their values, also from another stack", async () => {
  const [tenant] = await newTenants(1);
  const source = new Deployment(tenant, "terraform", "source");
  const deployment = new Deployment(tenant).synthApp((app) => {
    const props = { tenant: tenant.name, state: { bucket: "acme-state" } };
    const first = new Postgres(new TenantStack(app, "source", props), "first", { waitForReady: false });
    const stack = new TenantStack(app, "test", props);
    const variable = (name: string, value: unknown) => new TerraformVariable(stack, name, { default: value });
    const count = variable("count_of", 3).numberValue;
    const cluster = new Postgres(stack, "db", {
      replicas: count,
      size: `${count}Gi`,
      external: variable("open", true).booleanValue,
      version: variable("major", "v16").value,
      storageClass: Fn.lower(variable("class", "FAST").stringValue),
      users: { app: {} },
      databases: { shop: { roles: { admin: variable("admins", ["app"]).listValue } } },
      postgresql: { parameters: { search_path: Lazy.stringValue({ produce: () => '"${user}"' }) } },
      annotations: { after: first.resource.uid },
    });
    new Kafka(stack, "events", {
      topics: [
        {
          name: new TerraformLocal(stack, "topic", "orders").asString,
          partitions: count,
          replicas: count,
          config: { uid: cluster.resource.uid },
        },
      ],
    });
    new VirtualMachine(stack, "vm", { external: true, externalPorts: variable("ports", [22, 443]).value });
  });
  await source.deploy();
  await deployment.deploy();

  const db = await tenant.get("Postgres", "db");
  expect((await tenant.stored("Postgres", "db")).spec.values).toEqual({
    ...{ replicas: 3, size: "3Gi", external: true, version: "v16", storageClass: "fast", users: { app: {} } },
    databases: { shop: { roles: { admin: ["app"] } } },
    postgresql: { parameters: { search_path: '"${user}"' } },
  });
  expect(db.metadata.annotations.after).toBe((await tenant.get("Postgres", "first")).metadata.uid);
  expect((await tenant.get("Kafka", "events")).spec.topics).toEqual([
    { name: "orders", partitions: 3, replicas: 3, config: { uid: db.metadata.uid } },
  ]);
  expect((await tenant.get("VirtualMachine", "vm")).spec.externalPorts).toEqual([22, 443]);
  expect((await deployment.plan()).code).toBe(0);
});

test("a secret arrives intact and is never shown: under a dotted key, in a list, inside text and from a file", async () => {
  const secrets = {
    plain: '0123456 #x: "${y}" \\',
    dotted: "dotted-SECRET",
    listed: "listed-SECRET",
    inText: "text-SECRET",
    own: "own-SECRET",
  };
  const file = scratchFile(
    "db.yaml",
    "apiVersion: apps.cozystack.io/v1alpha1\nkind: Postgres\nmetadata: { name: exported }\nspec:\n  users: { app: { password: file-SECRET-é } }\n",
  );
  const deployment = await newDeployment();
  deployment.env = Object.fromEntries(Object.entries(secrets).map(([name, value]) => [`TF_VAR_${name}`, value]));
  deployment.synth((stack) => {
    new Postgres(stack, "db", { users: { app: { password: Secret.variable("plain") } } });
    const own = new TerraformVariable(stack, "own", { sensitive: true }).stringValue;
    const spec = {
      byKey: { "a.b": Secret.variable("dotted") },
      list: [{ key: Secret.variable("listed") }],
      own,
      open: "visible",
    };
    new TenantObject(stack, "raw", { kind: "Redis", spec });
    new VirtualMachine(stack, "vm", { cloudInit: `#cloud-config\npassword: ${Secret.variable("inText")}\n` });
    new Manifests(stack, "files", { files: [file] });
  });

  const output = await deployment.deploy();
  expect(output).toContain("open: visible");
  expect(output + deployment.config).not.toMatch(/SECRET|0123456/);
  const spec = async (kind: string, name: string) => (await deployment.tenant.stored(kind, name)).spec.values;
  expect((await spec("Postgres", "db")).users.app.password).toBe(secrets.plain);
  expect(await spec("Redis", "raw")).toEqual({
    byKey: { "a.b": secrets.dotted },
    list: [{ key: secrets.listed }],
    own: secrets.own,
    open: "visible",
  });
  expect((await spec("VirtualMachine", "vm")).cloudInit).toBe("#cloud-config\npassword: text-SECRET\n");
  expect((await spec("Postgres", "exported")).users.app.password).toBe("file-SECRET-é");

  const refused = await deployment.plan({ env: { TF_VAR_plain: "it's-SECRET", TF_VAR_dotted: "" } });
  expect(refused.code).toBe(1);
  expect(refused.text).toContain("The value of plain has an apostrophe");
  expect(refused.text).toContain("The value of dotted is empty");
  expect(refused.text).not.toContain("SECRET");
});
