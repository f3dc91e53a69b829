import { type Fields, valueAt } from "../basics/values";
import { BOOKKEEPING, releaseLogicalId } from "./addresses";

// A chart can render its values into a Secret, where a review sees only that something changed. So each chart has a
// sensitive output, in which the state keeps the values that were last deployed.

/** The value of that output. It is stored: see format.ts. */
export interface RecordedValues {
  /** The text of each of `valuesFiles`. */
  readonly files: readonly string[];
  /** The JSON of `values`. */
  readonly code: string;
  /** The JSON of the paths at which `code` has a `Secret`. */
  readonly secrets: string;
}

/** All that decides how a chart renders. It is in the output's comment, and so holds no secret. */
export interface ChartInputs {
  /** `namespace/name` */
  readonly release: string;
  /** A hash of the chart's own files. */
  readonly chart: string;
  readonly valuesFiles: readonly string[];
}

export function valuesOutputName(release: string): string {
  return BOOKKEEPING.chartValues + releaseLogicalId(release);
}

/** The charts of a stack's configuration, each with its output's value as a template. */
export function findCharts(config: Fields): (ChartInputs & { readonly recorded: RecordedValues })[] {
  return Object.entries(config.output ?? {})
    .filter(([name]) => name.startsWith(BOOKKEEPING.chartValues))
    .map(([, block]) => ({
      ...(valueAt(block, ["//"]) as ChartInputs),
      recorded: valueAt(block, ["value"]) as RecordedValues,
    }));
}
