import { once } from "node:events";
import type { ClientHttp2Session, IncomingHttpHeaders } from "node:http2";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";

/** Where the tenant's API is, and how to get a bearer token for it. */
export interface Endpoint {
  readonly server: string;
  /** Base64 of PEM. */
  readonly caData: string;
  /** The token itself, or the arguments with which kubectl prints one. */
  readonly login: string | readonly string[];
}

export interface Answer {
  readonly status: number;
  readonly body: unknown;
}

const CONNECT_TIMEOUT_MS = 3000;
/** How much the API may send unacknowledged. With the default of 64 KiB, a long list takes many round trips. */
const WINDOW_BYTES = 32 * 1024 * 1024;

/**
 * One login and one connection for many reads at once, where kubectl would sign in again for each call and list kinds one
 * after the other. It explains no failure: after one it answers nothing more, and the caller asks kubectl.
 */
export class Session {
  private opening?: Promise<[ClientHttp2Session, string]>;
  private isBroken = false;
  private running = 0;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly runKubectl: (args: readonly string[]) => Promise<string>,
  ) {}

  async get(path: string, timeoutSeconds: number): Promise<Answer | undefined> {
    if (this.isBroken) return undefined;
    try {
      const [connection, token] = await (this.opening ??= Promise.all([this.connect(), this.signIn()]));
      // Only a running request keeps the process alive.
      if (this.running++ === 0) connection.ref();
      const answer = await this.request(connection, token, path, timeoutSeconds).finally(() => {
        if (--this.running === 0) connection.unref();
      });
      // The token has expired.
      this.isBroken = answer.status === 401;
      return answer;
    } catch {
      this.isBroken = true;
      return undefined;
    }
  }

  private async connect(): Promise<ClientHttp2Session> {
    const { connect } = await import("node:http2");
    const connection = connect(this.endpoint.server, {
      ca: Buffer.from(this.endpoint.caData, "base64"),
      settings: { initialWindowSize: WINDOW_BYTES },
    });
    // Each request reports the error too.
    connection.on("error", () => undefined);
    await once(connection, "connect", { signal: AbortSignal.timeout(CONNECT_TIMEOUT_MS) }).catch((error: unknown) => {
      connection.destroy();
      throw error;
    });
    connection.setLocalWindowSize(WINDOW_BYTES);
    connection.unref();
    return connection;
  }

  private async signIn(): Promise<string> {
    const { login } = this.endpoint;
    if (typeof login === "string") return login;
    return (JSON.parse(await this.runKubectl(login)) as { status: { token: string } }).status.token;
  }

  private async request(
    connection: ClientHttp2Session,
    token: string,
    path: string,
    timeoutSeconds: number,
  ): Promise<Answer> {
    const headers = {
      ":path": new URL(this.endpoint.server).pathname.replace(/\/$/, "") + path,
      authorization: `Bearer ${token}`,
      accept: "application/json",
      "accept-encoding": "gzip",
      "user-agent": "cdktf-devspace",
    };
    const stream = connection.request(headers, { signal: AbortSignal.timeout(timeoutSeconds * 1000) });
    let response: IncomingHttpHeaders = {};
    const bytes = await buffer(stream.on("response", (received: IncomingHttpHeaders) => (response = received)));
    const text = (response["content-encoding"] === "gzip" ? gunzipSync(bytes) : bytes).toString();
    const status = Number(response[":status"]);
    // For a path that it does not serve, the API answers in plain text.
    return { status, body: status === 404 && !text.startsWith("{") ? { message: text.trim() } : JSON.parse(text) };
  }
}
