import { ADOPTED_ANNOTATION, revisionAnnotation } from "../../../../core/contract/annotations";
import { ownerMarks } from "../../../../core/contract/owner";
import { printRefusals } from "../../../../core/guard/printer";
import { judge } from "../../../../core/guard/rules";
import { liveObject } from "../../../support/backups";
import { factsOf, heldOf, type Situation, US } from "../../../support/facts";

const KEY = "Postgres/db";
const db = (annotations: object) => [liveObject(KEY, {}, { uid: "live", annotations })];
const onlyAdopted = db({ ...ownerMarks(US), [ADOPTED_ANNOTATION]: "true" });
const taken = db(ownerMarks({ project: "billing", stack: "prod", state: "billing/prod.tfstate" }));
const findings = (situation: Situation) => judge(factsOf({ held: [KEY], live: db(ownerMarks(US)), ...situation }));
const [unprotected, allowed] = [{ protect: false }, { allowDestroy: [KEY] }];

test.each<[string, Situation]>([
  ["is in allowDestroy", { props: allowed }],
  ["is in forget", { props: { forget: [KEY] } }],
  ["is in forget, and another's by now", { props: { forget: [KEY] }, live: taken }],
  ["is gone already", { live: [] }],
  ["is of an unprotected stack", { props: unprotected }],
  ["is the stack's from an earlier release", { props: unprotected, live: db({ [revisionAnnotation("1")]: "" }) }],
  ["was only adopted, and is in allowDestroy", { live: onlyAdopted, props: allowed }],
  ["was only adopted, and is in adopt", { live: onlyAdopted, props: { ...unprotected, adopt: [KEY] } }],
])("an object may leave the code if it %s", (_case, situation) => {
  expect(findings(situation)).toEqual([]);
});

const stray = { strays: [heldOf({ key: KEY, address: "kubectl_manifest.old", uid: "live" })] };
const oldTerraform = { bucket: "acme-state", oldTerraform: "1.5" } as const;

test.each<[string, Situation, string]>([
  ["protected-object", {}, "To keep it, declare it again"],
  ["protected-object", { code: { "Postgres/database": {} } }, `keep the object's name with name: "db"`],
  ["protected-object", { code: { [KEY]: {} }, isDestroy: true }, "give it protect: false"],
  ["adopted-object", { live: onlyAdopted, props: unprotected }, 'give the stack forget: ["Postgres/db"]'],
  ["taken-over", { live: taken, props: { ...allowed, adopt: [KEY] } }, 'give the stack forget: ["Postgres/db"]'],
  ["taken-over", { live: db({}), held: [{ key: KEY, uid: "gone" }], props: allowed }, "forget"],
  ["taken-over", { live: taken, code: { [KEY]: {} }, props: unprotected, isDestroy: true }, "first deploy with forget"],
  ["moved-object", { props: unprotected, other: { code: { [KEY]: {} } } }, 'give the stack forget: ["Postgres/db"]'],
  ["cannot-forget", { props: { forget: [KEY], state: oldTerraform } }, "state rm 'kubectl_manifest.postgres_db'"],
  ["cannot-forget", { props: { ...unprotected, forget: [KEY] }, isDestroy: true }, "Deploy first"],
  ["tainted-object", { code: { [KEY]: {} }, held: [{ key: KEY, isTainted: true }] }, "cdktf-devspace unlock test"],
  ["old-address", { code: { [KEY]: {} }, held: [], state: stray }, "state rm 'kubectl_manifest.old'"],
  [
    "shared-state",
    {
      props: unprotected,
      live: db(ownerMarks({ ...US, stack: "dev" })),
      state: { signature: { owner: { ...US, stack: "dev" } } },
    },
    "Give this stack a state.key of its own",
  ],
])("%s refuses a delete, and gives the safest remedy first: %#", (code, situation, remedy) => {
  const found = findings(situation);
  expect(found).toMatchObject([{ code, risk: "destroys", object: KEY, refused: true }]);
  expect(found[0].remedies![0]).toContain(remedy);
});

test("all that is refused is printed at once, with each remedy once and allowDestroy last", () => {
  const live = ["Postgres/a", "Postgres/b"].map((key) =>
    liveObject(key, {}, { uid: key, annotations: ownerMarks(US) }),
  );
  const situation = { code: { "Redis/cache": {} }, live: [...live, liveObject("Redis/cache")] };
  const found = findings({ ...situation, held: ["Postgres/b", "Postgres/a"] });
  expect(printRefusals(["Kafka/old"], found).split("\n")).toEqual([
    "This change is refused. Nothing was written.",
    expect.stringMatching(/^ {2}destroys {2}Postgres\/a: would be deleted with /),
    expect.stringMatching(/^ {2}destroys {2}Postgres\/b: would be deleted with /),
    "    To keep it, declare it again",
    '    To leave it running outside this stack, give the stack forget: ["Postgres/b", "Postgres/a"]',
    "  overwrites  Redis/cache: exists already and has no owner",
    "    To make one of your own, give it another name",
    '    To take it over, give the stack adopt: ["Redis/cache"]',
    expect.stringMatching(/^ {2}See .*refusals\.md#protected-object$/),
    expect.stringMatching(/^ {2}See .*refusals\.md#other-owner$/),
    "To destroy that data, give the stack:",
    '  allowDestroy: ["Kafka/old", "Postgres/a", "Postgres/b"]',
  ]);
});
