import type { Construct } from "constructs";
import { mark } from "../../core/basics/mark";
import { UserError } from "../../core/basics/user-error";
import { childOf, type Fields, formatPath, type Path } from "../../core/basics/values";
import { listOf } from "../../core/basics/wording";
import {
  applicationRef,
  BACKUP_KINDS,
  type BackupKind,
  DEFAULT_CLASS,
  isBackupKind,
  PLAN,
} from "../../core/platform/backups/api";
import { OPERATOR_CLASS } from "../../core/contract/sandbox-settings";
import { atLeast } from "../../core/platform/releases";
import { object } from "../../core/platform/schema/types";
import type { Review } from "../objects/definition";
import { ManagedObject } from "../objects/managed-object";
import { checkArguments, checkProps, instance } from "../props";
import { ExistingObject } from "../references/existing-object";
import { DevSpaceStack } from "../stack/stack";
import { reviewTenantManifest } from "./spec-review";
import { type ObjectProps, tenantDefinition, TenantResource } from "./tenant-resource";

/** An object that the platform can back up: a construct of such a kind, a reference to one, or just its kind and name. */
export interface BackupSource {
  readonly kind: BackupKind;
  readonly name: string;
}

export interface BackupPlanProps extends ObjectProps {
  /** What to back up. It must be in the stack's tenant. */
  readonly of: BackupSource;
  /** When, in UTC: five cron fields with the minutes first, such as `"0 3 * * *"`, or a word such as `"@daily"`. */
  readonly schedule: string;
  /** The BackupClass, which decides where backups go and how long they are kept. @default "cozy-default", which Cozystack has from 1.5. Required before that */
  readonly backupClass?: string;
}

const checkedElsewhere = instance(() => true, "").optional();

const propsSchema = object({
  of: instance(
    (value) => isBackupKind((value as Partial<BackupSource> | null | undefined)?.kind),
    `is not a kind that the platform can back up; pass a ${listOf(BACKUP_KINDS, "or")}`,
  ),
  ...{ schedule: checkedElsewhere, backupClass: checkedElsewhere },
  ...{ name: checkedElsewhere, labels: checkedElsewhere, annotations: checkedElsewhere },
  ...{ dependsOn: checkedElsewhere, waitForReady: checkedElsewhere },
});

const PROPS_BY_FIELD = { applicationRef: "of", backupClassName: "backupClass", schedule: "schedule" };

/** Backs an object up on a schedule. Its key is `Plan/<name>`. Removing it stops new backups, and keeps those that exist. */
export class BackupPlan extends TenantResource {
  static {
    mark(this, "BackupPlan");
  }

  constructor(scope: Construct, id: string, props: BackupPlanProps) {
    checkArguments("BackupPlan", scope, id, props);
    checkProps(`${scope.node.path}/${id}`, propsSchema, props);
    const { of, schedule, backupClass = DEFAULT_CLASS } = props;
    refuseOtherTenant(scope, id, of);
    const spec = {
      applicationRef: applicationRef(of),
      backupClassName: backupClass,
      schedule: { type: "cron", cron: schedule },
    };
    const definition = tenantDefinition(scope, id, PLAN, props, spec);
    // A new Plan can start a job at once, which fails unless the object is there.
    const dependsOn = [...(definition.dependsOn ?? []), ...(isConstruct(of) ? [of] : [])];
    super(scope, id, { ...definition, dependsOn, locate: propAt });
    // That warning is about missing base backups, which the Plan takes.
    if (of instanceof ManagedObject) of.acknowledge("no-base-backup");
    // An operator may have written a class of the default's name, so only leaving it out is refused.
    if (props.backupClass === undefined && !atLeast(this.stack.platform, "1.5")) {
      const message = `is required on platform ${this.stack.platform}, which has no class "${DEFAULT_CLASS}"; name one that \`kubectl get backupclasses\` lists, or ask the cloud's operator for one. The sandbox has "${OPERATOR_CLASS}"`;
      this.stack.report({ source: this, place: "backupClass", message });
    }
  }

  protected review(manifest: Fields): Review {
    return reviewTenantManifest(manifest, this.stack);
  }
}

function isConstruct(of: BackupSource): of is BackupSource & (ManagedObject | ExistingObject) {
  return of instanceof ManagedObject || of instanceof ExistingObject;
}

function refuseOtherTenant(scope: Construct, id: string, of: BackupSource): void {
  const { tenant } = DevSpaceStack.around(scope);
  const home = isConstruct(of) ? of.stack.tenant : tenant;
  if (home === tenant) return;
  throw new UserError(
    `[${scope.node.path}/${id}] of: ${of.kind}/${of.name} is in ${home}, and this stack in ${tenant}; declare the plan in a stack of ${home}`,
  );
}

function propAt([section, ...path]: Path): string {
  const prop = section === "spec" ? childOf(PROPS_BY_FIELD, path[0] ?? "") : undefined;
  return typeof prop === "string" ? prop : formatPath(path);
}
