import { canonicalJson, type Fields, hasDeferred, isFields, valueAt } from "../../basics/values";
import { asWritten } from "../../contract/annotations";
import type { ObjectDescription } from "../../contract/stack-description";
import type { LiveObject } from "../../kubernetes/live-object";
import { parseYaml } from "../../yaml/parse";
import { providerSeesDrift } from "../../terraform/fingerprint";
import { type Handover, handoverOf } from "./handover";
import { assumeUnchanged, readTemplate } from "../../terraform/template";

/** What a plan knows about one object of a workload stack. */
export interface Candidate {
  readonly object: ObjectDescription;
  /** Its `kubectl_manifest` in the configuration. */
  readonly block: Fields;
  /** Its `yaml_body`, unless that has a value which only the apply will know. */
  readonly body?: string;
  /** The attributes of its `kubectl_manifest` in the state. */
  readonly held?: Fields;
  readonly live?: LiveObject;
}

/** An object that the deploy sends to the cluster. */
export interface Write extends Candidate {
  /** Left out where a value is unknown and has no earlier one to stand for it. */
  readonly manifest?: Fields;
  readonly handover?: Handover;
}

/** The write that the provider will make, if any: it sends a manifest that has changed, or whose object has. */
export function writeOf(candidate: Candidate): Write | undefined {
  const { object, block, body, held, live } = candidate;
  if (held && live && valueAt(block, ["lifecycle", "ignore_changes"]) !== undefined) return undefined;
  const recorded = held && read(held.yaml_body, object);
  const manifest = body === held?.yaml_body && recorded ? recorded : desired(candidate, recorded ?? live);
  if (held && recorded && live) {
    const isSame = body === undefined ? isSameContent(manifest, recorded) : body === held.yaml_body;
    const [uid, fingerprint] = [String(held.uid), String(held.yaml_incluster)];
    const deployed = { ...object, body: recorded, sensitiveFields: [], uid, fingerprint };
    if (isSame && !providerSeesDrift(deployed, live, object.ignoreFields)) return undefined;
  }
  const handover = live && handoverOf(object, manifest, live);
  return { ...candidate, manifest: hasDeferred(manifest) ? undefined : manifest, handover };
}

function desired({ object, block, body }: Candidate, earlier: Fields | undefined): Fields {
  if (body !== undefined) return read(body, object);
  const written = readTemplate(String(block.yaml_body), object.address);
  // The revision is unknown too, and goes with the stack's other annotations.
  return assumeUnchanged(asWritten(isFields(written) ? written : {}), earlier) as Fields;
}

function isSameContent(manifest: Fields, recorded: Fields): boolean {
  return canonicalJson(manifest) === canonicalJson(asWritten(recorded));
}

function read(body: unknown, { address }: ObjectDescription): Fields {
  const manifest = parseYaml(String(body), address);
  return isFields(manifest) ? manifest : {};
}
