import { type Adoption, adoptionsOf, type Destination } from "../../core/import/adoption";
import { formatTypeScript } from "../../core/import/format";
import { importedModule } from "../../core/import/module";
import { UserError } from "../../core/basics/user-error";
import { childOf, forEachLeaf, formatPath, isFields, type Path } from "../../core/basics/values";
import { countOf } from "../../core/basics/wording";
import { entriesFor } from "../../core/contract/entries";
import { propLine } from "../../core/contract/keys";
import type { Format } from "../lib/options";
import { stackNamed, synthesizeApp } from "../../client/app/synthesize";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { oneLine, printJson, printProgress, printResult, table } from "../../client/process/terminal";
import { type Candidate, fileCandidates, liveCandidates } from "./sources";

interface Variable {
  readonly name: string;
  readonly object: string;
  readonly path: string;
  /** The file and line that has the value, or `null` if the value is in the live object. */
  readonly source: string | null;
}

interface LeftOut {
  readonly object: string;
  readonly reason: string;
}

export async function importObjects(name: string, files: readonly string[], format: Format): Promise<void> {
  const stacks = await synthesizeApp();
  const stack = stackNamed(stacks, name);
  const { description } = stack;
  if (description.cluster !== undefined) {
    throw new UserError(
      `${name} is a workload stack, and import is for a tenant's objects; load a workload's YAML with the Manifests construct`,
    );
  }
  const candidates = files.length > 0 ? await fileCandidates(description, files) : await liveCandidates(description);

  const holders = holdersIn(stacks, description.tenant);
  const wanted: Candidate[] = [];
  const leftOut: LeftOut[] = [];
  for (const candidate of candidates) {
    const holder = holders.get(candidate.key);
    const reason = holder === undefined ? candidate.obstacle : `the stack ${holder} already declares it`;
    if (reason === undefined) wanted.push(candidate);
    else leftOut.push({ object: candidate.key, reason });
  }

  const destination = destinationOf(stack);
  const adoptions = adoptionsOf(
    wanted.map(({ object }) => object),
    destination,
  );
  const code = await formatTypeScript(importedModule(adoptions, destination));
  const variables = adoptions.flatMap(({ key, variables: own }, index) =>
    own.map(({ name: variable, path }): Variable => {
      return { name: variable, object: key, path: formatPath(path), source: wanted[index]?.locate?.(path) ?? null };
    }),
  );
  const objects = adoptions.map(({ key }) => key);
  const { adopt: listed } = description.ownership;
  const adopt = [...listed, ...objects.filter((key) => entriesFor(key, listed).length === 0)];
  if (format === "json") {
    printJson({ code, objects, adopt, variables, leftOut });
  } else {
    printResult(code);
    printProgress(notes(adoptions, adopt, variables, leftOut, description.tenant).join("\n"));
  }
}

/** For each object of a tenant, the stack that already declares it. A second declaration would fail the synth. */
function holdersIn(stacks: readonly SynthesizedStack[], tenant: string): Map<string, string> {
  return new Map(
    stacks
      .filter(({ description }) => description.tenant === tenant && description.cluster === undefined)
      .flatMap(({ description: { name, objects } }) => objects.map(({ key }) => [key, name] as const)),
  );
}

function destinationOf({ description: { tenant, platform }, config }: SynthesizedStack): Destination {
  const ids: string[] = [];
  // cdktf notes each resource's construct path beside it.
  forEachLeaf(config, (leaf, path: Path) => {
    if (typeof leaf === "string" && path.slice(-3).join() === "//,metadata,path")
      ids.push(...leaf.split("/").slice(1, 2));
  });
  const namesOf = (block: string): string[] => {
    const declared = childOf(config, block);
    return isFields(declared) ? Object.keys(declared) : [];
  };
  const variables = namesOf("variable");
  return { tenant, platform, variables, ids: [...ids, ...variables, ...namesOf("output")] };
}

function notes(
  adoptions: readonly Adoption[],
  adopt: readonly string[],
  variables: readonly Variable[],
  leftOut: readonly LeftOut[],
  tenant: string,
): string[] {
  const unchecked = adoptions.filter(({ overrides, whyUntyped }) => overrides.length > 0 || whyUntyped !== undefined);
  const rows = variables.map(({ name, object, path, source }) => [`TF_VAR_${name}`, source ?? object, path]);
  const live = variables.find(({ source }) => source === null);
  return [
    ...leftOut.map(({ object, reason }) => `Left out ${object}: ${oneLine(reason)}`),
    adoptions.length > 0
      ? `Declared ${countOf(adoptions.length, "object")}. Save the module, call define(stack) in the app, and give the stack:\n  ${propLine("adopt", adopt)}`
      : "There is nothing to import.",
    ...unchecked.map(({ key }) => `${key} is sent unchecked, in part or whole; its comments say why.`),
    ...(rows.length > 0
      ? ["Set each of these variables to the value that its field has now:", table(rows).replace(/^/gm, "  ")]
      : []),
    ...(live ? [`To see an object's values: kubectl get ${live.object.toLowerCase()} -n ${tenant} -o yaml`] : []),
  ];
}
