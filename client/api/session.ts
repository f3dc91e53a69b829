import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { Agent, IncomingMessage } from "node:http";
import { Agent as HttpsAgent, request } from "node:https";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { createSecureContext } from "node:tls";
import { gunzipSync } from "node:zlib";
import { getProxyForUrl } from "proxy-from-env";

/** A kubeconfig's cluster, with its files inlined. */
export interface ClusterEntry {
  readonly server: string;
  readonly "certificate-authority-data"?: string;
  readonly "insecure-skip-tls-verify"?: boolean;
  readonly "tls-server-name"?: string;
  readonly "proxy-url"?: string;
}

export interface ExecEntry {
  readonly apiVersion: string;
  readonly command: string;
  readonly args?: readonly string[] | null;
  readonly env?: readonly { readonly name: string; readonly value: string }[] | null;
}

/** A kubeconfig's user, with its key pair inlined. */
export interface UserEntry {
  readonly token?: string;
  readonly tokenFile?: string;
  readonly "client-certificate-data"?: string;
  readonly "client-key-data"?: string;
  readonly exec?: ExecEntry;
}

/** What a credential plugin prints as its `status`. The key pair is PEM. */
export interface Credentials {
  readonly token?: string;
  readonly clientCertificateData?: string;
  readonly clientKeyData?: string;
}

export interface Request {
  readonly method: "GET" | "POST" | "PATCH" | "DELETE";
  readonly path: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: string;
  readonly timeoutSeconds: number;
}

export interface Answer {
  readonly status: number;
  readonly text: string;
}

const MOST_CONNECTIONS = 32;
const MOST_TRIES = 5;

/** One login and a pool of connections to one API. kubectl would sign in anew for each call, and list kinds in turn. */
export class Session {
  private opening?: Promise<{ readonly agent: Agent; readonly token?: string }>;

  constructor(
    private readonly cluster: ClusterEntry,
    private readonly user: UserEntry,
    private readonly runPlugin: (exec: ExecEntry) => Promise<Credentials>,
  ) {}

  /** Rejects with Node's own error if there is no answer. */
  async send(wanted: Request): Promise<Answer> {
    for (let tries = 1; ; tries++) {
      const opening = (this.opening ??= this.open());
      const { agent, token } = await opening.catch((error: unknown) => {
        this.opening = undefined;
        throw error;
      });
      const answer = await this.exchange(wanted, agent, token);
      // A wait can outlast a token.
      const hasExpired = answer.status === 401 && this.user.exec !== undefined && tries === 1;
      if (hasExpired && this.opening === opening) this.opening = undefined;
      if (answer.status === 429 && tries < MOST_TRIES) await sleep(tries * 1000);
      else if (!hasExpired) return answer;
    }
  }

  private async open(): Promise<{ agent: Agent; token?: string }> {
    const { cluster, user } = this;
    const decoded = (data?: string): string | undefined => data && Buffer.from(data, "base64").toString();
    const given = user.token ?? (user.tokenFile && readFileSync(user.tokenFile, "utf8").trim());
    const credentials = user.exec && !given ? await this.runPlugin(user.exec) : { token: given };
    const options = {
      keepAlive: true,
      maxSockets: MOST_CONNECTIONS,
      servername: cluster["tls-server-name"],
      rejectUnauthorized: !cluster["insecure-skip-tls-verify"],
      secureContext: createSecureContext({
        ca: decoded(cluster["certificate-authority-data"]),
        cert: credentials.clientCertificateData ?? decoded(user["client-certificate-data"]),
        key: credentials.clientKeyData ?? decoded(user["client-key-data"]),
      }),
    };
    const proxy = cluster["proxy-url"] ?? proxyFor(cluster.server);
    if (!proxy) return { agent: new HttpsAgent(options), token: credentials.token };
    const { tunnellingAgent } = await import("./tunnel.js");
    return { agent: tunnellingAgent(proxy, options), token: credentials.token };
  }

  private async exchange(wanted: Request, agent: Agent, token: string | undefined): Promise<Answer> {
    const { method, path, body, timeoutSeconds } = wanted;
    const headers = {
      ...{ accept: "application/json", "accept-encoding": "gzip", "user-agent": "cdktf-devspace" },
      ...(token ? { authorization: `Bearer ${token}` } : {}),
      ...wanted.headers,
    };
    const signal = AbortSignal.timeout(timeoutSeconds * 1000);
    const sent = request(this.cluster.server.replace(/\/$/, "") + path, { method, headers, agent, signal });
    // The reading of the response reports a later error too.
    sent.on("error", () => undefined).end(body);
    try {
      const [response] = (await once(sent, "response")) as [IncomingMessage];
      const bytes = await buffer(response);
      const text = (response.headers["content-encoding"] === "gzip" ? gunzipSync(bytes) : bytes).toString();
      return { status: response.statusCode ?? 0, text };
    } catch (error) {
      // The server may close an idle connection just as it is used again.
      if (sent.reusedSocket && method === "GET" && !signal.aborted) return this.exchange(wanted, agent, token);
      throw error;
    }
  }
}

/** The proxy that the environment names. Like kubectl and the provider, it uses none for this machine. */
function proxyFor(server: string): string {
  return /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(server).hostname) ? "" : getProxyForUrl(server);
}
