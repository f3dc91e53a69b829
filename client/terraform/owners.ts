import { childOf, type Fields, isFields, valueAt } from "../../core/basics/values";
import type { LiveObject } from "../../core/kubernetes/live-object";
import { isMadeByHand } from "../../core/contract/owner";
import { judgeOwners, type OwnerVerdict } from "../../core/guard/ownership";
import { type Recorded, recordedIn } from "../../core/terraform/recorded";
import { checkStoredFormat } from "../../core/contract/format";
import { terraformVariable } from "../api/access";
import type { KeyedObject } from "../api/stack-objects";
import { type SynthesizedStack, vacatedAddresses } from "../app/synthesized";
import { straysIn } from "./strays";

type LiveObjects = ReadonlyMap<string, LiveObject>;

/** What the state, as `pullState` gives it, records of the stack. */
export function readRecorded({ description, config }: SynthesizedStack, state: unknown): Recorded {
  const recorded = recordedIn(state, description);
  checkStoredFormat(description.name, recorded.signature?.format);
  return { ...recorded, strays: description.cluster === undefined ? straysIn(state, config) : undefined };
}

/**
 * Decides who owns the stack's objects, for both a plan and `diff`. `declared` are the live objects that the code
 * declares, and `read` fetches the objects that only the state still has.
 */
export async function ownerVerdict(
  synthesized: SynthesizedStack,
  recorded: Recorded,
  declared: LiveObjects,
  read: (objects: readonly KeyedObject[]) => Promise<LiveObjects>,
): Promise<OwnerVerdict> {
  const { description: stack, config } = synthesized;
  const keys = new Set(stack.objects.map(({ key }) => key));
  const leaving = recorded.objects.filter(({ key }) => !keys.has(key));
  const live = new Map([...declared, ...(leaving.length > 0 ? await read(leaving) : [])]);
  const removed = vacatedAddresses(config, "removed");
  const verdict = judgeOwners({
    stack,
    recorded,
    live,
    removed,
    changedFields: await changedFields(synthesized, declared),
  });
  if (!recorded.strays?.length) return verdict;
  const { strayRefusals } = await import("../../core/guard/strays.js");
  return { ...verdict, refusals: [...verdict.refusals, ...strayRefusals(stack, recorded.strays)] };
}

async function changedFields(
  { description, config }: SynthesizedStack,
  live: LiveObjects,
): Promise<Map<string, string[]>> {
  const found = description.objects.flatMap((object) => {
    const existing = live.get(object.key);
    return existing && isMadeByHand(existing) ? [{ object, existing }] : [];
  });
  if (found.length === 0) return new Map();
  // Imported late: every plan loads this file, but only a plan that adopts an object needs the kinds' schemas.
  const { adoptionChanges } = await import("../../core/guard/adoption-changes.js");
  const variables = textVariables(config);
  return new Map(
    found.map(({ object, existing }) => {
      const block = valueAt(config, ["resource", ...object.address.split(".")]) as Fields;
      // `forceConflicts` adopts a release that Helm installed, whatever it changes, so report no changes.
      if (block.force_conflicts === true) return [object.key, []];
      return [object.key, adoptionChanges(description, object, String(block.yaml_body), variables, existing)];
    }),
  );
}

/** The environment's values for the stack's string variables, which include its secrets. */
function textVariables({ variable }: Fields): Fields {
  const declared = Object.entries(isFields(variable) ? variable : {});
  const names = declared.filter(([, block]) => childOf(block, "type") === "string").map(([name]) => name);
  return Object.fromEntries(names.map((name) => [name, terraformVariable(name)]));
}
