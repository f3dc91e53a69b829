import { transformSync } from "@swc/core";
import * as cdktf from "cdktf";
import * as library from "../../../../constructs";
import { apiVersionOf } from "../../../../core/platform/groups";
import { LAST_APPLIED } from "../../../../core/kubernetes/exported";
import { adoptionsOf, type Destination } from "../../../../core/import/adoption";
import { importedModule } from "../../../../core/import/module";
import { isFields, mapValues, valueAt } from "../../../../core/basics/values";
import { newStack, synthesized } from "../../../support/synth";

/** An object as the dashboard makes it. */
export function live(kind: string, name: string, spec: unknown, metadata: object = {}): any {
  return {
    apiVersion: apiVersionOf(kind),
    kind,
    metadata: { name, namespace: "tenant-acme", uid: "1", ...metadata },
    spec,
  };
}

/** An object as `kubectl apply` of `sent` makes it. */
export function applied(kind: string, name: string, sent: unknown, spec = sent): any {
  return live(kind, name, spec, { annotations: { [LAST_APPLIED]: JSON.stringify({ spec: sent }) } });
}

/** The `define` of a generated module, bound to the library's source. */
export function defineOf(code: string): (stack: library.TenantStack) => void {
  return exportsOf(code).define;
}

/** The exports of a generated module, bound to the library's source. */
export function exportsOf(code: string): any {
  const options = {
    jsc: { parser: { syntax: "typescript" }, target: "es2022" },
    module: { type: "commonjs" },
  } as const;
  const exported: any = {};
  const modules: Record<string, unknown> = { cdktf, "cdktf-devspace": library };
  new Function("exports", "require", transformSync(code, options).code)(exported, (name: string) => modules[name]);
  return exported;
}

/** Imports the objects and synthesizes the result. `sent` has the manifests by key, with the variables filled in. */
export function roundTrip(objects: any[], changes: Partial<Destination> = {}) {
  const destination: Destination = { tenant: "tenant-acme", platform: "devspace", ids: [], variables: [], ...changes };
  const adoptions = adoptionsOf(objects, destination);
  const code = importedModule(adoptions, destination);
  const values = new Map(
    adoptions.flatMap(({ variables }, index) =>
      variables.map(({ name, path }) => [`\${var.${name}}`, valueAt(objects[index], path)] as const),
    ),
  );
  const filled = (value: any): any => {
    if (Array.isArray(value)) return value.map(filled);
    return isFields(value) ? mapValues(value, filled) : values.has(value) ? values.get(value) : value;
  };
  const stack = newStack({ platform: destination.platform });
  defineOf(code)(stack);
  const sent = Object.fromEntries(library.manifestsOf(stack).map((m) => [`${m.kind}/${m.metadata.name}`, filled(m)]));
  const variables = adoptions.flatMap((adoption) => adoption.variables.map(({ name }) => name));
  return { code, sent, variables, synthesize: () => synthesized(stack) };
}
