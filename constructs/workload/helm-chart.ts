import { resolve } from "node:path";
import { App } from "cdktf";
import { Construct } from "constructs";
import { z } from "zod";
import { kubernetes } from "../../core/platform/kinds/kubernetes";
import { object } from "../../core/platform/schema/types";
import { suspectedSecrets } from "../../core/platform/secrets";
import { literalSecretMessage } from "../../core/secrets/plain-secrets";
import { effectiveSpec } from "../../core/platform/spec";
import { UserError } from "../../core/basics/user-error";
import { forEachLeaf, formatPath, hasDeferred, isFields, valueAt } from "../../core/basics/values";
import { listFew, listOf } from "../../core/basics/wording";
import type { HelmInputs } from "../../core/workload/charts/chart";
import { isHookKey, renderedKey } from "../../core/contract/rendering";
import { builtInApis, definedApis } from "../../core/kubernetes/served-apis";
import { mark } from "../../core/basics/mark";
import type { AnyWarningId } from "../../core/contract/warnings";
import { acknowledge } from "../findings";
import { secretsBesideTokens } from "../objects/literal-secrets";
import { checkArguments, checkProps, instance, setting } from "../props";
import { ExistingObject } from "../references/existing-object";
import { DevSpaceStack } from "../stack/stack";
import { settle } from "../terraform/settle";
import { capture, Unsendable } from "../terraform/tokens";
import { addBundle, BUNDLE_FIELDS } from "./bundle";
import { hashChart } from "./chart-files";
import { LOCK_FILE } from "./chart-lock";
import { releaseKey, type RenderedChart, renderLeavingSecrets } from "./chart-rendering";
import { localPath, prepareChart } from "./chart-source";
import { ChartTemplates } from "./chart-templates";
import { HookSteps } from "./hook-steps";
import { listHookSubjects } from "./hook-subjects";
import { recordValues } from "./values-output";
import type { BundleProps } from "./workload-object";
import { type AnyWorkloadStack, WorkloadStack } from "./workload-stack";
import { jsonTemplate } from "../terraform/body";

export interface HelmChartProps extends BundleProps {
  /** A chart's name in `repo`, an `oci://` reference, or a folder or `.tgz` relative to the project. */
  readonly chart: string;
  /** The URL of the repository that publishes the chart. @default none, for a local chart or an `oci://` reference */
  readonly repo?: string;
  /** The exact version of a published chart. Its archive's digest is kept in `charts.lock.json`. @default none, for a local chart */
  readonly version?: string;
  /** The release's name, from which most charts name their objects. @default the construct's id */
  readonly name?: string;
  /**
   * The chart's values. They override `valuesFiles`. A `Secret` or another token may stand for any text. @default {}
   */
  readonly values?: Readonly<Record<string, unknown>>;
  /** Files of values, relative to the project. A later file overrides an earlier file. @default [] */
  readonly valuesFiles?: readonly string[];
  /** APIs that the cluster serves beside Kubernetes' own and the stack's CRDs: `"monitoring.coreos.com/v1"`. @default [] */
  readonly apiVersions?: readonly string[];
}

const propsSchema = object({
  ...BUNDLE_FIELDS,
  chart: setting(),
  repo: setting().optional(),
  version: setting().optional(),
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

/** A chart's objects, deployed as `Manifests` are, with its install and upgrade hooks. There is no Helm release. */
export class HelmChart extends Construct {
  static {
    mark(this, "HelmChart");
  }

  private readonly stack: AnyWorkloadStack;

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

  /**
   * Exempts the chart's objects and hooks from the stack's policy with this id. The review shows the reason.
   * @param keys Only those with these keys, such as `"Job/shop/migrate"`. By default, all.
   */
  exempt(id: string, reason: string, keys?: readonly string[]): void {
    this.stack.policies.exempt(this, id, reason, keys);
  }

  private addObjects(props: HelmChartProps & { readonly name: string }): void {
    const { name, namespace = "default", valuesFiles = [], apiVersions = [] } = props;
    // The plan renders the same copy, so it needs neither the cache nor the network.
    const { path: chart, newlyLocked } = prepareChart(props, resolve(App.of(this).outdir, "charts", this.node.addr));
    const templates = new ChartTemplates(chart);
    const minor = minorVersionOf(this.stack);
    const release: HelmInputs = {
      ...{ name, namespace, chart, kubeVersion: `v1.${minor}.0` },
      apiVersions: [...builtInApis(minor), ...definedApis(this.stack.definitions.values()), ...apiVersions],
      valuesFiles: valuesFiles.map((file) => localPath(file, "fix valuesFiles")),
      branchesOnUpgrade: templates.mention(".IsUpgrade") || templates.mention(".IsInstall"),
    };
    const captured = capture(props.values ?? {});
    const values = this.settled(name, captured);
    const rendered = renderLeavingSecrets(this.stack, release, templates, values);
    if (hasDeferred(captured)) this.holdTo(captured, jsonTemplate(values));
    const objects = Object.entries(rendered.manifests).filter(([key]) => !isHookKey(key));
    const sources = objects.map(([key, manifest]) => ({
      manifest,
      sample: rendered.sample[key],
      locate: (path: readonly (string | number)[]) => `${key}: ${formatPath(path)}`,
    }));
    this.stack.chartNamespaces.add(namespace);
    const hasHooks = Object.keys(rendered.manifests).some(isHookKey);
    const hooks = hasHooks ? new HookSteps(this.stack, releaseKey(release), namespace, rendered) : undefined;
    addBundle(this, this.stack, sources, { ...props, namespace }, { release: releaseKey(release), hooks });
    this.stack.hookSubjects.push(...listHookSubjects(this, rendered.sample, namespace));
    const inputs = { release: releaseKey(release), chart: hashChart(chart), valuesFiles: release.valuesFiles };
    recordValues(this, inputs, values);
    this.warnAbout(rendered, templates, newlyLocked);
    this.watchForLaterKinds(templates.askedApis, release);
  }

  /** For the same reason as in `holdTo`, a chart knows only the CRDs that the code declares before it. */
  private watchForLaterKinds(asked: readonly string[], { apiVersions }: HelmInputs): void {
    const known = new Set([...apiVersions, ...definedApis(this.stack.definitions.values())]);
    this.stack.rechecks.push(() => {
      const missed = definedApis(this.stack.definitions.values()).filter(
        (api) => asked.includes(api) && !known.has(api),
      );
      const message = `asks whether the cluster serves ${listOf(missed, "and")}, and was told no; declare the HelmChart after that CRD`;
      return missed.length > 0 ? { source: this, place: "chart", message, warningId: "helm-capabilities" } : undefined;
    });
  }

  /** Makes synth fail if a Lazy value changes later. The chart is rendered when it is declared, and cannot follow. */
  private holdTo(captured: unknown, rendered: string): void {
    const message =
      "a Lazy value has changed since the chart was rendered with it; declare the HelmChart after that change";
    this.stack.rechecks.push(() =>
      jsonTemplate(settle(captured, this.stack)) === rendered ? undefined : { source: this, place: "values", message },
    );
  }

  private settled(name: string, captured: unknown): unknown {
    const result = settle(captured, this.stack);
    forEachLeaf(result, (leaf, path) => {
      if (leaf instanceof Unsendable) throw new UserError(`${formatPath(["values", ...path])} ${leaf.problem}`);
    });
    for (const path of [...suspectedSecrets(result, undefined, "likely"), ...secretsBesideTokens(result)]) {
      const place = formatPath(["values", ...path]);
      const message = literalSecretMessage(name, result, path);
      this.stack.report({ source: this, place, message, warningId: "literal-secret" });
    }
    return result;
  }

  private warnAbout(
    { deleteHooks, frozen }: RenderedChart,
    templates: ChartTemplates,
    newlyLocked: readonly string[],
  ): void {
    const warn = (warningId: AnyWarningId, items: readonly string[], message: (named: string) => string): void => {
      const named = listFew(items);
      if (items.length > 0) this.stack.report({ source: this, place: "chart", message: message(named), warningId });
    };
    warn(
      "helm-hooks",
      deleteHooks.map(renderedKey),
      (named) => `its delete hooks never run (${named}); before you remove the chart, do by hand what they would do`,
    );
    warn(
      "helm-lookup",
      templates.calling("lookup"),
      (named) => `lookup finds nothing, as on a first install (${named}); pass what it would have found in the values`,
    );
    warn(
      "helm-random",
      frozen,
      (named) =>
        `the password hash in ${named} is kept as first deployed, even if you change that password; set the chart's generated passwords in the values`,
    );
    warn(
      "unlocked-chart",
      process.env.CI ? newlyLocked : [],
      (named) =>
        `${named} was not in ${LOCK_FILE}, so nothing has checked its archive; synthesize on your machine, and commit that file`,
    );
  }
}

/** Where synth cannot know the version, as for another project's cluster or a token, the platform's default stands in. */
function minorVersionOf({ cluster, platform }: AnyWorkloadStack): number {
  const declared = cluster instanceof ExistingObject ? cluster.declared : cluster;
  const written = valueAt(declared?.definition.manifest, ["spec", "version"]);
  const minors = [written, effectiveSpec(kubernetes, {}, platform).version].map((version) =>
    typeof version === "string" ? /^v?1\.(\d+)/.exec(version)?.[1] : undefined,
  );
  return Number(minors.find((minor) => minor !== undefined));
}
