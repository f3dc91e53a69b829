import { errorAt, type Problem, warningAt } from "../../basics/problem";
import { childOf, type Fields, valueAt } from "../../basics/values";
import { didYouMean, listOf, nearest, quote } from "../../basics/wording";
import { KINDS } from "../catalogue";
import { checkTypes } from "../check/types";
import { API_GROUP } from "../devspace";
import { atLeast, type Platform } from "../releases";
import { object, text, textAmong, textLike } from "../schema/types";
import { BACKUP_KINDS, DEFAULT_CLASS, isBackupKind } from "./api";
import { APPLICATION_REF } from "./needs";
import { parseSchedule } from "./schedule";

/**
 * The longest Plan name. A label holds 63 characters, a job's name adds nine, and ClickHouse's driver adds seven more.
 */
const LONGEST_NAME = 47;
const OBJECT_NAME = /^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$/;
const CRON = ["spec", "schedule", "cron"];

const nameLike = textLike(OBJECT_NAME, "is not a name; use lower-case letters, digits and inner hyphens");

const schema = object({
  applicationRef: object({ apiGroup: textAmong([API_GROUP]).optional(), kind: text(), name: nameLike }),
  backupClassName: nameLike,
  schedule: object({ type: textAmong(["cron", ""]).optional(), cron: text() }),
});

/** What is wrong with a Plan's spec and the length of its name. The API would store all of it. */
export function checkBackupPlan({ metadata, spec = {} }: Fields, platform: Platform): Problem[] {
  return [
    ...checkLength(childOf(metadata, "name")),
    ...checkTypes(schema, spec, platform).map((problem) => ({ ...problem, path: ["spec", ...problem.path] })),
    ...checkKind(valueAt(spec, ["applicationRef", "kind"]), childOf(spec, "backupClassName"), platform),
    ...checkSchedule(valueAt({ spec }, CRON)),
  ];
}

function checkLength(name: unknown): Problem[] {
  if (typeof name !== "string" || name.length <= LONGEST_NAME) return [];
  const message = `${quote(name)} has ${name.length} characters, and past ${LONGEST_NAME} the names of its jobs no longer fit a label; shorten it`;
  return [errorAt(["metadata", "name"], message)];
}

function checkKind(kind: unknown, backupClass: unknown, platform: Platform): Problem[] {
  if (typeof kind !== "string") return [];
  if (kind === "FoundationDB" && backupClass === DEFAULT_CLASS && atLeast(platform, "1.5")) {
    const message = `${quote(DEFAULT_CLASS)} does not cover FoundationDB; ask the cloud's operator for a class that does, and name it`;
    return [errorAt(["spec", "backupClassName"], message)];
  }
  // From 1.5 Etcd has a driver, and an operator can script a class for any other kind.
  const isKnown = KINDS.some((known) => known.kind === kind);
  const mayBeCovered = kind === "Etcd" || (isKnown && backupClass !== DEFAULT_CLASS);
  if (isBackupKind(kind) || (mayBeCovered && atLeast(platform, "1.5"))) return [];
  const remedy =
    !isKnown && nearest(kind, BACKUP_KINDS)
      ? didYouMean(kind, BACKUP_KINDS)
      : `only ${listOf(BACKUP_KINDS, "and")} have one`;
  return [errorAt([...APPLICATION_REF, "kind"], `${quote(kind)} has no backup driver; ${remedy}`)];
}

function checkSchedule(cron: unknown): Problem[] {
  if (typeof cron !== "string") return [];
  const schedule = parseSchedule(cron);
  if (typeof schedule === "string") return [errorAt(CRON, `${quote(cron)} ${schedule}`)];
  if (schedule.zone === "UTC") return [];
  const message = `${quote(cron)} is likely never to run, since Cozystack's controller is built without time zone data; write the time in UTC`;
  return [warningAt("schedule-zone", CRON, message)];
}
