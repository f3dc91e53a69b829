import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { Construct } from "constructs";
import { z } from "zod";
import { kubernetes } from "../../platform/kinds/kubernetes";
import { object } from "../../platform/schema/types";
import { effectiveSpec } from "../../platform/spec";
import { UserError } from "../../platform/user-error";
import { type Fields, forEachLeaf, formatPath, isFields, valueAt } from "../../platform/values";
import { listOf, quote } from "../../platform/wording";
import { hookEventsOf, type Release, renderedKey } from "../../platform/workload/chart";
import { acknowledge } from "../findings";
import { checkArguments, checkProps, instance, setting } from "../props";
import { DevSpaceStack } from "../stack/stack";
import { settle } from "../terraform/settle";
import { capture, Unsendable } from "../terraform/tokens";
import { addBundle, BUNDLE_FIELDS } from "./bundle";
import { type RenderedChart, renderLeavingSecrets } from "./chart-rendering";
import { templatesWithLookup } from "./chart-templates";
import type { BundleProps } from "./workload-object";
import { WorkloadStack } from "./workload-stack";

export interface HelmChartProps extends BundleProps {
  /** A chart's folder or `.tgz`, relative to the project. Nothing is downloaded. */
  readonly chart: string;
  /** The release's name, from which most charts name their objects. @default the construct's id */
  readonly name?: string;
  /** They win over `valuesFiles`. A `Secret` or another token may stand for any text. */
  readonly values?: Readonly<Record<string, unknown>>;
  /** Files of values, relative to the project. A later one wins. */
  readonly valuesFiles?: readonly string[];
  /** What the chart finds in `.Capabilities.APIVersions` beside Kubernetes' own: `"monitoring.coreos.com/v1"`. */
  readonly apiVersions?: readonly string[];
}

const propsSchema = object({
  ...BUNDLE_FIELDS,
  chart: setting(),
  name: setting({
    forbidden: /^(?![a-z0-9]([-a-z0-9.]{0,51}[a-z0-9])?$)/,
    problem: "is not a release's name; set name to at most 53 lower-case letters, digits and inner hyphens",
  }),
  values: instance(isFields, "is not a map; write keys and values").optional(),
  valuesFiles: z.array(setting()).optional(),
  apiVersions: z
    .array(setting({ forbidden: /[^-\w./]/, problem: 'is not an API version; write it like "example.com/v1"' }))
    .optional(),
});

const MOST_NAMED = 5;

/** The objects that `helm template` gives for a local chart, deployed as `Manifests` are. There is no Helm release. */
export class HelmChart extends Construct {
  private readonly stack: WorkloadStack;

  constructor(scope: Construct, id: string, props: HelmChartProps) {
    checkArguments("HelmChart", scope, id, props);
    super(scope, id);
    const named = { ...props, name: props.name ?? id };
    checkProps(this.node.path, propsSchema, named);
    const stack = DevSpaceStack.around(this);
    if (!(stack instanceof WorkloadStack)) {
      throw new UserError(`[${this.node.path}] a chart needs a cluster; declare it in a WorkloadStack`);
    }
    this.stack = stack;
    try {
      this.addObjects(named);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      stack.report({ source: this, place: "chart", message: error.message });
    }
  }

  /** Accepts the warnings with these ids for the chart and its objects. */
  acknowledge(...ids: string[]): void {
    acknowledge(this, ids);
  }

  private addObjects(props: HelmChartProps & { readonly name: string }): void {
    const { name, namespace = "default", valuesFiles = [], apiVersions = [] } = props;
    const release: Release = {
      ...{ name, namespace, apiVersions },
      chart: localPath(props.chart, "fetch a chart with `helm pull`, and name the archive"),
      valuesFiles: valuesFiles.map((file) => localPath(file, "mend valuesFiles")),
      ...kubeVersionOf(this.stack),
    };
    const rendered = renderLeavingSecrets(this.stack, release, this.settled(props.values ?? {}));
    const sources = Object.entries(rendered.objects).map(([key, manifest]) => ({
      manifest,
      locate: (path: readonly (string | number)[]) => `${key}: ${formatPath(path)}`,
    }));
    this.stack.chartNamespaces.add(namespace);
    addBundle(this, this.stack, sources, { ...props, namespace });
    this.warnAbout(rendered, release);
  }

  private settled(values: Fields): unknown {
    const result = settle(capture(values), this.stack);
    forEachLeaf(result, (leaf, path) => {
      if (leaf instanceof Unsendable) throw new UserError(`${formatPath(["values", ...path])} ${leaf.problem}`);
    });
    return result;
  }

  private warnAbout({ hooks, random }: RenderedChart, { chart }: Release): void {
    const warn = (warningId: string, items: readonly string[], message: (named: string) => string): void => {
      const more = items.length > MOST_NAMED ? [`${items.length - MOST_NAMED} more`] : [];
      const named = listOf([...items.slice(0, MOST_NAMED), ...more], "and");
      if (items.length > 0) this.stack.report({ source: this, place: "chart", message: message(named), warningId });
    };
    warn(
      "helm-hooks",
      // Helm runs no test on install either.
      hooks.filter((hook) => hookEventsOf(hook).some((event) => !event.startsWith("test"))).map(renderedKey),
      (named) =>
        `its hooks are left out (${named}); turn them off in the values, or declare what they do in a Manifests`,
    );
    warn(
      "helm-lookup",
      templatesWithLookup(chart),
      (named) => `lookup finds nothing, as on a first install (${named}); set in the values what it would have found`,
    );
    warn(
      "helm-random",
      random.map(([key, ...path]) => `${formatPath(path)} of ${key ?? ""}`),
      (named) => `every deploy would change ${named}, which the chart makes at random; set that in the values`,
    );
  }
}

/** Helm would take anything but an existing path for a repository or a URL. */
function localPath(path: string, remedy: string): string {
  if (existsSync(path)) return resolve(path);
  throw new UserError(`${quote(path)} does not exist in ${process.cwd()}, and nothing is downloaded; ${remedy}`);
}

/** Helm's own default differs from one Helm to the next. */
function kubeVersionOf({ cluster, platform }: WorkloadStack): Pick<Release, "kubeVersion"> {
  const version =
    valueAt(cluster.definition.manifest, ["spec", "version"]) ?? effectiveSpec(kubernetes, {}, platform).version;
  const minor = typeof version === "string" ? /^v?(\d+\.\d+)/.exec(version)?.[1] : undefined;
  return minor === undefined ? {} : { kubeVersion: `v${minor}.0` };
}
