import fs from "node:fs";
import type { IncomingMessage } from "node:http";
import https from "node:https";
import net from "node:net";
import path from "node:path";
import { type Duplex, pipeline } from "node:stream";
import type { Certificates } from "./certificates";
import { listen, LOOPBACK } from "./server";

/** Kubernetes' names for the connections that an API server opens to a Service, and to a URL. */
const EGRESS_TYPES = ["cluster", "controlplane"];

/**
 * The proxy through which an API server opens every connection to an APIService, a webhook, a pod or a node. It refuses
 * all but the sandbox's own ports, and never looks a name up.
 */
export class Gate {
  /** The `host:port` of each allowed target, with its port. */
  private readonly allowed = new Map<string, number>();

  private constructor(
    private readonly server: https.Server,
    /** The value of the API server's `--egress-selector-config-file`. */
    readonly configurationFile: string,
  ) {
    server.on("connect", (request: IncomingMessage, client: Duplex) => this.connect(request.url ?? "", client));
  }

  static async open(directory: string, { ca, serving, admin }: Certificates): Promise<Gate> {
    const server = https.createServer({ ca: ca.cert, cert: serving.cert, key: serving.key, requestCert: true });
    const url = `https://${LOOPBACK}:${await listen(server)}`;
    const tlsConfig = { caBundle: ca.certFile, clientCert: admin.certFile, clientKey: admin.keyFile };
    const connection = { proxyProtocol: "HTTPConnect", transport: { tcp: { url, tlsConfig } } };
    const configuration = {
      apiVersion: "apiserver.k8s.io/v1beta1",
      kind: "EgressSelectorConfiguration",
      egressSelections: EGRESS_TYPES.map((name) => ({ name, connection })),
    };
    const file = path.join(directory, "egress.json");
    fs.writeFileSync(file, JSON.stringify(configuration));
    return new Gate(server, file);
  }

  /** Lets the API server reach one of the sandbox's own servers on loopback. */
  allow(port: number): void {
    for (const host of [LOOPBACK, "localhost"]) this.allowed.set(`${host}:${port}`, port);
  }

  close(): void {
    this.server.close();
  }

  private connect(target: string, client: Duplex): void {
    client.on("error", () => client.destroy());
    const port = this.allowed.get(target);
    if (port === undefined) {
      client.end("HTTP/1.1 403 The sandbox calls nothing that is deployed to it\r\n\r\n");
      return;
    }
    const upstream = net.connect({ host: LOOPBACK, port, noDelay: true }, () => {
      client.write("HTTP/1.1 200 OK\r\n\r\n");
      pipeline(client, upstream, client, () => upstream.destroy());
    });
    upstream.on("error", () => client.destroy());
  }
}
