import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { CLI, eventually, type Running, start, succeed } from "../support/sandbox-process";

const started: { running: Running; tmp: string }[] = [];

afterAll(async () => {
  for (const { running, tmp } of started) {
    running.child.kill();
    await running.result;
    fs.rmSync(tmp, { recursive: true });
  }
});

const APP = `
  const app = new (require(${JSON.stringify(require.resolve("cdktf"))}).App)();
  const { TenantStack } = require(${JSON.stringify(path.join(CLI, "../../constructs"))});
  for (const name of ["a", "b"]) {
    new TenantStack(app, name, { tenant: "tenant-" + name, platform: "1.5", state: { bucket: "state" } });
  }
  app.synth();`;

/** Runs `cdktf-devspace sandbox` in a directory that is also its place for temporary files, to be inspected. */
function sandbox(args: string[], env = {}, files: Record<string, string> = {}) {
  const tmp = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "it's a sandbox ")));
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(path.join(tmp, name), content);
  const options = { cwd: tmp, env: { ...process.env, TMPDIR: tmp, ...env } };
  const running = start(process.execPath, [CLI, "sandbox", ...args], options);
  started.push({ running, tmp });

  /** The processes that work in that directory, by name. */
  const processes = () =>
    fs.readdirSync("/proc").flatMap((pid) => {
      try {
        const isOurs = /^\d+$/.test(pid) && fs.readlinkSync(`/proc/${pid}/cwd`).startsWith(tmp);
        return isOurs ? [{ pid: Number(pid), name: fs.readFileSync(`/proc/${pid}/comm`, "utf8").trim() }] : [];
      } catch {
        return [];
      }
    });
  return {
    ...running,
    leftovers: () => [
      ...processes().map(({ name }) => name),
      ...fs.readdirSync(tmp).filter((name) => !(name in files)),
    ],
    pidOf: (name: string) => eventually(() => processes().find((found) => found.name === name)?.pid),
  };
}

test("two run at once, and leave nothing after Ctrl-C or a failed command", async () => {
  const real = { AWS_PROFILE: "real", KUBE_TOKEN: "real", TF_VAR_devspace_token: "real", all_proxy: "real" };
  const report = 'kubectl config get-contexts -o name; kubectl auth can-i create postgreses; env | grep "=real$"';
  const up = sandbox(["up", "--format", "json"], {}, { "cdktf.json": '{"app":"node app.js"}', "app.js": APP });
  const run = sandbox(["run", "--tenant", "tenant-c", "--", "sh", "-c", `${report}; exit 7`], real);

  expect(await run.result).toMatchObject({ code: 7, stdout: "tenant-c\nyes\n" });
  expect(run.leftovers()).toEqual([]);

  const { envFile } = JSON.parse(await eventually(() => up.output.stdout));
  expect(up.output.stderr).toContain("platform 1.5");
  const joined = start("sh", ["-c", `. "$0"; ${report}; true`, envFile], { env: { ...process.env, ...real } });
  expect(await succeed(joined.result)).toBe("tenant-a\ntenant-b\nyes\n");

  expect(up.leftovers()).toEqual(expect.arrayContaining(["etcd", "kube-apiserver", "minio"]));
  up.child.kill("SIGINT");
  expect((await up.result).code).toBe(0);
  expect(up.leftovers()).toEqual([]);
});

test("a signal while it starts leaves nothing", async () => {
  const run = sandbox(["run", "--tenant", "tenant-a", "--", "true"]);
  await run.pidOf("etcd");
  run.child.kill("SIGTERM");
  expect((await run.result).code).toBe(143);
  expect(run.leftovers()).toEqual([]);
});

test("being killed leaves nothing", async () => {
  const run = sandbox(["run", "--tenant", "tenant-a", "--", "true"]);
  await run.pidOf("etcd");
  run.child.kill("SIGKILL");
  await eventually(() => run.leftovers().length === 0, 20);
});

test("a server that dies is named, and leaves nothing", async () => {
  const run = sandbox(["run", "--tenant", "tenant-a", "--", "true"]);
  process.kill(await run.pidOf("minio"), "SIGKILL");
  expect(await run.result).toMatchObject({ code: 1, stderr: expect.stringContaining("sandbox failed: minio ended") });
  expect(run.leftovers()).toEqual([]);
});

test.each([
  [["--tenant", "Tenant A"], {}, 'the tenant "Tenant A" is not'],
  [[], {}, "--tenant"],
  [
    ["--tenant", "a"],
    { PATH: "", MAMBA_EXE: "", CONDA_EXE: "", XDG_CACHE_HOME: "empty" },
    "micromamba, mamba or conda",
  ],
])("run %j says what is wrong", async (flags, env, message) => {
  const run = sandbox(["run", ...flags, "--", "true"], env);
  const { code, stderr } = await run.result;
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(/^error: .*\n$/) });
  expect(stderr).toContain(message);
  expect(run.leftovers()).toEqual([]);
});
