import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { HelmChart, type HelmChartProps, manifestsOf, Secret } from "../../constructs";
import { newTenant } from "../support/sandbox";
import { errorsOf, scratchDirectory, scratchFile, synthesized, warningsOf } from "../support/synth";
import { newWorkloads, SHOP_CHART } from "../support/workloads";

// These only synthesize. They are here because the sandbox brings helm.
beforeAll(async () => {
  process.env.PATH = (await newTenant()).env.PATH;
});

function withChart(props: Partial<HelmChartProps> = {}) {
  const stack = newWorkloads();
  new HelmChart(stack, "shop", { chart: SHOP_CHART, namespace: "ops", ...props });
  return stack;
}

function chartOf(template: string, name = "own") {
  const directory = path.dirname(scratchFile("Chart.yaml", `{apiVersion: v2, name: ${name}, version: 1.0.0}`));
  for (const folder of ["templates", "charts"]) fs.mkdirSync(path.join(directory, folder));
  fs.writeFileSync(path.join(directory, "templates/all.yaml"), template);
  return directory;
}

function packaged(chart: string, destination = scratchDirectory()) {
  execFileSync("helm", ["package", chart, "--destination", destination], { env: process.env });
  return path.join(destination, fs.readdirSync(destination)[0]);
}

const configMap = (data: string, name = "a") =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\ndata:\n  ${data}\n`;

test("an archive renders as its folder does, CRDs included and tests left out", () => {
  const stack = withChart({ chart: packaged(SHOP_CHART) });
  expect(stack.objects.map(({ key }) => key).sort()).toEqual([
    ...["Cart.shop.example.com/ops/shop", "ConfigMap/ops/shop-banner"],
    ...["CustomResourceDefinition/carts.shop.example.com", "Deployment/ops/shop", "Secret/ops/shop"],
  ]);
  expect(manifestsOf(stack)).toEqual(manifestsOf(withChart()));
  expect(warningsOf(stack)).toEqual([]);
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

test("hooks and random values are warned of", () => {
  const stack = withChart({ values: { migrate: true, password: "" } });
  expect(warningsOf(stack)).toEqual([
    expect.stringContaining("its hooks are left out (Job/shop-migrate)"),
    expect.stringContaining("every deploy would change data.password of Secret/shop"),
  ]);
  expect(stack.objects.map(({ kind }) => kind)).not.toContain("Job");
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
  [() => ({ chart: "no-such-repository/shop" }), "nothing is downloaded; fetch a chart with `helm pull`"],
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
  const { program, query } = synthesized(withChart({ chart, values: { a: Secret.variable("a") } })).data.external
    .devspace_chart_ops_shop;
  const render = (a: string) =>
    spawnSync(program[0], program.slice(1), {
      input: JSON.stringify({ ...query, values: JSON.stringify({ a }) }),
      env: process.env,
      encoding: "utf8",
    });
  expect(Object.values(JSON.parse(render("plain").stdout))).toEqual(['"plain"']);
  expect(render("special").stderr).toContain("renders differently than at synth");
  expect(render("hunter2").stderr).toMatch(/^(?!.*hunter2).*could quote a secret/s);
});
