import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { API_VERSION } from "../../core/platform/devspace";
import { KINDS } from "../../core/platform/catalogue";
import { fieldOf } from "../../core/platform/schema/field";
import { Project } from "../support/project";
import { newTenant, type RunResult, succeed } from "../support/sandbox";
import { markers, placesIn, planted, SECRET_FORMS, shows } from "../support/secret-forms";

// For other markers: SECRET_SEED=7 npm test -- sandbox/secrets
const seed = Number(process.env.SECRET_SEED ?? 13);

test(`a marker in each place that takes a secret is in no output and no synthesized file (seed ${seed})`, async () => {
  const tenant = await newTenant();
  const project = new Project(tenant);
  const unused = fc.sample(markers, { seed, numRuns: 300 });
  const secrets = new Map([
    [await tenant.token(), "the token"],
    [tenant.env.AWS_SECRET_ACCESS_KEY!, "the state's key"],
  ]);
  const plant = (place: string) => {
    secrets.set(unused.at(-1)!, place);
    return unused.pop()!;
  };
  const inEveryForm = (place: string) =>
    Object.fromEntries(
      Object.entries(SECRET_FORMS).map(([name, form], at) => [`f${at}`, form(plant(`${place}: ${name}`))]),
    );

  // As variables: each secret or free-form field of each kind that an admin may create, but for a cluster's, which would start two servers.
  const env: Record<string, string> = { TF_VAR_devspace_token: [...secrets.keys()][0] };
  const variable = (place: string) => {
    const name = `v${secrets.size}`;
    env[`TF_VAR_${name}`] = plant(place);
    return `<${name}>`;
  };
  const objects = KINDS.filter((one) => one.kind !== "Kubernetes" && !one.needsSuperAdmin).flatMap(
    ({ kind, schema }) => {
      const spec = placesIn(fieldOf(schema)).reduce((spec, { path, isFree }) => {
        const secret = variable(`${kind} ${path.join(".")}`);
        return planted(spec, path, isFree ? { harmless: secret } : secret);
      }, undefined);
      return spec ? [{ kind, spec, annotations: { note: variable(`${kind}'s annotation`) } }] : [];
    },
  );
  const code = JSON.stringify(objects).replace(/"<(v\d+)>"/g, (_, name) => `String(lib.Secret.variable("${name}"))`);

  const nats = (name: string, spec: object) => ({ apiVersion: API_VERSION, kind: "NATS", metadata: { name }, spec });
  const writeFile = (version: string) => {
    const spec = {
      users: { a: { password: plant(`${version} file`) } },
      config: { merge: inEveryForm(`${version} file`) },
    };
    fs.writeFileSync(path.join(project.directory, "bus.json"), JSON.stringify(nats("filed", spec)));
  };
  const writeApp = (waitForReady: boolean) =>
    project.write(`
      const stack = new lib.TenantStack(app, "prod", { ...props, protect: false, readyTimeout: "1s" });
      for (const { kind, ...rest } of ${code}) {
        new lib.TenantObject(stack, kind.toLowerCase(), { kind, ...rest, waitForReady: false });
      }
      new lib.Manifests(stack, "files", { files: ["bus.json"], waitForReady: ${waitForReady} });`);

  const leaks: string[] = [];
  const search = (where: string, text: string) => {
    for (const [secret, place] of secrets) if (shows(text, secret)) leaks.push(`${where} shows ${place}`);
  };
  const check = async (where: string, running: Promise<RunResult>, code: number, sample: string) => {
    const result = await running;
    search(where, result.stdout + result.stderr);
    expect({ where, code: result.code, text: result.stdout + result.stderr }).toEqual({
      where,
      code,
      text: expect.stringContaining(sample),
    });
    return result.stdout;
  };
  const cli = (line: string, code: number, sample: string) =>
    check(line, project.cli(line.split(" "), { env }), code, sample);

  writeFile("first");
  writeApp(false);
  await check("cdktf deploy", project.cdktf(["deploy", "--auto-approve"], { env }), 0, "Apply complete");

  // Then every secret changes, in the code and by hand, and the platform quotes one in an error.
  // A disk's source cannot change.
  const changing = Object.keys(env).filter((name) => !/^(the token|VMDisk source)/.test(secrets.get(env[name])!));
  for (const name of changing) env[name] = plant(`second ${secrets.get(env[name])}`);
  writeFile("second");
  writeApp(false);
  const byHand = { users: { b: { password: plant("dashboard") } }, config: { merge: inEveryForm("dashboard") } };
  await succeed(tenant.apply("NATS", "foreign", byHand));
  await tenant.api.merge(`/apis/${API_VERSION}/namespaces/${tenant.name}/natses/nats`, { spec: byHand });
  const filed = JSON.parse(fs.readFileSync(path.join(project.directory, "bus.json"), "utf8")).spec;
  await tenant.setFaults("NATS", "filed", { fail: `cannot use ${filed.users.a.password}` });

  await cli("ci review prod", 0, "changed (secret)");
  await cli("diff prod --format=json", 0, '"event": "edited"');
  await check("second cdktf deploy", project.cdktf(["deploy", "--auto-approve"], { env }), 0, "Apply complete");
  // On a busy machine, the platform needs more than the wait's one second to report the failure.
  await tenant.ready("NATS", "filed", "False");
  writeApp(true);
  await check("failed cdktf deploy", project.cdktf(["deploy", "--auto-approve"], { env }), 1, "cannot use (secret)");
  await cli("deploy prod --auto-approve", 1, "cannot use (secret)");
  await cli("status prod --exit-code", 2, "cannot use (secret)");
  await cli("history prod --format=json", 0, "updated");
  await cli("diff prod --revision 1 --format=markdown", 0, "changed (secret)");
  await cli("import prod", 0, 'Secret.variable("nats_foreign_b_password")');
  await cli("validate bus.json", 0, "");
  await cli("doctor prod", 0, "prod");
  await cli(`init new --tenant tenant-acme --bucket https://key:${plant("init")}@s3.example.com`, 1, "--bucket");
  await cli("destroy prod --auto-approve --format=json", 0, '"outcome": "destroyed"');

  // Terraform's own files, the plan among them, are not synthesized: docs/secrets.md lists them.
  const files = ["cdktf.out/manifest.json", "cdktf.out/stacks/prod/cdk.tf.json", "devspace-reviews/prod.json"];
  for (const file of files) search(file, fs.readFileSync(path.join(project.directory, file), "utf8"));
  expect(leaks).toEqual([]);
}, 600_000);
