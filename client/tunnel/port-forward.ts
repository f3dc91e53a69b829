import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { createWebSocketStream, WebSocket } from "ws";
import { PORT_FORWARD_PROTOCOL } from "../../core/platform/access/machines";
import type { Kubectl } from "../api/kubectl";
import { privateDirectory } from "../process/private-directory";

/** The longest that a timer can run: 24 days. */
const PROXY_SECONDS = Math.floor(2 ** 31 / 1000);
const HANDSHAKE_TIMEOUT_MS = 60_000;
const PAUSE_MS = 25;

/** The API's answer to a port-forward that it did not open. */
export class ForwardRefused extends Error {
  constructor(
    readonly status: number,
    body: string,
  ) {
    super(/"message":\s*"((?:[^"\\]|\\.)*)"/.exec(body)?.[1]?.replaceAll('\\"', '"') ?? body.trim());
  }
}

/** Opens one of KubeVirt's port-forwards, which lasts until `signal` aborts. */
export async function openPortForward(kubectl: Kubectl, path: string, signal: AbortSignal): Promise<Duplex> {
  const proxy = await startProxy(kubectl, path, signal);
  const options = { handshakeTimeout: HANDSHAKE_TIMEOUT_MS, perMessageDeflate: false };
  const socket = new WebSocket(`ws+unix:${proxy}:${path}`, PORT_FORWARD_PROTOCOL, options);
  // sshd speaks first, so the stream must be there before the socket opens.
  const stream = createWebSocketStream(socket);
  signal.addEventListener("abort", () => stream.destroy());
  return new Promise((resolve, reject) => {
    stream.on("error", reject);
    socket.on("open", () => resolve(stream));
    socket.on("unexpected-response", (_request, response) => {
      text(response).then((body) => reject(new ForwardRefused(response.statusCode ?? 0, body)), reject);
    });
  });
}

/**
 * Starts `kubectl proxy` for one path, and returns its socket, which only this user can open. So the WebSocket signs in
 * as every other call does, whatever the connection.
 */
async function startProxy(kubectl: Kubectl, path: string, signal: AbortSignal): Promise<string> {
  const socket = join(privateDirectory(), "api");
  const args = ["proxy", `--unix-socket=${socket}`, `--accept-paths=^${path}$`];
  const ended = kubectl.text(args, { timeoutSeconds: PROXY_SECONDS, signal });
  do await Promise.race([ended, sleep(PAUSE_MS)]);
  while (!existsSync(socket));
  return socket;
}
