import fs from "node:fs";
import path from "node:path";
import { ApiClient } from "../api-client";
import type { Certificates } from "./certificates";
import { Gate } from "./gate";
import { LOOPBACK, onFreePort, Server, type ServerOptions } from "./server";

// etcd has no password, so it listens on sockets in a private directory. It wants their names shaped like host:port.
const ETCD_SOCKET = "etcd:0";
const ETCD_PEER_URL = "unix://etcd-peer:0";

/** Starts etcd and returns the path of its socket. */
export async function startEtcd(directory: string): Promise<string> {
  const socket = path.join(directory, ETCD_SOCKET);
  await new Server({
    directory,
    program: "etcd",
    flags: {
      "data-dir": "etcd",
      "listen-client-urls": `unix://${ETCD_SOCKET}`,
      "advertise-client-urls": `unix://${ETCD_SOCKET}`,
      "listen-peer-urls": ETCD_PEER_URL,
      "initial-advertise-peer-urls": ETCD_PEER_URL,
      "initial-cluster": `default=${ETCD_PEER_URL}`,
      "enable-grpc-gateway": false,
      "unsafe-no-fsync": true,
    },
    env: process.arch === "arm64" ? { ETCD_UNSUPPORTED_ARCH: "arm64" } : {},
  }).started(() => fs.promises.access(socket));
  return socket;
}

export interface ApiServerOptions {
  readonly directory: string;
  readonly certificates: Certificates;
  readonly etcdSocket: string;
  readonly flags?: ServerOptions["flags"];
}

export interface ApiServer {
  readonly port: number;
  readonly url: string;
  readonly server: Server;
  readonly gate: Gate;
  /** Acts as the cluster admin. */
  readonly api: ApiClient;
}

export async function startApiServer(options: ApiServerOptions): Promise<ApiServer> {
  const { directory, etcdSocket } = options;
  const { ca, serving, admin } = options.certificates;
  // A socket's path may not exceed 107 bytes, so each server reaches it by a short name in its own directory.
  const shortName = "storage:0";
  fs.symlinkSync(etcdSocket, path.join(directory, shortName));
  const gate = await Gate.open(directory, options.certificates);

  return onFreePort(async (port) => {
    const server = new Server({
      directory,
      program: "kube-apiserver",
      flags: {
        "etcd-servers": `unix://${shortName}`,
        "etcd-prefix": `/${path.basename(directory)}`,
        "etcd-count-metric-poll-period": 0,
        "bind-address": LOOPBACK,
        "advertise-address": LOOPBACK,
        "secure-port": port,
        "endpoint-reconciler-type": "none",
        "service-cluster-ip-range": "10.96.0.0/16",
        "tls-cert-file": serving.certFile,
        "tls-private-key-file": serving.keyFile,
        "client-ca-file": ca.certFile,
        "service-account-issuer": "sandbox",
        "service-account-key-file": serving.certFile,
        "service-account-signing-key-file": serving.keyFile,
        "authorization-mode": "RBAC",
        "egress-selector-config-file": gate.configurationFile,
        // No pod runs to answer a webhook, which would then refuse every object that it matches.
        "disable-admission-plugins": "ServiceAccount,MutatingAdmissionWebhook,ValidatingAdmissionWebhook",
        // For `detachExtensions`.
        "feature-gates": "MutatingAdmissionPolicy=true",
        "runtime-config": "admissionregistration.k8s.io/v1beta1=true",
        "enable-priority-and-fairness": false,
        "watch-cache": false,
        profiling: false,
        ...options.flags,
      },
      // Trades memory for less work while it starts.
      env: { GOGC: "300" },
    });
    const url = `https://${LOOPBACK}:${port}`;
    const api = new ApiClient({ server: url, ca: ca.cert, cert: admin.cert, key: admin.key });
    await server.started(() => api.send("GET", "/readyz"));
    return { port, url, server, gate, api };
  });
}
