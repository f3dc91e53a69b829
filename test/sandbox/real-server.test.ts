// A project's whole life with plain cdktf, on Cozystack's own API server and the real kubelogin. See docs/maintainers/sandbox.md.
import { transformSync } from "@swc/core";
import path from "node:path";
import { hasChart } from "../../core/platform/groups";
import { monitorsPath } from "../../sandbox/api/helm-release";
import { examplesOn } from "../support/examples";
import { Project } from "../support/project";
import { newTenant, succeed, type Tenant } from "../support/sandbox";
import { KUBELOGIN, SHARED_PLATFORM as platform, UPSTREAM } from "../support/upstream";

const examples = examplesOn(platform);
jest.setTimeout(900_000);

/** A project with one stack, `dev`, that signs in with the password grant. */
function projectIn(tenant: Tenant) {
  const project = new Project(tenant);
  const env = {
    PATH: [path.dirname(KUBELOGIN!), tenant.env.PATH].join(path.delimiter),
    HOME: tenant.directory,
    SSL_CERT_FILE: tenant.env.NODE_EXTRA_CA_CERTS,
    TF_VAR_login: "any",
  };
  const login = '{ grant: "password", username: "super-admin", password: lib.Secret.variable("login") }';
  const stack = (props: object) =>
    `new lib.TenantStack(app, "dev", { ...props, ...${JSON.stringify(props)}, connection: lib.Connection.oidc(${login}) })`;
  return {
    write: (code: string, props = {}) => project.write(`const stack = ${stack({ platform, ...props })};\n${code}`),
    cdktf: (...args: string[]) => project.cdktf(args, { env }),
    cli: (...args: string[]) => project.cli(args, { env }),
  };
}

const specsIn = (tenant: Tenant) =>
  Promise.all(examples.map(async ({ kind, name }) => (await tenant.get(kind.kind, name))?.spec));

(UPSTREAM && KUBELOGIN ? describe : describe.skip)(`on Cozystack ${platform}`, () => {
  let tenant: Tenant;
  let project: ReturnType<typeof projectIn>;
  const deploy = () => project.cdktf("deploy", "dev", "--auto-approve");
  const declare = (edits: Record<string, object> = {}, props = {}) => {
    const lines = examples.map(
      ({ kind: { kind }, name, spec }) =>
        `new lib.${kind}(stack, "${name}", ${JSON.stringify({ ...spec, ...edits[kind] })});`,
    );
    project.write(lines.join("\n"), props);
  };
  const EDITS = {
    Postgres: { size: "30Gi" },
    // Spells out a default, which changes nothing that the API shows.
    Redis: { replicas: 2 },
    NATS: { labels: { team: "shop" } },
  };

  beforeAll(async () => {
    tenant = await newTenant();
    project = projectIn(tenant);
  });

  test("every kind deploys, and the second plan is empty", async () => {
    declare();
    await succeed(deploy());
    expect(await specsIn(tenant)).toMatchObject(examples.map(({ spec }) => spec));
    expect(await succeed(project.cdktf("diff", "dev", "--skip-synth"))).toContain("No changes.");
    expect(JSON.parse(await succeed(project.cli("diff", "dev", "--format=json")))).toMatchObject({
      changes: [],
      drift: [],
    });
  });

  test("doctor finds that the platform fits the server's schemas", async () => {
    const { stdout } = await project.cli("doctor", "dev");
    expect(stdout).toMatch(new RegExp(`platform "${platform}" fits the cloud$`, "m"));
  });

  test("edits arrive, and the plan after them is empty", async () => {
    declare(EDITS);
    await succeed(deploy());
    expect((await tenant.get("Postgres", "app-db")).spec.size).toBe("30Gi");
    expect((await tenant.get("NATS", "bus")).metadata.labels).toMatchObject({ team: "shop" });
    expect(await succeed(project.cdktf("diff", "dev", "--skip-synth"))).toContain("No changes.");
  });

  test("a dropped database is refused", async () => {
    declare({ ...EDITS, Postgres: { ...EDITS.Postgres, databases: {} } });
    const { code, stdout, stderr } = await deploy();
    expect([code, stdout + stderr]).toEqual([1, expect.stringContaining("Postgres/app-db/databases/appdb")]);
    expect((await tenant.get("Postgres", "app-db")).spec.databases).toHaveProperty("appdb");
  });

  test("a destroy straight after a label edit uninstalls everything", async () => {
    declare({ ...EDITS, NATS: { labels: { team: "other" } } }, { protect: false });
    await succeed(deploy());
    const started = Date.now();
    await succeed(project.cdktf("destroy", "dev", "--auto-approve"));
    console.info(`The destroy of ${examples.length} objects took ${Math.round((Date.now() - started) / 1000)} s`);
    expect((await specsIn(tenant)).filter(Boolean)).toEqual([]);
    expect(await tenant.api.list(monitorsPath(tenant.name))).toEqual([]);
  });

  test("objects that kubectl made are imported and deployed unchanged", async () => {
    const other = await newTenant();
    const input = JSON.stringify({ apiVersion: "v1", kind: "List", items: examples.map(({ manifest }) => manifest) });
    await succeed(other.kubectl(["apply", "--validate=false", "--filename=-"], { user: "super-admin", input }));
    const applications = examples.filter(({ kind }) => hasChart(kind.kind));
    await Promise.all(applications.map(({ kind, name }) => other.ready(kind.kind, name)));
    const before = await specsIn(other);

    const adopter = projectIn(other);
    adopter.write("");
    const source = await succeed(adopter.cli("import", "dev"));
    const { code } = transformSync(source.replace('"cdktf-devspace"', '"./dist/constructs"'), {
      jsc: { parser: { syntax: "typescript" }, target: "es2022" },
      module: { type: "commonjs" },
    });
    adopter.write(`${code}\nexports.define(stack);`);
    await succeed(adopter.cdktf("deploy", "dev", "--auto-approve"));
    expect(await specsIn(other)).toEqual(before);
    expect(await succeed(adopter.cdktf("diff", "dev", "--skip-synth"))).toContain("No changes.");
  });
});
