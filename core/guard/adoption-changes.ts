import { type Fields, isFields } from "../basics/values";
import type { ObjectDescription, StackDescription } from "../contract/stack-description";
import type { LiveObject } from "../kubernetes/live-object";
import { differences, formatSteps } from "../review/compare";
import { kindOf, manifestField, withDefaults } from "../terraform/subject";
import { readTemplate } from "../terraform/template";
import { versionsOf } from "../review/versions";

/**
 * The fields outside `metadata` that a deploy would change in an object that is not in the state. `template` is its
 * `yaml_body`. A value that only Terraform knows, and that is not in `variables`, counts as unchanged.
 */
export function adoptionChanges(
  stack: StackDescription,
  object: ObjectDescription,
  template: string,
  variables: Fields,
  live: LiveObject,
): string[] {
  const body = readTemplate(template, object.address, variables);
  const serverSide = stack.cluster === undefined ? undefined : { force: false };
  const after = { ...object, body: isFields(body) ? body : {}, sensitiveFields: [], serverSide };
  const { current = {}, result = {} } = versionsOf({ key: object.key, action: "create", after, live });
  const kind = kindOf(object);
  const compared = (content: Fields): Fields => ({ ...withDefaults(kind, content, stack.platform), metadata: {} });
  return differences(compared(current), compared(result), manifestField(kind)).map(({ steps }) => formatSteps(steps));
}
