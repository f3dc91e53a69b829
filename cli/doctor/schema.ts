import { type Addition, additionsIn, describeAddition } from "../../core/platform/cloud/additions";
import { bestFits } from "../../core/platform/fit";
import type { Platform } from "../../core/platform/releases";
import type { StackDescription } from "../../core/contract/stack-description";
import { countOf, listOf } from "../../core/basics/wording";
import { readCloudKinds } from "../../client/api/cloud-kinds";
import type { Kubectl } from "../../client/api/kubectl";
import { readSchemas } from "../../client/api/tenant-kinds";
import type { ServedKind } from "../../core/kubernetes/built-in-kinds";
import { ok, type Outcome, skipped, warning } from "./finding";

const MOST_NAMED = 3;

export async function checkSchema(
  kubectl: Kubectl,
  { name, platform }: StackDescription,
  served: readonly ServedKind[],
): Promise<Outcome> {
  if (served.length === 0) return skipped("needs kinds");
  const kinds = served.map(({ kind }) => kind);
  const document = await readSchemas(kubectl);
  if (document === undefined) return skipped("the cloud does not publish its schema");
  const additions = additionsIn(await readCloudKinds(kubectl, served, document));
  return withAdditions(judgeSchema(document, platform, kinds), additions, name);
}

/** Points to `generate` where the cloud has something that the package lacks on every release. */
function withAdditions(outcome: Outcome, additions: readonly Addition[], stack: string): Outcome {
  const names = additions.flatMap(describeAddition);
  if (names.length === 0) return outcome;
  const shown =
    names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED), `${names.length - MOST_NAMED} more`] : names;
  const generate = `run \`cdktf-devspace generate ${stack}\` to get types for them`;
  return {
    ...outcome,
    status: "warning",
    message: `${outcome.message}; this package lacks ${listOf(shown, "and")}`,
    remedy: outcome.remedy === undefined ? generate : `${generate}; ${outcome.remedy}`,
  };
}

/** Finds the platform whose schema differs least from the cloud's. On a tie, the stack's own platform wins. */
export function judgeSchema(document: unknown, platform: Platform, served: readonly string[]): Outcome {
  const fits = bestFits(served, document);
  const best = fits.find((fit) => fit.platform === platform) ?? fits[0] ?? { platform, details: [] };
  const { details } = best;
  const butFor = details.length > 0 ? `, except for ${countOf(details.length, "difference")}` : "";
  if (best.platform !== platform) {
    const cause = `the stack has platform "${platform}", and "${best.platform}" fits the cloud${butFor}`;
    return { ...warning({ cause, remedy: `give the stack platform: "${best.platform}"` }), details };
  }
  if (details.length === 0) return ok(`platform "${platform}" fits the cloud`);
  const remedy = "use override for a value that no prop takes, and do not use what only this package has";
  return { ...warning({ cause: `platform "${platform}" fits the cloud${butFor}`, remedy }), details };
}
