import { createHmac } from "node:crypto";
import { canonicalJson, type Fields } from "../basics/values";
import { READER_DEPENDENT } from "../guard/rules";
import type { Report } from "./report";

/** 128 bits, so that nobody can craft a harmless and a harmful change with the same digest. */
const DIGEST_LENGTH = 32;

export function isDigest(text: string): boolean {
  return new RegExp(`^[0-9a-f]{${DIGEST_LENGTH}}$`).test(text);
}

/** The keys of the objects that a deploy writes or deletes, whether the code or their drift is the reason. */
export function writtenObjects({ changes, drift }: Pick<Report, "changes" | "drift">): Set<string> {
  const undone = drift.filter(({ event, fields }) => event !== "edited" || fields.some((f) => f.deploy !== "keeps"));
  return new Set([...changes, ...undone].map(({ object }) => object));
}

/** Whether a deploy does anything that the report shows. */
export function changesAnything(report: Report): boolean {
  const { resources, exemptions = [], charts = [], newStateFormat } = report;
  return (
    newStateFormat !== undefined ||
    resources.length + exemptions.length + charts.length + writtenObjects(report).size > 0
  );
}

/**
 * A digest that identifies what a deploy would do. It covers what the report says will happen, and `hidden`, which holds
 * the contents, secrets included. Without `key`, nobody can test a guess of a secret against it. It omits everything that
 * depends on the machine, the reader's role or the time: estimates, warnings, the wording of risks, and drift in objects
 * that the deploy leaves alone.
 */
export function digestOf(report: Report, hidden: Fields, key: string): string {
  const { stack, tenant, cluster, changes, resources } = report;
  const written = writtenObjects(report);
  const change = {
    place: [stack, tenant, cluster?.name],
    changes: changes.map(({ object, action }) => [object, action]),
    resources: resources.map(({ address, action }) => `${address} ${action}`).sort(),
    hooks: report.charts?.map(({ release, hooks }) => [release, hooks]),
    exemptions: report.exemptions?.map(canonicalJson).sort(),
    drift: report.drift.filter(({ object }) => written.has(object)),
    risks: report.risks
      .filter(({ object, code }) => written.has(object) && !READER_DEPENDENT.some((one) => one === code))
      .map((risk) => canonicalJson([risk.risk, risk.object, risk.path, risk.key]))
      .sort(),
    newStateFormat: report.newStateFormat,
    hidden,
  };
  return createHmac("sha256", key).update(canonicalJson(change)).digest("hex").slice(0, DIGEST_LENGTH);
}
