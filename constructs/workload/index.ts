export { HelmChart, type HelmChartProps } from "./helm-chart";
export type { BundleProps } from "./workload-object";
export { WorkloadStack, type WorkloadStackProps } from "./workload-stack";
