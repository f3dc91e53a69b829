import { Readable } from "node:stream";
import { lastOfEachDeploy } from "../../../../../cli/lib/history/revisions";

test("the states that one deploy saves are one revision, and a later edit of its state is another", async () => {
  const saved = (version: string, id?: string, isUnderWay = false) => ({
    version,
    state: { memory: { lastDeploy: id && { id }, rollout: isUnderWay ? { id } : undefined } },
  });
  const versions = [
    ...[saved("earlier release"), saved("earlier release, again")],
    ...[saved("a, midway", "a", true), saved("a", "a"), saved("state rm", "a")],
    ...[saved("b, failed", "b", true), saved("c, failed", "c", true), saved("destroy")],
  ];
  const kept = [];
  for await (const { version } of lastOfEachDeploy(Readable.from(versions))) kept.push(version);
  expect(kept).toEqual(versions.map(({ version }) => version).filter((version) => version !== "a, midway"));
});
