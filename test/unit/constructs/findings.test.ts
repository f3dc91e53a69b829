import { Redis } from "../../../constructs";
import { newStack, warningsOf } from "../../support/synth";

function warningsAfter(...ids: any[]) {
  const stack = newStack();
  new Redis(stack, "cache", { version: "v8" }).acknowledge(...ids);
  return warningsOf(stack);
}

test.each([
  ["unpined-version", 'the nearest is "unpinned-version"'],
  ["unpinnedVersion", 'the nearest is "unpinned-version"'],
  ["unpinned", 'the nearest is "unpinned-version"'],
  ["helm-lookups-are-fine", 'the nearest is "helm-lookup"'],
  [["no-effect"], "pass each id as text"],
])("acknowledge(%j) is warned of", (id, remedy) => {
  expect(warningsAfter(id)).toEqual([
    expect.stringMatching(
      `^\\[test/cache\\] acknowledge: .+ is not the id of a warning, so it has no effect; ${remedy}`,
    ),
  ]);
});

test("the id of a warning that the app does not have is accepted", () => {
  expect(warningsAfter("long-name", "unlocked-state", "helm-hooks", "literal-secret")).toEqual([]);
});
