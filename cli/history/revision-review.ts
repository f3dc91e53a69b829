import type { Report } from "../../platform/review/report";
import { review } from "../../platform/review/review";
import { UserError } from "../../platform/user-error";
import type { SynthesizedStack } from "../stack/synthesized";
import { printProgress } from "../terminal";
import { type Objects, type Revision, scanRevisions, subjectsBetween } from "./revisions";

/** What going from one revision to another does; to the latest, unless `to` is given. */
export async function reviewRevisions(stack: SynthesizedStack, from: number, to?: number): Promise<Report> {
  const { description } = stack;
  const wanted = new Map<number, Objects>();
  let latest = { number: 0, objects: new Map() } as Pick<Revision, "number" | "objects">;
  const { warnings } = await scanRevisions(stack, (revision) => {
    latest = revision;
    if (revision.number === from || revision.number === to) wanted.set(revision.number, revision.objects);
  });
  wanted.set(latest.number, latest.objects);

  const objectsOf = (number: number): Objects => {
    const objects = wanted.get(number);
    if (objects && number > 0) return objects;
    const remedy = latest.number === 0 ? "it has none yet" : `give one from 1 to ${latest.number}`;
    throw new UserError([`${description.name} has no revision ${number}; ${remedy}`, ...warnings].join("\n"));
  };
  const revisions = { from, to: to ?? latest.number };
  const report = review(description, subjectsBetween(objectsOf(revisions.from), objectsOf(revisions.to)));
  if (to === undefined && from < latest.number) {
    printProgress(`This is what has changed since. For a rollback, use --revision ${latest.number} ${from}.`);
  }
  return { ...report, revisions, warnings: [...warnings, ...report.warnings] };
}
