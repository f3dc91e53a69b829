import { ignoring } from "../../client/api/failures";
import type { Kubectl } from "../../client/api/kubectl";
import { patchObject } from "../../client/api/stack-objects";
import type { Fields } from "../../core/basics/values";
import { FORMER_SECRETS_ANNOTATION } from "../../core/contract/annotations";
import type { StackDescription } from "../../core/contract/stack-description";
import type { Candidate } from "../../core/guard/facts";
import { rememberSecrets } from "../../core/secrets/former-secrets";
import { secretsOf } from "../../core/secrets/masking";
import { textsOf } from "../../core/terraform/manifest";

/** Has an object remember the secrets that a write is about to take out of its spec, so that messages stay masked. */
export async function noteFormerSecrets(kubectl: Kubectl, stack: StackDescription, write: Candidate): Promise<void> {
  const { object, held, live } = write;
  // An update of an object that is being deleted would remove it at once, without its uninstall.
  if (!live || live.metadata.deletionTimestamp) return;
  const sensitiveFields = [held?.attributes, object.block].flatMap((block) => textsOf(block?.sensitive_fields));
  const findSecrets = ({ spec }: Fields): string[] =>
    secretsOf([{ key: object.key, before: { ...object, body: { spec }, sensitiveFields } }], stack.platform, []);
  const annotation = rememberSecrets(live, findSecrets(live), findSecrets(object.manifest), stack.tenant);
  if (annotation === undefined) return;
  // If the API refuses this, it refuses the write too, and the secrets stay. It reports most refusals as its own failure.
  await patchObject(kubectl, live, { metadata: { annotations: { [FORMER_SECRETS_ANNOTATION]: annotation } } }).catch(
    ignoring("refused", "forbidden", "absent", "unavailable"),
  );
}
