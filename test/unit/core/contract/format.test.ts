import path from "node:path";
import { readStack } from "../../../../client/app/synthesized";
import { CONTRACT_FORMAT } from "../../../../core/contract/format";
import { scratchFile } from "../../../support/synth";

const stackWith = (devspace: object) =>
  path.dirname(scratchFile("cdk.tf.json", JSON.stringify({ "//": { devspace } })));

test("a description of today's format is read", () => {
  expect(readStack(stackWith({ format: CONTRACT_FORMAT, name: "prod" }))?.description).toEqual({ name: "prod" });
});

test.each([
  [undefined, "1"],
  [CONTRACT_FORMAT + 1, `${CONTRACT_FORMAT + 1}`],
  ["two", '"two"'],
])("one of format %j is refused", (format, shown) => {
  expect(() => readStack(stackWith({ format, name: "prod" }))).toThrow(
    `cdk.tf.json has format ${shown}, but this cdktf-devspace reads format ${CONTRACT_FORMAT}; synthesize again`,
  );
});
