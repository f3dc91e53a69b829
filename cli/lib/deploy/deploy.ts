import { UserError } from "../../../core/basics/user-error";
import { quote } from "../../../core/basics/wording";
import { isDigest } from "../../../core/review/digest";
import { inDependencyOrder } from "../../../client/app/order";
import { printWarnings, stackNamed, synthesizeApp } from "../../../client/app/synthesize";
import { runToExitCode } from "./outcome";
import type { Format } from "../options";
import { Transcript, type Verb } from "./transcript";

export interface DeployFlags {
  readonly autoApprove?: boolean;
  readonly expect?: readonly string[];
  readonly format: Format;
}

/** Deploys or destroys the stacks one after the other, stops at the first that fails, and returns the exit code. */
export async function deploy(verb: Verb, names: readonly string[], flags: DeployFlags): Promise<number> {
  const digests = flags.expect && checkedDigests(flags.expect);
  // The model of the kinds is slow to load, so it loads while the app runs.
  const [app, { StackRun }, { checkDestroyable, expectedDigests }] = await Promise.all([
    synthesizeApp(),
    import("./stack-run.js"),
    import("./look-ahead.js"),
  ]);
  const stacks = inDependencyOrder([...new Set(names)].map((name) => stackNamed(app, name)));
  if (verb === "destroy") stacks.reverse();
  else stacks.forEach(printWarnings);

  const transcript = new Transcript(verb, flags.format, stacks);
  return runToExitCode(transcript, async () => {
    if (verb === "destroy") await checkDestroyable(stacks, app, transcript);
    const expected = digests && (await expectedDigests(stacks, digests, transcript));
    for (const stack of stacks) {
      await new StackRun(verb, stack, transcript).run({ ...flags, digest: expected?.get(stack) });
    }
  });
}

function checkedDigests(given: readonly string[]): Set<string> {
  const digests = given.map((digest) => digest.trim().toLowerCase());
  const wrong = given.find((_digest, index) => !isDigest(digests[index] ?? ""));
  if (wrong === undefined) return new Set(digests);
  throw new UserError(`--expect ${quote(wrong)} is not a digest; copy the whole digest that \`diff\` prints`);
}
