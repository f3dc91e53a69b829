import fc from "fast-check";
import { Kafka, type TenantStackProps } from "../../../../constructs";
import { ADOPTED_ANNOTATION, RELEASED_ANNOTATION, revisionAnnotation } from "../../../../core/contract/annotations";
import { ownerMarks, releaseMarks } from "../../../../core/contract/owner";
import { LAST_APPLIED } from "../../../../core/kubernetes/exported";
import { judge } from "../../../../core/guard/judge";
import { releaseOf } from "../../../../core/guard/released";
import { parseBodyJson } from "../../../../core/yaml/body-json";
import { newStack, synthesized } from "../../../support/synth";
import { topics } from "../../../support/teams";

const KEY = "Kafka/bus/topics/b";

const bus = (annotations: Record<string, string>) => ({
  ...{ apiVersion: "apps.cozystack.io/v1alpha1", kind: "Kafka", metadata: { name: "bus", annotations } },
  spec: { topics: topics("a", "b") },
});

/** The one risk of code that lacks the live topic b. */
function riskOf(props: Partial<TenantStackProps>, annotations: Record<string, string>) {
  const stack = newStack(props);
  new Kafka(stack, "bus", { topics: topics("a") });
  const config = synthesized(stack);
  const description = config["//"].devspace;
  const proposals = parseBodyJson(config.data.external.devspace_owners.query.proposals) as any;
  const live = new Map([["Kafka/bus", bus(annotations)]]);
  const risks = judge(description, { objects: description.objects, proposals, live });
  expect(risks).toHaveLength(1);
  return risks[0];
}

const owned = ownerMarks({ project: "shop", stack: "test", state: "state" });

test("whether or not spent entries stay listed, each new topic of a name is refused once, and its entry releases it", () => {
  fc.assert(
    fc.property(fc.array(fc.boolean(), { maxLength: 12 }), (tidiness) => {
      let listed: string[] = [];
      for (const isTidy of tidiness) {
        const holder = bus(releaseMarks("Kafka/bus", listed));
        const { isReleased, key } = releaseOf(listed, KEY, holder);
        expect(isReleased).toBe(false);
        listed = isTidy ? [key] : [...listed, key];
        expect(releaseOf(listed, KEY, holder)).toEqual({ isReleased: true, key });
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
