import fs from "node:fs";
import { parse, stringify } from "yaml";
import { Connection, Redis } from "../../constructs";
import { API_SERVICE } from "../../sandbox/servers/certificates";
import { newDeployment } from "../support/deployment";
import type { Tenant } from "../support/sandbox";
import { startTunnelProxy } from "../support/tunnel-proxy";

const readYaml = (file: string) => parse(fs.readFileSync(file, "utf8"));

function editKubeconfig({ settings }: Tenant, edit: (kubeconfig: any) => void) {
  const kubeconfig = readYaml(settings.kubeconfig);
  edit(kubeconfig);
  fs.writeFileSync(settings.kubeconfig, stringify(kubeconfig));
}

test("Connection.oidc reaches a server that only its kubeconfig's proxy and server name lead to", async () => {
  const [deployment, proxy] = await Promise.all([newDeployment(), startTunnelProxy()]);
  const { tenant } = deployment;
  // Nothing listens on this address of loopback, and the API's certificate does not name it.
  const server = tenant.settings.server.replace("127.0.0.1", "127.0.0.2");
  tenant.changeSettings({ server });
  const route = { "proxy-url": proxy.url, "tls-server-name": `${API_SERVICE.name}.${API_SERVICE.namespace}.svc` };
  editKubeconfig(tenant, ({ clusters }) => Object.assign(clusters[0].cluster, route));

  await deployment.synth((stack) => new Redis(stack, "cache")).deploy();
  expect(await tenant.get("Redis", "cache")).toMatchObject({ kind: "Redis" });
  expect(new Set(proxy.targets)).toEqual(new Set([new URL(server).host]));
  proxy.stop();
});

test("a token replaces the client certificate of a kubeconfig's user", async () => {
  const deployment = await newDeployment();
  const { tenant } = deployment;
  editKubeconfig(tenant, ({ users }) => (users[0].user = readYaml(tenant.adminKubeconfig).users[0].user));
  deployment.env = { TF_VAR_devspace_token: await tenant.token() };

  await deployment.synth((stack) => new Redis(stack, "cache"), { connection: Connection.kubeconfig() }).deploy();
  // The audit log leaves out the requests of the certificate's user.
  const creates = tenant.audit().filter(({ verb, objectRef }) => verb === "create" && objectRef.resource === "redises");
  expect(creates.map(({ user }) => user.username)).toEqual([`system:serviceaccount:${tenant.name}:${tenant.name}`]);
});
