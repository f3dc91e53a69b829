import { allowDestroyLine } from "../contract/keys";
import type { ObjectRisk } from "../review/report";
import type { StackFacts } from "../terraform/subject";

export function byObject(a: ObjectRisk, b: ObjectRisk): number {
  return Number(a.object > b.object) - Number(a.object < b.object);
}

/** The `allowDestroy` line that would allow the refused losses, if any key would. */
export function releasingLine({ allowDestroy }: StackFacts, risks: readonly ObjectRisk[]): string | undefined {
  const keys = risks.flatMap(({ refused, key }) => (refused ? (key ?? []) : []));
  return keys.length > 0 ? allowDestroyLine([...allowDestroy, ...keys]) : undefined;
}

/** Why a plan fails, or no lines. Terraform does not wrap an indented line, so what is to be copied is indented. */
export function refusalLines(stack: StackFacts, risks: readonly ObjectRisk[]): string[] {
  // In the order of a review, so that both print the same line.
  const refused = risks.filter((risk) => risk.refused).sort(byObject);
  const [losses, edits] = [refused.filter(({ key }) => key), refused.filter(({ key }) => !key)];
  const ofLosses = [
    "This change would destroy protected data:",
    ...losses.map(({ key = "", message }) => `  ${key}: ${message}`),
    `To keep the data, make the code match the live object. To destroy it, give the stack ${stack.name}:`,
    `  ${releasingLine(stack, losses) ?? ""}`,
  ];
  const ofEdits = [
    "DevSpace would store this change, but cannot carry it out:",
    ...edits.map(({ object, path = "", message }) => `  ${object} ${path}: ${message}`),
    "If the live spec is what is wrong, correct it with kubectl or in the dashboard first.",
  ];
  return [...(losses.length > 0 ? ofLosses : []), ...(edits.length > 0 ? ofEdits : [])];
}
