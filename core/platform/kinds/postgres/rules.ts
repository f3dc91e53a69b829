import type { Check, Rule } from "../../kind";
import { quote } from "../../../basics/wording";
import { checkSchedule, isSet, PLACEHOLDER, refuseBesideSystemBucket, requireSettings } from "../common/backup";
import { refuseMissingRoles, refuseUndeclaredUsers } from "../common/grants";
import { pinnedVersion, warnOfUnread } from "../common/rules";
import { extensionsExist } from "./extensions";
import { parameterRefusal } from "./parameters";
import type { PostgresSpec } from "./schema";
import { usersAreRemovable } from "./users";

/** PostgreSQL's 63 bytes, less the `_readonly` of the derived role. With more, the chart's second Job fails. */
const LONGEST_DATABASE_NAME = 54;

const server: readonly Rule<PostgresSpec>[] = [
  pinnedVersion,
  ({ postgresql: { parameters } }, check) => {
    for (const name of Object.keys(parameters)) {
      // The value may be a token, so it is read only where it matters.
      const refusal = parameterRefusal(name, () => parameters[name]);
      if (refusal !== undefined) check.error(["postgresql", "parameters", name], refusal);
    }
  },
  ({ replicas, quorum: { maxSyncReplicas } }, check) => {
    if (maxSyncReplicas < replicas) return;
    const message = `${maxSyncReplicas} is refused by the operator; keep it below replicas (${replicas})`;
    check.error(["quorum", "maxSyncReplicas"], message);
  },
  ({ quorum: { minSyncReplicas, maxSyncReplicas } }, check) => {
    if (minSyncReplicas <= maxSyncReplicas) return;
    const message = `${minSyncReplicas} is refused by the operator; keep it within maxSyncReplicas (${maxSyncReplicas})`;
    check.error(["quorum", "minSyncReplicas"], message);
  },
  ({ tls }, check) => {
    if (tls.enabled !== false) return;
    const message = "false leaves TLS on, and only keeps the external host out of the certificate; remove it";
    check.warn("no-effect", ["tls", "enabled"], message);
  },
];

const access: readonly Rule<PostgresSpec>[] = [
  usersAreRemovable,
  extensionsExist,
  ({ users, databases }, check) => refuseUndeclaredUsers(check, "databases", databases, Object.keys(users)),
  ({ users, databases, bootstrap }, check) => {
    if (Object.keys(users).length > 0 && !bootstrap.enabled) refuseMissingRoles(check, databases);
  },
  ({ databases }, check) => {
    for (const name of Object.keys(databases).filter((key) => Buffer.byteLength(key) > LONGEST_DATABASE_NAME)) {
      const remedy = `shorten it to ${LONGEST_DATABASE_NAME} bytes`;
      check.error(["databases", name], `${quote(name)} leaves no room for the names of its roles; ${remedy}`);
    }
  },
  ({ users, databases }, check) => {
    const derived = Object.keys(databases).flatMap((name) => [`${name}_admin`, `${name}_readonly`]);
    for (const role of derived.filter((name) => Object.hasOwn(users, name))) {
      check.error(["users", role], `${quote(role)} is a role that the chart makes for a database; choose another name`);
    }
  },
];

const usesOwnBucket = ({ backup }: PostgresSpec): boolean => backup.enabled && !backup.useSystemBucket;

/** On 1.5 `backup.enabled` by itself archives nothing, but sets what the bucket of a BackupPlan needs. */
function onlyPreparesPlan({ backup, bootstrap }: PostgresSpec, { platform }: Check): boolean {
  const settings = [
    backup.destinationPath,
    backup.schedule,
    backup.s3AccessKey,
    backup.s3SecretKey,
    backup.s3CredentialsSecret.name,
  ];
  return platform === "1.5" && !bootstrap.enabled && !settings.some(isSet);
}

const backups: readonly Rule<PostgresSpec>[] = [
  (spec, check) => {
    if (!usesOwnBucket(spec) || onlyPreparesPlan(spec, check) || spec.backup.s3CredentialsSecret.name !== "") return;
    requireSettings(check, ["backup"], spec.backup, ["s3AccessKey", "s3SecretKey"], "a backup");
  },
  (spec, check) => {
    const { backup, bootstrap } = spec;
    if (backup.useSystemBucket || !(backup.enabled || bootstrap.enabled) || onlyPreparesPlan(spec, check)) return;
    const purpose = backup.enabled ? "a backup" : "a restore";
    requireSettings(check, ["backup"], backup, ["destinationPath"], purpose);
    // An empty URL means Amazon's S3.
    if (backup.endpointURL === PLACEHOLDER.endpointURL)
      requireSettings(check, ["backup"], backup, ["endpointURL"], purpose);
  },
  (spec, check) => {
    if (usesOwnBucket(spec) && spec.backup.schedule !== "") checkSchedule(check, spec.backup.schedule, 6);
  },
  (spec, check) => {
    if (!usesOwnBucket(spec) || spec.backup.schedule !== "") return;
    const message = onlyPreparesPlan(spec, check)
      ? "is empty and no bucket is set, so nothing is backed up; add a BackupPlan"
      : 'is empty, so only WAL is archived, which restores nothing by itself; write one such as "0 0 2 * * *"';
    check.warn("no-base-backup", ["backup", "schedule"], message);
  },
  ({ backup }, check) => {
    if (!backup.useSystemBucket) return;
    refuseBesideSystemBucket(check, backup, [
      "schedule",
      "s3AccessKey",
      "s3SecretKey",
      "destinationPath",
      "endpointURL",
    ]);
    if (backup.s3CredentialsSecret.name === "") return;
    check.error(["backup", "s3CredentialsSecret", "name"], "is ignored when useSystemBucket is on; remove one of them");
  },
  ({ backup }, check) => {
    if (!backup.useSystemBucket) return;
    warnOfUnread(
      check,
      ["backup"],
      ["retentionPolicy"],
      "when useSystemBucket is on, since the cloud decides what is kept",
    );
    warnOfUnread(check, ["backup", "endpointCA"], ["name"], "when useSystemBucket is on");
  },
  ({ backup, bootstrap }, check) => {
    if (!backup.enabled && !bootstrap.enabled) return;
    const [authority, secret] = [
      ["backup", "endpointCA"],
      ["backup", "s3CredentialsSecret"],
    ];
    if (backup.endpointCA.name === "") warnOfUnread(check, authority, ["key"], "without the Secret's name");
    if (backup.s3CredentialsSecret.name === "") {
      warnOfUnread(check, secret, ["accessKeyIDKey", "secretAccessKeyKey"], "without the Secret's name");
    } else warnOfUnread(check, ["backup"], ["s3AccessKey", "s3SecretKey"], "when s3CredentialsSecret is set");
  },
];

const restore: readonly Rule<PostgresSpec>[] = [
  ({ backup, bootstrap }, check) => {
    if (!bootstrap.enabled) return;
    const path = ["bootstrap", "enabled"];
    if (backup.useSystemBucket) {
      check.error(path, "cannot restore from the system bucket; use a RestoreJob, or turn backup.useSystemBucket off");
    } else if (backup.s3CredentialsSecret.name === "" && !(isSet(backup.s3AccessKey) && isSet(backup.s3SecretKey))) {
      check.error(path, "needs S3 credentials; set backup.s3AccessKey and s3SecretKey, or s3CredentialsSecret.name");
    }
  },
  ({ bootstrap }, check) => {
    if (bootstrap.enabled) requireSettings(check, ["bootstrap"], bootstrap, ["oldName"], "a restore");
  },
  (spec, check) => {
    const { enabled, serverName, oldName } = spec.bootstrap;
    if (!enabled || !usesOwnBucket(spec) || (serverName || oldName) !== `postgres-${check.name}`) return;
    check.error(
      ["bootstrap", serverName ? "serverName" : "oldName"],
      `${quote(serverName || oldName)} is the archive that this Postgres writes to, so the recovery never starts; restore into a Postgres of another name`,
    );
  },
  ({ bootstrap, users, databases }, check) => {
    if (!bootstrap.enabled || Object.keys(users).length + Object.keys(databases).length === 0) return;
    const remedy = "after the restore, list every restored database and then turn it off";
    check.warn("restore-pending", ["bootstrap", "enabled"], `keeps users and databases from being applied; ${remedy}`);
  },
];

export const rules = [...server, ...access, ...backups, ...restore];
