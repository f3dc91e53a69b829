import type { Construct } from "constructs";
import { Deferred, forEachLeaf, type Path } from "../../core/basics/values";
import { type ChartInputs, type RecordedValues, valuesOutputName } from "../../core/contract/chart-inputs";
import { ManagedObject } from "../objects/managed-object";
import { Blocks } from "../terraform/blocks";
import { jsonTemplate } from "../terraform/body";
import { interpolated, quoted } from "../terraform/text";

/** Has the state record a chart's values once its objects are applied, for the next review to compare with. */
export function recordValues(chart: Construct, inputs: ChartInputs, values: unknown): void {
  const secrets: Path[] = [];
  forEachLeaf(values, (leaf, path) => leaf instanceof Deferred && leaf.isSecret && secrets.push(path));
  const value: RecordedValues = {
    // Terraform reads the files, so that their secrets are not synthesized.
    files: inputs.valuesFiles.map((file) => interpolated(`replace(file(${quoted(file)}), "\\r\\n", "\\n")`)),
    code: jsonTemplate(values),
    secrets: jsonTemplate(secrets),
  };
  const objects = chart.node.children.filter((child) => child instanceof ManagedObject);
  const block = { "//": inputs, value, sensitive: true, depends_on: objects.map(({ address }) => address) };
  new Blocks(chart, "Values", () => ({ output: { [valuesOutputName(inputs.release)]: block } }));
}
