import { join } from "node:path";
import type { Kubectl } from "../../../client/api/kubectl";
import { printProgress } from "../../../client/process/terminal";
import { ForwardRefused, openPortForward } from "../../../client/tunnel/port-forward";
import { resolveInSandbox } from "../../../client/tunnel/sandbox";
import { openTunnels, SshFailed, type SshHost } from "../../../client/tunnel/ssh";
import { messageOf, UserError } from "../../../core/basics/user-error";
import { SANDBOX_VARIABLE } from "../../../core/contract/sandbox-settings";
import type { StackDescription } from "../../../core/contract/stack-description";
import type { Way } from "../../../core/platform/access/clients";
import { sshForwardPath } from "../../../core/platform/access/machines";
import type { Endpoint } from "../../../core/platform/outputs/outputs";
import { shellQuote } from "../../../sandbox/processes";
import { chooseMachine, type Machine, MACHINE_PAGE } from "./machine";
import type { Target } from "./targets";

export interface Route {
  readonly kubectl: Kubectl;
  readonly stack: StackDescription;
  /** `[LOGIN@]KIND/NAME` of the machine to go through. */
  readonly via?: string;
}

/** Keeps a loopback port open to each target while `use` runs. */
export async function withWays<T>(
  route: Route,
  targets: readonly Target[],
  use: (ways: Way[]) => Promise<T>,
): Promise<T> {
  const done = new AbortController();
  try {
    const endpoints = await reach(route, targets, done.signal);
    return await use(targets.map((target, index) => ({ ...target, endpoint: endpoints[index] as Endpoint })));
  } finally {
    done.abort();
  }
}

async function reach(route: Route, targets: readonly Target[], signal: AbortSignal): Promise<Endpoint[]> {
  const { kubectl, stack, via } = route;
  const sandbox = process.env[SANDBOX_VARIABLE];
  const services = await Promise.all(
    targets.map(async ({ key, service }) => (sandbox ? resolveInSandbox(sandbox, key, service) : service)),
  );
  if (sandbox && via === undefined) return services;

  if (process.platform === "win32") throw new UserError("a tunnel needs Unix sockets and sh; run this command in WSL");
  const machine = await chooseMachine(kubectl, stack, via);
  printProgress(`Connecting through ${machine.key} as ${machine.login}`);
  const connection = await openPortForward(kubectl, sshForwardPath(stack.tenant, machine.release), signal).catch(
    (error: unknown) => Promise.reject(explainForward(error, machine, stack)),
  );
  const alias = `${machine.release}.${stack.tenant}`;
  // A sandbox's machines have the names of the real ones, and other keys.
  const host = { connection, alias, login: machine.login, knownHostsFile: sandbox && join(sandbox, "known_hosts") };
  return openTunnels(host, services, signal).catch((error: unknown) => {
    throw error instanceof SshFailed ? new UserError(explainSsh(error, machine, host), MACHINE_PAGE) : error;
  });
}

function explainForward(error: unknown, { key }: Machine, { tenant }: StackDescription): UserError {
  if (error instanceof UserError) return error;
  const status = error instanceof ForwardRefused ? error.status : undefined;
  const message =
    status === 403
      ? `your role may not port-forward to ${key}, nor may a service account; sign in as a member of the Keycloak group ${tenant}-use`
      : `the port-forward to ${key} failed (${messageOf(error)}); check that the machine runs and has booted`;
  return new UserError(message, MACHINE_PAGE);
}

function explainSsh({ reason, message }: SshFailed, { key, login }: Machine, host: SshHost): string {
  switch (reason) {
    case "not-installed":
      return "ssh cannot be started; install OpenSSH's client and put it on PATH";
    case "host-key-changed": {
      const file = host.knownHostsFile ? ` -f ${shellQuote(host.knownHostsFile)}` : "";
      return (
        `the host key of ${key} has changed, so no password was sent. Find out why. If the machine was made anew, ` +
        `or its cloudInitSeed changed, run: ssh-keygen${file} -R ${host.alias}`
      );
    }
    case "key-refused":
      return (
        `${key} takes none of your ssh keys for the login ${login}. Load a key of its sshKeys with ssh-add, or name ` +
        `another login with --via LOGIN@${key}. A machine installs sshKeys only at its first boot`
      );
    case "other":
      return `ssh through ${key} failed: ${message}`;
  }
}
