// node raw.js COUNT: the same manifests as plain kubectl_manifest resources.
const { App, TerraformStack } = require("cdktf");
const { Manifest } = require("../../dist/.gen/providers/kubectl/manifest");
const { KubectlProvider } = require("../../dist/.gen/providers/kubectl/provider");
const { manifests } = require("./objects");

const app = new App();
const stack = new TerraformStack(app, "bench");
new KubectlProvider(stack, "kubectl");
for (const manifest of manifests(Number(process.argv[2]))) {
  new Manifest(stack, manifest.metadata.name, { yamlBody: JSON.stringify(manifest) });
}
app.synth();
