import { API_GROUP } from "../../core/platform/devspace";
import { apiVersionOf } from "../../core/platform/groups";
import { securityGroup } from "../../core/platform/kinds/security-group";
import type { Manifest } from "../api-client";

const text = { type: "string" };
const listOf = (items: object): object => ({ type: "array", items });
const objectOf = (properties: object, required?: string[]): object => ({ type: "object", properties, required });

const applications = listOf(
  objectOf({ apiGroup: { ...text, default: API_GROUP }, kind: text, name: text }, ["kind", "name"]),
);
const toPorts = listOf(objectOf({ ports: listOf(objectOf({ port: text, protocol: text })) }));
const toFQDNs = listOf(objectOf({ matchName: text, matchPattern: text }));

const spec = objectOf({
  attachments: applications,
  ingress: listOf(objectOf({ fromApp: applications, fromSG: listOf(text), fromCIDR: listOf(text), toPorts })),
  egress: listOf(objectOf({ toApp: applications, toSG: listOf(text), toCIDR: listOf(text), toFQDNs, toPorts })),
});

/**
 * Stands in for Cozystack's SecurityGroups, which need Cilium. Like them it drops unknown fields, refuses wrong types,
 * fills in `apiGroup` and has no status.
 */
export function securityGroupCrd(): Manifest {
  const { kind, plural } = securityGroup;
  const [group = "", name] = apiVersionOf(kind).split("/");
  const versions = [{ name, served: true, storage: true, schema: { openAPIV3Schema: objectOf({ spec }) } }];
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: { group, scope: "Namespaced", names: { kind, plural }, versions },
  };
}
