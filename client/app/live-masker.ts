import { childOf, type Fields, isFields, valueAt } from "../../core/basics/values";
import { lastAppliedManifest } from "../../core/kubernetes/apply";
import type { LiveObject } from "../../core/kubernetes/live-object";
import { formerSecretsFinder } from "../../core/secrets/former-secrets";
import { type Mask, masker, namesOf, secretsOf } from "../../core/secrets/masking";
import { textsOf } from "../../core/terraform/manifest";
import type { Subject } from "../../core/terraform/subject";
import { terraformVariable } from "../api/access";
import type { SynthesizedStack } from "./synthesized";

/**
 * Masks secrets in the platform's messages, since a Helm error may quote a value: those that the live objects have or
 * once had, those of the manifests that are being `sent`, and the stack's sensitive variables.
 */
export function liveMasker(
  stack: SynthesizedStack,
  live: ReadonlyMap<string, LiveObject>,
  sent: ReadonlyMap<string, LiveObject> = new Map(),
): Mask {
  const { platform, tenant } = stack.description;
  const declared = indexDeclared(stack);
  const subjects = [...live, ...sent].flatMap(([key, object]) => asSubjects(key, object, declared.get(key)));
  const secrets = [...secretsOf(subjects, platform, []), ...readSensitiveVariables(stack.config)];
  const names = namesOf(subjects);
  const [mask, findFormer] = [masker(secrets, names), formerSecretsFinder([...live.values()], tenant)];
  return (text) => {
    const former = findFormer(text);
    return (former.length > 0 ? masker([...secrets, ...former], names) : mask)(text);
  };
}

/** By key, the `sensitive_fields` of each declared object. */
function indexDeclared({ description, config }: SynthesizedStack): Map<string, string[]> {
  return new Map(
    description.objects.map(({ key, address }) => [
      key,
      textsOf(valueAt(config, ["resource", ...address.split("."), "sensitive_fields"])),
    ]),
  );
}

/** An object as it is, and as it was last applied, which has the password that the dashboard has replaced. */
function asSubjects(key: string, object: LiveObject, sensitiveFields: readonly string[] | undefined): Subject[] {
  const { apiVersion, kind, metadata } = object;
  const identity = { apiVersion, kind, name: metadata.name, namespace: metadata.namespace };
  // Nothing says which values of another's object are secret, so a doubtful one counts too.
  if (!sensitiveFields) return [{ key, before: { ...identity, body: {}, sensitiveFields: [] }, live: object }];
  return [object, lastAppliedManifest(object) ?? {}].map((body) => ({
    key,
    before: { ...identity, body, sensitiveFields },
  }));
}

function readSensitiveVariables({ variable }: Fields): string[] {
  return Object.entries(isFields(variable) ? variable : {})
    .filter(([, block]) => childOf(block, "sensitive") === true)
    .flatMap(([name]) => terraformVariable(name) ?? []);
}
