import { readFileSync } from "node:fs";
import { childOf, type Fields, type Path } from "../../../core/basics/values";
import { hookStepAddress } from "../../../core/contract/addresses";
import { findCharts, type RecordedValues, valuesOutputName } from "../../../core/contract/chart-inputs";
import { type ChartValues, compareValues } from "../../../core/review/chart-values";
import { writtenObjects } from "../../../core/review/digest";
import type { ChartChange, Report } from "../../../core/review/report";
import { type Plan, typedVariablesOf } from "../../../core/terraform/plan-json";
import type { Subject } from "../../../core/terraform/subject";
import { readTemplate } from "../../../core/terraform/template";
import { HOOK_PHASES } from "../../../core/workload/charts/helm-hooks";
import { parseBodyJson } from "../../../core/yaml/body-json";
import type { SynthesizedStack } from "../../../client/app/synthesized";

/** The report with what changes in each chart's values, and with the hooks that run. */
export function withCharts(report: Report, stack: SynthesizedStack, plan: Plan, subjects: readonly Subject[]): Report {
  const { config, description } = stack;
  const written = writtenObjects(report);
  const created = new Set(
    plan.resource_changes?.filter(({ change }) => change.actions.includes("create")).map(({ address }) => address),
  );
  const charts = findCharts(config).flatMap(({ release, valuesFiles, recorded }): ChartChange[] => {
    const change = plan.output_changes?.[valuesOutputName(release)];
    if (!change || change.actions.includes("delete")) return [];
    const keys = new Set(description.objects.filter((object) => object.release === release).map(({ key }) => key));
    const hooks = HOOK_PHASES.filter((phase) => created.has(hookStepAddress(phase, release)));
    const before = change.before ? parseRecord(change.before) : undefined;
    // A state of an earlier release has no values. If nothing is written, the deploy only starts to record them.
    if (!before && hooks.length === 0 && ![...keys].some((key) => written.has(key))) return [];

    const planned = childOf(change.after, "code");
    const code =
      typeof planned === "string"
        ? parseBodyJson(planned)
        : readTemplate(recorded.code, release, typedVariablesOf(plan, config));
    const after = { files: valuesFiles.map(readText), code, secrets: parseBodyJson(recorded.secrets) as Path[] };
    const objects = subjects.filter(({ key }) => keys.has(key));
    const values = compareValues(before, after, objects, description.platform);
    return values.length + hooks.length > 0 ? [{ release, action: before ? "update" : "create", values, hooks }] : [];
  });
  return charts.length > 0 ? { ...report, charts, hasChanges: true } : report;
}

function parseRecord(record: Fields): ChartValues {
  const { files, code, secrets } = record as unknown as RecordedValues;
  return { files, code: parseBodyJson(code), secrets: parseBodyJson(secrets) as Path[] };
}

/** A file's text, the same with either line ending. */
export function readText(file: string): string {
  return readFileSync(file, "utf8").replaceAll("\r\n", "\n");
}
