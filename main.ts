import { App } from "cdktf";
import { EnvironmentStack } from "./stacks/environment-stack";
import { ENVIRONMENTS } from "./stacks/environments";
import { defineWorkloads } from "./stacks/workloads";

const app = new App();
for (const [name, environment] of Object.entries(ENVIRONMENTS)) {
  const stack = new EnvironmentStack(app, name, environment);
  if (environment.workloads) defineWorkloads(app, `${name}-workloads`, stack);
}
app.synth();
