import { withProjectPaths } from "../../../core/basics/project-paths";
import { canonicalJson, childOf, isFields, valueAt } from "../../../core/basics/values";
import { BOOKKEEPING } from "../../../core/contract/addresses";
import { findCharts, valuesOutputName } from "../../../core/contract/chart-inputs";
import { CA_VARIABLE, TOKEN_VARIABLE } from "../../../core/contract/stack-description";
import { digestOf, writtenObjects } from "../../../core/review/digest";
import type { Report } from "../../../core/review/report";
import { versionsOf } from "../../../core/review/versions";
import { textOf } from "../../../core/terraform/manifest";
import { type Change, type Plan, variablesOf } from "../../../core/terraform/plan-json";
import type { Subject } from "../../../core/terraform/subject";
import { findComputedPlaces } from "../../../core/terraform/template";
import { parseBodyJson } from "../../../core/yaml/body-json";
import type { SynthesizedStack } from "../../../client/app/synthesized";
import { readText } from "./charts";

export type DigestedReport = Report & { readonly digest: string };

/** A report's inputs, which include secrets. */
export interface Reviewed {
  readonly stack: SynthesizedStack;
  readonly plan: Plan;
  readonly subjects: readonly Subject[];
}

/**
 * The data sources whose results a deploy may find changed, although its own change is the same: a chart generates
 * passwords anew until they are deployed, and the stack before it may have changed a service's credentials.
 */
const UNSETTLED = new RegExp(`\\.(?:${[BOOKKEEPING.chart, BOOKKEEPING.binding, BOOKKEEPING.tenantSecret].join("|")})`);

/** The digest of a report, and of all that the report only names or masks. */
export function digestReview(report: Report, reviewed: Reviewed, key: string): string {
  const { stack, plan, subjects } = reviewed;
  const written = writtenObjects(report);
  const addresses = new Map(stack.description.objects.map((object) => [object.key, object.address]));
  const objects = subjects
    .filter((subject) => written.has(subject.key))
    .map((subject): [string, unknown] => {
      const address = addresses.get(subject.key);
      const template = address && textOf(valueAt(stack.config, ["resource", ...address.split("."), "yaml_body"]));
      return [
        subject.key,
        [versionsOf(subject).current, template && coverTemplate(template, subject.after?.body, reviewed)],
      ];
    });

  const planned = new Map([
    ...(plan.resource_changes ?? []).map(({ address, change }) => [address, change] as const),
    ...Object.entries(plan.output_changes ?? {}).map(([name, change]) => [`output.${name}`, change] as const),
  ]);
  const resources = report.resources.map(({ address }): [string, unknown] => {
    const [block, change] = [blockOf(stack.config, address), planned.get(address)];
    const values = change && !UNSETTLED.test(block) ? newValues(change) : undefined;
    return [address, [block, readInputs(block, reviewed), values]];
  });
  const charts = coverCharts(report, reviewed);
  return digestOf(report, { ...Object.fromEntries([...objects, ...resources]), charts }, key);
}

/** Each chart that the deploy touches, with its files and its values. */
function coverCharts(report: Report, reviewed: Reviewed): unknown[] {
  const { config, description } = reviewed.stack;
  const written = writtenObjects(report);
  const touched = [...description.objects.filter(({ key }) => written.has(key)), ...(report.charts ?? [])];
  return findCharts(config)
    .filter(({ release }) => touched.some((other) => other.release === release))
    .map(({ release, chart, valuesFiles, recorded }) => {
      const planned = textOf(valueAt(reviewed.plan.output_changes, [valuesOutputName(release), "after", "code"]));
      const values = coverTemplate(recorded.code, planned && parseBodyJson(planned), reviewed);
      return [release, chart, valuesFiles.map(readText), values];
    });
}

/** A template of JSON, what it reads, and what the plan has computed in it. */
function coverTemplate(template: string, planned: unknown, reviewed: Reviewed): unknown {
  const settled = findComputedPlaces(template).filter(({ references }) => !UNSETTLED.test(references));
  return [template, readInputs(template, reviewed), settled.map(({ path }) => valueAt(planned, path))];
}

/** The variables and files that code reads. A plan hides a whole body if one value is unknown, and these with it. */
function readInputs(code: string, { stack, plan }: Reviewed): unknown[] {
  const named = (pattern: string): string[] => [...new Set(code.match(new RegExp(pattern, "g")))];
  const variables = named(String.raw`(?<=\bvar\.)[\w-]+`).filter(
    (name) => name !== CA_VARIABLE && name !== TOKEN_VARIABLE,
  );
  const files = named(String.raw`(?<=\bdata\.external\.)${BOOKKEEPING.fileSecrets}\w+`).flatMap(
    (name) => textOf(valueAt(stack.config, ["data", "external", name, "query", "file"])) ?? [],
  );
  const values = variablesOf(plan);
  return [...variables.map((name) => childOf(values, name)), ...files.map((file) => readText(unescaped(file)))];
}

/** The text that a template without expressions stands for. */
function unescaped(template: string): string {
  return template.replace(/([$%])\1\{/g, "$1{");
}

/** The code of a resource or an output, or of the module that it is in, wherever the project is checked out. */
function blockOf(config: unknown, address: string): string {
  const [type = "", name = ""] = address.split(/[.[]/);
  const block = valueAt(config, type === "module" || type === "output" ? [type, name] : ["resource", type, name]);
  const code = canonicalJson({ ...(isFields(block) ? block : {}), "//": undefined });
  return JSON.stringify(JSON.parse(code), (_key, value: unknown) =>
    typeof value === "string" ? withProjectPaths(value, process.cwd()) : value,
  );
}

/** The attributes that change. */
function newValues({ before, after }: Change): unknown {
  if (!isFields(after)) return after;
  const isChanged = (name: string): boolean => canonicalJson(childOf(before, name)) !== canonicalJson(after[name]);
  return Object.fromEntries(Object.entries(after).filter(([name]) => isChanged(name)));
}
