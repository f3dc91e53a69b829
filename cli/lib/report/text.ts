import { manualPage } from "../../../core/basics/manual";
import { findPages, withRemedies } from "../../../core/guard/printer";
import type { Report } from "../../../core/review/report";
import type { RiskClass } from "../../../core/platform/risk";
import { type Paint, type Style, table } from "../../../client/process/terminal";
import { changeEntries, cut, driftEntries, type Entry, estimateRows, flat, type Line, riskHeading } from "./lines";
import { refusalOf, summaryOf, titleOf, unreadyEntries } from "./lines";

const RISK_STYLES: Readonly<Record<RiskClass, Style>> = {
  ...{ destroys: "red", overwrites: "red", blocked: "red" },
  ...{ ignored: "yellow", disrupts: "yellow", exposes: "yellow" },
};
const SIGN_STYLES = { "+": "green", "-": "red", "~": "yellow", " ": "dim" } as const;

/** A new CRD has thousands of lines, all of them in the code under review. */
const MOST_LINES_OF_A_NEW_OBJECT = 40;

export function renderText(report: Report, paint: Paint): string {
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [[paint("bold", title), ...lines.map((line) => `  ${line}`.trimEnd())].join("\n")] : [];
  const painted = ({ depth, sign, text }: Line): string =>
    "  ".repeat(depth) + paint(SIGN_STYLES[sign], `${sign} ${text}`);
  const linesOf = (entry: Entry): string[] => {
    const isNew = entry.heading.sign === "+" && entry.details.every(({ sign }) => sign === "+");
    return cut(entry, isNew ? MOST_LINES_OF_A_NEW_OBJECT : Infinity).map(painted);
  };
  const width = report.risks.reduce((widest, { risk }) => Math.max(widest, risk.length), 0);
  const risks = withRemedies(report.risks).flatMap(([risk, remedies]) => [
    `${paint(RISK_STYLES[risk.risk], risk.risk.padEnd(width))}  ${riskHeading(risk)}: ${flat(risk.message)}`,
    ...(risk.backup ? [`${" ".repeat(width)}  Backup: ${flat(risk.backup.message)}`] : []),
    ...remedies.map((remedy) => `${" ".repeat(width)}  ${flat(remedy)}`),
  ]);
  const allowDestroy = report.allowDestroy === undefined ? [] : [`  ${flat(report.allowDestroy)}`];
  const pages = findPages(report.risks).map((page) => `See ${manualPage(page)}`);
  const estimate = estimateRows(report);

  return [
    `${paint("bold", titleOf(report))}: ${summaryOf(report)}`,
    ...section("Risks", [
      ...risks,
      ...pages,
      ...(report.refused ? [paint("red", refusalOf(report)), ...allowDestroy] : []),
    ]),
    ...section("Changes", changeEntries(report).flatMap(linesOf)),
    ...section("Drift, outside Terraform", driftEntries(report).flatMap(linesOf)),
    ...section("Not ready, so a deploy waits for it", unreadyEntries(report).flatMap(linesOf)),
    ...section("Size, estimated", estimate.length > 0 ? table(estimate).split("\n") : []),
    ...section("Warnings", report.warnings.map(flat)),
    ...(report.hasChanges && report.digest !== undefined ? [`${paint("bold", "Digest")}  ${report.digest}`] : []),
  ].join("\n\n");
}
