import { createHash } from "node:crypto";
import { revisionAnnotation } from "../../../../core/contract/annotations";
import { type Owner, ownerMarks } from "../../../../core/contract/owner";
import { printRefusals } from "../../../../core/guard/printer";
import { judge } from "../../../../core/guard/rules";
import { advanceMemory, reachVerdict } from "../../../../core/guard/verdict";
import { liveObject } from "../../../support/backups";
import { DEPLOY, factsOf, type Situation, US } from "../../../support/facts";

const KEY = "Postgres/db";
const BILLING: Owner = { project: "billing", stack: "prod", state: "billing/prod.tfstate" };
const OTHER = { ...US, stack: "other", state: US.state.replace("test.tfstate", "other.tfstate") };
const MOVED = { ...US, state: "elsewhere/test.tfstate" };

const db = (annotations = {}) => [liveObject(KEY, {}, { uid: "live", annotations })];
const ofEarlierRelease = db({ [revisionAnnotation("1")]: "" });
const of = (owner: Owner) => db({ [revisionAnnotation("1")]: "", ...ownerMarks(owner) });
const remembering = (used: Record<string, string>, forgotten: string[] = []) => ({ memory: { used, forgotten } });
const declaring = (situation: Situation) => factsOf({ code: { [KEY]: {} }, ...situation });
const refusalOn = (situation: Situation) => printRefusals([], judge(declaring(situation)));

describe("an object in the code", () => {
  const fingerprint = Object.entries(ownerMarks(MOVED))
    .map(([key, value]) => `metadata.annotations.${key}=${createHash("sha256").update(value).digest("hex")}`)
    .join("\n");
  const [adopt, forget] = [{ adopt: [KEY] }, { forget: [KEY] }];

  test.each<[string, Situation]>([
    ["does not exist", {}],
    ["was made by a killed deploy", { live: of(US) }],
    ["was deployed by an earlier release, and is in the state", { live: ofEarlierRelease, held: [KEY] }],
    ["names where the state was before", { live: of(MOVED), held: [KEY], state: { signature: { owner: MOVED } } }],
    [
      "was missed by the deploy that moved the state",
      { live: of(MOVED), held: [{ key: KEY, fingerprint }], state: { signature: { owner: US } } },
    ],
  ])("is the stack's own if it %s", (_case, situation) => {
    expect(reachVerdict(declaring(situation))).toMatchObject({ findings: [], adopted: [] });
  });

  test.each<[string, Situation]>([
    ["is forgotten by another stack of the app", { live: of(OTHER), other: { props: forget } }],
    ["is forgotten by one that an earlier release deployed", { live: ofEarlierRelease, other: { props: forget } }],
    ["is another's, and in adopt", { live: of(BILLING), props: adopt }],
    [
      "was in adopt for a deploy that failed",
      { live: of(BILLING), props: adopt, state: remembering({ [KEY]: "live" }) },
    ],
    [
      "is taken back with a numbered entry",
      { live: of(BILLING), held: [KEY], props: { adopt: [KEY, `${KEY}#2`] }, state: remembering({ [KEY]: "" }) },
    ],
  ])("is adopted if it %s", (_case, situation) => {
    expect(reachVerdict(declaring(situation))).toMatchObject({ findings: [], adopted: [KEY] });
  });

  test.each<[string, Situation, string]>([
    ["is another's", { live: of(BILLING), props: { protect: false } }, "belongs to stack prod of project billing"],
    ["is another's from an earlier release", { live: ofEarlierRelease }, "which an earlier release"],
    ["is another's, whatever a stack of the app lists", { live: of(BILLING), other: { props: forget } }, "billing"],
    [
      "is not forgotten by the stack of the app that has it",
      { live: of(OTHER), other: { props: { protect: false } } },
      'To move it here, give the stack other forget: ["Postgres/db"]',
    ],
    ["has no owner, although it is just as declared", { live: db() }, "exists already and has no owner"],
    ["was made again by hand", { live: db(), held: [{ key: KEY, uid: "gone" }] }, "has no owner"],
    ["has been taken from the stack", { live: of(BILLING), held: [KEY] }, "To let it go, remove it from the code"],
    ["was forgotten by the stack", { live: of(US), state: remembering({}, ["live"]) }, 'adopt: ["Postgres/db"]'],
    [
      "has been taken back since adopt took it",
      { live: of(BILLING), held: [KEY], props: adopt, state: remembering({ [KEY]: "live" }) },
      'adopt: ["Postgres/db#2"]',
    ],
    [
      "has been taken back and forgotten since adopt took it",
      { live: of(BILLING), props: adopt, state: remembering({ [KEY]: "live" }, ["live"]) },
      "its entry in adopt is spent",
    ],
    [
      "is a later one than adopt was written for",
      { live: db(), props: adopt, state: remembering({ [KEY]: "gone" }) },
      "its entry in adopt is spent",
    ],
    [
      "would lose data to a key that was written for an earlier object",
      {
        live: db(),
        props: { ...adopt, allowDestroy: [`${KEY}/databases/a`] },
        state: remembering({ [`${KEY}/databases/a`]: "" }),
      },
      'allowDestroy has "Postgres/db/databases/a", left over from an earlier deploy',
    ],
  ])("is refused if it %s", (_case, situation, words) => {
    expect(refusalOn(situation)).toContain(words);
  });

  test("of a stack that was renamed gets state.key as its first remedy", () => {
    const [{ remedies }] = judge(declaring({ live: of({ ...US, stack: "old", state: "acme-state/a/old.tfstate" }) }));
    expect(remedies![0]).toBe('If this is the stack old renamed, keep its state: set state.key to "a/old.tfstate"');
  });

  test("spends its entry in adopt, which stays spent while the object is out of the code", () => {
    const usedAfter = (situation: Situation) => advanceMemory(declaring({ props: adopt, ...situation }), DEPLOY).used;
    expect(usedAfter({ live: db() })).toEqual({ [KEY]: "live" });
    expect(usedAfter({ live: of(US) })).toEqual({ [KEY]: "" });
    expect(usedAfter({ code: {}, state: remembering({ [KEY]: "live", other: "" }) })).toEqual({ [KEY]: "" });
  });

  test("is refused once the stack names another tenant", () => {
    const found = judge(declaring({ held: [{ key: KEY, namespace: "tenant-old" }], props: { protect: false } }));
    expect(found).toMatchObject([{ code: "other-place", refused: true }]);
  });
});

test("an object that names the stack, and is neither in its code nor in its state, is reported until it is forgotten", () => {
  expect(judge(factsOf({ live: of(US) }))).toMatchObject([{ code: "unrecorded-object", object: KEY, refused: false }]);
  const forgetting = factsOf({ live: of(US), props: { forget: [KEY] } });
  expect(judge(forgetting)).toEqual([]);
  expect(judge(factsOf({ live: of(US), state: { memory: advanceMemory(forgetting, DEPLOY) } }))).toEqual([]);
});

describe("a state", () => {
  const { projectId } = factsOf({}).code.stack.ownership;
  const signedBy = (project: string, id?: string, previousProject?: string): Situation => ({
    props: { previousProject },
    state: { signature: { owner: { ...US, project }, projectId: id } },
  });

  test.each([
    ["another name", signedBy("billing", projectId), '"billing"'],
    ["another projectId", signedBy(US.project, "1234"), '"1234"'],
    ["another name than previousProject", signedBy("billing", undefined, "shop"), '"billing"'],
  ])("of a project with %s is refused, and nothing else is said of its objects", (_case, situation, previous) => {
    const found = judge(factsOf({ ...situation, held: [KEY], live: of(BILLING) }));
    expect(found).toMatchObject([{ code: "other-project", object: "state" }]);
    expect(found[0].remedies![1]).toContain(`previousProject: ${previous}`);
  });

  test.each([
    ["this project before it had a projectId", signedBy(US.project)],
    ["the previous project", signedBy("billing", "1234", "billing")],
    ["the previous projectId", signedBy(US.project, "1234", "1234")],
  ])("of %s is accepted", (_case, situation) => {
    expect(refusalOn(situation)).toBe("");
  });
});
