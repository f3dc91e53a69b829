// node raw.js COUNT yaml|json: the same manifests as plain kubectl_manifest resources, with bodies in that form.
const { App, TerraformStack } = require("cdktf");
const { Manifest } = require("../../dist/.gen/providers/kubectl/manifest");
const { KubectlProvider } = require("../../dist/.gen/providers/kubectl/provider");
const { manifests } = require("./objects");

const { stringify } = process.argv[3] === "yaml" ? require("yaml") : JSON;
const app = new App();
const stack = new TerraformStack(app, "bench");
new KubectlProvider(stack, "kubectl");
for (const manifest of manifests(Number(process.argv[2]))) {
  new Manifest(stack, manifest.metadata.name, { yamlBody: stringify(manifest) });
}
app.synth();
