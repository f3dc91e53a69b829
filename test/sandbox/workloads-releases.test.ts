import { execFileSync } from "node:child_process";
import { X509Certificate } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { HelmChart, type HelmChartProps, manifestsOf } from "../../constructs";
import { startChartServer } from "../support/chart-server";
import { chartOf, configMapTemplate, packaged } from "../support/charts";
import { type Cluster, expectInOrder, newCluster } from "../support/cluster";
import { errorsOf, scratchDirectory, warningsOf } from "../support/synth";
import { newWorkloads } from "../support/workloads";

const VAULT = path.join(__dirname, "../fixtures/charts/vault");

// The tests share one cluster and one state, and each goes on from the one before.
let cluster: Cluster;
let server: Awaited<ReturnType<typeof startChartServer>>;
let digests: Record<string, string>;
const home = process.cwd();

beforeAll(async () => {
  cluster = await newCluster();
  server = await startChartServer("hunter2");
  digests = { vault: server.publish("vault", packaged(VAULT)), plain: server.publish("plain", plain("first")) };
  for (const name of ["XDG_CACHE_HOME", "HELM_CONFIG_HOME", "HELM_CACHE_HOME", "DOCKER_CONFIG"]) {
    process.env[name] = scratchDirectory();
  }
  process.chdir(scratchDirectory());
});

afterAll(async () => {
  process.chdir(home);
  await server.stop();
});

const plain = (text: string) => packaged(chartOf(configMapTemplate(`text: ${text}`, "plain"), "plain"));
const fromRepository = (chart: string) => ({ repo: server.repo, chart, version: "1.0.0" });
const fromRegistry = (chart: string) => ({ chart: `${server.registry}/${chart}`, version: "1.0.0" });
const lock = () => JSON.parse(fs.readFileSync("charts.lock.json", "utf8"));

function withChart(props: HelmChartProps) {
  const stack = newWorkloads();
  new HelmChart(stack, "own", props);
  return stack;
}

/** `fresh` is the stack's own release, and `old` one that Helm has installed. */
function declare(values: Record<string, unknown>) {
  return cluster.declare(
    (stack) => {
      new HelmChart(stack, "fresh", { ...fromRepository("vault"), namespace: "made", values });
      new HelmChart(stack, "old", { chart: VAULT, forceConflicts: true, values: { level: values.level } });
      new HelmChart(stack, "plain", fromRegistry("plain"));
    },
    { adopt: ["Secret/default/old", "ConfigMap/default/old"] },
  );
}

async function secrets() {
  const decoded = ({ data }: any) =>
    Object.fromEntries(Object.entries<string>(data).map(([key, value]) => [key, atob(value)]));
  return Object.fromEntries(
    Object.entries(await cluster.live("secrets")).map(([key, secret]) => [key, decoded(secret)]),
  );
}

/** Waits for a Job that the sandbox holds back, and ends it as its controller would. */
async function failJob(name: string) {
  const job = ["job", name, "--namespace=made"];
  await cluster.kubectl(["wait", ...job, "--for=create", "--timeout=150s"]);
  const conditions = ["FailureTarget", "Failed"].map((type) => ({ type, status: "True", message: "out of retries" }));
  const status = { startTime: new Date().toISOString(), failed: 1, conditions };
  await cluster.kubectl([
    "patch",
    ...job,
    "--subresource=status",
    "--type=merge",
    `--patch=${JSON.stringify({ status })}`,
  ]);
}

const hooksRun = (output: string, release: string) =>
  [...output.matchAll(new RegExp(String.raw`/${release}-(\w+): \w+ as a (\S+) hook`, "g"))].map(
    ([, name, event]) => `${event} ${name}`,
  );

test("a private chart needs Helm's own credentials", () => {
  expect(errorsOf(withChart(fromRepository("vault")))).toEqual([
    expect.stringContaining("sign in with `helm repo add`"),
  ]);
  expect(errorsOf(withChart(fromRegistry("plain")))).toEqual([expect.stringContaining("`helm registry login`")]);
  expect(fs.existsSync("charts.lock.json")).toBe(false);

  const helm = (...args: string[]) =>
    execFileSync("helm", [...args, "--username=ci", "--password-stdin"], {
      env: process.env,
      input: "hunter2",
      stdio: "pipe",
    });
  helm("repo", "add", "private", server.repo);
  helm("registry", "login", server.host, "--plain-http");
});

test("an install goes on after a hook that failed, and a release of Helm's is upgraded with its secrets", async () => {
  await cluster.helm(["install", "old", VAULT, "--set=debug=true", "--no-hooks"]);
  const installed = (await secrets())["Secret/old"];

  await cluster.tenant.setFaults("Kubernetes", "main", { holdRollout: "fresh-announce" });
  const [failed] = await Promise.all([declare({ level: "info" }).apply(), failJob("fresh-announce")]);
  expect(failed.text).toContain("the chart's hook Job/made/fresh-announce failed: out of retries");
  expect(hooksRun(failed.stdout, "fresh")).toEqual([
    "pre-install setup",
    "pre-install migrate",
    "pre-install init",
    "post-install announce",
  ]);
  expect(hooksRun(failed.stdout, "old")).toEqual(["pre-upgrade setup", "pre-upgrade migrate", "post-upgrade announce"]);
  expectInOrder(failed.text, "fresh-init: started", "secret_made_fresh_v1: Creating", "fresh-announce: started");
  const first = await secrets();

  await cluster.tenant.liftFaults("Kubernetes", "main");
  const output = await declare({ level: "info" }).deploy();
  expect([hooksRun(output, "fresh"), hooksRun(output, "old")]).toEqual([["post-install announce"], []]);
  expect(await secrets()).toEqual(first);
  expect(first["Secret/old"]).toEqual(installed);
  expect(first["Secret/fresh-setup"]).toEqual({ token: "only-for-the-hooks", isUpgrade: "false" });
  for (const secret of ["only-for-the-hooks", first["Secret/fresh"].password]) {
    expect(failed.text + output + cluster.apps.config).not.toContain(secret);
  }

  const live = await cluster.live("jobs,configmaps");
  expect(Object.keys(live).filter((key) => key.startsWith("Job/"))).toEqual(["Job/old-announce", "Job/fresh-announce"]);
  expect(live["ConfigMap/old"].data).toEqual({ host: "vault.example.com" });
  expect(live["ConfigMap/plain"].data).toEqual({ text: "first" });
  expect((await cluster.apps.plan()).code).toBe(0);
});

test("an upgrade runs its hooks, keeps the passwords, and makes only the certificate whose host has changed", async () => {
  const before = await secrets();
  const output = await declare({ level: "debug", host: "new.example.com" }).deploy();
  expect(hooksRun(output, "fresh")).toEqual(["pre-upgrade setup", "pre-upgrade migrate", "post-upgrade announce"]);

  const after = await secrets();
  const configured = ({ password }: any) => ({ password, "vault.conf": `level = debug\npassword = "${password}"\n` });
  expect(after["Secret/old"]).toEqual({ ...before["Secret/old"], ...configured(before["Secret/old"]) });
  expect(after["Secret/fresh"]).toMatchObject(configured(before["Secret/fresh"]));
  expect(new X509Certificate(after["Secret/fresh"]["tls.crt"]).subjectAltName).toBe("DNS:new.example.com");
  expect(after["Secret/fresh-setup"].isUpgrade).toBe("true");
});

test("a folder's missing dependency is downloaded, and in CI a chart that was not locked is warned of", () => {
  digests.sub = server.publish("sub", packaged(chartOf(configMapTemplate("a: b", "sub"), "sub")));
  const chart = chartOf("", "umbrella", { dependencies: [{ name: "sub", version: "1.0.0", repository: server.repo }] });
  process.env.CI = "true";
  const stack = withChart({ chart });
  expect(stack.objects.map(({ key }) => key)).toEqual(["ConfigMap/default/sub"]);
  expect(warningsOf(stack)).toEqual([expect.stringContaining("/sub:1.0.0 was not in charts.lock.json")]);
  expect(warningsOf(withChart({ chart }))).toEqual([]);
});

test("the lock file refuses an archive that has changed, and with the cache needs no network", async () => {
  withChart(fromRepository("plain"));
  const locked = lock();
  expect(locked).toEqual({
    [`${server.repo}/plain:1.0.0`]: digests.plain,
    [`${server.repo}/sub:1.0.0`]: digests.sub,
    [`${server.repo}/vault:1.0.0`]: digests.vault,
    [`${server.registry}/plain:1.0.0`]: digests.plain,
  });
  const tampered = plain("tampered");
  server.publish("plain", tampered);
  const cached = path.join(
    process.env.XDG_CACHE_HOME!,
    "cdktf-devspace/charts",
    `${digests.plain.replace(":", "-")}.tgz`,
  );
  const original = fs.readFileSync(cached);
  fs.copyFileSync(tampered, cached);
  const sources = [fromRepository("plain"), fromRegistry("plain")];
  for (const source of sources) {
    expect(errorsOf(withChart(source))).toEqual([
      expect.stringContaining("plain:1.0.0 has changed under the same version"),
    ]);
  }
  expect(lock()).toEqual(locked);

  fs.writeFileSync(cached, original);
  await server.stop();
  for (const source of sources) expect(manifestsOf(withChart(source))[0].data).toEqual({ text: "first" });
});
