import { spawn } from "node:child_process";
import net from "node:net";
import { type Duplex, pipeline } from "node:stream";
import type { Endpoint } from "../../core/platform/outputs/outputs";
import { printProgress } from "../process/terminal";
import { findFreePorts, listenOnLoopback, LOOPBACK } from "./loopback";

export interface SshHost {
  /** An open connection to its sshd. */
  readonly connection: Duplex;
  /** Its name in `known_hosts` and in the user's ssh configuration. */
  readonly alias: string;
  readonly login: string;
  /** In place of the user's own. */
  readonly knownHostsFile?: string;
}

/** ssh ended before its tunnels were open. The message is what it printed. */
export class SshFailed extends Error {
  constructor(
    readonly reason: "not-installed" | "host-key-changed" | "key-refused" | "other",
    output: string,
  ) {
    super(output.trim());
  }
}

const READY = "tunnels-open";
const COMMAND_NOT_FOUND = 127;

/** These come before the user's configuration, which still chooses the keys. */
const OPTIONS = {
  ...{ HostName: LOOPBACK, ProxyCommand: "none", ControlPath: "none", CanonicalizeHostname: "no" },
  // The first connection comes through the API's TLS, so its key is taken. A later, different key is refused.
  ...{ StrictHostKeyChecking: "accept-new", NoHostAuthenticationForLocalhost: "no", CheckHostIP: "no" },
  ...{ ForwardAgent: "no", ClearAllForwardings: "no", ExitOnForwardFailure: "yes", ServerAliveInterval: "30" },
  ...{ PreferredAuthentications: "publickey", LogLevel: "INFO", ConnectTimeout: "30" },
  // ssh runs this once it has signed in and listens.
  ...{ PermitLocalCommand: "yes", LocalCommand: `echo ${READY}` },
};

/** Opens a loopback port to each target through a machine, until `signal` aborts. Resolves to those ports. */
export async function openTunnels(
  host: SshHost,
  targets: readonly Endpoint[],
  signal: AbortSignal,
): Promise<Endpoint[]> {
  const ports = await findFreePorts(targets.length);
  const options = {
    ...{ ...OPTIONS, Port: await offerOnce(host.connection, signal), HostKeyAlias: host.alias },
    ...(host.knownHostsFile && { UserKnownHostsFile: JSON.stringify(host.knownHostsFile) }),
  };
  const args = [
    ...Object.entries(options).map(([name, value]) => `-o${name}=${value}`),
    ...targets.map((target, index) => `-L${LOOPBACK}:${String(ports[index])}:${target.host}:${target.port}`),
    ...["-N", "-l", host.login, "--", host.alias],
  ];
  await runSsh(args, signal);
  return ports.map((port) => ({ host: LOOPBACK, port }));
}

/** Gives the connection to the first client of a loopback port, and returns that port. */
function offerOnce(connection: Duplex, signal: AbortSignal): Promise<number> {
  const server = net.createServer({ noDelay: true }, (client) => {
    server.close();
    pipeline(client, connection, client, () => client.destroy());
  });
  signal.addEventListener("abort", () => server.close());
  return listenOnLoopback(server);
}

/** Resolves when the tunnels are open. From then on, what ssh reports goes to stderr. */
function runSsh(args: readonly string[], signal: AbortSignal): Promise<void> {
  // ssh needs the terminal to ask for a passphrase, but must outlive the Ctrl-C that cancels a query in psql.
  const child = spawn("sh", ["-c", `trap '' INT; exec ssh "$@"`, "sh", ...args], {
    env: process.env,
    stdio: ["ignore", "pipe", "pipe"],
  });
  signal.addEventListener("abort", () => child.kill());
  let [isOpen, output] = [false, ""];
  child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
    if (!isOpen) output += chunk.replaceAll("\r", "");
    else if (!signal.aborted) printProgress(`ssh: ${chunk.trim()}`);
  });
  return new Promise((resolve, reject) => {
    child.stdout.once("data", () => {
      isOpen = true;
      resolve();
    });
    child.on("error", () => reject(new SshFailed("not-installed", "")));
    child.on("close", (code) => reject(new SshFailed(classify(code, output), output)));
  });
}

function classify(code: number | null, output: string): SshFailed["reason"] {
  if (code === COMMAND_NOT_FOUND) return "not-installed";
  if (output.includes("HOST IDENTIFICATION HAS CHANGED")) return "host-key-changed";
  return /Permission denied|Too many authentication failures/.test(output) ? "key-refused" : "other";
}
