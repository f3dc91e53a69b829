export { HelmChart, type HelmChartProps } from "./helm-chart";
export { WorkloadStack, type WorkloadStackProps } from "./workload-stack";
