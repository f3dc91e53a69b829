import { canonicalJson, childOf, isFields, isList, mapValues, valueAt } from "../../../core/basics/values";
import { digestOf, writtenObjects } from "../../../core/review/digest";
import { MARKS, type Report } from "../../../core/review/report";
import { formulasOf } from "../../../core/terraform/template";
import type { SynthesizedStack } from "../../../client/app/synthesized";
import { textOf } from "../../../core/terraform/manifest";
import type { Change, Plan } from "../../../core/terraform/plan-json";

export type DigestedReport = Report & { readonly digest: string };

/** Adds the digest, which also covers the code behind what the report only names or masks. */
export function withDigest(report: Report, { config, description }: SynthesizedStack, plan: Plan): DigestedReport {
  const written = writtenObjects(report);
  const formulas = description.objects
    .filter(({ key }) => written.has(key))
    .map(({ key, address }): [string, unknown] => {
      const template = textOf(valueAt(config, ["resource", ...address.split("."), "yaml_body"]));
      return [key, formulasOf(template ?? "", address)];
    });

  const planned = new Map([
    ...(plan.resource_changes ?? []).map(({ address, change }) => [address, change] as const),
    ...Object.entries(plan.output_changes ?? {}).map(([name, change]) => [`output.${name}`, change] as const),
  ]);
  const resources = report.resources.map(({ address }): [string, unknown] => {
    const change = planned.get(address);
    return [address, [blockOf(config, address), change && newValues(change)]];
  });
  return { ...report, digest: digestOf(report, Object.fromEntries([...formulas, ...resources])) };
}

/** The code of a resource or an output, or of the module that it is in, wherever the project is checked out. */
function blockOf(config: unknown, address: string): string {
  const [type = "", name = ""] = address.split(/[.[]/);
  const block = valueAt(config, type === "module" || type === "output" ? [type, name] : ["resource", type, name]);
  const code = canonicalJson({ ...(isFields(block) ? block : {}), "//": undefined });
  return code.replaceAll(JSON.stringify(process.cwd()).slice(1, -1), ".");
}

/** The attributes that change, without their sensitive parts. */
function newValues({ before, after, after_sensitive: sensitive }: Change): unknown {
  const shown = masked(after, sensitive);
  if (!isFields(after) || !isFields(shown)) return shown;
  const isChanged = (name: string): boolean => canonicalJson(childOf(before, name)) !== canonicalJson(after[name]);
  return Object.fromEntries(Object.entries(shown).filter(([name]) => isChanged(name)));
}

function masked(value: unknown, sensitive: unknown): unknown {
  if (sensitive === true) return MARKS.secret;
  if (isList(value)) return value.map((item, index) => masked(item, childOf(sensitive, index)));
  return isFields(value) ? mapValues(value, (child, key) => masked(child, childOf(sensitive, key))) : value;
}
