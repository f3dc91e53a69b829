import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { DryRun } from "../../scripts/charts/dry-run";
import { Oracle } from "../../scripts/charts/oracle";
import type { Chart } from "../../scripts/charts/source";

// A small chart with one way to fail at each stage of the comparison.
const FILES = {
  "Chart.yaml": "{apiVersion: v2, name: toy, version: 0.0.0}",
  "values.yaml": "{size: small, port: 80, tls: {mode: plain}, copies: 1, users: [ana]}",
  "values.schema.json": '{"properties": {"port": {"type": "integer"}}}',
  "templates/service.yaml": `
{{- if not (lookup "instancetype.kubevirt.io/v1beta1" "VirtualMachineClusterInstancetype" "" .Values.size) }}
{{- fail "no such size" }}
{{- end }}
{{- range until (int .Values.copies) }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $.Release.Name }}-public-address
  annotations: {settings: {{ include (print $.Template.BasePath "/more/settings.yaml") $ | sha256sum | quote }} }
spec: {ports: [{port: {{ $.Values.port | default 1 }} }]}
{{- end }}`,
  "templates/more/settings.yaml": `
apiVersion: example.com/v1
kind: Settings
metadata: {name: settings}
password: {{ randAlphaNum 8 }}
mode: {{ .Values.tls.mode }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: reader}
rules: [{apiGroups: [""], verbs: [get], resources: [secrets], resourceNames: {{ toJson .Values.users }} }]`,
};

const root = fs.mkdtempSync(path.join(os.tmpdir(), "chart-oracle-"));
const folders = { scratch: path.join(root, "scratch"), cache: path.join(root, "cache") };
const dryRun = new DryRun(folders);

afterAll(async () => {
  await dryRun.close();
  fs.rmSync(root, { recursive: true });
});

test("one batch gives each spec the outcome that Helm and Kubernetes give it alone", async () => {
  const directory = path.join(root, "chart");
  fs.mkdirSync(path.join(directory, "templates", "more"), { recursive: true });
  for (const [file, text] of Object.entries(FILES)) fs.writeFileSync(path.join(directory, file), text);
  const chart: Chart = {
    ...{ kind: "Toy", prefix: "toy-", directory, schema: JSON.parse(FILES["values.schema.json"]) },
    defaults: { size: "small", port: 80, tls: { mode: "plain" }, copies: 1, users: ["ana"] },
  };
  const oracle = new Oracle(chart, { "VirtualMachineClusterInstancetype/small": { spec: {} } }, dryRun, folders);
  const fails = (text: string) => ({ failure: expect.stringContaining(text) });
  const cases: [object, object][] = [
    [{}, { failure: undefined, opensSecrets: undefined }],
    [{ spec: { port: null } }, { failure: undefined }],
    [{ spec: { tls: null } }, fails("nil pointer")],
    [{ spec: { port: "http" } }, fails("schema: at '/port'")],
    [{ spec: { size: "huge" } }, fails("no such size")],
    [{ spec: { tls: { mode: "a: b" } } }, fails("YAML")],
    [{ spec: { port: 65536 } }, fails("between 1 and 65535")],
    [{ spec: { copies: 2 } }, fails("rendered twice")],
    [{ name: "n".repeat(44) }, { failure: undefined }],
    [{ name: "n".repeat(45) }, fails("no more than 63")],
    [{ spec: { tls: { mode: "strict" } }, text: "strict" }, { copies: 1 }],
    [{ spec: { tls: { mode: "off" } }, text: "off" }, { copies: 0 }],
    [{ spec: { users: [] } }, { opensSecrets: true }],
  ];
  const questions = cases.map(([own]) => ({ name: "demo", namespace: "tenant-acme", spec: {}, ...own }));

  await oracle.learn(questions);

  expect(questions.map((question) => oracle.outcomeOf(question))).toMatchObject(cases.map(([, outcome]) => outcome));
  expect(questions.filter((question) => !oracle.isConfirmed(question))).toEqual([]);
});
