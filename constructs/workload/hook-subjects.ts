import type { IConstruct } from "constructs";
import { type Fields, valueAt, withValueAt } from "../../core/basics/values";
import { isHookKey, type Rendering } from "../../core/contract/rendering";
import { builtInKind } from "../../core/kubernetes/built-in-kinds";
import { textOf } from "../../core/terraform/manifest";
import type { PolicySubject } from "../policies/enforcement";
import type { WorkloadPolicyObject } from "../policies/policy";
import { workloadSubject } from "../policies/workload-view";

/** The hooks that a deploy may run, for policies. Each is there once for every event that it runs on. */
export function listHookSubjects(
  chart: IConstruct,
  rendering: Rendering,
  home: string,
): PolicySubject<WorkloadPolicyObject>[] {
  const hooks = Object.entries(rendering).flatMap(([key, hook]) => (isHookKey(key) ? [hook] : []));
  return hooks.map((hook) => {
    const type = { apiVersion: String(hook.apiVersion), kind: String(hook.kind) };
    const read = (field: string): string | undefined => textOf(valueAt(hook, ["metadata", field]));
    const namespace = builtInKind(type)?.isNamespaced === false ? undefined : (read("namespace") ?? home);
    const manifest = withValueAt(hook, ["metadata", "namespace"], namespace) as Fields;
    const name = read("name") ?? read("generateName") ?? "*";
    return { ...workloadSubject(chart, { ...type, name, namespace }, manifest), isHook: true, hasErrors: false };
  });
}
