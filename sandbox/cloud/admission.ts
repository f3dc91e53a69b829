import { API_GROUP } from "../../platform/devspace";
import type { ApiClient } from "../api-client";
import { CLUSTER_ADMIN } from "../servers/certificates";
import { FAULT_PREFIX } from "./faults";

const apiVersion = "admissionregistration.k8s.io/v1";

/** Makes the API carry out the `refuse` fault. */
export async function installAdmission(api: ApiClient): Promise<void> {
  const metadata = { name: "sandbox-faults" };
  const faultsOfObject = `'${FAULT_PREFIX}' + request.kind.kind.lowerAscii() + '.' + request.name`;
  const operations = ["CREATE", "UPDATE", "DELETE"];
  await api.apply({
    apiVersion,
    kind: "ValidatingAdmissionPolicy",
    metadata,
    spec: {
      paramKind: { apiVersion: "v1", kind: "ConfigMap" },
      matchConstraints: {
        resourceRules: [{ apiGroups: [API_GROUP], apiVersions: ["*"], resources: ["*"], operations }],
      },
      matchConditions: [{ name: "tenants-only", expression: `request.userInfo.username != '${CLUSTER_ADMIN}'` }],
      validations: [
        {
          expression: `params.metadata.name != ${faultsOfObject} || !has(params.data) || !('refuse' in params.data)`,
          messageExpression: "string(params.data.refuse)",
        },
      ],
    },
  });
  await api.apply({
    apiVersion,
    kind: "ValidatingAdmissionPolicyBinding",
    metadata,
    spec: {
      policyName: metadata.name,
      validationActions: ["Deny"],
      paramRef: { selector: {}, parameterNotFoundAction: "Allow" },
    },
  });
}
