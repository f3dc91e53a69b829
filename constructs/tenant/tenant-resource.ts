import type { Construct } from "constructs";
import { findKind } from "../../core/platform/catalogue";
import { apiVersionOf } from "../../core/platform/groups";
import { objectKey } from "../../core/contract/keys";
import { holdsData } from "../../core/platform/protection";
import { contentKeys, findJudgedTokens } from "../../core/contract/content-keys";
import { fieldOf, forEachField, holdsSecret } from "../../core/platform/schema/field";
import { object } from "../../core/platform/schema/types";
import { literalSecretPaths } from "../../core/platform/spec";
import { UserError } from "../../core/basics/user-error";
import { Deferred, type Fields, formatPath, isFields, type Path } from "../../core/basics/values";
import { tenantLogicalId } from "../../core/contract/addresses";
import { mark } from "../../core/basics/mark";
import { dependenciesOf } from "../objects/dependencies";
import { ManagedObject } from "../objects/managed-object";
import { DEPLOY_FIELDS, type DeployProps, type JudgedToken } from "../objects/definition";
import { checkProps, setting } from "../props";
import { DevSpaceStack } from "../stack/stack";
import { TenantStack } from "./tenant-stack";
import { Computed } from "../terraform/expression";
import { uninstallProvisioner } from "./uninstall";
import { capture } from "../terraform/tokens";
import { withTokensTyped } from "./token-types";

/** What every tenant object takes beside its spec. */
export interface ObjectProps extends DeployProps {
  /** The object's name. Changing it makes another object. @default the construct's id */
  readonly name?: string;
  /** Labels of the object. @default {} */
  readonly labels?: Readonly<Record<string, string>>;
  /** Annotations of the object. @default {} */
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
  static {
    mark(this, "TenantResource");
  }

  /** @internal */
  declare readonly stack: TenantStack;

  protected constructor(scope: Construct, id: string, definition: TenantDefinition) {
    const stack = DevSpaceStack.around(scope);
    const { kind, name, metadata, spec, dependsOn, waitForReady, locate = propAt } = definition;
    if (!(stack instanceof TenantStack)) {
      throw new UserError(`[${scope.node.path}/${id}] a ${kind} belongs to the tenant; declare it in a TenantStack`);
    }
    const [apiVersion, namespace] = [apiVersionOf(kind), stack.tenant];
    super(scope, id, {
      apiVersion,
      kind,
      name,
      namespace,
      dependsOn,
      waitForReady,
      locate,
      key: objectKey(kind, name),
      logicalId: tenantLogicalId(kind, name),
      holdsData: holdsData(kind),
      manifest: { apiVersion, kind, metadata: { ...metadata, name, namespace }, spec },
    });
  }

  /** Exempts this object from the stack's policy with this id. The review shows the reason. */
  exempt(id: string, reason: string): void {
    this.stack.policies.exempt(this, id, reason);
  }

  /** @internal */
  protected override asSent(manifest: Fields): Fields {
    return withTokensTyped(manifest, this.stack);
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
  override complete(blocks: Record<string, Fields>): void {
    super.complete(blocks);
    const name = this.resource.friendlyUniqueId;
    const block = blocks[name];
    const provisioner = this.isProtected
      ? block?.provisioner
      : [block?.provisioner ?? [], uninstallProvisioner(this.stack, this.key)].flat();
    // The provider's wait for a delete can hang on this API, so the hooks wait instead.
    blocks[name] = { wait: false, ...block, provisioner };
  }

  /** @internal */
  override judgedTokens(): JudgedToken[] {
    const [kind, { spec }] = [findKind(this.kind), this.rendered.manifest];
    const found = kind && isFields(spec) ? findJudgedTokens(kind, spec, this.stack.platform) : [];
    return found.flatMap(([token, path]) => (token instanceof Computed ? [{ path, token }] : []));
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
  const given = { name, dependsOn, waitForReady };
  if (Object.values(given).some((prop) => prop !== undefined))
    checkProps(`${scope.node.path}/${id}`, objectProps, given);
  const metadata = capture({ labels, annotations }) as Fields;
  return { kind, name: name ?? id, metadata, spec: capture(spec), dependsOn, waitForReady };
}
