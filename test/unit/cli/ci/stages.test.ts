import path from "node:path";
import type { App } from "cdktf";
import { pipelineOf } from "../../../../cli/ci/gitlab-pipeline";
import { stagesOf } from "../../../../cli/ci/stages";
import { readStack } from "../../../../client/app/synthesized";
import { Kubernetes, WorkloadStack } from "../../../../constructs";
import { newApp, newStack } from "../../../support/synth";

/** The stages of an app, from its stacks in the alphabetical order of cdktf's manifest. */
function stagesIn(app: App) {
  app.synth();
  const stacks = Object.values(app.manifest.stacks).sort((a, b) => a.name.localeCompare(b.name));
  return stagesOf(
    stacks.map(({ workingDirectory, dependencies }) => ({
      ...readStack(path.join(app.outdir, workingDirectory))!,
      dependencies,
    })),
  );
}

function appOf(...names: string[]) {
  const app = newApp();
  return [app, ...names.map((name) => newStack({}, app, name))] as const;
}

test("stacks go in the order of the code and after their dependencies, and a workload stack joins its cluster's", () => {
  const [app, dev, , prod, shared] = appOf("dev", "staging", "prod", "shared");
  dev.addDependency(shared);
  new WorkloadStack(app, "apps", { cluster: new Kubernetes(prod, "main", { version: "v1.33" }) });
  expect(stagesIn(app).map(({ stack, environment }) => `${stack} in ${environment}`)).toEqual([
    "shared in shared",
    "dev in dev",
    "staging in staging",
    "prod in prod",
    "apps in prod",
  ]);
});

test.each([
  [["dev;true"], 'cannot name a job after the stack "dev;true"'],
  [["-dev"], 'cannot name a job after the stack "-dev"'],
  [["prod", "prod-review"], 'would share the secrets of the environment "prod-review"'],
  [["prod", "Prod"], 'would share the secrets of the environment "Prod"'],
  [["eu.prod", "eu-prod"], 'would share the secrets of the environment "eu-prod"'],
  [[], "the app has no DevSpace stack"],
])("the stacks %j are refused", (names, message) => {
  expect(() => stagesIn(appOf(...names)[0])).toThrow(message);
});

describe("GitLab's child pipeline", () => {
  const STAGES = [
    { stack: "dev", environment: "dev" },
    { stack: "prod", environment: "prod" },
    { stack: "apps", environment: "prod" },
  ];
  const jobsOf = (task: "review" | "deploy" | "drift") =>
    Object.entries<any>(pipelineOf(task, STAGES)).filter(([, job]) => job.script);

  test("reviews each stack after the deploy before it, and deploys only by hand", () => {
    expect(jobsOf("deploy").map(([name, job]) => [name, job.environment.name, ...job.needs])).toEqual([
      ["review dev", "dev-review"],
      ["deploy dev", "dev", "review dev"],
      ["review prod", "prod-review", "deploy dev"],
      ["deploy prod", "prod", "review prod"],
      ["review apps", "prod-review", "deploy prod"],
      ["deploy apps", "prod", "review apps"],
    ]);
    for (const [, job] of jobsOf("deploy").filter(([name]) => name.startsWith("deploy"))) {
      expect(job).toMatchObject({ when: "manual", allow_failure: false });
    }
  });

  test("gives a merge request and the drift check only the secrets that read", () => {
    const environments = (task: "review" | "drift") => jobsOf(task).map(([, job]) => job.environment?.name);
    expect(environments("review")).toEqual(["dev-review", "prod-review", "prod-review", undefined]);
    expect(environments("drift")).toEqual(["dev-review", "prod-review", "prod-review"]);
  });
});
