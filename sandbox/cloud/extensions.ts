import { type ApiClient, USER_AGENT } from "../api-client";
import { waitUntil } from "../servers/server";

const apiVersion = "admissionregistration.k8s.io/v1beta1";

/** A kind of object that makes an API server call a pod, and how to store it so that no call is needed. */
interface Extension {
  readonly group: string;
  readonly plural: string;
  /** In CEL: whether the object names something to call, and the JSON patch that takes it out. */
  readonly calls: string;
  readonly patch: string;
  /** An object that names something to call, in the field `spec[field]`. */
  readonly probe: { readonly kind: string; readonly name: string; readonly spec: object; readonly field: string };
}

const service = { namespace: "default", name: "probe" };

const EXTENSIONS: readonly Extension[] = [
  {
    group: "apiextensions.k8s.io",
    plural: "customresourcedefinitions",
    calls: "object.spec.conversion.strategy == 'Webhook'",
    patch: "[JSONPatch{op: 'replace', path: '/spec/conversion', value: {'strategy': 'None'}}]",
    probe: {
      kind: "CustomResourceDefinition",
      name: "probes.sandbox.test",
      field: "webhook",
      spec: {
        group: "sandbox.test",
        scope: "Cluster",
        names: { kind: "Probe", plural: "probes" },
        versions: [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema: { type: "object" } } }],
        conversion: { strategy: "Webhook", webhook: { conversionReviewVersions: ["v1"], clientConfig: { service } } },
      },
    },
  },
  {
    group: "apiregistration.k8s.io",
    plural: "apiservices",
    // The sandbox's own APIServices keep their Service.
    calls: `has(object.spec.service) && request.options.?fieldManager.orValue('') != '${USER_AGENT}'`,
    patch: `['service', 'caBundle', 'insecureSkipTLSVerify']
      .filter(field, field in object.spec)
      .map(field, JSONPatch{op: 'remove', path: '/spec/' + field})`,
    probe: {
      kind: "APIService",
      name: "v1.sandbox.test",
      field: "service",
      spec: { group: "sandbox.test", version: "v1", groupPriorityMinimum: 1, versionPriority: 1, service },
    },
  },
];

/**
 * Makes the API store a CRD without its conversion webhook, and an APIService without its Service. The gate refuses
 * those calls, so otherwise the CRD would serve only one version and a deploy would wait forever for the APIService.
 */
export async function detachExtensions(api: ApiClient): Promise<void> {
  await Promise.all(
    EXTENSIONS.map(async (extension) => {
      await installPolicy(api, extension);
      await waitUntilLoaded(api, extension);
    }),
  );
}

async function installPolicy(api: ApiClient, { group, plural, calls, patch }: Extension): Promise<void> {
  const metadata = { name: `sandbox-${plural}` };
  const rule = { apiGroups: [group], apiVersions: ["v1"], resources: [plural], operations: ["CREATE", "UPDATE"] };
  const spec = {
    matchConstraints: { resourceRules: [rule] },
    matchConditions: [{ name: "calls-a-pod", expression: calls }],
    mutations: [{ patchType: "JSONPatch", jsonPatch: { expression: patch } }],
    reinvocationPolicy: "Never",
  };
  await api.apply({ apiVersion, kind: "MutatingAdmissionPolicy", metadata, spec });
  await api.apply({
    apiVersion,
    kind: "MutatingAdmissionPolicyBinding",
    metadata,
    spec: { policyName: metadata.name },
  });
}

/** The server loads a policy in the background, and only a dry run shows when it has. */
async function waitUntilLoaded(api: ApiClient, { group, plural, probe }: Extension): Promise<void> {
  const path = `/apis/${group}/v1/${plural}?dryRun=All&fieldManager=probe`;
  const object = { apiVersion: `${group}/v1`, kind: probe.kind, metadata: { name: probe.name }, spec: probe.spec };
  await waitUntil(`the policy for ${plural} to load`, async () => {
    return !(await api.send("POST", path, object)).includes(`"${probe.field}":`);
  });
}
