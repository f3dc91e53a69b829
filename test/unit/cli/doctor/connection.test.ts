import { checkKubeconfig } from "../../../../cli/doctor/connection";
import { scratchFile } from "../../../support/synth";

afterEach(() => delete process.env.TF_VAR_devspace_token);

test.each([
  ["warning", "token", { "client-certificate-data": "Y2VydA==" }],
  ["ok", "", { "client-certificate-data": "Y2VydA==" }],
  ["ok", "token", { exec: { command: "kubectl" } }],
])("the kubeconfig is %s with the token %j and the user %j", (status, token, user) => {
  const kubeconfig = {
    clusters: [{ name: "a", cluster: { server: "https://127.0.0.1:1" } }],
    users: [{ name: "a", user }],
    contexts: [{ name: "a", context: { cluster: "a", user: "a" } }],
  };
  const connection = { type: "kubeconfig", path: scratchFile("config", JSON.stringify(kubeconfig)), context: "a" };
  process.env.TF_VAR_devspace_token = token;
  expect(checkKubeconfig({ connection, tenant: "tenant-acme" } as any).status).toBe(status);
});
