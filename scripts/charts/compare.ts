import type { Problem } from "../../core/basics/problem";
import { formatPath, type Path, startsWith } from "../../core/basics/values";
import type { Outcome, Question } from "./oracle";
import type { Trial } from "./trials";

/** One way in which our verdict on a trial differs from the chart's outcome. */
export interface Disagreement {
  /**
   * `passed`: we see no error, and the deploy fails or gets other text than was written.
   * `refused`: we see an error, and Helm and Kubernetes take the spec.
   * `silent`: we say nothing of a value that does nothing, or of something that it opens.
   */
  readonly type: "passed" | "refused" | "silent";
  /** From the manifest's root. */
  readonly path: Path;
  /** Our message for `refused`, and otherwise what the chart did. */
  readonly detail: string;
  /** The changed field makes no difference to the objects. */
  readonly isUnread: boolean;
  readonly trial: Trial;
  readonly problems: readonly Problem[];
}

/** The fields in which a null changes the objects, or fails, in at least one of the trials. */
export function fieldsHarmedByNull(trials: readonly Trial[], outcomeOf: (question: Question) => Outcome): Set<string> {
  const harmed = trials.flatMap((trial) => {
    const { value, twin, path = [] } = trial.change ?? {};
    return value === null && twin && outcomeOf(trial).digest !== outcomeOf(twin).digest ? [path] : [];
  });
  return new Set(harmed.map((path) => formatPath(["spec", ...path])));
}

/** `twin` is the outcome of the trial's twin, and `problems` is our verdict. */
export function disagreementsOf(
  trial: Trial,
  outcome: Outcome,
  twin: Outcome | undefined,
  problems: readonly Problem[],
): Disagreement[] {
  const { change } = trial;
  const path = ["spec", ...(change?.path ?? [])];
  const isSame = twin?.digest !== undefined && twin.digest === outcome.digest;
  const isNull = change?.value === null;
  const found = (type: Disagreement["type"], detail: string, at: Path = path): Disagreement[] => [
    { type, path: at, detail, isUnread: isSame && !isNull, trial, problems },
  ];
  const errors = problems.filter(({ severity }) => severity === "error");

  const isRewritten = outcome.copies !== undefined && outcome.copies < (twin?.copies ?? 0);
  const failure = outcome.failure ?? (isRewritten ? "the text is changed on its way into the objects" : undefined);
  if (failure !== undefined) return errors.length > 0 ? [] : found("passed", failure);

  const isMentioned = problems.some((problem) => startsWith(path, problem.path) || startsWith(problem.path, path));
  if (isNull && !isSame) return isMentioned ? [] : found("silent", "null gives other objects than leaving it out");
  // A chart may escape text or derive a name from it, so text that is lost inside a longer one only supports an error.
  const isCut = outcome.mentions !== undefined && outcome.mentions < (twin?.mentions ?? 0);
  if (errors.length > 0 && isCut) return [];
  if (errors.length > 0) return errors.flatMap((error) => found("refused", error.message, error.path));
  if (outcome.opensSecrets && !problems.some((problem) => "id" in problem && problem.id === "open-secrets")) {
    return found("silent", "a Role names no Secret, and so covers all of them");
  }
  return isSame && change?.isDeliberate && !isMentioned ? found("silent", "the value changes nothing") : [];
}
