import { asWritten } from "../contract/annotations";
import { ObjectReview } from "../review/object-review";
import type { FieldChange } from "../review/report";
import { leavesOf } from "../secrets/conceal";
import { readCode } from "../terraform/code";
import { assumeUnchanged } from "../terraform/template";
import { type Actions, type Change, findMasks, readWritten } from "./changes";
import type { Configured } from "./configuration";
import { type ComputedTexts, hider, reveal } from "./secrets";

/** What to do in the code so that a deploy changes nothing. This is part of the command's JSON, and holds no secret. */
export interface CodeEdit {
  readonly object: string;
  readonly action: "declare" | "edit" | "remove";
  /** `before` is what the code has, and `after` what it should have. */
  readonly fields: readonly FieldChange[];
}

/** Compares the app with the changed objects as the rollback leaves them, so it holds before and after a `git revert`. */
export function findCodeEdits(
  { description, config }: Configured,
  changes: readonly Change[],
  { writes, removals }: Actions,
  computed: ComputedTexts,
): CodeEdit[] {
  const code = new Map(readCode(description, config, {}).objects.map((object) => [object.key, object]));
  const written = new Map(writes.map(({ key, manifest }) => [key, manifest]));
  return changes.flatMap((change): CodeEdit[] => {
    const { key: object, held } = change;
    const [declared, sensitiveFields] = [code.get(object), findMasks(change)];
    const recorded = held && readWritten(held);
    const staying = recorded && !removals.includes(held) ? hider(sensitiveFields, computed)(recorded) : undefined;
    const result = written.get(object) ?? staying;
    if (!declared) return result ? [{ object, action: "declare", fields: [] }] : [];
    if (!result) return [{ object, action: "remove", fields: [] }];

    // A value that only Terraform knows is taken to be what was last deployed.
    const inCode = assumeUnchanged(asWritten(declared.manifest), recorded) as typeof result;
    const literals = new Set([...leavesOf(declared.manifest), ...leavesOf(result)]);
    const before = { ...declared, body: inCode, sensitiveFields };
    const after = { ...before, body: reveal(result), literals };
    const { fields = [] } =
      new ObjectReview({ key: object, action: "update", before, after }, description).change() ?? {};
    return fields.length > 0 ? [{ object, action: "edit", fields }] : [];
  });
}
