import { objectKey } from "../../core/contract/keys";
import { type Fields, valueAt } from "../../core/basics/values";
import { MANIFEST_TYPE, tenantLogicalId } from "../../core/contract/addresses";
import { apiVersionOf } from "../../core/platform/groups";
import type { Stray } from "../../core/terraform/recorded";
import { instancesIn } from "../../core/terraform/state-file";
import { vacatedAddresses } from "../app/synthesized";

const MANIFEST_ADDRESS = new RegExp(String.raw`^(module\.[\w-]+(\[.*\])?\.)*${MANIFEST_TYPE}\.`);

/** The tenant objects that a state file holds at addresses that `config` does not declare, move or remove. */
export function straysIn(state: unknown, config: Fields): Stray[] {
  const handled = vacatedAddresses(config, "moved", "removed");
  return instancesIn(state).flatMap(({ address, attributes }) => {
    const block = address.split(/[.[]/, 2);
    const isDeclared = valueAt(config, block[0] === "module" ? block : ["resource", ...block]) !== undefined;
    if (!MANIFEST_ADDRESS.test(address) || isDeclared || handled.has(address)) return [];
    const [kind, name] = [String(attributes.kind), String(attributes.name)];
    const isOurs = address === `${MANIFEST_TYPE}.${tenantLogicalId(kind, name)}`;
    return attributes.api_version !== apiVersionOf(kind) || isOurs
      ? []
      : [{ address, kind, key: objectKey(kind, name) }];
  });
}
