import { completeAnswers } from "../../../../cli/init/answers";
import { ask } from "../../../../client/process/question";

jest.mock("../../../../client/process/question", () => ({ hasTerminal: () => true, ask: jest.fn() }));

function typing(...lines: string[]) {
  jest
    .mocked(ask)
    .mockReset()
    .mockImplementation(async () => lines.shift()!);
}

test("a terminal is asked for what no flag has answered, until the answer is valid", async () => {
  const stderr = jest.spyOn(process.stderr, "write").mockReturnValue(true);
  typing("acme", "tenant-acme", "");
  expect(await completeAnswers({ bucket: "state" })).toEqual({ tenant: "tenant-acme", bucket: "state", ci: "github" });
  expect(jest.mocked(ask).mock.calls.map(([question]) => question.split(" ")[0])).toEqual(["Tenant", "Tenant", "CI"]);
  expect(stderr.mock.calls).toEqual([[expect.stringContaining('"acme" is not a tenant\'s namespace')]]);
  stderr.mockRestore();
});

test("no answer, as from Ctrl-D, ends the questions", async () => {
  typing("");
  await expect(completeAnswers({})).rejects.toThrow("no tenant was given, so nothing was written");
});
