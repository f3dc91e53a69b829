import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { deployedManifest } from "../core/terraform/manifest";
import type { Plan } from "../core/terraform/plan-json";
import type { Fields } from "../core/basics/values";
import { MANIFEST_TYPE } from "../core/contract/addresses";
import type { LiveObject } from "../core/kubernetes/live-object";
import { fingerprintOf } from "../core/terraform/fingerprint";
import { terraform } from "./bare";
import { run, runApp, scratchDirectory } from "./measure";

interface Resource {
  readonly type: string;
  readonly name: string;
  readonly instances: readonly (Fields & { readonly attributes: Fields })[];
}

/**
 * Returns the directory of a stack of `count` objects that is deployed but for its sentinel, so that a deploy has
 * only the gate and the wait to run. Terraform copies its whole state after each write, so it would need hours to make
 * 10,000. It deploys one, kubectl makes the others, and their entries in the state are copies of the first.
 */
export function largeStack(count: number, tenant: string): string {
  const outdir = scratchDirectory();
  const directory = join(outdir, "stacks", "bench");
  runApp("secretive", [1, tenant], outdir);
  terraform(directory, "init");
  terraform(directory, "apply", "-auto-approve");
  const state = JSON.parse(terraform(directory, "state", "pull")) as { serial: number; resources: Resource[] };

  // This plan only yields the attributes.
  runApp("secretive", [count, tenant, "bare"], outdir);
  terraform(directory, "plan", "-out=first");
  const { resource_changes: changes = [] } = JSON.parse(terraform(directory, "show", "-json", "first")) as Plan;
  const added = changes.filter(({ type, change }) => type === MANIFEST_TYPE && change.actions.includes("create"));
  const planned = added.map(({ name, change }) => ({ name, attributes: change.after ?? {} }));
  const live = create(
    tenant,
    planned.map(({ attributes }) => String(attributes.yaml_body)),
  );

  const resources = state.resources.flatMap((resource): Resource[] => {
    const [first] = resource.instances;
    if (!first || resource.type === "terraform_data") return [];
    if (resource.type !== MANIFEST_TYPE) return [resource];
    const copies = planned.map(({ name, attributes }) => {
      const applied = { ...first.attributes, ...attributes, ...recordOf(attributes, live) };
      return { ...resource, name, instances: [{ ...first, attributes: applied }] };
    });
    return [resource, ...copies];
  });
  writeFileSync(join(directory, "grown.json"), JSON.stringify({ ...state, serial: state.serial + 1, resources }));
  terraform(directory, "state", "push", "grown.json");
  runApp("secretive", [count, tenant], outdir);
  return directory;
}

/** Makes the objects, and returns them by name. */
function create(tenant: string, manifests: readonly string[]): Map<string, LiveObject> {
  const file = join(scratchDirectory(), "objects.json");
  writeFileSync(file, manifests.join("\n"));
  const kubectl = (...args: string[]): string => run("kubectl", [`--context=${tenant}`, ...args]);
  kubectl("create", "--validate=false", `--filename=${file}`);
  const { items } = JSON.parse(kubectl("get", "postgres", "--output=json")) as { items: LiveObject[] };
  return new Map(items.map((object) => [object.metadata.name, object]));
}

/** The attributes that the provider adds when it has made an object. */
function recordOf(attributes: Fields, live: ReadonlyMap<string, LiveObject>): Fields {
  const name = String(attributes.name);
  const object = live.get(name);
  if (!object) throw new Error(`${name} was not made`);
  const fingerprint = fingerprintOf(deployedManifest(name, attributes), object, []);
  const { uid, namespace = "" } = object.metadata;
  const id = `/apis/${object.apiVersion}/namespaces/${namespace}/postgreses/${name}`;
  return { id, uid, live_uid: uid, yaml_incluster: fingerprint, live_manifest_incluster: fingerprint };
}
