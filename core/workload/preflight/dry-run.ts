import { canonicalJson, type Fields, isFields, valueAt, withValueAt } from "../../basics/values";
import { isMarkedAdopted } from "../../contract/owner";
import { builtInKind, CRD, qualifiedKind } from "../../kubernetes/built-in-kinds";
import { definedKind, definitionOf } from "../../kubernetes/definition";
import { keysIn, managedFieldsOf } from "../../kubernetes/field-set";
import { FIELD_MANAGER } from "../../contract/annotations";
import { ACCEPTED, type Answer } from "./api-answers";
import type { Write } from "./writes";

/** `force` is an apply that takes over the fields of other managers. */
export type Verb = "apply" | "force" | "create";

/** Sends a manifest to a managed cluster as a dry run. */
export type Ask = (verb: Verb, manifest: Fields) => Promise<Answer>;

/** What stands in the way of a write. `reason` has the API's words, which can quote a secret. */
export type Obstacle = { readonly write: Write } & ({ readonly reason: string } | { readonly needsReplacement: true });

/** Kinds that decide what the API admits: in the whole cluster, or in one namespace. */
const CLUSTER_RULES = /(WebhookConfiguration|AdmissionPolicy|AdmissionPolicyBinding)$/;
const NAMESPACE_RULES = /^(Namespace|LimitRange|ResourceQuota)$/;

/** Asks the cluster about each write of a deploy, allowing for what the same deploy does first. */
export class DryRun {
  /** The kinds whose schema the deploy changes. */
  private readonly redefined: ReadonlySet<string>;

  constructor(
    private readonly writes: readonly Write[],
    /** The namespaces that exist. */
    private readonly namespaces: ReadonlySet<string>,
    private readonly ask: Ask,
  ) {
    this.redefined = new Set(writes.flatMap(redefinedKind));
  }

  async obstacles(): Promise<Obstacle[]> {
    const found = await Promise.all(this.writes.map((write) => this.obstacleTo(write)));
    return found.filter((obstacle) => obstacle !== undefined);
  }

  private async obstacleTo(write: Write): Promise<Obstacle | undefined> {
    const { object, manifest } = write;
    if (!manifest || this.redefined.has(qualifiedKind(object))) return undefined;
    if (object.namespace !== undefined && !this.namespaces.has(object.namespace)) {
      // Validation is the same in every namespace. Policies, and an object of the same name, are not.
      const answer = await this.ask("force", withValueAt(manifest, ["metadata", "namespace"], "default") as Fields);
      const words = answer.type === "invalid" && answer.words.replace("(default/", `(${object.namespace}/`);
      return words ? { write, reason: `the API refuses it: ${words}` } : undefined;
    }

    let answer = await this.answerTo(write, manifest);
    if (answer.type === "immutable" && write.live) {
      const asNew = await this.ask("create", manifest);
      if (asNew.type === "accepted") return replacement(write, answer.words);
      answer = asNew;
    }
    if (answer.type === "accepted" || (answer.type === "denied" && this.mayBeAdmitted(write, answer.words))) {
      return undefined;
    }
    const remedy = "; to take those fields over, set forceConflicts: true, or else leave them out of the manifest";
    return { write, reason: `the API refuses it: ${answer.words}${answer.type === "conflict" ? remedy : ""}` };
  }

  /** A dry run sees the object as it is before the handover, so a refusal that the handover would lift is checked another way. */
  private async answerTo({ object, handover }: Write, manifest: Fields): Promise<Answer> {
    if (object.isReplacedOnChange) return this.ask("create", manifest);
    let answer = await this.ask(object.block.force_conflicts === true ? "force" : "apply", manifest);
    if (!handover) return answer;
    if (answer.type === "conflict" && answer.fields.every((field) => handover.released.includes(field))) {
      answer = await this.ask("force", manifest);
    }
    return answer.type === "invalid" && (await this.ask("create", manifest)).type === "accepted" ? ACCEPTED : answer;
  }

  /** Whether the deploy changes the rules that denied a write, or writes an object that the denial names. */
  private mayBeAdmitted({ object: denied }: Write, words: string): boolean {
    const named = new Set(words.split(/[^\w.-]+/));
    const ownMention = `"${denied.name}" is forbidden`;
    return this.writes.some(({ object }) => {
      if (object === denied) return false;
      const namespace = object.kind === "Namespace" ? object.name : object.namespace;
      if (CLUSTER_RULES.test(object.kind)) return true;
      if (NAMESPACE_RULES.test(object.kind)) return namespace === denied.namespace;
      if (object.name !== denied.name) return named.has(object.name);
      return /not found/.test(words.replace(ownMention, ""));
    });
  }
}

function redefinedKind({ object, manifest, live }: Write): string[] {
  const definition = qualifiedKind(object) === CRD ? definitionOf(manifest ?? live ?? {}) : undefined;
  const [declared, served] = [manifest, live].map((crd) => canonicalJson(valueAt(crd, ["spec", "versions"])));
  return definition && declared !== served ? [definedKind(definition)] : [];
}

function replacement(write: Write, words: string): Obstacle {
  const loss = lossByReplacement(write);
  if (loss === undefined) return { write, needsReplacement: true };
  const remedy = "Undo the change, give the object a new name, or delete it yourself and deploy again";
  return { write, reason: `only a replacement can make this change (${words}), and ${loss}. ${remedy}` };
}

/** Why the deploy must not, or cannot, delete the object and make it again. */
function lossByReplacement({ object, held, live }: Write): string | undefined {
  if (object.holdsData) return "the object holds data";
  if (!builtInKind(object)) return "a custom resource may hold data";
  if (live?.spec?.type === "LoadBalancer") return "the Service would lose its address";
  if (!held || !live || isMarkedAdopted(live)) return "this stack did not make the object";
  const foreignKeys = managedFieldsOf(live)
    .filter(({ manager }) => manager !== FIELD_MANAGER)
    .flatMap(({ fieldsV1 }) => keysIn(fieldsV1, "data"));
  if (isFields(live.data) && foreignKeys.length > 0) return "the object holds data that someone else has written";
  // The provider replaces an object only for a change of its body.
  if (object.body === undefined) return "the manifest has a value that is known only after apply";
  return object.body === held.attributes.yaml_body ? "Terraform has already recorded this manifest as sent" : undefined;
}
