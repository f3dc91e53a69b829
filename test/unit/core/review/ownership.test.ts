import { createHash } from "node:crypto";
import { Postgres, type TenantStackProps } from "../../../../constructs";
import { ADOPTED_ANNOTATION, revisionAnnotation } from "../../../../core/contract/annotations";
import { type Owner, ownerMarks } from "../../../../core/contract/owner";
import type { StackDescription } from "../../../../core/contract/stack-description";
import { judgeOwners } from "../../../../core/guard/ownership";
import type { Recorded } from "../../../../core/terraform/recorded";
import { newApp, newStack, synthesized } from "../../../support/synth";

const KEY = "Postgres/db";
const ADDRESS = "kubectl_manifest.postgres_db";
const BILLING: Owner = { project: "billing", stack: "prod", state: "billing/prod.tfstate" };

/** The stack `test`, and beside it a stack `old` if that has props. */
function described(
  declares: boolean,
  props: Partial<TenantStackProps>,
  old?: Partial<TenantStackProps>,
): StackDescription {
  const app = newApp();
  const stack = newStack(props, app);
  if (old) newStack(old, app, "old");
  if (declares) new Postgres(stack, "db");
  return synthesized(stack)["//"].devspace;
}

const { owner: US, projectId } = described(false, {}).ownership;
const OLD = { ...US, stack: "old", state: US.state.replace("test.tfstate", "old.tfstate") };

const earlierRelease = { [revisionAnnotation("1")]: "" };
const markedBy = (owner: Owner) => ({ ...earlierRelease, ...ownerMarks(owner) });

interface Situation {
  declares?: boolean;
  props?: Partial<TenantStackProps>;
  old?: Partial<TenantStackProps>;
  /** The annotations of the live object, whose uid is `live`. */
  live?: Record<string, string>;
  /** The uid that the state holds. */
  held?: string;
  fingerprint?: string;
  recorded?: Partial<Recorded>;
  changed?: string[];
}

function verdictOn({ declares = true, props = {}, old, live, held, fingerprint, recorded, changed = [] }: Situation) {
  const identity = { apiVersion: "apps.cozystack.io/v1alpha1", kind: "Postgres", name: "db" };
  const object = { ...identity, metadata: { name: "db", uid: "live", annotations: live } };
  return judgeOwners({
    stack: described(declares, props, old),
    recorded: {
      ...{ used: {}, adopted: [], companions: new Map([[KEY, ["guard"]]]) },
      objects: held ? [{ ...identity, key: KEY, address: ADDRESS, uid: held, fingerprint }] : [],
      ...recorded,
    },
    live: new Map(live ? [[KEY, object]] : []),
    removed: new Set(),
    changedFields: new Map([[KEY, changed]]),
  });
}

const refusalOn = (situation: Situation) =>
  verdictOn(situation)
    .refusals.map(({ message }) => message)
    .join("\n");

const fingerprintOf = (owner: Owner) =>
  Object.entries(ownerMarks(owner))
    .map(([key, value]) => `metadata.annotations.${key}=${createHash("sha256").update(value).digest("hex")}`)
    .join("\n");

describe("an object in the code", () => {
  const moved = { ...US, state: "elsewhere/test.tfstate" };

  test.each<[string, Situation]>([
    ["does not exist", {}],
    ["was made by a killed deploy", { live: markedBy(US) }],
    ["was deployed by an earlier release, and is in the state", { live: earlierRelease, held: "live" }],
    [
      "names where the state was before",
      { live: markedBy(moved), held: "live", recorded: { signature: { owner: moved } } },
    ],
    [
      "was missed by the deploy that moved the state",
      {
        live: markedBy(moved),
        held: "live",
        fingerprint: fingerprintOf(moved),
        recorded: { signature: { owner: US } },
      },
    ],
    ["is released by another stack of the app", { live: markedBy(OLD), old: { allowDestroy: [KEY] } }],
    ["is released by one that an earlier release deployed", { live: earlierRelease, old: { allowDestroy: [KEY] } }],
    ["has left an unprotected stack of the app", { live: markedBy(OLD), old: { protect: false } }],
    [
      "has left a stack whose Terraform cannot forget",
      { live: markedBy(OLD), old: { state: { bucket: "acme-state", oldTerraform: "1.5" } } },
    ],
    ["is another's, and in adopt", { live: markedBy(BILLING), props: { adopt: [KEY] } }],
    [
      "was in adopt for a deploy that failed",
      { live: markedBy(BILLING), props: { adopt: [KEY] }, recorded: { used: { [KEY]: "live" } } },
    ],
  ])("is written if it %s", (_case, situation) => {
    expect(verdictOn(situation)).toMatchObject({ refusals: [], forgotten: [], adopted: [] });
  });

  test.each<[string, Situation, string]>([
    [
      "is another's",
      { live: markedBy(BILLING), props: { protect: false } },
      "belongs to stack prod of project billing",
    ],
    ["is that of a stack of this name with another state", { live: markedBy(moved) }, "(state elsewhere/test.tfstate)"],
    ["is another's from an earlier release", { live: earlierRelease }, "which an earlier release"],
    [
      "is another's, whatever a stack of the app lists",
      { live: markedBy(BILLING), old: { allowDestroy: [KEY] } },
      "billing",
    ],
    ["is not released by the stack of the app that has it", { live: markedBy(OLD), old: {} }, "belongs to stack old"],
    ["has no owner and would change", { live: {}, changed: ["a", "b", "c", "d", "e"] }, "its a, b, c and 2 more"],
    ["was made again by hand and would change", { live: {}, held: "gone", changed: ["spec.size"] }, "has no owner"],
    ["has been taken from the stack", { live: markedBy(BILLING), held: "live" }, "it is then forgotten, not deleted"],
    [
      "has been taken back since adopt took it",
      { live: markedBy(BILLING), held: "live", props: { adopt: [KEY] }, recorded: { used: { [KEY]: "live" } } },
      'adopt is spent. To take it over, give the stack adopt: ["Postgres/db#2"]',
    ],
    [
      "has been taken back and forgotten since adopt took it",
      {
        live: markedBy(BILLING),
        props: { adopt: [KEY] },
        recorded: { used: { [KEY]: "live" }, companions: new Map() },
      },
      "is spent",
    ],
    [
      "is a later one than adopt was written for",
      { live: {}, props: { adopt: [KEY] }, recorded: { used: { [KEY]: "gone" } } },
      "is spent",
    ],
    [
      "would lose data to a key that was written for an earlier object",
      {
        live: {},
        props: { adopt: [KEY], allowDestroy: [`${KEY}/databases/a`] },
        recorded: { used: { [`${KEY}/databases/a`]: "" } },
      },
      'allowDestroy has "Postgres/db/databases/a", left over from an earlier deploy',
    ],
  ])("is refused if it %s", (_case, situation, words) => {
    expect(refusalOn(situation)).toContain(words);
  });

  test.each<[string, Situation]>([
    ["was made again by hand", { live: {}, held: "gone" }],
    [
      "is taken back with a numbered entry",
      { live: markedBy(BILLING), held: "live", props: { adopt: [KEY, `${KEY}#2`] }, recorded: { used: { [KEY]: "" } } },
    ],
  ])("leaves the state before it is adopted if it %s, so that a destroy cannot delete it", (_case, situation) => {
    expect(verdictOn(situation)).toMatchObject({ refusals: [], forgotten: [{ key: KEY }] });
  });

  test("is marked as only adopted if it has no owner and stays as it is, and stays so after a killed deploy", () => {
    const afterKill = { ...markedBy(US), [ADOPTED_ANNOTATION]: "true" };
    expect(verdictOn({ live: {} })).toMatchObject({ refusals: [], adopted: [KEY] });
    expect(verdictOn({ live: afterKill }).adopted).toEqual([KEY]);
    expect(verdictOn({ live: afterKill, props: { adopt: [KEY] } }).adopted).toEqual([]);
  });

  test("spends its entry in adopt, which stays spent while the object is out of the code", () => {
    const props = { adopt: [KEY] };
    expect(verdictOn({ live: {}, props }).used).toEqual({ [KEY]: "live" });
    expect(verdictOn({ live: markedBy(US), props }).used).toEqual({ [KEY]: "" });
    expect(verdictOn({ declares: false, props, recorded: { used: { [KEY]: "live", other: "" } } }).used).toEqual({
      [KEY]: "",
    });
  });
});

describe("an object that has left the code", () => {
  const leaving = { declares: false, held: "live" };
  const onlyAdopted = { ...leaving, live: markedBy(US), recorded: { adopted: [KEY] } };

  test.each<[string, Situation]>([
    ["is the stack's", { ...leaving, live: markedBy(US) }],
    ["is the stack's from an earlier release", { ...leaving, live: earlierRelease }],
    ["was only adopted, and is in allowDestroy", { ...onlyAdopted, props: { allowDestroy: [KEY] } }],
    ["was only adopted, and is in adopt", { ...onlyAdopted, props: { adopt: [KEY] } }],
  ])("may be deleted if it %s", (_case, situation) => {
    expect(verdictOn(situation)).toMatchObject({ refusals: [], forgotten: [] });
  });

  test("is kept if it was only adopted, even with protect: false", () => {
    expect(verdictOn({ ...onlyAdopted, props: { protect: false } }).refusals).toMatchObject([
      { risk: "destroys", key: KEY },
    ]);
  });

  test.each<[string, Situation, string]>([
    ["another has taken it", { ...leaving, live: markedBy(BILLING) }, "now belongs to stack prod of project billing"],
    ["it is a later one of that name", { ...leaving, held: "gone", live: {} }, "Its key in allowDestroy is spent"],
  ])("is forgotten, whatever the code lists, if %s", (_case, situation, words) => {
    const { refusals, forgotten } = verdictOn({ ...situation, props: { allowDestroy: [KEY], adopt: [KEY] } });
    expect(refusals).toEqual([]);
    expect(forgotten).toEqual([{ key: KEY, reason: expect.stringContaining(words), addresses: [ADDRESS, "guard"] }]);
  });
});

describe("a state", () => {
  const signedBy = (project: string, id?: string, previousProject?: string): Situation => ({
    ...{ declares: false, held: "live", live: markedBy(BILLING), props: { previousProject } },
    recorded: { signature: { owner: { ...US, project }, projectId: id } },
  });

  test.each([
    ["another name", signedBy("billing", projectId), '"billing"'],
    ["another projectId", signedBy(US.project, "1234"), '"1234"'],
    ["another name than previousProject", signedBy("billing", undefined, "shop"), '"billing"'],
  ])("of a project with %s is refused, and nothing in it is forgotten", (_case, situation, previous) => {
    expect(verdictOn(situation)).toMatchObject({
      refusals: [{ object: "state", message: expect.stringContaining(`previousProject: ${previous}`) }],
      forgotten: [],
    });
  });

  test.each([
    ["this project before it had a projectId", signedBy(US.project)],
    ["the previous project", signedBy("billing", "1234", "billing")],
    ["the previous projectId", signedBy(US.project, "1234", "1234")],
  ])("of %s is accepted", (_case, situation) => {
    expect(refusalOn(situation)).toBe("");
  });
});
