import { apiPath } from "../../../client/api/discovery";
import type { Kubectl } from "../../../client/api/kubectl";
import { patchObject } from "../../../client/api/stack-objects";
import { readTenantObject, readTenantQuota } from "../../../client/api/tenant-objects";
import { NotYet, waitFor } from "../../../client/api/wait";
import { oneLine, printProgress } from "../../../client/process/terminal";
import { endsRestore, type RestorePlan } from "../../../core/backups/restore-plan";
import { keyOf } from "../../../core/backups/restore-request";
import { canonicalJson, type Fields, mergeFields } from "../../../core/basics/values";
import { Baseline } from "../../../core/contract/baseline";
import { markRestored } from "../../../core/contract/restore-marks";
import type { StackDescription } from "../../../core/contract/stack-description";
import { conditionOf, type LiveObject } from "../../../core/kubernetes/live-object";
import { type BackedUp, refusal } from "../../../core/platform/backups/choice";
import { findKind } from "../../../core/platform/catalogue";
import { API_VERSION } from "../../../core/platform/devspace";
import type { Kind } from "../../../core/platform/kind";
import { footprintOf } from "../../../core/platform/sizing/footprint";
import { effectiveSpec } from "../../../core/platform/spec";
import { estimate, quotaWarnings } from "../../../core/review/estimate";

/** The object that a restore makes for itself. No stack owns it. */
export class Copy {
  constructor(
    private readonly kubectl: Kubectl,
    private readonly stack: StackDescription,
    private readonly object: BackedUp,
    private readonly signal?: AbortSignal,
  ) {}

  private get kind(): Kind {
    return findKind(this.object.kind) as Kind;
  }

  async refuseOverQuota(spec: Fields): Promise<void> {
    const { kubectl, stack, kind } = this;
    const footprint = footprintOf(kind, effectiveSpec(kind, spec, stack.platform));
    const quota = await readTenantQuota(kubectl, stack.tenant);
    const [shortage] = estimate([], footprint ? [footprint] : [], quota).flatMap(quotaWarnings);
    if (shortage === undefined) return;
    throw refusal(`the copy does not fit: ${shortage}. Free that much, or ask the cloud's operator for a larger quota`);
  }

  /** The API refuses a name that has been taken since the plan, so this overwrites nothing. */
  async create({ copy: spec, restored }: RestorePlan): Promise<void> {
    const { kind, name } = this.object;
    const served = { apiVersion: API_VERSION, kind, plural: this.kind.plural, isNamespaced: true };
    const metadata = { name, annotations: restored && markRestored(restored.contents, restored.logins) };
    printProgress(`Creating ${keyOf(this.object)}`);
    await this.kubectl.create(apiPath(served, this.stack.tenant), { apiVersion: API_VERSION, kind, metadata, spec });
    await this.untilReady();
  }

  /** Lists in a restored Postgres' spec all that its data can have, so that each database and user can be connected to. */
  async complete(plan: RestorePlan): Promise<void> {
    if (!plan.restored) return;
    const before = await this.untilReady();
    const spec = { ...plan.restored.contents, ...(endsRestore(plan) && { bootstrap: { enabled: false } }) };
    // A write that changes nothing in the spec would cost the object its finalizer.
    if (canonicalJson(mergeFields(before.spec ?? {}, spec)) === canonicalJson(before.spec)) return;
    const patched = await patchObject(this.kubectl, before, { spec });
    const baseline = new Baseline(new Baseline().extendedBy([before]));
    // A cached read can be older than the patch.
    await this.untilReady(
      (live) => canonicalJson(live.spec) === canonicalJson(patched.spec) && !baseline.showsStaleReady(live),
    );
  }

  private untilReady(isCurrent: (live: LiveObject) => boolean = () => true): Promise<LiveObject> {
    const { kubectl, stack, object } = this;
    return waitFor(stack.readyTimeoutSeconds, async () => {
      this.signal?.throwIfAborted();
      const live = await readTenantObject(kubectl, stack.tenant, object.kind, object.name);
      const ready = live && conditionOf(live, "Ready");
      if (live && ready?.status === "True" && isCurrent(live)) return live;
      const reason = oneLine(ready?.message ?? "the platform has not reported on it");
      return new NotYet(`${keyOf(object)} is not ready after ${stack.readyTimeoutSeconds}s: ${reason}`);
    });
  }
}
