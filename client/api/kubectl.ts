import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { UserError } from "../../core/basics/user-error";
import { privateDirectory } from "../process/private-directory";
import { type ProgramOptions, runProgram } from "../process/program";
import type { Access } from "./access";
import { LOGIN_PROMPT } from "./diagnoses";
import { ClusterError } from "./failures";
import { describeAnswer, describeSilence } from "./reasons";
import { type ClusterEntry, type Credentials, type ExecEntry, type Request, Session, type UserEntry } from "./session";

const DEFAULT_TIMEOUT_SECONDS = 60;

/** By access and by the environment, which the login plugin reads, so that a process signs in only once. */
const sessions = new Map<string, Promise<Session>>();

export interface CallOptions {
  readonly input?: string;
  readonly timeoutSeconds?: number;
  /** Ends kubectl. */
  readonly signal?: AbortSignal;
}

/** What `kubectl config view --minify` prints. */
interface Minified {
  readonly clusters: readonly [{ readonly cluster: ClusterEntry }];
  readonly users: readonly [{ readonly user: UserEntry }] | null;
}

/** Calls a cluster's API, signed in exactly as the provider is. It never waits for a person, and rejects with a `ClusterError`. */
export class Kubectl {
  /** The stack's name, for messages that suggest a command. */
  readonly stack: string;
  private readonly kubeconfig: string;
  private readonly sessionKey: string;

  constructor(
    private readonly access: Access,
    private readonly timeoutSeconds = DEFAULT_TIMEOUT_SECONDS,
  ) {
    this.stack = access.stack;
    this.kubeconfig = access.kubeconfigs.map(fileOf).join(delimiter);
    this.sessionKey = JSON.stringify([access, timeoutSeconds, process.env]);
  }

  /** Whether this is the tenant's API, and not that of a managed cluster. */
  get isTenant(): boolean {
    return this.access.credential !== undefined;
  }

  get<T>(path: string, headers?: Request["headers"]): Promise<T> {
    return this.send({ method: "GET", path, headers });
  }

  create<T>(path: string, object: object): Promise<T> {
    const headers = { "content-type": "application/json" };
    return this.send({ method: "POST", path, headers, body: JSON.stringify(object) });
  }

  /** Sends a JSON patch for a list of operations, and else a merge patch. */
  patch<T>(path: string, patch: object): Promise<T> {
    const headers = { "content-type": `application/${Array.isArray(patch) ? "json" : "merge"}-patch+json` };
    return this.send({ method: "PATCH", path, headers, body: JSON.stringify(patch) });
  }

  async delete(path: string): Promise<void> {
    await this.send({ method: "DELETE", path });
  }

  /** Posts a review such as SelfSubjectAccessReview, which stores nothing, and returns its status. */
  async review<T>(group: string, kind: string, spec?: object): Promise<T> {
    const path = `/apis/${group}/v1/${kind.toLowerCase()}s`;
    return (await this.create<{ status: T }>(path, { apiVersion: `${group}/v1`, kind, spec })).status;
  }

  /** Runs kubectl itself, for what is more than one request, such as an apply. Returns its stdout. */
  text(args: readonly string[], options?: CallOptions): Promise<string> {
    const env = { KUBECONFIG: this.kubeconfig, KUBERC: "off", KUBERNETES_MASTER: undefined };
    return this.run("kubectl", [...this.access.flags, ...args], { ...options, env });
  }

  async json<T>(args: readonly string[], options?: CallOptions): Promise<T> {
    return JSON.parse(await this.text(args, options)) as T;
  }

  private async send<T>(request: Omit<Request, "timeoutSeconds">): Promise<T> {
    const { timeoutSeconds, access, sessionKey: key } = this;
    const session = sessions.get(key) ?? this.openSession();
    sessions.set(key, session);
    const answer = await (await session).send({ ...request, timeoutSeconds }).catch((error: unknown) => {
      if (error instanceof UserError) throw error;
      throw new ClusterError(describeSilence(error, timeoutSeconds), access.stack, access.credential, "unavailable");
    });
    if (answer.status < 300) return JSON.parse(answer.text) as T;
    const { output, reason } = describeAnswer(answer, request.path);
    throw new ClusterError(output, access.stack, access.credential, reason);
  }

  private async openSession(): Promise<Session> {
    const { cluster, user } = this.access;
    const signIn = (exec: ExecEntry): Promise<Credentials> => this.signIn(exec);
    if (cluster && user) return new Session(cluster, user, signIn);
    const { clusters, users } = await this.json<Minified>(["config", "view", "--minify", "--flatten", "--output=json"]);
    return new Session(clusters[0].cluster, user ?? users?.[0].user ?? {}, signIn);
  }

  private async signIn({ apiVersion, command, args, env }: ExecEntry): Promise<Credentials> {
    const info = { apiVersion, kind: "ExecCredential", spec: { interactive: false } };
    const own = Object.fromEntries((env ?? []).map(({ name, value }) => [name, value]));
    const options = { env: { ...own, KUBERNETES_EXEC_INFO: JSON.stringify(info) } };
    // kubectl ends a plugin's failure with such a line, by which the diagnosis knows it.
    const printed = await this.run(command, args ?? [], options, `\ngetting credentials: ${command} failed`);
    return (JSON.parse(printed) as { status: Credentials }).status;
  }

  private async run(
    command: string,
    args: readonly string[],
    { timeoutSeconds = this.timeoutSeconds, ...options }: Partial<ProgramOptions>,
    lastWords = "",
  ): Promise<string> {
    const result = await runProgram(command, args, { ...options, timeoutSeconds, stopAt: LOGIN_PROMPT });
    if (result.hasSucceeded) return result.stdout;
    throw new ClusterError(result.stderr + lastWords, this.access.stack, this.access.credential);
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
