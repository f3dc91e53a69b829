import type { Construct } from "constructs";
import { findKind } from "../../platform/catalogue";
import { API_VERSION } from "../../platform/devspace";
import { objectKey } from "../../platform/live-object";
import { contentKeys, holdsData } from "../../platform/protection";
import { fieldOf, forEachField, holdsSecret } from "../../platform/schema/field";
import { object } from "../../platform/schema/types";
import { literalSecretPaths } from "../../platform/spec";
import { UserError } from "../../platform/user-error";
import { Deferred, type Fields, formatPath, isFields, type Path } from "../../platform/values";
import { dependenciesOf } from "../objects/dependencies";
import { DEPLOY_FIELDS, type DeployProps, ManagedObject } from "../objects/managed-object";
import { checkProps, setting } from "../props";
import { DevSpaceStack } from "../stack/stack";
import { TenantStack } from "./tenant-stack";
import { capture } from "../terraform/tokens";

/** What every tenant object takes beside its spec. */
export interface ObjectProps extends DeployProps {
  /** The object's name. Changing it makes another object. @default the construct's id */
  readonly name?: string;
  readonly labels?: Readonly<Record<string, string>>;
  readonly annotations?: Readonly<Record<string, string>>;
}

export interface TenantDefinition extends DeployProps {
  readonly kind: string;
  readonly name: string;
  /** `labels` and `annotations`, and `spec`, with any tokens already made visible by `capture`. */
  readonly metadata: Fields;
  readonly spec: unknown;
  /** Names a place in the manifest as the user wrote it. @default the prop */
  readonly locate?: (path: Path) => string;
}

/** An object in the tenant's namespace. */
export abstract class TenantResource extends ManagedObject {
  /** @internal */
  declare readonly stack: TenantStack;

  protected constructor(scope: Construct, id: string, definition: TenantDefinition) {
    const stack = DevSpaceStack.around(scope);
    const { kind, name, metadata, spec, dependsOn, waitForReady, locate = propAt } = definition;
    if (!(stack instanceof TenantStack)) {
      throw new UserError(`[${scope.node.path}/${id}] a ${kind} belongs to the tenant; declare it in a TenantStack`);
    }
    const identity = { apiVersion: API_VERSION, kind };
    super(scope, id, {
      ...identity,
      ...{ name, namespace: stack.tenant, dependsOn, waitForReady, locate },
      key: objectKey(kind, name),
      // From kind and name, never from the construct's path, so that moving the construct changes nothing.
      logicalId: `${kind.toLowerCase()}_${name}`,
      holdsData: holdsData(kind),
      manifest: { ...identity, metadata: { ...metadata, name, namespace: stack.tenant }, spec },
    });
  }

  protected secretFields({ spec }: Fields): Path[] {
    const kind = findKind(this.kind);
    if (!kind || !isFields(spec)) return [];
    const paths = literalSecretPaths(kind, spec, "always");
    forEachField(fieldOf(kind.schema), spec, (field, value, path) => {
      if (value instanceof Deferred && holdsSecret(field)) paths.push(path);
    });
    return paths.map((path) => ["spec", ...path]);
  }

  protected prerequisites(): string[] {
    const { objects, addresses } = dependenciesOf(this);
    return [...objects.map((object) => this.stack.readyAddress(object)), ...addresses];
  }

  /** @internal */
  override declaredKeys(): string[] {
    const kind = findKind(this.kind);
    const { spec } = this.rendered.manifest;
    return [this.key, ...(kind && isFields(spec) ? contentKeys(kind, this.name, spec, this.stack.platform) : [])];
  }
}

/** Props have the fields of `spec` and `metadata` side by side. */
function propAt(path: Path): string {
  return formatPath(path.length > 1 ? path.slice(1) : path);
}

const objectProps = object({ ...DEPLOY_FIELDS, name: setting().optional() });

/** The definition of an object that is written in code. */
export function tenantDefinition(
  scope: Construct,
  id: string,
  kind: string,
  props: ObjectProps,
  spec: unknown,
): TenantDefinition {
  const { name, labels, annotations, dependsOn, waitForReady } = props;
  checkProps(`${scope.node.path}/${id}`, objectProps, { name, dependsOn, waitForReady });
  const metadata = capture({ labels, annotations }) as Fields;
  return { kind, name: name ?? id, metadata, spec: capture(spec), dependsOn, waitForReady };
}
