import { UserError } from "../../core/basics/user-error";
import { type Fields, valueAt, withValueAt } from "../../core/basics/values";
import { FIELD_MANAGER } from "../../core/contract/annotations";
import { workloadKey } from "../../core/contract/keys";
import { describeOwner, isSameOwner, ownerOf } from "../../core/contract/owner";
import type { StackDescription } from "../../core/contract/stack-description";
import { builtInKind, qualifiedKind } from "../../core/kubernetes/built-in-kinds";
import { conditionOf, type LiveObject } from "../../core/kubernetes/live-object";
import { masker, namesOf, secretsOf } from "../../core/secrets/masking";
import { hasDeletePolicy } from "../../core/workload/charts/helm-hooks";
import type { Identity } from "../../core/workload/identity";
import { workloadHoldsData } from "../../core/workload/protection";
import { secretPaths } from "../../core/workload/secrets";
import { Discovery } from "../../client/api/discovery";
import { ClusterError } from "../../client/api/failures";
import type { Kubectl } from "../../client/api/kubectl";
import { readClusterObjects } from "../../client/api/stack-objects";
import { NotYet, waitFor } from "../../client/api/wait";
import { oneLine, printProgress } from "../../client/process/terminal";

/** A Job that deleted itself sooner could be gone before a poll has seen how it ended. */
const SHORTEST_TTL_SECONDS = 60;
const TTL = ["spec", "ttlSecondsAfterFinished"];

/** One of a chart's hooks in a cluster. */
export class ChartHook {
  static async of(manifest: Fields, home: string, kubectl: Kubectl, stack: StackDescription): Promise<ChartHook> {
    const type = { apiVersion: String(manifest.apiVersion), kind: String(manifest.kind) };
    const [name = "", own = ""] = ["name", "namespace"].map((key) => {
      const text = valueAt(manifest, ["metadata", key]);
      return typeof text === "string" ? text : "";
    });
    const discovery = new Discovery(kubectl);
    const served = builtInKind(type) ?? (await discovery.exactly(type));
    const namespace = served?.isNamespaced === false ? undefined : own || home;
    return new ChartHook(manifest, { ...type, name, namespace }, kubectl, discovery, stack);
  }

  private constructor(
    readonly manifest: Fields,
    /** Where the hook has a `generateName`, its name is empty until it is created. */
    private identity: Identity,
    private readonly kubectl: Kubectl,
    private readonly discovery: Discovery,
    private readonly stack: StackDescription,
  ) {}

  get key(): string {
    return workloadKey(this.identity);
  }

  async create(event: string, timeoutSeconds: number): Promise<void> {
    const isNamed = this.identity.name !== "";
    const old = isNamed ? await this.read() : undefined;
    const owner = old && ownerOf(old);
    if (owner && !isSameOwner(owner, this.stack.ownership.owner)) {
      throw new UserError(
        `the hook ${this.key} would overwrite an object of ${describeOwner(owner)}; rename one of them`,
      );
    }
    // What has run cannot run again, so it goes whatever its policy says.
    if (old && (this.runs || hasDeletePolicy(this.manifest, "before-hook-creation"))) await this.delete(timeoutSeconds);

    const verb = isNamed ? ["apply", "--server-side", "--force-conflicts"] : ["create"];
    const args = [...verb, `--field-manager=${FIELD_MANAGER}`, "--validate=false", "--filename=-", "--output=json"];
    const created = await this.kubectl
      .json<LiveObject>(args, { input: JSON.stringify(this.sent) })
      .catch((error: unknown) => {
        throw error instanceof ClusterError ? this.failure(`was refused: ${this.masked(error.output)}`) : error;
      });
    this.identity = { ...this.identity, name: created.metadata.name };
    printProgress(`${this.key}: ${this.runs ? "started" : "created"} as a ${event} hook`);
  }

  /** Waits for a Job or a Pod to end. Any other hook has finished once it exists. */
  async finished(timeoutSeconds: number): Promise<void> {
    if (!this.runs) return;
    await waitFor(timeoutSeconds, async () => {
      const live = await this.read();
      if (!live) throw this.failure("was deleted before it had finished");
      if (live.status?.phase === "Succeeded" || conditionOf(live, "Complete")?.status === "True") return undefined;
      const failed = conditionOf(live, "Failed");
      if (live.status?.phase === "Failed" || failed?.status === "True") {
        throw this.failure(`failed: ${oneLine(failed?.message ?? "its pod ended with an error")}`);
      }
      const { message, page } = this.failure(`has not finished after ${timeoutSeconds}s, the stack's readyTimeout`);
      return new NotYet(message, page);
    });
  }

  /** Unlike Helm, it keeps a hook that holds data. */
  async delete(timeoutSeconds?: number): Promise<void> {
    if (workloadHoldsData(this.identity, this.manifest)) return;
    await this.kubectl.text(["delete", "--filename=-", "--ignore-not-found"], { input: this.stub, timeoutSeconds });
  }

  private get runs(): boolean {
    return ["Job", "Pod"].includes(qualifiedKind(this.identity));
  }

  private get sent(): unknown {
    const placed = withValueAt(this.manifest, ["metadata", "namespace"], this.identity.namespace);
    const ttl = this.runs ? valueAt(placed, TTL) : undefined;
    return typeof ttl === "number" ? withValueAt(placed, TTL, Math.max(ttl, SHORTEST_TTL_SECONDS)) : placed;
  }

  private get stub(): string {
    const { apiVersion, kind, name, namespace } = this.identity;
    return JSON.stringify({ apiVersion, kind, metadata: { name, namespace } });
  }

  private async read(): Promise<LiveObject | undefined> {
    const { key } = this;
    return (await readClusterObjects(this.kubectl, [{ ...this.identity, key }], this.discovery)).get(key);
  }

  private masked(output: string): string {
    const sensitiveFields = secretPaths(this.manifest).map((path) => path.join("."));
    const subject = { key: this.key, after: { ...this.identity, body: this.manifest, sensitiveFields } };
    return oneLine(masker(secretsOf([subject], this.stack.platform, []), namesOf([subject]))(output));
  }

  private failure(what: string): UserError {
    return new UserError(
      `the chart's hook ${this.key} ${what}\nFix the cause, and deploy to run the hooks again.`,
      "workloads.md#hooks",
    );
  }
}
