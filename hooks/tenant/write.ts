import { tenantAccess } from "../../client/api/access";
import { ClusterError } from "../../client/api/failures";
import { Kubectl } from "../../client/api/kubectl";
import { readTenantObject } from "../../client/api/tenant-objects";
import { NotYet, waitFor } from "../../client/api/wait";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { oneLine } from "../../client/process/terminal";
import { UserError } from "../../core/basics/user-error";
import { revisionIn } from "../../core/contract/annotations";
import type { WriteQuery } from "../../core/contract/guard-hooks";
import type { LiveObject } from "../../core/kubernetes/live-object";
import { parseBodyJson } from "../../core/yaml/body-json";
import { answerQuery } from "../lib/hook";

/** As the provider applies: with no validation, and with a JSON merge patch. */
const APPLY = ["apply", "--validate=false", "--openapi-patch=false", "--filename=-"];

const KUBECTL_PREFIX = /^(?:Error from server(?: \(\w+\))?: |error when \w+ "STDIN": )+/m;

const RETRY_SECONDS = 3;
const CACHE_SECONDS = 30;

/** Applies a manifest that holds a secret just before the provider does, and masks what the API says if it refuses. */
async function write({ at, key, body, caData }: WriteQuery, stack: SynthesizedStack): Promise<Record<string, string>> {
  if (at === "") return {};
  const kubectl = new Kubectl(tenantAccess(stack.description, caData));
  const manifest = parseBodyJson(body) as LiveObject;
  const read = (): Promise<LiveObject | undefined> =>
    readTenantObject(kubectl, stack.description.tenant, manifest.kind, manifest.metadata.name);
  try {
    // The first line makes kubectl read the body as YAML, as the provider does.
    await waitFor(RETRY_SECONDS, () => kubectl.text(APPLY, { input: `---\n${body}` }));
  } catch (error) {
    if (!(error instanceof ClusterError) || error.reason === "signedOut") throw error;
    const [{ liveMasker }, live] = await Promise.all([
      import("../../client/app/live-masker.js"),
      read().catch(() => undefined),
    ]);
    const mask = liveMasker(stack, new Map(live ? [[key, live]] : []), new Map([[key, manifest]]));
    throw new UserError(`${key}: ${oneLine(mask(error.output).replace(KUBECTL_PREFIX, ""))}`);
  }

  // The API reads from a cache. If the provider found the old object there, it would send everything again.
  await waitFor(CACHE_SECONDS, async (isLast) => {
    const isVisible = revisionIn((await read())?.metadata.annotations) === revisionIn(manifest.metadata.annotations);
    return isVisible || isLast ? undefined : new NotYet(`${key} is not visible yet`);
  });
  return {};
}

answerQuery<"tenant/write">(write);
