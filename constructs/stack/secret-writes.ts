import { type Fields, listAt, mergeFields, valueAt } from "../../core/basics/values";
import { GATE, writeStepName } from "../../core/contract/addresses";
import type { WriteQuery } from "../../core/contract/guard-hooks";
import { hookCommand } from "../terraform/hook";
import { interpolated, literal } from "../terraform/text";
import type { DeclaredObject } from "./declared";
import { hasNewRevision, isDue } from "./guard";
import type { GuardValues } from "./guard-values";

// When the API refuses a client-side apply, the provider's error quotes the whole request. So a step of ours writes each
// manifest that holds a secret, and leaves the provider nothing to send. The gate cannot do that: it would write before
// what the object depends on, and under `-target` it would write objects that Terraform leaves alone.

/** Arguments with which the provider does not send the body as a plain client-side apply. */
const OTHER_WRITES = [["server_side_apply"], ["force_new"], ["override_namespace"], ["lifecycle", "ignore_changes"]];

/** The configuration with a step just before each object that needs one. */
export function withSecretWrites(
  config: Fields,
  objects: readonly DeclaredObject[],
  { revisions }: GuardValues,
  caData: string,
): Fields {
  const locals: Record<string, WriteQuery> = {};
  const external: Record<string, Fields> = {};
  const manifests: Record<string, Fields> = {};
  for (const { address, key, rendered } of objects) {
    const block = valueAt(config, ["resource", ...address.split(".")]);
    const { holdsSecret, yamlBody, revision } = rendered.body;
    if (!holdsSecret || OTHER_WRITES.some((path) => valueAt(block, path))) continue;

    const name = writeStepName(address);
    const prerequisites = listAt(block, ["depends_on"]);
    // As for the gate: a `count` must be known, and only Terraform can tell whether a late value has changed.
    const isLate =
      typeof revision !== "string" && [revisions.gate, revisions.ready].some((late) => literal(key) in late);
    const at = isLate
      ? `${isDue(name)} || ${hasNewRevision(key, revision.expression)} ? timestamp() : ""`
      : "timestamp()";
    locals[name] = { caData, key: literal(key), at: interpolated(at), body: yamlBody };
    external[name] = {
      count: isLate ? 1 : interpolated(`${isDue(name)} ? 1 : 0`),
      program: hookCommand("tenant/write"),
      // A plan prints the query of a data source that it has not read.
      query: interpolated(`sensitive(local.${name})`),
      depends_on: [GATE, ...prerequisites],
    };
    manifests[address.split(".")[1] ?? ""] = { depends_on: [...prerequisites, `data.external.${name}`] };
  }
  if (Object.keys(locals).length === 0) return config;
  return mergeFields(config, { locals, data: { external }, resource: { kubectl_manifest: manifests } });
}
