/** In `--api-versions`, it parts Helm's own list from the cluster's. */
export const END_OF_DEFAULTS = "cdktf-devspace/end-of-defaults";

/**
 * `helm template` claims every API version that Helm was built with, long-removed ones too, and its flag can only add to
 * them. This template cuts those off, in the chart and in each subchart. Helm renders the deepest path first.
 * A copy of Helm's `KubeVersion` would lose its methods, so a map stands for it.
 */
export const CAPABILITIES_TEMPLATE = {
  path: `templates/${"z/".repeat(16)}cdktf-devspace.yaml`,
  text: `{{- define "cdktf-devspace.capabilities" }}
  {{- $_ := set .chart "Capabilities" .capabilities }}
  {{- range .chart.Subcharts }}
    {{- template "cdktf-devspace.capabilities" (dict "chart" . "capabilities" $.capabilities) }}
  {{- end }}
{{- end }}
{{- $all := .Capabilities }}
{{- range $index, $api := $all.APIVersions }}
  {{- if eq $api "${END_OF_DEFAULTS}" }}
    {{- $served := slice $all.APIVersions (add1 $index) }}
    {{- $major := $all.KubeVersion.Major }}
    {{- $version := $all.KubeVersion.Version }}
    {{- $kubernetes := dict "Version" $version "GitVersion" $version "Major" $major "Minor" $all.KubeVersion.Minor }}
    {{- $capabilities := dict "APIVersions" $served "KubeVersion" $kubernetes "HelmVersion" $all.HelmVersion }}
    {{- template "cdktf-devspace.capabilities" (dict "chart" $ "capabilities" $capabilities) }}
  {{- end }}
{{- end }}
`,
};
