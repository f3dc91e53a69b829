import fs from "node:fs";
import path from "node:path";
import { transformSync } from "@swc/core";
import * as cdktf from "cdktf";
import * as library from "../../constructs";
import { readExamples } from "../../scripts/examples";
import { chartOf, configMapTemplate } from "../support/charts";
import { ROOT } from "../support/project";
import { newTenant } from "../support/sandbox";
import { newApp, newStack, scratchDirectory } from "../support/synth";

// These only synthesize. They are here because the sandbox brings helm.

/** The files that examples name. */
const FILES = {
  "tenant/postgres.yaml":
    "{apiVersion: apps.cozystack.io/v1alpha1, kind: Postgres, metadata: {name: old}, spec: {version: v17}}",
  "k8s/web.yaml": configMapTemplate("a: b", "web"),
  "k8s/widgets.yaml": configMapTemplate("a: b", "widgets"),
};

beforeAll(async () => {
  process.env.PATH = (await newTenant()).env.PATH;
  process.chdir(scratchDirectory());
  for (const [file, text] of Object.entries(FILES)) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  }
});
afterAll(() => process.chdir(ROOT));

/** Stands in for a published chart, so that nothing is downloaded. */
class HelmChart extends library.HelmChart {
  constructor(scope: any, id: string, props: library.HelmChartProps) {
    super(scope, id, { ...props, repo: undefined, version: undefined, chart: chartOf(configMapTemplate("a: b")) });
  }
}

/** Runs a module, and then synthesizes each app that it made. Returns their warnings. */
function warningsFrom(code: string, folder = ROOT) {
  const made: cdktf.App[] = [];
  function App() {
    made.push(newApp());
    return made.at(-1)!;
  }
  // What an example may take as given, with `declare const`.
  const stack = newStack({}, App(), "given");
  const db = new library.Postgres(stack, "given-db", {
    ...{ version: "v17", users: { api: {}, appuser: {} } },
    databases: { shop: { roles: { admin: ["api"] } } },
  });
  const apps = new library.WorkloadStack(made[0], "given-apps", {
    cluster: library.Kubernetes.existing(stack, "main"),
  });

  const modules = { cdktf: { ...cdktf, App, Testing: { app: App } }, "cdktf-devspace": { ...library, HelmChart } };
  function load(source: string, directory: string) {
    const options = {
      jsc: { parser: { syntax: "typescript" }, target: "es2023" },
      module: { type: "commonjs" },
    } as const;
    const find = (name: string) => {
      if (!name.startsWith(".")) return modules[name] ?? jest.requireActual(name);
      const file = path.join(directory, `${name}.ts`);
      return load(readTemplate(file), path.dirname(file));
    };
    const exports: any = {};
    const run = new Function("require", "exports", "stack", "db", "apps", `{${transformSync(source, options).code}\n}`);
    run(find, exports, stack, db, apps);
    return exports;
  }
  load(code, folder).define?.(stack);

  return made.flatMap((app) => {
    app.synth();
    const { stacks } = JSON.parse(fs.readFileSync(path.join(app.outdir, "manifest.json"), "utf8"));
    return Object.values<any>(stacks).flatMap(({ annotations }) => annotations.map(({ message }: any) => message));
  });
}

/** With `init`'s answers, and with the environment that is commented out. */
const readTemplate = (file: string) =>
  fs
    .readFileSync(file, "utf8")
    .replace("%BUCKET%", "acme-state")
    .replace("%TENANT%", "tenant-acme")
    .replace("// prod:", "prod:");

test.each(readExamples(ROOT))("the example at $page:$line synthesizes without a warning", ({ code }) => {
  expect(warningsFrom(code)).toEqual([]);
});

test("the project that init writes synthesizes without a warning", () => {
  const folder = path.join(ROOT, "templates", "project");
  expect(warningsFrom(readTemplate(path.join(folder, "main.ts")), folder)).toEqual([]);
});

test("a warning is noticed", () => {
  const code =
    'import { Postgres } from "cdktf-devspace"; new Postgres(stack, "db", { version: "v17", users: { app: {} } });';
  expect(warningsFrom(code)).toEqual([expect.stringContaining("operator-user")]);
});
