import type { ApiClient } from "../api-client";
import { API_USER } from "../api/aggregation";
import { KIND_LABEL, NAME_LABEL } from "../api/helm-release";
import { installValidation } from "../servers/policy";
import { FAULT_PREFIX } from "./faults";

/** Carries out the `refuse` fault, by refusing the API's write of the object's HelmRelease. */
export async function installAdmission(api: ApiClient): Promise<void> {
  const label = (key: string): string => `(object == null ? oldObject : object).metadata.labels['${key}']`;
  const faultsOfObject = `'${FAULT_PREFIX}' + ${label(KIND_LABEL)}.lowerAscii() + '.' + ${label(NAME_LABEL)}`;
  const operations = ["CREATE", "UPDATE", "DELETE"];
  const policy = {
    paramKind: { apiVersion: "v1", kind: "ConfigMap" },
    matchConstraints: {
      resourceRules: [{ apiGroups: ["*"], apiVersions: ["*"], resources: ["helmreleases"], operations }],
    },
    matchConditions: [{ name: "through-the-api", expression: `request.userInfo.username == '${API_USER}'` }],
    validations: [
      {
        expression: `params.metadata.name != ${faultsOfObject} || !has(params.data) || !('refuse' in params.data)`,
        messageExpression: "string(params.data.refuse)",
      },
    ],
  };
  await installValidation(api, "sandbox-faults", policy, { selector: {}, parameterNotFoundAction: "Allow" });
}
