import type { OwnerVerdict } from "./ownership";

const FORGOTTEN = "This stack has forgotten these objects, and they keep running:";

/**
 * The lines that explain why the ownership check fails a plan, if it does. Terraform does not wrap indented lines, so
 * what the user must copy is indented.
 */
export function ownerLines({ refusals, forgotten }: OwnerVerdict): string[] {
  const refused = refusals.flatMap(({ object, message }) => {
    const [fault = "", ...remedies] = message.split(/(?<=\.) (?=[A-Z])/);
    return [`  ${object} ${fault}`, ...remedies.map((sentence) => `    ${sentence}`)];
  });
  const notice = [
    FORGOTTEN,
    ...forgotten.map(({ key, reason }) => `  ${key} ${reason}.`),
    "Nothing else has changed. Deploy again to continue.",
  ];
  return [
    ...(refused.length > 0 ? ["This change would touch what the stack does not own:", ...refused] : []),
    ...(forgotten.length > 0 ? notice : []),
  ];
}

/** The list of forgotten objects in the output of a failed plan, if it has one. */
export function forgettingIn(output: string): string | undefined {
  return new RegExp(`${FORGOTTEN}(\\n {2}.*)+`).exec(output)?.[0];
}
