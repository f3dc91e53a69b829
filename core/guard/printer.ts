import { manualPage } from "../basics/manual";
import { propLine } from "../contract/keys";
import { RISK_CLASSES } from "../platform/risk";
import type { Finding } from "./finding";

// The wording of findings. The terminal, Markdown and Terraform differ only in how they set these parts.

export const REFUSED = "This change is refused.";
export const LAST_RESORT = "To destroy that data, give the stack:";

/** Refusals before risks of the same class, and then by object. */
export function worstFirst<T extends Finding>(findings: readonly T[]): T[] {
  const rank = ({ risk, refused }: Finding): number => RISK_CLASSES.indexOf(risk) * 2 + (refused ? 0 : 1);
  return findings.toSorted((a, b) => rank(a) - rank(b) || Number(a.object > b.object) - Number(a.object < b.object));
}

export function describePlace({ object, path }: Finding): string {
  return path === undefined ? object : `${object} ${path}`;
}

/** Each finding with the remedies to print after it. Findings in a row that share theirs get them once, at the end. */
export function withRemedies<T extends Finding>(findings: readonly T[]): [T, readonly string[]][] {
  const said = new Set<string>();
  return findings.map((finding, index) => {
    const { remedies = [] } = finding;
    const next = findings[index + 1]?.remedies ?? [];
    if (remedies.length === next.length && remedies.every((remedy, at) => remedy === next[at])) return [finding, []];
    // A line to paste can name every object of the stack, and must not be repeated for each of them.
    const fresh = remedies.filter((remedy) => !remedy.includes(': ["') || !said.has(remedy));
    for (const remedy of fresh) said.add(remedy);
    return [finding, fresh];
  });
}

/** The `allowDestroy` line that lifts every refusal that has a key, if any has. */
export function allowDestroyLine(listed: readonly string[], findings: readonly Finding[]): string | undefined {
  const keys = worstFirst(findings).flatMap(({ refused, key }) => (refused ? (key ?? []) : []));
  return keys.length > 0 ? propLine("allowDestroy", [...new Set([...listed, ...keys])]) : undefined;
}

/** The sections of the manual that explain the refusals. */
export function findPages(findings: readonly Finding[]): string[] {
  const codes = worstFirst(findings).flatMap(({ refused, code }) => (refused ? (code ?? []) : []));
  return [...new Set(codes)].map((code) => `refusals.md#${code}`);
}

/** Why Terraform must stop, or empty text. It does not wrap an indented line, so those can be copied. */
export function printRefusals(listed: readonly string[], findings: readonly Finding[]): string {
  const refusals = findings.filter(({ refused }) => refused);
  if (refusals.length === 0) return "";
  const line = allowDestroyLine(listed, refusals);
  const lastResort = line === undefined ? [] : [LAST_RESORT, `  ${line}`];
  const pages = findPages(refusals).map((page) => `  See ${manualPage(page)}`);
  return [`${REFUSED} Nothing was written.`, ...printFindings(refusals), ...pages, ...lastResort].join("\n");
}

/** Terraform's warning of the risks that do not stop it, or empty text. */
export function printRisks(findings: readonly Finding[]): string {
  const risks = findings.filter(({ refused }) => !refused);
  return risks.length > 0 ? ["This change has risks.", ...printFindings(risks)].join("\n") : "";
}

function printFindings(findings: readonly Finding[]): string[] {
  return withRemedies(worstFirst(findings)).flatMap(([finding, remedies]) => [
    `  ${finding.risk}  ${describePlace(finding)}: ${finding.message}`,
    ...remedies.map((remedy) => `    ${remedy}`),
  ]);
}
