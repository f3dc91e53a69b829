import { PLAN } from "./backups/api";
import { findKind } from "./catalogue";

/** What deleting an object of the kind destroys, if anything. An unknown kind is assumed to hold data. */
export function tenantData(kindName: string): string | undefined {
  const kind = findKind(kindName);
  return kind || kindName === PLAN ? kind?.data : "whatever data it holds";
}

export function holdsData(kindName: string): boolean {
  return tenantData(kindName) !== undefined;
}
