import { findPages, REFUSED, withRemedies } from "../../../core/guard/printer";
import type { ObjectRisk, Report } from "../../../core/review/report";
import { countOf } from "../../../core/basics/wording";
import { changeEntries, cut, driftEntries, type Entry, estimateRows, flat, riskHeading } from "./lines";
import { refusalOf, summaryOf, titleOf, unreadyEntries } from "./lines";

/** The most characters that GitHub takes in a comment. */
export const COMMENT_LIMIT = 65_536;

/** How much of a report is shown. */
interface Detail {
  /** The most lines for each object. */
  readonly lines: number;
  /** The most objects in each section. */
  readonly objects: number;
  /** Whether a risk that many objects share is listed only once. */
  readonly groupsRisks?: boolean;
}

const DETAILS: readonly Detail[] = [
  ...[Infinity, 200, 40, 10, 3, 0].map((lines) => ({ lines, objects: Infinity })),
  ...[200, 40, 0].map((objects) => ({ lines: 0, objects })),
  { lines: 0, objects: 0, groupsRisks: true },
];

const LONGEST_LINE = 500;

const PLAIN_WORD = /^([A-Za-z]+(['-][A-Za-z]+)*|\d+(\.\d+)?[A-Za-z]*)$/;
/** Text that GitHub and GitLab would link as a commit hash. */
const COMMIT_HASH = /[0-9a-f]{7}/i;

/** One or more reports in at most `limit` characters. Details are cut first, and risks only as a last resort. */
export function renderMarkdown(reports: readonly Report[], limit = COMMENT_LIMIT): string {
  const stacks = reports.map((report) => ({ report, changes: changeEntries(report), drift: driftEntries(report) }));
  let text = "";
  for (const detail of DETAILS) {
    text = `${stacks.map(({ report, changes, drift }) => stackSection(report, changes, drift, detail)).join("\n\n")}\n`;
    if (text.length <= limit) return text;
  }
  return overflow(reports, limit);
}

function stackSection(report: Report, changes: readonly Entry[], drift: readonly Entry[], detail: Detail): string {
  const section = (title: string, body: string): string[] => (body === "" ? [] : [`**${title}**`, body]);
  const estimate = estimateRows(report).map((row) => `| ${row.join(" | ")} |`);
  const pages = findPages(report.risks).map((page) => code(page));
  const estimateHead = ["| | Change | This stack | Tenant's quota |", "| --- | --- | --- | --- |"];
  return [
    headingOf(report),
    ...section(
      "Risks",
      (detail.groupsRisks ? groupedRisks(report.risks) : withRemedies(report.risks).flatMap(riskLines)).join("\n"),
    ),
    ...(pages.length > 0 ? [`In the manual: ${pages.join(", ")}`] : []),
    ...(report.refused ? [refusalOf(report)] : []),
    ...(report.allowDestroy === undefined ? [] : [fenced("ts", [flat(report.allowDestroy)])]),
    ...section("Changes", diffBlock(changes, detail)),
    ...section("Drift, outside Terraform", diffBlock(drift, detail)),
    ...section("Not ready, so a deploy waits for it", diffBlock(unreadyEntries(report), detail)),
    ...section("Size, estimated", estimate.length > 0 ? [...estimateHead, ...estimate].join("\n") : ""),
    ...section("Warnings", report.warnings.map((warning) => `- ${prose(warning)}`).join("\n")),
    ...(report.hasChanges && report.digest !== undefined ? [`**Digest** ${code(report.digest)}`] : []),
  ].join("\n\n");
}

function headingOf(report: Report): string {
  return `### ${code(titleOf(report))}: ${summaryOf(report)}`;
}

function riskItem(risk: ObjectRisk): string {
  return `- **${risk.risk}** ${code(riskHeading(risk))}: ${prose(risk.message)}${backupNote(risk)}`;
}

/** The setting to paste is set as one piece of code. */
function riskLines([risk, remedies]: [ObjectRisk, readonly string[]]): string[] {
  const items = remedies.map((remedy) => {
    const [, words = remedy, setting] = /^(.*?) (\w+: ["[].*)$/s.exec(remedy) ?? [];
    return `  - ${prose(words)}${setting === undefined ? "" : ` ${code(setting)}`}`;
  });
  return [riskItem(risk), ...items];
}

function backupNote({ backup }: ObjectRisk): string {
  return backup ? ` (backup: ${prose(backup.message)})` : "";
}

function groupedRisks(risks: readonly ObjectRisk[]): string[] {
  const groups = new Map<string, string[]>();
  for (const one of risks) {
    const { risk, object, path, message, key, refused } = one;
    const [what, name] =
      key === undefined
        ? [`${path === undefined ? "" : `${code(path)}: `}${prose(message)}`, object]
        : [refused ? "all that the line below adds" : "deleted with their data", refused ? undefined : key];
    const label = `**${risk}** ${what}${backupNote(one)}`;
    const names = groups.get(label) ?? [];
    groups.set(label, names);
    if (name !== undefined) names.push(name);
  }
  return [...groups].map(([label, names]) => `- ${label}${names.length > 0 ? `: ${code(names.join(" "))}` : ""}`);
}

/** The fallback if even the risks do not fit: a notice, and then as many risks as fit. */
function overflow(reports: readonly Report[], limit: number): string {
  const count = reports.reduce((sum, { risks }) => sum + risks.length, 0);
  const share = Math.floor(limit / reports.length);
  const notice = `**${countOf(count, "risk")} are more than a comment holds. Run \`cdktf-devspace diff\` to see all.**`;
  const sections = reports.map((report, index) => {
    let text = [...(index === 0 ? [notice] : []), headingOf(report), ...(report.refused ? [REFUSED] : []), ""].join(
      "\n\n",
    );
    for (const item of report.risks.map(riskItem)) {
      if (text.length + item.length + 2 > share) break;
      text += `${item}\n`;
    }
    return text;
  });
  return sections.join("\n");
}

function diffBlock(entries: readonly Entry[], { lines, objects }: Detail): string {
  if (entries.length === 0) return "";
  const shown = entries.slice(0, objects).flatMap((entry) => (lines === 0 ? [entry.heading] : cut(entry, lines)));
  // GitHub colours a line by its first character, and has no colour for a tilde.
  const texts = shown.map(({ depth, sign, text }) => {
    const short = text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE).replace(/\p{Cs}$/u, "")}…` : text;
    return `${sign === "~" ? "!" : sign} ${"  ".repeat(depth)}${short}`;
  });
  const rest = entries.length > objects ? [`  … ${entries.length - objects} more`] : [];
  const isCut = rest.length > 0 || entries.some(({ details }) => details.length > (lines === 0 ? 0 : lines + 1));
  return fenced("diff", [...texts, ...rest]) + (isCut ? "\n\nCut to fit. `cdktf-devspace diff` prints it all." : "");
}

/** A run of backticks that is longer than any in the text, so that the text cannot close it. */
function delimiter(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(least, longest + 1));
}

function fenced(language: string, lines: readonly string[]): string {
  const body = lines.join("\n");
  const fence = delimiter(body, 3);
  return `${fence}${language}\n${body}\n${fence}`;
}

/** Text that shows as it is: no markup, link, mention or emoji. */
export function code(text: string): string {
  const [shown, ticks] = [flat(text), delimiter(text, 1)];
  return shown.includes("`") ? `${ticks} ${shown} ${ticks}` : `${ticks}${shown}${ticks}`;
}

/** A sentence that may contain users' text. Every word that could be read as markup is set as code. */
export function prose(text: string): string {
  return flat(text).replace(/\S+/g, (word) => {
    const [, core = "", punctuation = ""] = /^(.+?)([,;:.]?)$/s.exec(word) ?? [];
    return (PLAIN_WORD.test(core) && !COMMIT_HASH.test(core) ? core : code(core)) + punctuation;
  });
}
