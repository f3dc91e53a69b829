import { isList } from "../basics/values";
import type { StackDescription } from "../contract/stack-description";
import { masker, namesOf, secretsOf } from "./masking";
import { leavesOf } from "./conceal";
import { readTemplate } from "../terraform/template";
import type { Write } from "../workload/preflight/writes";

/** The API can quote a whole pod template. */
const QUOTED_STRUCTURE = /Invalid value: (?:\{.*\}|\w+\.\w+\{.*\}): /g;

/** What the API said of a write, on one line and without the object's secrets. */
export function maskedReason(reason: string, write: Write, { platform }: StackDescription): string {
  const { object, manifest: body = {}, live } = write;
  const { block } = object;
  const sensitiveFields = isList(block.sensitive_fields) ? block.sensitive_fields.map(String) : [];
  const literals = leavesOf(readTemplate(String(block.yaml_body), object.address));
  const subject = { key: object.key, after: { ...object, body, sensitiveFields, literals }, live };
  const mask = masker(secretsOf([subject], platform, []), namesOf([subject]));
  return mask(reason.replace(QUOTED_STRUCTURE, "")).replace(/\s+/g, " ");
}
