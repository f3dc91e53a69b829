import type { ApiClient } from "../api-client";

const apiVersion = "admissionregistration.k8s.io/v1";

/** Makes an API server deny what fails a ValidatingAdmissionPolicy. `paramRef` chooses the policy's parameters. */
export async function installValidation(api: ApiClient, name: string, spec: object, paramRef?: object): Promise<void> {
  await api.apply({ apiVersion, kind: "ValidatingAdmissionPolicy", metadata: { name }, spec });
  await api.apply({
    apiVersion,
    kind: "ValidatingAdmissionPolicyBinding",
    metadata: { name },
    spec: { policyName: name, validationActions: ["Deny"], paramRef },
  });
}
