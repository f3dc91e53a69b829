import { parseQuantity } from "../basics/quantity";
import { isFields, valueAt } from "../basics/values";
import { objectKey } from "../contract/keys";
import { isMadeByHand, type Owner, ownerOf } from "../contract/owner";
import type { LiveObject } from "../kubernetes/live-object";
import type { Readiness } from "../kubernetes/readiness";
import { findKind } from "../platform/catalogue";
import { PLATFORM_MODULES } from "../platform/devspace";
import { isPublic } from "../platform/exposure";
import { footprintOf } from "../platform/sizing/footprint";
import { hasChart } from "../platform/groups";
import type { Endpoint } from "../platform/outputs/outputs";
import type { Platform } from "../platform/releases";
import { type Footprint, totalOf } from "../platform/sizing/sizes";
import { effectiveSpec } from "../platform/spec";

// `status --all --format json` prints an overview as it is, so it is a public format.

/** What has been read about an object, beside the object itself. */
export interface Observations extends Readiness {
  /** Why it is not ready, as far as the tenant can read that. */
  readonly causes: readonly string[];
  readonly publicEndpoints: readonly Endpoint[];
  readonly newestBackup: { readonly name: string; readonly takenAt: string } | null;
}

export interface OverviewEntry extends Observations {
  readonly key: string;
  readonly kind: string;
  readonly name: string;
  /** `hand` is the dashboard, kubectl or any other tool. `platform` is a module of the tenant, such as its etcd. */
  readonly madeBy: "stack" | "hand" | "platform";
  /** Also `null` for a stack that last deployed with the package's first release. */
  readonly owner: Owner | null;
  readonly labels: Readonly<Record<string, string>>;
  /** An estimate in cores and bytes, or `null` if there is none for the kind. */
  readonly size: Footprint | null;
  readonly isPublic: boolean;
}

/** One limit of the tenant, in the API's own quantities. */
export interface QuotaUse {
  readonly resource: string;
  readonly used: string;
  readonly limit: string;
  readonly isFull: boolean;
}

export interface Overview {
  readonly tenant: string;
  /** Trouble comes first. */
  readonly objects: readonly OverviewEntry[];
  /** The fullest comes first. */
  readonly quota: readonly QuotaUse[];
  /** What the caller may not read, and so is missing above: kinds, and `Backup`. */
  readonly unreadable: readonly string[];
}

export function entryOf(object: LiveObject, platform: Platform, observed: Observations): OverviewEntry {
  const { kind, metadata } = object;
  const declaration = findKind(kind);
  const written = isFields(object.spec) ? object.spec : {};
  const spec = declaration ? effectiveSpec(declaration, written, platform) : written;
  const unmodelledSize = hasChart(kind) ? null : totalOf([]);
  return {
    key: objectKey(kind, metadata.name),
    kind,
    name: metadata.name,
    madeBy: !isMadeByHand(object) ? "stack" : PLATFORM_MODULES.includes(kind) ? "platform" : "hand",
    owner: ownerOf(object) ?? null,
    labels: metadata.labels ?? {},
    size: declaration ? (footprintOf(declaration, spec) ?? null) : unmodelledSize,
    isPublic: observed.publicEndpoints.length > 0 || isPublic(kind, spec),
    ...observed,
  };
}

/** What is not ready, then what nobody owns, then the rest, and each of those by key. */
export function troubleFirst(entries: readonly OverviewEntry[]): OverviewEntry[] {
  const rankOf = ({ ready, madeBy }: OverviewEntry): number => (!ready ? 0 : madeBy === "hand" ? 1 : 2);
  return entries.toSorted((a, b) => rankOf(a) - rankOf(b) || (a.key < b.key ? -1 : 1));
}

/** Each limit of the tenant's ResourceQuotas. */
export function quotaUses(quotas: readonly LiveObject[]): QuotaUse[] {
  const uses = quotas.flatMap((quota) =>
    Object.entries(valueAt(quota, ["spec", "hard"]) ?? {}).map(([resource, limit]) => {
      const used = valueAt(quota, ["status", "used", resource]);
      return { resource, used: typeof used === "string" ? used : "0", limit: String(limit) };
    }),
  );
  // A limit of zero forbids the resource, which is no trouble while nothing uses it.
  const shareOf = ({ used, limit }: Omit<QuotaUse, "isFull">): number =>
    (parseQuantity(used) ?? 0) / (parseQuantity(limit) ?? Infinity) || 0;
  return uses.sort((a, b) => shareOf(b) - shareOf(a)).map((use) => ({ ...use, isFull: shareOf(use) >= 1 }));
}
