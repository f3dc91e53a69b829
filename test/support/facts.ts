import { TenantObject, type TenantStackProps } from "../../constructs";
import { namesOwner, type Owner } from "../../core/contract/owner";
import type { Facts, LiveTenant } from "../../core/guard/facts";
import { apiVersionOf } from "../../core/platform/groups";
import { destroyCode, readCode } from "../../core/terraform/code";
import type { Held, Recorded } from "../../core/terraform/recorded";
import { named } from "./backups";
import { newApp, newStack, synthesized } from "./synth";

// The facts of a tenant stack, for tests of the rules. The sandbox tests show that the steps collect the same.

export const US: Owner = { project: "cdktf-devspace", stack: "test", state: "acme-state/tenant-acme/test.tfstate" };

export const DEPLOY = { id: "1", at: "2026-12-01T09:00:00Z", by: "ada" };

export interface Situation {
  props?: Partial<TenantStackProps>;
  /** The specs that the stack `test` declares, by key. */
  code?: Record<string, object>;
  ignoreFields?: string[];
  /** A second stack of the app, called `other`. */
  other?: Pick<Situation, "props" | "code">;
  live?: any[];
  /** What the state holds. A key alone stands for the live object of that key. */
  held?: (string | (Partial<Held> & { key: string }))[];
  state?: Partial<Recorded>;
  tenant?: Partial<LiveTenant>;
  isDestroy?: boolean;
}

export function factsOf({ other, live = [], held = [], state, tenant, isDestroy, ...own }: Situation): Facts {
  const app = newApp();
  const stack = declare(app, "test", own);
  if (other) declare(app, "other", other);
  const config = synthesized(stack);
  const description = config["//"].devspace;
  const objects = new Map<string, any>(live.map((object) => [`${object.kind}/${object.metadata.name}`, object]));
  const readiness = [...objects].flatMap(([key, { status }]) =>
    (status?.conditions ?? []).map((ready: any) => [key, { ready: ready.status === "True", message: "failed" }]),
  );
  return {
    code: isDestroy ? destroyCode(description) : readCode(description, config, {}),
    state: {
      objects: held.map((one) => (typeof one === "string" ? { key: one } : one)).map((one) => heldOf(one, objects)),
      ...{ strays: [], memory: { used: {}, forgotten: [] }, hasSentinel: true, instances: [], resources: new Map() },
      ...state,
    },
    live: {
      objects,
      marked: new Map([...objects].filter(([, object]) => namesOwner(object, US))),
      readiness: new Map(readiness),
      tenant: {
        backups: { lacksPlanRole: false, now: 0 },
        unserved: { kinds: [], platforms: [] },
        hidden: [],
        interiors: new Map(),
        generatedNames: new Map(),
        ...tenant,
      },
    },
  };
}

export function heldOf({ key, ...rest }: Partial<Held> & { key: string }, live = new Map<string, any>()): Held {
  const { kind, name } = named(key);
  return {
    ...{ key, kind, name, apiVersion: apiVersionOf(kind), namespace: "tenant-acme", uid: live.get(key)?.metadata.uid },
    ...{ address: `kubectl_manifest.${kind.toLowerCase()}_${name}`, index: undefined, isTainted: false },
    attributes: { yaml_body: JSON.stringify({ apiVersion: apiVersionOf(kind), kind, metadata: { name } }) },
    ...rest,
  };
}

function declare(app: any, id: string, { props, code = {}, ignoreFields }: Situation) {
  const stack = newStack(props, app, id);
  stack.acknowledge("literal-secret");
  for (const [key, spec] of Object.entries(code)) {
    const { kind, name } = named(key);
    const object = new TenantObject(stack, key.replace("/", "-"), { kind, name, spec } as any);
    if (ignoreFields) object.resource.ignoreFields = ignoreFields;
  }
  return stack;
}
