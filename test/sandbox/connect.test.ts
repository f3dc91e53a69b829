import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { tenantAccess } from "../../client/api/access";
import { Kubectl } from "../../client/api/kubectl";
import { listenOnLoopback } from "../../client/tunnel/loopback";
import { openPortForward } from "../../client/tunnel/port-forward";
import { openTunnels } from "../../client/tunnel/ssh";
import { sshForwardPath } from "../../core/platform/access/machines";
import { chooseMachine } from "../../cli/lib/connect/machine";
import { Postgres, Redis, Secret, type PostgresProps, type TenantStackProps } from "../../constructs";
import { type Deployment, newDeployment } from "../support/deployment";
import { inEnvironment, stackOf } from "../support/in-process";
import { cli } from "../support/review";
import { eventually, succeed, type TenantRunOptions } from "../support/sandbox";
import type { Running } from "../support/sandbox-process";
import { applyAndSettle, psql } from "../support/services";
import { onTerminal } from "../support/terminal";

const PASSWORD = `p@ss/w:rd "$(echo x)" \\ 100%`;
const ROWS = "1|tea\n2|it's\n";

let deployment: Deployment;

function define(change: PostgresProps = {}, props: Partial<TenantStackProps> = {}) {
  const roles = { admin: ["web"] };
  return deployment.synth((stack) => {
    const users = { web: { password: Secret.variable("pw") } };
    new Postgres(stack, "db", { version: "v17", users, databases: { shop: { roles }, logs: { roles } }, ...change });
    new Redis(stack, "cache");
  }, props);
}

const connect = (args: string[], options?: TenantRunOptions) => cli(deployment, ["connect", "test", ...args], options);

/** With no command, `connect` starts psql, which reads its input. */
const sql = (input: string, flags = ["--database=shop"], options: TenantRunOptions = {}) =>
  connect(["Postgres/db", ...flags], { ...options, input: `\\pset tuples_only on \\pset format unaligned\n${input}` });
const rows = async (flags?: string[], options?: TenantRunOptions) =>
  (await succeed(sql("TABLE orders", flags, options))).replace("Output format is unaligned.\n", "");

beforeAll(async () => {
  deployment = await newDeployment();
  deployment.env = { TF_VAR_pw: PASSWORD };
  await define().deploy();
  await succeed(sql("CREATE TABLE orders AS VALUES (1, 'tea'), (2, 'it''s')"));
});

test("a command reaches every named service by the usual variables, and its exit code is connect's", async () => {
  const script = `psql "$DATABASE_URL" -tAc 'TABLE orders'; redis-cli -p "$REDIS_PORT" ping; echo "$@"; exit 7`;
  const args = ["Postgres/db", "Redis/cache", "--database", "shop", "--", "sh", "-c", script, "sh", "--user", "--"];
  const result = await connect(args, { user: "use", env: { PGSERVICE: "elsewhere" } });
  expect(result).toEqual({ code: 7, stdout: `${ROWS}PONG\n--user --\n`, stderr: "" });
});

test.each([
  [["Postgres/db"], {}, "Postgres/db needs --database; use logs or shop"],
  [["Redis/cache"], { user: "view" as const }, "your role may not read Secrets"],
  [["Redis/cache", "Postgres/db", "--database=shop"], {}, "name a command after --"],
  [["Redis/cache", "--via=Postgres/db"], {}, '--via: "Postgres/db" is not a machine'],
])("%j is refused", async (args, options, message) => {
  expect(await connect(args, options)).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining(message) });
});

describe("through a machine", () => {
  const VIA = ["--database=shop", "--via=VMInstance/jump"];
  let agent: Running;
  let machine: object;

  const chosen = () =>
    inEnvironment(deployment.tenant.env, () => {
      const { description } = stackOf(deployment);
      return chooseMachine(new Kubectl(tenantAccess(description)), description);
    });

  beforeAll(async () => {
    const { tenant } = deployment;
    const [key, socket] = [path.join(tenant.directory, "key"), path.join(tenant.directory, "agent")];
    deployment.env.SSH_AUTH_SOCK = socket;
    agent = tenant.start("ssh-agent", ["-D", "-a", socket]);
    await succeed(tenant.run("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]));
    await eventually(() => fs.existsSync(socket));
    await succeed(tenant.run("ssh-add", [key], { env: deployment.env }));
    machine = { sshKeys: [fs.readFileSync(`${key}.pub`, "utf8").trim()] };
  });
  afterAll(() => void agent.child.kill());

  test("without one the error declares one, and the only one is chosen", async () => {
    await expect(chosen()).rejects.toThrow('new VMInstance(stack, "jump", {');
    await applyAndSettle(deployment.tenant, "VMInstance", "jump", machine);
    await applyAndSettle(deployment.tenant, "VMInstance", "off", { ...machine, runStrategy: "Halted" });
    expect(await chosen()).toMatchObject({ key: "VMInstance/jump", login: "ubuntu" });
  });

  test("rows come over the port-forward and ssh, with no write to the cloud and no password in an argument", async () => {
    const { tenant } = deployment;
    const earlier = tenant.audit().length;
    const script = `psql -tAc 'TABLE orders'; cat /proc/[0-9]*/cmdline 2>/dev/null | tr '\\0' ' '`;
    const output = await succeed(connect(["Postgres/db", ...VIA, "--", "sh", "-c", script], { user: "use" }));
    expect(output.slice(0, ROWS.length)).toBe(ROWS);
    expect(output).toMatch(/ssh .* -L127\.0\.0\.1:\d+:.* -l ubuntu/);
    expect([PASSWORD, "p%40ss"].filter((secret) => output.includes(secret))).toEqual([]);

    const requests = () => tenant.audit().slice(earlier);
    await eventually(() =>
      requests().some(({ requestURI }) => requestURI.endsWith("/vm-instance-jump/portforward/22")),
    );
    expect(new Set(requests().map(({ verb }) => verb))).toEqual(new Set(["get", "list"]));
  });

  test("the sshd forwards to nothing but its tenant's services", async () => {
    let connections = 0;
    const stranger = net.createServer((socket) => void (connections++, socket.destroy()));
    const target = { host: "127.0.0.1", port: await listenOnLoopback(stranger) };
    const done = new AbortController();
    const { tenant } = deployment;
    const printed = jest.spyOn(process.stderr, "write").mockReturnValue(true);
    try {
      await inEnvironment({ ...tenant.env, ...deployment.env }, async () => {
        const kubectl = new Kubectl(tenantAccess(stackOf(deployment).description));
        const connection = await openPortForward(kubectl, sshForwardPath(tenant.name, "vm-instance-jump"), done.signal);
        const host = { connection, alias: "jump", login: "ubuntu", knownHostsFile: path.join(tenant.directory, "own") };
        const [local] = await openTunnels(host, [target], done.signal);
        net.connect(local).on("error", () => undefined);
      });
      await eventually(() => printed.mock.calls.join().includes("administratively prohibited"), 10);
      expect(connections).toBe(0);
    } finally {
      done.abort();
      stranger.close();
      printed.mockRestore();
    }
  });

  test("Ctrl-C cancels a query, and leaves the tunnel open", async () => {
    const terminal = onTerminal(deployment, ["connect", "test", "Postgres/db", ...VIA]);
    await terminal.shows("shop=>");
    terminal.type("DO $$ BEGIN RAISE NOTICE 'sle%', 'eping'; PERFORM pg_sleep(100); END $$;\n");
    await terminal.shows("sleeping");
    terminal.type("\x03");
    await terminal.shows("canceling statement");
    terminal.type("\\pset pager off\nSELECT 6 * 7 || '!';\n\\q\n");
    expect(await terminal.ended).toEqual({ code: 0, screen: expect.stringContaining("42!") });
  });

  test("another login, a machine that is off, and a service account each get their own remedy", async () => {
    const failure = async (via: string, env?: NodeJS.ProcessEnv) =>
      (await connect(["Redis/cache", `--via=${via}`], { env })).stderr;
    expect(await failure("debian@VMInstance/jump")).toContain("takes none of your ssh keys for the login debian");
    expect(await failure("VMInstance/off")).toContain('"vm-instance-off" not found); check that the machine runs');
    const token = { TF_VAR_devspace_token: await deployment.tenant.token() };
    expect(await failure("VMInstance/jump", token)).toContain("may not port-forward to VMInstance/jump");
  });

  test("a changed host key is refused, until the command of the error forgets the old one", async () => {
    await applyAndSettle(deployment.tenant, "VMInstance", "jump", { ...machine, cloudInitSeed: "again" });
    const { code, stderr } = await sql("TABLE orders", VIA);
    expect([code, stderr]).toEqual([1, expect.stringContaining("the host key of VMInstance/jump has changed")]);
    await succeed(deployment.tenant.run("sh", ["-c", /ssh-keygen .* -R \S+/.exec(stderr)![0]]));
    expect(await rows(VIA)).toBe(ROWS);
  });
});

describe("the rows outlive", () => {
  const upgraded = { size: "20Gi", version: "v18" } as const;
  const withoutLogs = { ...upgraded, databases: { shop: { roles: { admin: ["web"] } } } };

  test("a resize", async () => {
    await define({ size: "20Gi" }).deploy();
    expect(await rows()).toBe(ROWS);
  });

  test("a new password, after which the old one fails", async () => {
    deployment.env.TF_VAR_pw = "second";
    await deployment.deploy();
    expect(await rows()).toBe(ROWS);
    const old = await psql(deployment.tenant, "db", { user: "web", database: "shop", password: PASSWORD }, "SELECT");
    expect(old.stderr).toContain("password authentication failed");
  });

  test("a major upgrade", async () => {
    await define(upgraded).deploy();
    expect(await succeed(sql("SHOW server_version"))).toMatch(/^18\./m);
    expect(await rows()).toBe(ROWS);
  });

  test("a refused removal of their database", async () => {
    await succeed(sql("CREATE TABLE orders AS VALUES (3, 'log')", ["--database=logs"]));
    expect(await define(withoutLogs).apply()).toMatchObject({
      code: 1,
      text: expect.stringContaining("Postgres/db/databases/logs"),
    });
    expect(await rows(["--database=logs"])).toBe("3|log\n");
  });

  test("an allowed removal of another database, which is then gone", async () => {
    await define(withoutLogs, { allowDestroy: ["Postgres/db/databases/logs"] }).deploy();
    expect(await rows([])).toBe(ROWS);
    const dropped = await psql(deployment.tenant, "db", { user: "web", database: "logs" }, "SELECT");
    expect(dropped.stderr).toContain('database "logs" does not exist');
  });
});
