import type { Report } from "../../../core/review/report";
import { review } from "../../../core/review/review";
import type { Subject } from "../../../core/terraform/subject";
import { stackNamed } from "../../../client/app/synthesize";
import { forgottenAmong } from "./departures";
import type { SynthesizedStack } from "../../../client/app/synthesized";
import { printProgress } from "../../../client/process/terminal";
import { noSuchRevision, type Objects, type Revision, scanRevisions, subjectsBetween } from "./revisions";

/** Reviews the change from revision `from` to revision `to`, which defaults to the latest. */
export async function reviewRevisions(
  app: readonly SynthesizedStack[],
  name: string,
  from: number,
  to?: number,
): Promise<Report> {
  const stack = stackNamed(app, name);
  const { description } = stack;
  const wanted = new Map<number, Objects>();
  let latest = { number: 0, objects: new Map() } as Pick<Revision, "number" | "objects">;
  const { departures, warnings } = await scanRevisions(stack, (revision) => {
    latest = revision;
    if (revision.number === from || revision.number === to) wanted.set(revision.number, revision.objects);
  });
  wanted.set(latest.number, latest.objects);

  const objectsOf = (number: number): Objects => {
    const objects = wanted.get(number);
    if (objects && number > 0) return objects;
    throw noSuchRevision(description.name, number, latest.number, warnings);
  };
  const revisions = { from, to: to ?? latest.number };
  const subjects = subjectsBetween(objectsOf(revisions.from), objectsOf(revisions.to));
  const since = departures.filter(({ revision }) => revision > from);
  const { forgotten, warnings: doubts } = await forgottenAmong(from < revisions.to ? since : [], stack, app);
  const isForgotten = ({ key, action }: Subject): boolean =>
    action === "destroy" &&
    forgotten.some((one) => one === since.findLast((other) => other.key === key && other.revision <= revisions.to));
  const report = review(
    description,
    subjects.map((subject) => (isForgotten(subject) ? { ...subject, action: "forget" } : subject)),
  );
  if (to === undefined && from < latest.number) {
    printProgress(
      `This is what has changed since revision ${from}. To review a rollback, use --revision ${latest.number} ${from}.`,
    );
  }
  return { ...report, revisions, warnings: [...warnings, ...doubts, ...report.warnings] };
}
