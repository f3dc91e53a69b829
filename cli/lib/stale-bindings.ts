import { tenantAccess } from "../../client/api/access";
import { readBinding } from "../../client/api/binding";
import { Kubectl } from "../../client/api/kubectl";
import { readTenantSecret } from "../../client/api/tenant-secrets";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { childOf, valueAt } from "../../core/basics/values";
import { BOOKKEEPING } from "../../core/contract/addresses";
import type { TenantSecretQuery } from "../../core/contract/cluster-hooks";
import { liveValueAt } from "../../core/contract/generated-places";
import { fromJson } from "../../core/contract/json";
import type { BindingQuery } from "../../core/contract/reference-hooks";
import type { LiveObject } from "../../core/kubernetes/live-object";
import { findComputedPlaces } from "../../core/terraform/template";
import { secretPaths } from "../../core/workload/secrets";

/** A whole value that is one result of a binding's or a `tenantSecret`'s data source. */
const COPIED = new RegExp(
  String.raw`^\S+ jsonencode data\.external\.((?:${BOOKKEEPING.binding}|${BOOKKEEPING.tenantSecret})\w+)\.result[. ]([\w-]+) *$`,
);

type Values = Readonly<Record<string, string | undefined>>;

/** By key, what is wrong with each Secret of a workload stack that holds credentials which the tenant has since changed. */
export async function findStaleBindings(
  stack: SynthesizedStack,
  live: ReadonlyMap<string, LiveObject>,
): Promise<Map<string, string>> {
  const { description, config } = stack;
  const stale = new Map<string, string>();
  for (const { key, address } of description.objects) {
    const secret = live.get(key);
    if (!secret || secretPaths(secret).length === 0) continue;
    const template = String(valueAt(config, ["resource", ...address.split("."), "yaml_body"]));
    const sources = new Map<string, Values>();
    const differing: string[] = [];
    for (const { path, references } of findComputedPlaces(template)) {
      const [, source, result = ""] = COPIED.exec(references) ?? [];
      const copy = source === undefined ? undefined : liveValueAt(secret, {}, path);
      if (source === undefined || copy === undefined) continue;
      if (!sources.has(source)) sources.set(source, await readSource(stack, source));
      if (copy !== childOf(sources.get(source), result)) differing.push(result);
    }
    // Another user or database is an edit of the code that has not been deployed yet.
    if (differing.includes("user") || differing.every((result) => result === "uri")) continue;
    stale.set(
      key,
      `is stale: it lacks the service's current credentials; run \`cdktf-devspace deploy ${description.name}\``,
    );
  }
  return stale;
}

/** The result that a data source would give now, as far as the tenant still has it. */
async function readSource({ description, config }: SynthesizedStack, source: string): Promise<Values> {
  const kubectl = new Kubectl(tenantAccess(description));
  const query = valueAt(config, ["data", "external", source, "query"]);
  if (source.startsWith(BOOKKEEPING.binding)) {
    const service = fromJson((query as BindingQuery).service);
    const outcome = await readBinding(kubectl, description, service);
    return "values" in outcome ? outcome.values : { user: service.login.user };
  }
  const { name, key } = query as TenantSecretQuery;
  return { value: (await readTenantSecret(kubectl, description.tenant, name))?.[key] };
}
