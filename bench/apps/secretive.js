// node secretive.js COUNT TENANT [bare]: databases whose password is a variable, which gives the wait its largest
// input. `bare` leaves out the protection and the wait.
const { App } = require("cdktf");
const { Postgres, Secret, TenantStack } = require("../../dist/constructs");

const [count, tenant, mode] = process.argv.slice(2);
const whole = mode !== "bare";
const app = new App();
const stack = new TenantStack(app, "bench", { tenant, protect: whole, state: { bucket: "bench" } });
const props = { version: "v17", users: { app: { password: Secret.variable("password") } }, waitForReady: whole };
for (let index = 0; index < Number(count); index++) new Postgres(stack, `object-${index}`, props);
app.synth();
