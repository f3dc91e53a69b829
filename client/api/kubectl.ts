import { spawn } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { UserError } from "../../core/basics/user-error";
import { childOf } from "../../core/basics/values";
import { atExit } from "../process/at-exit";
import { privateDirectory } from "../process/private-directory";
import type { Access } from "./access";
import { ClusterError, LOGIN_PROMPT } from "./failures";
import { type Answer, type Endpoint, Session } from "./session";

const DEFAULT_TIMEOUT_SECONDS = 60;

/** The answers that a read often gets, by status, in kubectl's words. kubectl itself is asked about any other. */
const ORDINARY_REFUSALS: Readonly<Record<number, string>> = { 403: "Forbidden", 404: "NotFound" };

const sessions = new WeakMap<Endpoint, Session>();

export interface CallOptions {
  readonly input?: string;
  readonly timeoutSeconds?: number;
  /** Ends kubectl. */
  readonly signal?: AbortSignal;
}

/** Calls a cluster through kubectl, which signs in exactly as the provider does. It never waits for a person. */
export class Kubectl {
  private readonly kubeconfig: string;

  constructor(
    private readonly access: Access,
    private readonly timeoutSeconds = DEFAULT_TIMEOUT_SECONDS,
  ) {
    this.kubeconfig = access.kubeconfigs.map(fileOf).join(delimiter);
  }

  async json<T>(args: readonly string[], options?: CallOptions): Promise<T> {
    return JSON.parse(await this.text(args, options)) as T;
  }

  /** One GET of an API path, without discovery. */
  async get<T>(path: string): Promise<T> {
    const answer = await this.getDirectly(path);
    if (answer?.status === 200) return answer.body as T;
    const reason = ORDINARY_REFUSALS[answer?.status ?? 0];
    if (reason === undefined) return this.json(["get", "--raw", path]);
    const output = `Error from server (${reason}): ${String(childOf(answer?.body, "message"))}`;
    throw new ClusterError(output, this.access.stack, this.access.credential);
  }

  /** Reads an API path without starting kubectl, where that is possible. */
  async getDirectly(path: string, timeoutSeconds = this.timeoutSeconds): Promise<Answer | undefined> {
    const { endpoint } = this.access;
    if (!endpoint) return undefined;
    const session = sessions.get(endpoint) ?? new Session(endpoint, (args) => this.run(args));
    sessions.set(endpoint, session);
    return session.get(path, timeoutSeconds);
  }

  /** Posts a review such as SelfSubjectAccessReview, which stores nothing, and returns its status. */
  async review<T>(group: string, kind: string, spec?: object): Promise<T> {
    const input = JSON.stringify({ apiVersion: `${group}/v1`, kind, spec });
    const args = ["create", "--raw", `/apis/${group}/v1/${kind.toLowerCase()}s`, "--filename=-"];
    return (await this.json<{ status: T }>(args, { input })).status;
  }

  /** Runs kubectl and returns its stdout. Rejects with a `ClusterError`. */
  text(args: readonly string[], options?: CallOptions): Promise<string> {
    return this.run([...this.access.flags, ...args], options);
  }

  private run(
    args: readonly string[],
    { input, signal, timeoutSeconds = this.timeoutSeconds }: CallOptions = {},
  ): Promise<string> {
    // A process group of its own lets us kill the login plugin too. A waiting plugin holds a lock on the token cache.
    const child = spawn("kubectl", args, {
      env: { ...process.env, KUBECONFIG: this.kubeconfig, KUBERC: "off", KUBERNETES_MASTER: undefined },
      detached: process.platform !== "win32",
    });
    const stop = (): void => stopGroup(child.pid);
    const forget = atExit(stop);
    signal?.addEventListener("abort", stop);
    const stdout: Buffer[] = [];
    let stderr = "";
    const timer = setTimeout(() => {
      stderr += `\nno answer within ${timeoutSeconds} seconds`;
      stop();
    }, timeoutSeconds * 1000);

    child.stdin.on("error", () => undefined).end(input);
    child.stdout.on("data", (chunk: Buffer) => stdout.push(chunk));
    child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
      stderr += chunk;
      if (LOGIN_PROMPT.test(stderr)) stop();
    });
    return new Promise<string>((resolve, reject) => {
      child.on("error", () => reject(new UserError("kubectl cannot be started; install it and put it on PATH")));
      child.on("close", (code) => {
        if (code === 0) resolve(Buffer.concat(stdout).toString());
        else reject(new ClusterError(stderr, this.access.stack, this.access.credential));
      });
    }).finally(() => {
      clearTimeout(timer);
      forget();
    });
  }
}

function fileOf(kubeconfig: Access["kubeconfigs"][number]): string {
  if (typeof kubeconfig === "string") {
    // kubectl skips a missing file of a list, and would go on to localhost.
    if (existsSync(kubeconfig)) return kubeconfig;
    throw new UserError(
      `the kubeconfig ${kubeconfig} does not exist; save the kubeconfig that you were issued there, or change the connection's path`,
    );
  }
  const file = join(privateDirectory(), "kubeconfig");
  writeFileSync(file, JSON.stringify({ apiVersion: "v1", kind: "Config", ...kubeconfig }), { mode: 0o600 });
  return file;
}

function stopGroup(pid: number | undefined): void {
  try {
    if (pid !== undefined) process.kill(process.platform === "win32" ? pid : -pid, "SIGKILL");
  } catch {
    // It has ended by itself.
  }
}
