import fs from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream";
import tls from "node:tls";
import { adminKubeconfig } from "../kubeconfig";
import { type ApiServer, startApiServer } from "../servers/api-server";
import { type Certificates, createCertificates } from "../servers/certificates";
import { listen, LOOPBACK, Server } from "../servers/server";
import { detachExtensions } from "./extensions";
import type { Nodes } from "./nodes";
import { Rollouts } from "./rollouts";

/** Where managed clusters keep their files and their data. */
export interface ClusterHome {
  readonly directory: string;
  readonly etcdSocket: string;
}

/** The controllers that are needed to delete namespaces, dependent objects and volume claims. */
const CONTROLLERS = ["namespace", "garbagecollector", "pvc-protection", "pv-protection"];

interface ControlPlane extends ApiServer {
  readonly controllers: Server;
  readonly rollouts: Rollouts;
}

/** The cluster of a `Kubernetes` object: a real API server that starts on its first connection. It runs no pods. */
export class ManagedCluster {
  private readonly directory: string;
  private entrance?: { readonly server: tls.Server; readonly kubeconfig: string };
  private controlPlane?: Promise<ControlPlane>;
  private stopped = false;
  private held: readonly string[] = [];

  constructor(
    private readonly home: ClusterHome,
    uid: string,
    private readonly nodes: Nodes,
  ) {
    this.directory = path.join(home.directory, `cluster-${uid}`);
  }

  async kubeconfig(): Promise<string> {
    if (this.entrance) return this.entrance.kubeconfig;
    fs.mkdirSync(this.directory, { recursive: true });
    const certificates = await createCertificates(this.directory);
    const { ca, serving, admin } = certificates;
    // The handshake is answered here, because clients give up on one after 10 s and a start can take longer.
    const server = tls.createServer(
      { ca: ca.cert, cert: serving.cert, key: serving.key, requestCert: true, noDelay: true },
      (client) => void this.forward(client, certificates),
    );
    const url = `https://${LOOPBACK}:${await listen(server)}`;
    const kubeconfig = adminKubeconfig({ server: url, ca: ca.cert, cert: admin.cert, key: admin.key });
    this.entrance = { server, kubeconfig };
    return kubeconfig;
  }

  async holdRollouts(names: readonly string[]): Promise<void> {
    if (names.join() === this.held.join()) return;
    this.held = names;
    await (await this.controlPlane)?.rollouts.review();
  }

  async stop(): Promise<void> {
    this.stopped = true;
    this.entrance?.server.close();
    const running = await this.controlPlane;
    await this.nodes.connect(undefined);
    running?.api.close();
    running?.gate.close();
    await Promise.all([running?.controllers.stop(), running?.server.stop()]);
    fs.rmSync(this.directory, { recursive: true, force: true });
  }

  private async forward(client: tls.TLSSocket, certificates: Certificates): Promise<void> {
    client.on("error", () => client.destroy());
    if (this.stopped) {
      client.destroy();
      return;
    }
    const { port, api } = await (this.controlPlane ??= this.start(certificates));
    const { ca, cert, key } = api.access;
    const upstream = tls.connect({ host: LOOPBACK, port, ca, cert, key }).setNoDelay();
    upstream.on("error", () => client.destroy());
    if (client.destroyed) upstream.destroy();
    else pipeline(client, upstream, client, () => upstream.destroy());
  }

  private async start(certificates: Certificates): Promise<ControlPlane> {
    const { directory } = this;
    const apiServer = await startApiServer({ directory, certificates, etcdSocket: this.home.etcdSocket });
    await detachExtensions(apiServer.api);
    await this.nodes.connect(apiServer.api);
    const kubeconfig = path.join(directory, "admin.kubeconfig");
    fs.writeFileSync(kubeconfig, adminKubeconfig(apiServer.api.access));
    const controllers = new Server({
      directory,
      program: "kube-controller-manager",
      flags: { kubeconfig, controllers: CONTROLLERS.join(), "leader-elect": false, "secure-port": 0 },
    });
    // Do not wait for the controllers: they catch up with whatever they missed.
    await controllers.started(() => Promise.resolve());
    const rollouts = new Rollouts(apiServer.api, (name) => this.held.includes(name));
    return { ...apiServer, controllers, rollouts };
  }
}
