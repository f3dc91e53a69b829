import { ref } from "cdktf";
import { Construct } from "constructs";
import { mark } from "../../core/basics/mark";
import { UserError } from "../../core/basics/user-error";
import { type Fields, formatPath, hasDeferred, isFields, type Path } from "../../core/basics/values";
import { BOOKKEEPING, CLUSTER } from "../../core/contract/addresses";
import { toJson } from "../../core/contract/json";
import type { BoundService } from "../../core/contract/reference-hooks";
import { bindingKeys, type Login, loginFormProblems, loginProblems } from "../../core/platform/outputs/binding";
import { findKind } from "../../core/platform/catalogue";
import type { Kind } from "../../core/platform/kind";
import { instanceOf } from "../../core/platform/outputs/outputs";
import { NAMESPACE, NOT_A_NAMESPACE } from "../../core/workload/check";
import { object } from "../../core/platform/schema/types";
import type { Finding } from "../findings";
import { freeId, sourceOfObject } from "../manifests/manifest-sources";
import type { ManagedObject } from "../objects/managed-object";
import { checkProps, setting } from "../props";
import { ExistingObject } from "../references/existing-object";
import { Secret } from "../secret";
import { Application } from "../tenant/application";
import { shortHash } from "../../core/basics/hash";
import { Blocks } from "../terraform/blocks";
import { FAIL_IF_REFUSED, hookQuery } from "../terraform/hook";
import { capture } from "../terraform/tokens";
import type { ClusterStack } from "./cluster-stack";
import { WorkloadObject } from "./workload-object";

export interface BindingProps {
  /** The namespace of the Secret. The stack must declare it, unless the cluster has it already. */
  readonly namespace: string;
  /** The name of the Secret. */
  readonly name: string;
  /** One of the service's `users`. Most kinds that have users need one. @default the built-in account, if there is one */
  readonly user?: string;
  /** The database or virtual host that the URI names. The user must have a role in it. @default none */
  readonly database?: string;
}

const propsSchema = object({
  namespace: setting({ forbidden: new RegExp(`^(?!${NAMESPACE.source})`), problem: NOT_A_NAMESPACE }),
  name: setting(),
  user: setting().optional(),
  database: setting().optional(),
});

/** A Secret in a workload stack's cluster with a service's connection details. Each plan reads them anew. */
export class Binding extends Construct {
  static {
    mark(this, "Binding");
  }

  /** The name of the Secret. */
  readonly name: string;
  /**
   * A token that changes when the Secret's values change. Put it in a pod template's annotations to restart the pods.
   */
  readonly checksum: string;

  private readonly kind: Kind;
  private readonly login: Login;

  /** @internal */
  constructor(
    private readonly stack: ClusterStack,
    private readonly service: Application | ExistingObject,
    props: BindingProps,
  ) {
    checkProps(`${stack.node.path}.bind`, propsSchema, props);
    const { namespace, name, user, database } = props;
    super(stack, freeId(stack, `bind-${namespace}-${name}`));
    this.name = name;
    this.kind = bindableKind(stack, service);
    this.login = { user, database };
    if (service.stack !== stack) stack.addDependency(service.stack);
    // Only the plan can check a login that has a token.
    const login = hasDeferred(capture(this.login)) ? undefined : this.login;
    stack.referents.add({ kind: service.kind, name: service.name, outputs: [], login });
    stack.rechecks.push(() => this.findings());

    const secret = `${namespace}/${name}`;
    stack.bindings.push({ stack: stack.node.id, name: secret, service: service.key, user });
    const source = BOOKKEEPING.binding + shortHash(secret);
    new Blocks(this, "Source", () => ({ data: { external: { [source]: this.sourceBlock(secret) } } }));
    const valueOf = (key: string): Secret => Secret.fromToken(ref(`data.external.${source}.result.${key}`, stack));
    this.checksum = valueOf("checksum").toString();

    const stringData = Object.fromEntries(bindingKeys(this.kind).map((key) => [key, valueOf(key)]));
    const type = { apiVersion: "v1", kind: "Secret" };
    const { manifest } = sourceOfObject({ ...type, metadata: { name, namespace }, stringData }, 0);
    const locate = (path: Path): string => formatPath(path.slice(1));
    new WorkloadObject({ scope: this, props: {}, members: [] }, { ...type, name, namespace }, { manifest, locate });
  }

  /** Exempts the Secret from the stack's policy with this id, as `Manifests` does its objects. */
  exempt(id: string, reason: string, keys?: readonly string[]): void {
    this.stack.policies.exempt(this, id, reason, keys);
  }

  /** The construct that declares the service, if this app has one. */
  private get declared(): ManagedObject | undefined {
    return this.service instanceof ExistingObject ? this.service.declared : this.service;
  }

  private sourceBlock(secret: string): Fields {
    const { stack, service, login, declared } = this;
    const bound = { kind: service.kind, name: service.name, login, secret, declaredBy: declared?.stack.node.id };
    const query = hookQuery("tenant/binding", {
      caData: stack.tenantConnection.caData,
      service: toJson<BoundService>(capture(bound) as BoundService),
      timeoutSeconds: String(stack.readyTimeoutSeconds),
    });
    return { ...query, depends_on: [CLUSTER], lifecycle: FAIL_IF_REFUSED };
  }

  /**
   * Checks the user and database against a service that the app declares. For any other service, the plan checks them.
   */
  private findings(): Finding[] {
    const { kind, login, declared } = this;
    const spec = declared?.rendered.manifest.spec;
    const instance = declared && isFields(spec) && instanceOf(kind, declared.name, spec, declared.stack.platform);
    const ofForm = loginFormProblems(kind, login);
    const problems = ofForm.length === 0 && instance ? loginProblems(kind, instance, login) : ofForm;
    return problems.map(({ prop, message }) => ({ source: this, place: prop, message }));
  }
}

function bindableKind(stack: ClusterStack, service: unknown): Kind {
  const refuse = (problem: string): UserError => new UserError(`[${stack.node.path}.bind] ${problem}`);
  if (!(service instanceof Application || service instanceof ExistingObject))
    throw refuse("the first argument is not a service; pass a construct such as a Postgres, or Postgres.existing(…)");
  const {
    key,
    stack: { tenant },
  } = service;
  if (tenant !== stack.tenant) throw refuse(`${key} is in ${tenant}; pass a service of ${stack.tenant}`);
  const kind = findKind(service.kind);
  if (kind && bindingKeys(kind).length > 0) return kind;
  throw refuse(`${key} has no address or credentials to bind; pass a service such as a Postgres`);
}
