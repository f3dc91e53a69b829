import { App } from "cdktf";
import { EnvironmentStack } from "./stacks/environment-stack";
import { ENVIRONMENTS } from "./stacks/environments";

const app = new App();
for (const [name, environment] of Object.entries(ENVIRONMENTS)) {
  new EnvironmentStack(app, name, environment);
}
app.synth();
