import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { HelmChart, Manifests, Postgres, Secret } from "../../constructs";
import { type Cluster, newCluster } from "../support/cluster";
import { digestOfFirstDeploy } from "../support/digests";
import { cli, report } from "../support/review";
import { succeed } from "../support/sandbox";
import { scratchFile } from "../support/synth";
import { manifest, newWorkloads } from "../support/workloads";

const PORTAL = path.join(__dirname, "../fixtures/charts/portal");

let cluster: Cluster;
beforeAll(async () => {
  cluster = await newCluster();
});

test("a change of values is shown by path, has its own digest, and restarts only the pods that it concerns", async () => {
  const { apps } = cluster;
  const file = scratchFile("values.yaml", "");
  const declare = (settings: object, version: string) => {
    fs.writeFileSync(file, `{licence: ${version}-in-a-secret, mail: {password: ${version}-by-name, host: ${version}}}`);
    apps.env.TF_VAR_admin = `${version}-variable`;
    const values = { settings: { timeout: 60, requireLogin: true, ...settings }, admin: Secret.variable("admin") };
    const props = { chart: PORTAL, namespace: "shopfront", values, valuesFiles: [file], waitForReady: false };
    cluster.declare((stack) => new HelmChart(stack, "portal", props));
  };
  const deploy = (digest?: string) => cli(apps, ["deploy", "apps", "--auto-approve", `--expect=${digest}`]);

  // Each plan generates another token until one is deployed.
  declare({}, "old");
  const installed = await deploy((await report(apps)).digest);
  expect(installed).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("Job/shopfront/shopfront-migrate: started"),
  });

  declare({ timeout: 90 }, "new");
  const reviewed = await report(apps);
  const secret = { before: "(secret)", after: "(secret)" };
  expect(reviewed.charts).toEqual([
    {
      ...{ release: "shopfront/portal", action: "update", hooks: ["post"] },
      values: [
        { path: "admin", ...secret },
        { path: "licence", ...secret },
        { path: "mail.host", before: "old", after: "new" },
        { path: "mail.password", ...secret },
        { path: "settings.timeout", before: 60, after: 90 },
      ],
    },
  ]);
  expect(reviewed.changes.map(({ object }) => object)).toEqual(["Deployment/shopfront/hub", "Secret/shopfront/portal"]);
  expect(reviewed.resources).toEqual([]);

  declare({ requireLogin: false }, "new");
  expect(await deploy(reviewed.digest)).toMatchObject({ code: 1, stderr: expect.stringContaining("not the one that") });

  declare({ timeout: 90 }, "new");
  const output = await succeed(deploy(reviewed.digest));
  expect(output).toContain("~ chart shopfront/portal (its hooks run after its objects are applied)");
  expect(output).toContain("~ settings.timeout: 60 → 90");
  expect(output + apps.config).not.toMatch(/-(in-a-secret|by-name|variable)/);
  const live = await cluster.live("deployments");
  expect(["proxy", "hub"].map((name) => live[`Deployment/${name}`].metadata.generation)).toEqual([1, 2]);
});

test("no two different edits share a digest, whether of fields, secrets, files or a chart's values", () => {
  const word = fc.constantFrom("alpha-one", "alpha-two");
  const base = { size: "10Gi", password: "a", inText: "a", inManifest: "a", setting: "a", inValues: "a", inFile: "a" };
  const edits = fc.record(
    {
      size: fc.constantFrom("20Gi", "30Gi"),
      ...Object.fromEntries(
        Object.keys(base)
          .slice(1)
          .map((key) => [key, word]),
      ),
    },
    { requiredKeys: [] },
  );
  const [valuesFile, manifestFile] = ["values.yaml", "secret.json"].map((name) => scratchFile(name, ""));

  function digestsOf(code: typeof base) {
    fs.writeFileSync(valuesFile, `token: ${code.inFile}`);
    const login = manifest("v1", "Secret", "login", { stringData: { key: code.inManifest } });
    fs.writeFileSync(manifestFile, JSON.stringify(login));
    const apps = newWorkloads();
    const users = { app: { password: Secret.variable("password") } };
    new Postgres(apps.cluster.stack, "db", { version: "v17", size: code.size, users });
    const url = manifest("v1", "Secret", "url", { stringData: { url: `db://app:${Secret.variable("inText")}@db` } });
    new Manifests(apps, "all", { namespace: "default", objects: [url], files: [manifestFile] });
    const values = { setting: code.setting, admin: Secret.variable("inValues") };
    new HelmChart(apps, "portal", { chart: PORTAL, values, valuesFiles: [valuesFile] });
    return [apps.cluster.stack, apps].map((stack) => digestOfFirstDeploy(stack, code)).join();
  }

  // Each edit is paired with every other, and with each edit that differs from the base in one place only.
  const single = Object.keys(base).map((key) => ({ [key]: key === "size" ? "20Gi" : "alpha-one" }));
  const codes = [{}, ...single, ...fc.sample(edits, { seed: 24, numRuns: 12 })].map((edit) => ({ ...base, ...edit }));
  const distinct = [...new Map(codes.map((code) => [JSON.stringify(code), code])).values()];
  const digests = distinct.map(digestsOf);
  expect(distinct.length).toBeGreaterThan(15);
  expect(new Set(digests).size).toBe(distinct.length);
  expect(digestsOf(base)).toBe(digests[0]);
});
