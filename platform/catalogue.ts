import type { Kind } from "./kind";
import { postgres } from "./kinds/postgres";
import type { Platform } from "./releases";

export const KINDS: readonly Kind[] = [postgres];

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
