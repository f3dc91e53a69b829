import type { z } from "zod";
import { parseQuantity } from "../../../basics/quantity";
import { atLeast, type Platform } from "../../releases";
import type { EffectClass, Risk } from "../../risk";
import { withFacts } from "../../schema/facts";
import { canonicalJson, childOf, isFields, isList, type Path } from "../../../basics/values";

type EditTest = (before: unknown, after: unknown) => boolean;

export const changed: EditTest = (before, after) => canonicalJson(before) !== canonicalJson(after);
export const resized: EditTest = (before, after) => parseQuantity(before) !== parseQuantity(after);
export const lowered: EditTest = (before, after) => (parseQuantity(after) ?? Infinity) < (parseQuantity(before) ?? 0);
export const turnedOff: EditTest = (before, after) => before === true && after !== true;
export const turnedOn: EditTest = (before, after) => turnedOff(after, before);
/** From one replica to several, or back. */
export const crossesOne: EditTest = (before, after) => Number(before) > 1 !== Number(after) > 1;

/** Declares what an edit of the field does when `applies` holds for it. */
export function risky<T extends z.ZodType>(schema: T, applies: EditTest, risk: EffectClass, message: string): T {
  return withFacts(schema, { onEdit: (before, after) => (applies(before, after) ? { risk, message } : undefined) });
}

/** Declares a field that the chart writes into a configuration whose checksum is on the pods. */
export function restarting<T extends z.ZodType>(schema: T): T {
  return risky(schema, changed, "disrupts", "the pods restart, and open connections are dropped");
}

export function riskIf(applies: boolean, risk: EffectClass, path: Path, message: string): Risk[] {
  return applies ? [{ risk, path, message }] : [];
}

// These two accept any value, since the API stores any spec and a live object may not have a map or list there.

export function keysOf(map: unknown): string[] {
  return isFields(map) ? Object.keys(map) : [];
}

export function namesOf(list: unknown): string[] {
  return (isList(list) ? list : []).map((item) => childOf(item, "name")).filter((name) => typeof name === "string");
}

/** The entries of `before` that `after` lacks. */
export function missingFrom<T>(before: readonly T[], after: readonly T[]): T[] {
  const kept = new Set(after);
  return before.filter((entry) => !kept.has(entry));
}

/** The risks of a kind in which removing a user has this effect. */
export function removedUsers(risk: EffectClass, message: string): (before: HasUsers, after: HasUsers) => Risk[] {
  return (before, after) =>
    missingFrom(keysOf(before.users), keysOf(after.users)).map((user) => ({ risk, path: ["users", user], message }));
}

interface HasUsers {
  readonly users: object;
}

interface HasTls {
  readonly external: boolean;
  readonly tls: { readonly enabled?: boolean };
}

/** For kinds whose TLS follows `external` unless it is set. */
export function tlsRisks(before: HasTls, after: HasTls, platform: Platform): Risk[] {
  const isOn = ({ tls, external }: HasTls): boolean => atLeast(platform, "1.5") && (tls.enabled ?? external);
  const path = before.tls.enabled === after.tls.enabled ? ["external"] : ["tls", "enabled"];
  const message = `TLS is switched ${isOn(after) ? "on" : "off"}, so clients must change their settings to reconnect`;
  return riskIf(isOn(before) !== isOn(after), "disrupts", path, message);
}
