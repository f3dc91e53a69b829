import { digestsOfManualRun, hasReviewerApproved } from "../../../../cli/ci/github";
import { CommentServer } from "../../../support/ci/comment-server";
import { scratchFile } from "../../../support/synth";

const server = new CommentServer("github");

function inRun(event: object, more = {}) {
  const GITHUB_EVENT_PATH = scratchFile("event.json", JSON.stringify(event));
  jest.replaceProperty(process, "env", { ...server.variables, GITHUB_TOKEN: "may-read", GITHUB_EVENT_PATH, ...more });
}

beforeAll(() => server.start());
afterEach(() => jest.restoreAllMocks());
afterAll(() => server.stop());

test.each([
  ["approved", "User", "Prod", true],
  ["rejected", "User", "prod", false],
  ["pending", "User", "prod", false],
  ["approved", "Bot", "prod", false],
  ["approved", "User", "prod-review", false],
])("whether %s by a %s for %s approves prod is %s", async (state, type, name, expected) => {
  inRun({});
  server.approvals = [{ state, user: { type }, environments: [{ name }] }];
  expect(await hasReviewerApproved("prod")).toBe(expected);
});

test("a workflow that passes no token is told to be copied again", async () => {
  inRun({}, { GITHUB_TOKEN: "" });
  await expect(hasReviewerApproved("prod")).rejects.toThrow("GITHUB_TOKEN is not set; copy the workflows again");
});

test.each([
  [{}, []],
  [{ inputs: null }, []],
  [{ inputs: { digest: "" } }, []],
  [{ inputs: { digest: " `AB12`, cd34\n" } }, ["ab12", "cd34"]],
])("the event %j approves %j", (event, expected) => {
  inRun(event);
  expect(digestsOfManualRun()).toEqual(expected);
});
