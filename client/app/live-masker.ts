import { valueAt } from "../../core/basics/values";
import type { LiveObject } from "../../core/kubernetes/live-object";
import { type Mask, masker, namesOf, secretsOf } from "../../core/secrets/masking";
import { textsOf } from "../../core/terraform/manifest";
import type { SynthesizedStack } from "./synthesized";

/** Masks the live objects' secrets in the platform's messages, since a Helm error may quote a value. */
export function liveMasker({ description, config }: SynthesizedStack, live: ReadonlyMap<string, LiveObject>): Mask {
  const subjects = description.objects.flatMap((object) => {
    const body = live.get(object.key);
    const sensitiveFields = textsOf(valueAt(config, ["resource", ...object.address.split("."), "sensitive_fields"]));
    return body ? [{ key: object.key, before: { ...object, body, sensitiveFields } }] : [];
  });
  const declared = new Set(subjects.map(({ key }) => key));
  const others = [...live].flatMap(([key, object]) => {
    const { apiVersion, kind, metadata } = object;
    const before = { apiVersion, kind, name: metadata.name, body: {}, sensitiveFields: [] };
    return declared.has(key) ? [] : [{ key, before, live: object }];
  });
  const all = [...subjects, ...others];
  return masker(secretsOf(all, description.platform, []), namesOf(all));
}
