import fs from "node:fs";
import https from "node:https";
import path from "node:path";
import { API_GROUP } from "../../core/platform/devspace";
import { listen } from "../../sandbox/servers/server";
import type { Tenant } from "./sandbox";

/**
 * Routes a tenant through a proxy that can answer 503 for the applications, as kube-apiserver does while Cozystack's
 * own API server is down. All other paths keep working. Call it before synthesizing.
 */
export async function proxyApplications(tenant: Tenant) {
  const read = (name: string) => fs.readFileSync(path.join(tenant.directory, "..", name));
  const target = tenant.settings.server;
  const agent = new https.Agent({ ca: read("ca.crt"), keepAlive: true });
  const outage = { isDown: false };
  const server = https.createServer(
    { cert: read("servers/serving.crt"), key: read("servers/serving.key") },
    (request, response) => {
      const { url = "", method, headers } = request;
      if (outage.isDown && url.startsWith(`/apis/${API_GROUP}/`))
        return response.writeHead(503).end("service unavailable");
      // The aggregated form of discovery would list the group's kinds all the same.
      const accept = outage.isDown && url.startsWith("/apis?") ? { accept: "application/json" } : {};
      const upstream = https.request(target + url, { method, agent, headers: { ...headers, ...accept } }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode!, answer.headers)),
      );
      request.pipe(upstream.on("error", () => response.destroy()));
    },
  );
  tenant.changeSettings({ server: `https://127.0.0.1:${await listen(server.unref())}` });
  return outage;
}
