import { type IncomingMessage, STATUS_CODES } from "node:http";
import https from "node:https";
import { type Duplex, pipeline } from "node:stream";
import { createWebSocketStream, WebSocketServer } from "ws";
import { messageOf } from "../../core/basics/user-error";
import { KUBEVIRT_API, PORT_FORWARD_PROTOCOL, sshForwardPath } from "../../core/platform/access/machines";
import { noSuchResource, notFound, StatusError } from "../api/stand-in/request";
import type { Certificates } from "../servers/certificates";
import { listen } from "../servers/server";
import type { Machines } from "./machines";

const GROUP_VERSION = `${KUBEVIRT_API.group}/${KUBEVIRT_API.version}`;
const FORWARD_PATH = new RegExp(`^${sshForwardPath("([^/]+)", "([^/]+)")}$`);

const DISCOVERY = {
  apiVersion: "v1",
  kind: "APIResourceList",
  groupVersion: GROUP_VERSION,
  resources: [{ name: "virtualmachineinstances/portforward", singularName: "", namespaced: true, kind: "", verbs: [] }],
};

/** Starts the stand-in for KubeVirt's port-forward, behind kube-apiserver, and returns its port. */
export function startPortForward({ ca, serving }: Certificates, machines: Machines): Promise<number> {
  const options = { ca: ca.cert, cert: serving.cert, key: serving.key, requestCert: true, keepAliveTimeout: 0 };
  const server = https.createServer(options, ({ url = "" }, response) => {
    const isDiscovery = url.split("?")[0] === `/apis/${GROUP_VERSION}`;
    response.writeHead(isDiscovery ? 200 : 404, { "content-type": "application/json" });
    response.end(JSON.stringify(isDiscovery ? DISCOVERY : noSuchResource().status()));
  });
  const sockets = new WebSocketServer({ noServer: true, handleProtocols: () => PORT_FORWARD_PROTOCOL });

  server.on("upgrade", (request: IncomingMessage, client: Duplex, head: Buffer) => {
    client.on("error", () => client.destroy());
    dial(machines, request.url ?? "").then(
      (machine) => {
        machine.on("error", () => client.destroy());
        client.on("close", () => machine.destroy());
        sockets.handleUpgrade(request, client, head, (socket) => {
          const stream = createWebSocketStream(socket);
          pipeline(stream, machine, stream, () => client.destroy());
        });
      },
      (error: unknown) => refuse(client, error),
    );
  });
  return listen(server);
}

async function dial(machines: Machines, url: string): Promise<Duplex> {
  const [, namespace, name] = FORWARD_PATH.exec(url) ?? [];
  if (namespace === undefined || name === undefined) throw noSuchResource();
  const connection = await machines.dial(namespace, name);
  if (!connection) throw notFound("kubevirt.io", "virtualmachineinstance", name);
  return connection;
}

function refuse(client: Duplex, error: unknown): void {
  const refusal = error instanceof StatusError ? error : new StatusError(500, "InternalError", messageOf(error));
  const body = JSON.stringify(refusal.status());
  const headers = ["Content-Type: application/json", `Content-Length: ${Buffer.byteLength(body)}`];
  client.end([`HTTP/1.1 ${refusal.code} ${STATUS_CODES[refusal.code] ?? ""}`, ...headers, "", body].join("\r\n"));
}
