import { hasChart } from "./groups";
import type { Kind } from "./kind";
import * as declarations from "./kinds";
import type { Platform } from "./releases";

export const KINDS: readonly Kind[] = Object.values(declarations).toSorted((a, b) =>
  a.kind.toLowerCase() < b.kind.toLowerCase() ? -1 : 1,
);

const byName = new Map(KINDS.map((kind) => [kind.kind, kind]));

export function findKind(name: string): Kind | undefined {
  return byName.get(name);
}

export function isKindServed(kind: Kind, platform: Platform): boolean {
  return kind.platforms?.includes(platform) ?? true;
}

export function kindsOf(platform: Platform): Kind[] {
  return KINDS.filter((kind) => isKindServed(kind, platform));
}

/** Those of a platform's kinds that have a chart. */
export function applicationsOf(platform: Platform): Kind[] {
  return kindsOf(platform).filter(({ kind }) => hasChart(kind));
}
