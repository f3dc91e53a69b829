import fs from "node:fs";
import path from "node:path";
import type { App } from "cdktf";
import fc from "fast-check";
import { judgeFiles } from "../../../cli/validate/judge";
import { Connection, Manifests, NATS, Secret, TenantObject, VirtualMachine } from "../../../constructs";
import { formatPath } from "../../../core/basics/values";
import { adoptionsOf } from "../../../core/import/adoption";
import { importedModule } from "../../../core/import/module";
import { KINDS } from "../../../core/platform/catalogue";
import { API_VERSION } from "../../../core/platform/devspace";
import { fieldOf } from "../../../core/platform/schema/field";
import { review } from "../../../core/review/review";
import { leavesOf } from "../../../core/secrets/conceal";
import { markers, placesIn, planted, SECRET_FORMS, shows } from "../../support/secret-forms";
import { errorsOf, newStack, scratchFile, synthesized, warningsOf } from "../../support/synth";
import { configMap, deployment, job, manifest, newWorkloads } from "../../support/workloads";
import { live, STACK, version } from "../core/review/subjects";

const forms = fc.constantFrom(...Object.values(SECRET_FORMS));
const PLACES = KINDS.flatMap((kind) =>
  placesIn(fieldOf(kind.schema)).map((place) => ({ ...place, kind: kind.kind, title: formatPath(place.path) })),
);

/** Every file that synth writes, or else its errors. */
function synthOutput(stack: any) {
  const errors = errorsOf(stack);
  if (errors.length > 0) return errors.join("\n");
  const entries = fs.readdirSync((stack.node.root as App).outdir, { recursive: true, withFileTypes: true });
  return entries
    .flatMap((entry) => (entry.isFile() ? fs.readFileSync(path.join(entry.parentPath, entry.name), "utf8") : []))
    .join();
}

/** The reviews of making the object, of removing the secret, and of finding it there by someone else's hand. */
function reviews(key: string, without: any, withSecret: any, cluster?: string) {
  const after = { ...withSecret, literals: leavesOf(withSecret.body) };
  const subjects: any[] = [
    { key, action: "create", after, live: null },
    { key, action: "update", before: withSecret, after: without },
    { key, before: without, after: without, live: { ...live(without, undefined), ...withSecret.body } },
  ];
  return JSON.stringify(subjects.map((subject) => review({ ...STACK, cluster }, [subject])));
}

test.each(PLACES)("a marker in $kind $title is in no synthesized file, finding, review or import", async (place) => {
  const { kind, path, isFree } = place;
  const property = fc.asyncProperty(markers, forms, async (marker, form) => {
    const text = path.at(-1) === "url" ? `https://example.com/a?token=${marker}` : `password=${marker}`;
    const isText = ["cloudInit", "config", "url"].includes(String(path.at(-1)));
    const object = version(kind, planted({}, path, isFree ? form(marker) : isText ? text : marker));
    const file = scratchFile("object.json", JSON.stringify(object.body));
    const stack = newStack();
    new Manifests(stack, "file", { files: [file] });
    const destination = { ...STACK, ids: [], variables: [] };
    const outputs = {
      synth: synthOutput(stack),
      validate: JSON.stringify(await judgeFiles([file], "devspace")),
      review: reviews(`${kind}/x`, version(kind, {}), object),
      import: importedModule(adoptionsOf([object.body], destination), destination),
    };
    expect(Object.entries(outputs).filter(([, output]) => shows(output, marker))).toEqual([]);
  });
  await fc.assert(property, { seed: PLACES.indexOf(place), numRuns: 2 });
});

describe.each(Object.entries(SECRET_FORMS))("%s", (_, form) => {
  const [marker] = fc.sample(markers, { seed: 13, numRuns: 1 });

  test("stays in the file of a tenant's object or a workload, and out of reviews and imports", () => {
    const workloads = newWorkloads();
    const nats = version("NATS", { config: { merge: form(marker) } });
    const widget = (spec: object) => manifest("example.com/v1", "Widget", "x", { spec });
    const fileOf = (body: object) => ({ files: [scratchFile("object.json", JSON.stringify(body))] });
    new Manifests(workloads.cluster.stack, "file", fileOf(nats.body));
    new Manifests(workloads, "file", fileOf(widget(form(marker))));
    new Manifests(workloads, "job", fileOf(job("migrate", { extra: form(marker) })));
    expect(errorsOf(workloads)).toEqual([]);

    const versionOf = (body: any) => ({ ...body, name: "x", body, sensitiveFields: [] });
    const destination = { ...STACK, ids: [], variables: [] };
    const outputs = [
      synthOutput(workloads),
      reviews("NATS/x", version("NATS", {}), nats),
      reviews("Widget.example.com/x", versionOf(widget({})), versionOf(widget(form(marker))), "main"),
      importedModule(adoptionsOf([nats.body, { ...nats.body, kind: "FerretDB" }], destination), destination),
    ];
    expect(outputs.filter((output) => shows(output, marker))).toEqual([]);
  });

  test("in the code is refused; once it is acknowledged, plans mask it", () => {
    const stack = newStack();
    new NATS(stack, "bus", { users: { a: {} }, config: { merge: form(marker) as any } });
    expect(errorsOf(stack)).toEqual([
      expect.stringMatching(/^\[test\/bus\] config\.merge\.\S+: looks like a secret.*Secret.variable\("bus_\w+"\)/),
    ]);
    expect(shows(synthOutput(stack), marker)).toBe(false);
    stack.acknowledge("literal-secret");
    expect(warningsOf(stack)).toEqual([]);
    const block = synthesized(stack).resource.kubectl_manifest.nats_bus;
    expect(block.sensitive_fields).toEqual(["metadata.annotations", expect.stringMatching(/^spec\.config\.merge\./)]);
    // It is in the manifest, and in the sensitive query of the step that writes it.
    expect(JSON.stringify(synthesized(stack)).split(marker)).toHaveLength(3);
  });
});

test("every other way to write a secret in the code is refused with the code to write, and a Secret is not", () => {
  const workloads = newWorkloads();
  const stack = workloads.cluster.stack;
  stack.acknowledge("no-authentication");
  new NATS(stack, "good", { config: { merge: { authorization: { token: Secret.variable("token") } } } });
  new NATS(stack, "bus", { annotations: { "deploy-token": "s3cr3t" } }).override("users.a.password", "s3cr3t");
  new TenantObject(stack, "new", { kind: "FerretDB", spec: { users: { a: { password: "s3cr3t" } } } });
  const web = deployment("web");
  web.spec.template.spec.containers[0].env = [{ name: "API_KEY", value: "s3cr3t" }];
  const migrate = job("migrate", { command: ["mysql"], args: ["-uroot", "-ps3cr3t"] });
  new Manifests(workloads, "code", {
    objects: [web, configMap("settings", { "app.ini": "password = s3cr3t" }), migrate],
  });
  const start = `#cloud-config\nchpasswd: {expire: false}\npassword: ${Secret.variable("vm")}\n`;
  new VirtualMachine(stack, "fine", { cloudInit: start });
  new VirtualMachine(stack, "vm", { cloudInit: `${start}runcmd: ["TOKEN=s3cr3t ./join"]\n` });

  const errors = errorsOf(stack);
  expect(errors.join()).not.toContain("s3cr3t");
  expect(
    errors.map((line) => /\] (\S+): .*; write (.*) in (?:its )?place/.exec(line)?.slice(1).join(" ")).sort(),
  ).toEqual([
    'annotations.deploy-token Secret.variable("bus_deploy_token")',
    'cloudInit ${Secret.variable("vm_cloud_init")}',
    'objects[0].spec.template.spec.containers[0].env[0].value Secret.variable("web_api_key")',
    'objects[1].data.app.ini ${Secret.variable("settings_app_ini")}',
    'objects[2].spec.template.spec.containers[0].args[1] ${Secret.variable("migrate_args")}',
    'users.a.password Secret.variable("bus_password")',
    'users.a.password Secret.variable("new_password")',
  ]);
});

test("no error quotes the password of a URL, however malformed and wherever it is given", () => {
  const urls = fc.tuple(
    fc.constantFrom("https://", "http://", "htps://", "https//", "s3://", " https://", ""),
    markers,
    fc.constantFrom("", "/", " ", "@", "#"),
  );
  const uses: ((url: any) => unknown)[] = [
    ...["endpoint", "bucket", "oldTerraform", "encryption"].map(
      (key) => (url: string) => newStack({ state: { bucket: "b", [key]: url } }),
    ),
    ...["server", "issuer", "grant", "extraArgs"].map((key) => (url: string) => Connection.oidc({ [key]: url })),
    (url) => newStack({ tenant: url }),
    (url) => newStack({ connection: url }),
    (url) => synthesized(new NATS(newStack(), "bus", { labels: { url }, replicas: url }).stack),
  ];
  fc.assert(
    fc.property(urls, fc.constantFrom(...uses), ([scheme, marker, odd], use) => {
      const attempt = () => use(`${scheme}key:${marker}${odd}x@s3.example.com`);
      expect(attempt).toThrow(
        expect.objectContaining({ name: "UserError", message: expect.not.stringContaining(marker) }),
      );
    }),
    { seed: 13, numRuns: 150 },
  );
});

test.each([
  "spec: {users: {a: {password:s3cr3t}}}",
  "spec: {users: {a: {password: *s3cr3t}}}",
  'spec: {users: {a: {password: "s3cr3t}}}',
  "spec: {users: {a: s3cr3t}}",
  "  labels: {password: s3cr3t!}",
])("the error for the line %s does not quote its secret", async (line) => {
  const file = scratchFile("db.yaml", `apiVersion: ${API_VERSION}\nkind: Postgres\nmetadata:\n  name: db\n${line}\n`);
  const { findings } = await judgeFiles([file], "devspace");
  expect(findings.map(({ severity }) => severity)).toContain("error");
  expect(JSON.stringify(findings)).not.toContain("s3cr3t");
});
