// Reads what kubectl prints when the API refuses a dry run.

/** Says nothing of the manifest: the API could not judge it, or something that the deploy does first would change the answer. */
const NO_VERDICT = new RegExp(
  [
    "failed calling webhook|does not support dry run|conversion webhook for",
    String.raw`\((AlreadyExists|ServiceUnavailable|ServerTimeout|Timeout|TooManyRequests)\)|etcdserver:`,
    "no matches for kind|could not find the requested resource",
    String.raw`status\.storedVersions|is already allocated`,
  ].join("|"),
);

/** kubectl leaves out `error:` where it reports several. */
const FROM_THE_API = /^(Error from server|The .+ is invalid|(error: )?Apply failed)/m;
const INVALID = /is invalid|\((Invalid|BadRequest)\)|failed to create typed patch object/;
const BY_A_POLICY = /denied (the )?request/;
const IMMUTABLE = /immutable|(may not|cannot|can not) (be )?(change|update)|updates to .* are forbidden/;

/** What the API prints after some refusals of an immutable field. */
const DIFF = /\n@@ .*(\n[-+ @].*)*/g;

export type Answer =
  | { readonly type: "accepted" }
  /** Another manager owns these fields. */
  | { readonly type: "conflict"; readonly words: string; readonly fields: readonly string[] }
  /** `denied` comes from a policy, a quota or a webhook, and the other two from the API's own validation. */
  | { readonly type: "invalid" | "immutable" | "denied"; readonly words: string };

export const ACCEPTED: Answer = { type: "accepted" };

/** The answer in the output of a dry run that failed. There is none if the call itself has failed. */
export function answerIn(output: string): Answer | undefined {
  if (NO_VERDICT.test(output)) return ACCEPTED;
  const start = output.search(FROM_THE_API);
  if (start < 0) return undefined;
  const [said = ""] = output.slice(start).split("\nPlease review the fields above");
  const words = said
    .replace(DIFF, "")
    .replace(/^(Error from server( \(\w+\))?|error): (error when \w+ "STDIN": )?/, "")
    .replace(/:\s*\n[*-] /g, ": ")
    .replace(/\n[*-] /g, ", ")
    .trim();
  if (words.startsWith("Apply failed")) {
    const fields = [...said.matchAll(/(?:^- |conflict with "[^"]*".*?: )(\..*)$/gm)].map(([, field = ""]) => field);
    return { type: "conflict", words, fields };
  }
  if (BY_A_POLICY.test(said) || !INVALID.test(said)) return { type: "denied", words };
  return { type: IMMUTABLE.test(said) ? "immutable" : "invalid", words };
}
