import fs from "node:fs";
import path from "node:path";
import { childOf, type Fields, isFields } from "../../core/basics/values";
import { builtInKind, type ObjectType } from "../../core/kubernetes/built-in-kinds";
import { ApiError } from "../../sandbox/api-client";
import { type ApiServer, startApiServer, startEtcd } from "../../sandbox/servers/api-server";
import { createCertificates } from "../../sandbox/servers/certificates";
import { Server } from "../../sandbox/servers/server";
import { toolPath } from "../../sandbox/tools";
import { Answers, digestOf, type Folders } from "./cache";

/** These would look for the namespace and its limits, which do not exist. */
const UNUSED_ADMISSION = [
  ...["ServiceAccount", "MutatingAdmissionWebhook", "ValidatingAdmissionWebhook"],
  ...["NamespaceLifecycle", "ResourceQuota", "LimitRanger", "PodSecurity"],
];

const NAMESPACE = "oracle";
const MOST_ATTEMPTS = 5;

/** Asks a plain kube-apiserver of its own whether it would take an object. The server starts when first needed. */
export class DryRun {
  private readonly answers: Answers<string>;
  private readonly asked = new WeakMap<Fields, Promise<string>>();
  private server?: Promise<ApiServer>;

  constructor(private readonly folders: Folders) {
    this.answers = new Answers(folders.cache, "dry-run", toolPath("kube-apiserver"));
  }

  /** Why Kubernetes refuses the object, or empty text. */
  refusalOf(object: Fields): Promise<string> {
    const refusal = this.asked.get(object) ?? this.ask(object);
    this.asked.set(object, refusal);
    return refusal;
  }

  async close(): Promise<void> {
    const started = await this.server?.catch(() => undefined);
    started?.api.close();
    started?.gate.close();
    await Server.stopAll();
  }

  private async ask(object: Fields): Promise<string> {
    const { apiVersion, kind, metadata } = object;
    if (typeof apiVersion !== "string" || typeof kind !== "string" || !isFields(metadata)) {
      return "a document is not an object";
    }
    const named = { ...metadata, namespace: undefined };
    // The server lacks the operators' kinds. Their metadata has the same rules as a ConfigMap's.
    const sent = builtInKind({ apiVersion, kind })
      ? { ...object, apiVersion, kind, metadata: named }
      : { apiVersion: "v1", kind: "ConfigMap", metadata: named };
    const key = digestOf(JSON.stringify(sent));
    const refusal = this.answers.get(key) ?? (await this.send(sent));
    if (this.answers.get(key) === undefined) this.answers.set(key, refusal);
    return refusal && `${kind}: ${refusal}`;
  }

  private async send(object: ObjectType, attempt = 1): Promise<string> {
    const { api } = await (this.server ??= this.start());
    try {
      await api.send("POST", `${collectionOf(object)}?dryRun=All`, object);
      return "";
    } catch (error) {
      // The server closes idle connections while Helm renders a long batch.
      const isReset = (error as NodeJS.ErrnoException).code === "ECONNRESET";
      if (isReset && attempt < MOST_ATTEMPTS) return this.send(object, attempt + 1);
      if (!(error instanceof ApiError) || ![400, 409, 422].includes(error.status)) throw error;
      // An object that the server itself has, such as a namespace, was valid up to there.
      if (error.status === 409) return "";
      const message = String(childOf(JSON.parse(error.body), "message"));
      return message.replace(/^.*?(is invalid|cannot be handled as an? \w+): /s, "").slice(0, 400);
    }
  }

  private async start(): Promise<ApiServer> {
    const directory = path.join(this.folders.scratch, "server");
    fs.mkdirSync(directory);
    const [certificates, etcdSocket] = await Promise.all([createCertificates(directory), startEtcd(directory)]);
    const flags = { "disable-admission-plugins": UNUSED_ADMISSION.join(), "allow-privileged": true };
    return startApiServer({ directory, certificates, etcdSocket, flags });
  }
}

function collectionOf(type: ObjectType): string {
  const plural = `${type.kind.toLowerCase().replace(/y$/, "ie").replace(/ss$/, "sse").replace(/s$/, "")}s`;
  const scope = builtInKind(type)?.isNamespaced ? `/namespaces/${NAMESPACE}` : "";
  return `${type.apiVersion === "v1" ? "/api" : "/apis"}/${type.apiVersion}${scope}/${plural}`;
}
