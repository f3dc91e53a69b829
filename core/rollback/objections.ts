import { Deferred, type Fields, formatPath, hasDeferred } from "../basics/values";
import type { StackDescription } from "../contract/stack-description";
import type { Facts } from "../guard/facts";
import type { Finding } from "../guard/finding";
import { judge } from "../guard/rules";
import { CRD, qualifiedKind } from "../kubernetes/built-in-kinds";
import { checkSpec } from "../platform/check/spec";
import { type Difference, formatSteps } from "../platform/differences";
import { lowered } from "../platform/kinds/common/edits";
import type { Platform } from "../platform/releases";
import type { Declared } from "../terraform/code";
import type { Held } from "../terraform/recorded";
import { kindOf, specOf } from "../terraform/subject";
import { type Change, holdsData } from "./changes";

// Why a rollback leaves something as it is. Each reason follows the name of an object or a field.

export const OLD_SECRET = "a rollback leaves every secret as it is";

const LEFT_ALONE = new Map([
  ["Secret", OLD_SECRET],
  ["Job", "an earlier Job would run again, on today's data"],
  [CRD, "an earlier schema can drop fields from the objects of its kind"],
]);

/** What speaks against any change of the object, whatever is live. */
export function objectToObject({ held, earlier }: Change, stack: StackDescription): string | undefined {
  const object = held ?? earlier;
  if (!object) return undefined;
  if (stack.ownership.forget.includes(object.key)) return "forget lists it";
  if (held && earlier && held.address !== earlier.address) return "its API version has changed since";
  return stack.cluster === undefined ? undefined : LEFT_ALONE.get(qualifiedKind(object));
}

/** An empty database that takes the place of a deleted one would look healthy, and the next deploy would delete it again. */
export function objectToCreating(earlier: Held, { code }: Facts): string | undefined {
  if (!holdsData(earlier, code.stack)) return undefined;
  return "it would come back without its data; declare it again, and restore a backup";
}

const VOLUME_SIZE = /\.(storage|\w*[sS]torage\.size|persistence\.size)$/;

/** What the guard does not say of these edits, or says only after a dry run. */
export function objectToEdits(edits: readonly Difference[], { code }: Facts): string | undefined {
  if (edits.some(({ before, after }) => hasDeferred(after) || before instanceof Deferred)) return OLD_SECRET;
  for (const { steps, before, after } of code.stack.cluster === undefined ? [] : edits) {
    if (VOLUME_SIZE.test(formatSteps(steps)) && lowered(before, after)) return "a volume cannot shrink";
    if (steps.includes("volumeClaimTemplates")) return "a StatefulSet's volumes cannot change";
  }
  return undefined;
}

/** What the guard would refuse, or call a loss, if the rollback did nothing else. Without `declared`, it deletes the object. */
export function askGuard({ key, held }: Change, declared: Declared | undefined, facts: Facts): string | undefined {
  const { code, state, live } = facts;
  const findings = judge({
    code: { ...code, objects: declared ? [declared] : [], kept: new Set() },
    state: { ...state, objects: held ? [held] : [] },
    // The dry runs were of other manifests. The plan repeats them.
    live: { ...live, marked: new Map(), cluster: live.cluster && { ...live.cluster, obstacles: [] } },
  });
  const concerns = ({ object }: Finding): boolean => object === key || object === `Namespace/${declared?.namespace}`;
  const found = findings.find((finding) => concerns(finding) && (finding.refused || finding.risk === "destroys"));
  if (!found) return undefined;
  // The rest of a message is the remedy for an edit of the code.
  const [message = ""] = found.message.split("; ");
  if (found.path === undefined) return `${found.object === key ? "it" : `${found.object}:`} ${message}`;
  return found.risk === "destroys" ? `otherwise ${message}` : message;
}

/** What synth would refuse in the spec of a known kind, such as a role of a user who is gone. */
export function findSpecErrors(object: Held, manifest: Fields, platform: Platform): string[] {
  const kind = kindOf(object);
  return (kind ? checkSpec(kind, object.name, specOf(manifest), platform, object.namespace) : [])
    .filter(({ severity }) => severity === "error")
    .map(({ path }) => `${formatPath(path)} would be invalid otherwise`);
}
