// node print.js yaml|hcl COUNT [TENANT]: the same manifests as YAML documents, or as the guide would write them in HCL.
const YAML = require("yaml");
const { manifests } = require("./objects");

const FORMS = {
  yaml: (manifest) => `---\n${YAML.stringify(manifest)}`,
  hcl: (manifest) =>
    `resource "kubectl_manifest" "${manifest.metadata.name}" {\n  yaml_body = <<YAML\n${YAML.stringify(manifest)}YAML\n}\n`,
};

const [form, count, tenant] = process.argv.slice(2);
process.stdout.write(manifests(Number(count), tenant).map(FORMS[form]).join(""));
