import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { Lazy } from "cdktf";
import { HelmChart, type HelmChartProps, Manifests, manifestsOf, Secret } from "../../constructs";
import { copyPinned } from "../../hooks/chart/pinned-copy";
import { chartOf, configMapTemplate as configMap, packaged } from "../support/charts";
import { newTenant } from "../support/sandbox";
import { errorsOf, scratchFile, synthesized, warningsOf } from "../support/synth";
import { deployment, newWorkloads, SHOP_CHART, widget, widgetCrd } from "../support/workloads";

// These only synthesize. They are here because the sandbox brings helm.
beforeAll(async () => {
  process.env.PATH = (await newTenant()).env.PATH;
});

function withChart(props: Partial<HelmChartProps> = {}) {
  const stack = newWorkloads();
  new HelmChart(stack, "shop", { chart: SHOP_CHART, namespace: "ops", ...props });
  return stack;
}

test("an archive renders as its folder does, CRDs included and tests left out", () => {
  const stack = withChart({ chart: packaged(SHOP_CHART) });
  expect(stack.objects.map(({ key }) => key).sort()).toEqual([
    ...["Cart.shop.example.com/ops/shop", "ConfigMap/ops/shop-banner"],
    ...["CustomResourceDefinition/carts.shop.example.com", "Deployment/ops/shop", "Secret/ops/shop"],
  ]);
  expect(manifestsOf(stack)).toEqual(manifestsOf(withChart()));
  expect(warningsOf(stack)).toEqual([]);
});

test("a chart with subfolders renders the same with either line ending", () => {
  const [first, second] = ["\n", "\r\n"].map((ending) => {
    const template = configMap('conf: {{ .Files.Get "files/db/a.conf" | quote }}');
    const chart = chartOf(template.replaceAll("\n", ending));
    fs.mkdirSync(path.join(chart, "files/db"), { recursive: true });
    fs.writeFileSync(path.join(chart, "files/db/a.conf"), `a${ending}b${ending}`);
    return manifestsOf(withChart({ chart }));
  });
  expect(first[0].data).toEqual({ conf: "a\nb\n" });
  expect(second).toEqual(first);
});

test("values reach the chart as written, and win over files, whose secrets are not synthesized", () => {
  const chart = chartOf(
    configMap('all: {{ .Values | toJson | quote }}\n  has: {{ .Capabilities.APIVersions.Has "a.io/v1" | quote }}'),
  );
  const values = { text: 'é "${a}" 😀\n', on: "on", list: [1, null], b: "code" };
  const valuesFiles = [scratchFile('a,"b".yaml', "{a: file, b: file}")];
  const [{ data }] = manifestsOf(withChart({ chart, values, valuesFiles, apiVersions: ["a.io/v1"] }));
  expect([JSON.parse(data.all), data.has]).toEqual([{ ...values, a: "file" }, "true"]);

  const config = synthesized(withChart({ valuesFiles: [scratchFile("values.yaml", "password: hunter2")] }));
  expect(JSON.stringify(config)).not.toMatch(/hunter2|aHVudGVyMg/);
});

test("a secret in a file of values is left for the plan wherever it is rendered, and one in the code is refused", () => {
  const chart = chartOf(configMap('url: "amqp://app:{{ .Values.mq.password }}@bus"'));
  const fromFile = withChart({ chart, valuesFiles: [scratchFile("values.yaml", "mq: {password: hunter2}")] });
  expect(JSON.stringify(synthesized(fromFile))).not.toContain("hunter2");
  expect(warningsOf(fromFile)).toEqual([]);
  expect(errorsOf(withChart({ chart, values: { mq: { password: "hunter2" } } }))).toEqual([
    expect.stringContaining("values.mq.password: looks like a secret"),
  ]);
});

test("of hooks and generated values, only a delete hook and a hash that cannot follow its password are warned of", () => {
  const stack = withChart({ values: { migrate: true, password: "" } });
  expect(warningsOf(stack)).toEqual([]);
  expect(stack.objects.map(({ kind }) => kind)).not.toContain("Job");

  const hook = "{apiVersion: batch/v1, kind: Job, metadata: {name: drain, annotations: {helm.sh/hook: pre-delete}}}";
  const chart = chartOf(`${configMap('a: {{ randAlpha 9 }}\n  b: {{ htpasswd "admin" "x" }}')}---\n${hook}`);
  expect(warningsOf(withChart({ chart }))).toEqual([
    expect.stringContaining("its delete hooks never run (Job/drain)"),
    expect.stringContaining("the password hash in data.b of ConfigMap/a is kept"),
  ]);
});

test("hooks follow dependsOn and precede custom resources, and a post hook does not wait for the chart's pods", () => {
  const hook =
    "{apiVersion: batch/v1, kind: Job, metadata: {name: a, annotations: {helm.sh/hook: 'pre-install,post-install'}}}";
  const stack = newWorkloads();
  const db = new Manifests(stack, "db", { namespace: "default", objects: [deployment("db")] });
  const chart = chartOf(`${JSON.stringify(deployment("web"))}\n---\n${hook}`);
  const own = new HelmChart(stack, "own", { chart, dependsOn: [db] });
  new Manifests(stack, "gear", { namespace: "default", objects: [widget("gear")], dependsOn: [own] });

  const { null_resource: steps, kubectl_manifest: objects } = synthesized(stack).resource;
  const needsOf = (name: string) => objects[Object.keys(objects).find((key) => key.includes(name))!].depends_on;
  expect(steps.helm_pre_hooks_default_own.depends_on).toContain("data.external.devspace_ready_workloads");
  expect(needsOf("web")).toContain("null_resource.helm_pre_hooks_default_own");
  expect(steps.helm_post_hooks_default_own.depends_on).toContain("kubectl_manifest.deployment_default_web_v1");
  expect(steps.helm_post_hooks_default_own.depends_on.join()).not.toContain("devspace_ready");
  expect(needsOf("gear")).toContain("null_resource.helm_post_hooks_default_own");
});

test("a pinned copy renders the same each time, with every generator, also in a packaged subchart", () => {
  const calls = [
    ...["AlphaNum", "Alpha", "Numeric", "Ascii", "Bytes"].map((name) => `9 | rand${name}`),
    ...["randInt 1 99999", 'shuffle "abcdefgh"', 'htpasswd "a" "b"', 'bcrypt "a"', 'encryptAES "k" "a"'],
    ...['genPrivateKey "ed25519"', '(genSignedCert "a" nil nil 1 (genCA "ca" 1)).Cert', 'default uuidv4 ""', "now"],
  ];
  const template = (name: string) =>
    configMap(
      ['words: {{ "now uuidv4" }}', ...calls.map((call, at) => `a${at}: {{ ${call} | toString | quote }}`)].join(
        "\n  ",
      ),
      name,
    );
  const chart = chartOf(template("a"));
  packaged(chartOf(template("b"), "sub"), path.join(chart, "charts"));
  const [first, second] = [chart, packaged(chart)].map((source) =>
    manifestsOf(withChart({ chart: copyPinned(source) })),
  );
  expect(first.map(({ data }) => [data.words, data.a0])).toEqual(Array(2).fill(["now uuidv4", "000000009"]));
  expect(JSON.stringify(first)).not.toContain("data.external");
  expect(second).toEqual(first);
});

describe("Capabilities", () => {
  const asking = (name: string, ...apis: string[]) =>
    configMap(
      `served: "${apis.map((api) => `{{ if .Capabilities.APIVersions.Has "${api}" }}${api} {{ end }}`).join("")}"`,
      name,
    );
  const servedIn = (stack: ReturnType<typeof withChart>) =>
    manifestsOf(stack).flatMap(({ data }) => data?.served.trim().split(" ") ?? []);

  test("are those of the cluster's version and of the stack's CRDs, also in an archive and its subchart", () => {
    const served = ["policy/v1/PodDisruptionBudget", "networking.k8s.io/v1/ServiceCIDR", "example.com/v1/Widget"];
    const apis = [...served, "policy/v1beta1", "resource.k8s.io/v1", "example.com/v2"];
    const folder = chartOf(asking("a", ...apis));
    packaged(chartOf(asking("b", ...apis), "sub"), path.join(folder, "charts"));
    for (const chart of [folder, packaged(folder)]) {
      const stack = newWorkloads();
      new Manifests(stack, "crd", { objects: [widgetCrd()] });
      new HelmChart(stack, "own", { chart });
      expect(servedIn(stack)).toEqual([...served, ...served]);
    }
  });

  test.each([
    [".Capabilities.KubeVersion.GitVersion", "v1.33.0"],
    [".Capabilities.KubeVersion.Minor", "33"],
    [".Capabilities.KubeVersion", "v1.33.0"],
  ])("give %s as Helm does", (expression, text) => {
    const chart = chartOf(configMap(`text: "{{ ${expression} }}"`));
    expect(manifestsOf(withChart({ chart }))[0].data).toEqual({ text });
  });

  test("have the chart's own CRD, unless the chart would then drop it", () => {
    const [crd, asks] = [`---\n${JSON.stringify(widgetCrd())}\n`, asking("a", "example.com/v1")];
    expect(servedIn(withChart({ chart: chartOf(asks + crd) }))).toEqual(["example.com/v1"]);
    const shy = chartOf(`${asks}{{ if not (.Capabilities.APIVersions.Has "example.com/v1") }}\n${crd}{{ end }}`);
    expect(withChart({ chart: shy }).objects.map(({ kind }) => kind)).toContain("CustomResourceDefinition");
  });

  test("lack a CRD that is declared later, which is warned of", () => {
    const stack = withChart({ chart: chartOf(asking("a", "example.com/v1")) });
    new Manifests(stack, "crd", { objects: [widgetCrd()] });
    expect(warningsOf(stack)).toEqual([
      expect.stringContaining("serves example.com/v1, and was told no; declare the HelmChart after"),
    ]);
  });
});

test("lookup is warned of, also in a packaged subchart, but not the mere word", () => {
  const chart = chartOf(configMap('a: lookup {{ "a lookup b" }} {{/* lookup x */}}'));
  packaged(chartOf('{{- $old := (lookup "v1" "Secret" "a" "b") }}', "sub"), path.join(chart, "charts"));
  expect(warningsOf(withChart({ chart }))).toEqual([
    expect.stringContaining("(charts/sub-1.0.0.tgz/sub/templates/all.yaml)"),
  ]);
  expect(warningsOf(withChart({ chart: packaged(chart) }))).toEqual([expect.stringContaining("lookup finds nothing")]);
});

test.each<[() => Partial<HelmChartProps>, string]>([
  [() => ({ chart: "no-such-repository/shop" }), "or set repo and version for a published chart"],
  [() => ({ chart: chartOf('{{ required "set a host" .Values.host }}') }), "set a host"],
  [
    () => ({ chart: chartOf(configMap("a: b", "a{{ randAlpha 9 | lower }}")) }),
    "names of the chart's objects are random",
  ],
  [
    () => ({ chart: chartOf(configMap("a: b", "{{ .Values.a }}")), values: { a: Secret.variable("a") } }),
    "depend on a token",
  ],
  [() => ({ chart: chartOf(`${configMap("a: b")}---\n${configMap("a: c")}`) }), "renders ConfigMap/a twice"],
  [() => ({ values: { when: new Date() } }), "values.when an instance of Date cannot be sent"],
])("synth refuses mistake %#", (props, message) => {
  expect(errorsOf(withChart(props())).join("\n")).toContain(message);
});

test("the plan refuses a chart that branches on a secret, and hides what helm says about one", () => {
  const chart = chartOf(
    configMap(
      'a: {{ .Values.a }}\n  b: {{ eq .Values.a "special" | quote }}{{ if eq .Values.a "hunter2" }}{{ fail .Values.a }}{{ end }}',
    ),
  );
  const stack = withChart({ chart, values: { a: Secret.variable("a") } });
  const { program, query } = synthesized(stack).data.external.devspace_chart_ops_shop;
  const render = (a: string) =>
    spawnSync(program[0], program.slice(1), {
      input: JSON.stringify({ ...query, values: JSON.stringify({ a }) }),
      cwd: path.join((stack.node.root as any).outdir, "stacks", "apps"),
      env: process.env,
      encoding: "utf8",
    });
  expect(Object.values(JSON.parse(render("plain").stdout))).toEqual(['"plain"']);
  expect(render("special").stderr).toContain("renders differently than at synth");
  expect(render("hunter2").stderr).toMatch(/^(?!.*hunter2).*could quote a secret/s);
});

test("a Lazy in the values that changes after the chart is declared fails the synth", () => {
  let image = "shop:2";
  const stack = withChart({ values: { image: Lazy.stringValue({ produce: () => image }) } });
  expect(JSON.stringify(synthesized(stack))).toContain("shop:2");
  image = "shop:3";
  expect(errorsOf(stack)).toEqual([expect.stringContaining("[apps/shop] values: a Lazy value has changed since")]);
});
