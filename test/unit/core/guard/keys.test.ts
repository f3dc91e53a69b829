import fc from "fast-check";
import type { TenantStackProps } from "../../../../constructs";
import { ADOPTED_ANNOTATION, RELEASED_ANNOTATION, revisionAnnotation } from "../../../../core/contract/annotations";
import { ownerMarks, releaseMarks } from "../../../../core/contract/owner";
import { LAST_APPLIED } from "../../../../core/kubernetes/exported";
import { lookUpKey } from "../../../../core/guard/keys";
import { judge } from "../../../../core/guard/rules";
import { factsOf, US } from "../../../support/facts";
import { topics } from "../../../support/teams";

const KEY = "Kafka/bus/topics/b";

const bus = (annotations: Record<string, string>) => ({
  ...{ apiVersion: "apps.cozystack.io/v1alpha1", kind: "Kafka", metadata: { name: "bus", uid: "live", annotations } },
  spec: { topics: topics("a", "b") },
});

/** The one risk of code that lacks the live topic b. */
function riskOf(props: Partial<TenantStackProps>, annotations: Record<string, string>) {
  const code = { "Kafka/bus": { topics: topics("a") } };
  const risks = judge(factsOf({ props, code, live: [bus(annotations)], held: ["Kafka/bus"] }));
  expect(risks).toMatchObject([{ code: "data-loss" }]);
  return risks[0];
}

const owned = ownerMarks(US);

test("whether or not spent entries stay listed, each new topic of a name is refused once, and its entry releases it", () => {
  fc.assert(
    fc.property(fc.array(fc.boolean(), { maxLength: 12 }), (tidiness) => {
      let listed: string[] = [];
      for (const isTidy of tidiness) {
        const holder = bus(releaseMarks("Kafka/bus", listed));
        const { isAllowed, key } = lookUpKey(listed, KEY, holder);
        expect(isAllowed).toBe(false);
        listed = isTidy ? [key] : [...listed, key];
        expect(lookUpKey(listed, KEY, holder)).toEqual({ isAllowed: true, key });
      }
    }),
    { seed: 1 },
  );
});

test("a spent key is refused, with the entry for the new topic", () => {
  expect(riskOf({ allowDestroy: [KEY] }, { ...owned, ...releaseMarks("Kafka/bus", [KEY]) })).toMatchObject({
    refused: true,
    key: `${KEY}#2`,
    message: expect.stringContaining(`"${KEY}" is spent`),
  });
});

test.each(["", "{", "3"])("a record of spent keys that someone has changed to %j counts as empty", (record) => {
  expect(riskOf({ allowDestroy: [KEY] }, { ...owned, [RELEASED_ANNOTATION]: record }).refused).toBe(false);
});

test("after an earlier release, a key counts as new only for data that its last deploy sent", () => {
  const sent = (...names: string[]) => ({
    [revisionAnnotation("1")]: "",
    [LAST_APPLIED]: JSON.stringify({ spec: { topics: topics(...names) } }),
  });
  expect(riskOf({ allowDestroy: [KEY] }, sent("a", "b")).refused).toBe(false);
  expect(riskOf({ allowDestroy: [KEY] }, sent("a"))).toMatchObject({ refused: true, key: `${KEY}#2` });
  expect(riskOf({ allowDestroy: [KEY, `${KEY}#2`] }, sent("a")).refused).toBe(false);
});

test("protect: false frees the data in an object that was only adopted once adopt names the object", () => {
  const adopted = { ...owned, [ADOPTED_ANNOTATION]: "true" };
  expect(riskOf({ protect: false }, owned).refused).toBe(false);
  expect(riskOf({ protect: false }, adopted).refused).toBe(true);
  expect(riskOf({ protect: false, adopt: ["Kafka/bus"] }, adopted).refused).toBe(false);
});
