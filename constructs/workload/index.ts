export { Binding, type BindingProps } from "./binding";
export { HelmChart, type HelmChartProps } from "./helm-chart";
export type { BundleProps } from "./workload-object";
export { type AnyWorkloadStack, WorkloadStack, type WorkloadStackProps } from "./workload-stack";
