import { valueAt } from "../basics/values";
import { listOf, quote } from "../basics/wording";
import { type Contents, type Logins, restoredLogins } from "../contract/restore-marks";
import type { LiveObject } from "../kubernetes/live-object";
import type { Backup } from "../platform/backups/api";
import { readCreationTime } from "../platform/backups/archives";
import { findSourceName, isBootstrapping } from "./restored";

// Restored data has the passwords of its source, and the chart sets none until the restore is ended. Meanwhile the
// target's own Secret is right only for a password that its spec gives.

type Passwords = Readonly<Record<string, string>>;

function hasPassword(spec: unknown, user: string): boolean {
  return Boolean(valueAt(spec, ["users", user, "password"]));
}

/** Where the passwords of a restore of this backup will be. `source` is the object that now has the source's name. */
export function planLogins(backup: Backup, { users }: Contents, source: LiveObject | undefined): Logins {
  const saved = backup.status?.underlyingResources;
  const isSame = source !== undefined && readCreationTime(source.metadata) <= readCreationTime(backup.metadata);
  // The source may itself be a restore that has not been ended.
  const inherited = isSame ? findLogins(source) : undefined;
  const isKept = (user: string): boolean => {
    if (!isSame || valueAt(source.spec, ["users", user]) === undefined || inherited?.lost.includes(user)) return false;
    const wasGenerated = valueAt(saved, ["users", user]) !== undefined;
    return !(wasGenerated && hasPassword(source.spec, user));
  };
  return {
    holder: inherited?.holder ?? backup.spec.applicationRef.name,
    lost: Object.keys(users).filter((user) => !hasPassword(saved, user) && !isKept(user)),
  };
}

/** Where the passwords of a Postgres are, while a restore into it has not been ended. */
export function findLogins(live: LiveObject): Logins | undefined {
  if (live.kind !== "Postgres" || !isBootstrapping(live.spec)) return undefined;
  return restoredLogins(live) ?? { holder: findSourceName(live), lost: [] };
}

/** The passwords that log in to such a Postgres, from its own Secret and that of the holder. */
export function choosePasswords(live: LiveObject, own: Passwords, holders: Passwords | undefined): Passwords {
  const noted = restoredLogins(live);
  // Of a restore that `restore` did not run, the holder is only a guess.
  const generated = holders ?? (noted ? {} : own);
  const entries = Object.keys(own).flatMap((user) => {
    const isKnown = Object.hasOwn(generated, user) && !noted?.lost.includes(user);
    const password = hasPassword(live.spec, user) ? own[user] : isKnown ? generated[user] : undefined;
    return password === undefined ? [] : [[user, password] as const];
  });
  return Object.fromEntries(entries);
}

/** Why a password of the object is missing, if a restore is the cause. */
export function explainMissingPassword(live: LiveObject): string | undefined {
  const logins = findLogins(live) && restoredLogins(live);
  if (!logins) return undefined;
  const whose = logins.lost.length > 0 ? ` of ${listOf(logins.lost.map(quote), "and")}` : "";
  return `the restored data has an earlier password${whose}, which Postgres/${logins.holder} no longer has; end the restore by deploying bootstrap: { enabled: false }, which sets new ones`;
}
