import { PLAN } from "./backups/api";
import { findKind } from "./catalogue";

/** Whether objects of a kind hold data. An unknown kind is assumed to. */
export function holdsData(kindName: string): boolean {
  const kind = findKind(kindName);
  return kind === undefined ? kindName !== PLAN : kind.data !== undefined;
}
