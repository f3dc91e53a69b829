// node typed.js COUNT [TENANT]: one stack of typed constructs. Prints its peak memory in MiB.
const { App } = require("cdktf");
const library = require("../../dist/constructs");
const { manifests } = require("./objects");

const [count, tenant = "tenant-bench"] = process.argv.slice(2);
const app = new App();
const stack = new library.TenantStack(app, "bench", { tenant, state: { bucket: "bench" } });
for (const { kind, metadata, spec } of manifests(Number(count))) new library[kind](stack, metadata.name, spec);
app.synth();
console.log(process.resourceUsage().maxRSS / 1024);
