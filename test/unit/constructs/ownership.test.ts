import fs from "node:fs";
import path from "node:path";
import { Kafka, Postgres } from "../../../constructs";
import { ownerOf, spentKeysOf } from "../../../core/contract/owner";
import { errorsOf, newStack, scratchDirectory, synthesized } from "../../support/synth";
import { inDirectory } from "../../support/teams";

const UUID = "0b0e5a52-7c3d-4f0a-9a4e-2f1f6f0c8d11";

function ownerIn(files: Record<string, string>) {
  const directory = scratchDirectory();
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(directory, name), text);
  const stack = inDirectory(directory, newStack);
  new Postgres(stack, "db");
  return ownerOf(JSON.parse(synthesized(stack).resource.kubectl_manifest.postgres_db.yaml_body));
}

test.each([
  [
    "its package",
    { "package.json": '\ufeff{"name":"@acme/shop"}\r\n', "cdktf.json": '{"projectId":"x"}' },
    "@acme/shop",
  ],
  ["a projectId that someone chose", { "package.json": "{}", "cdktf.json": '{"projectId":"shop"}' }, "shop"],
  ["nothing that the cdktf CLI adds", { "cdktf.json": `{"projectId":"${UUID}"}` }, "unnamed"],
  ["nothing", {}, "unnamed"],
])("a project is named by %s", (_case, files, project) => {
  expect(ownerIn(files)).toEqual({ project, stack: "test", state: "acme-state/tenant-acme/test.tfstate" });
});

test("a package.json that cannot be read is an error, since guessing would rename the project", () => {
  expect(() => ownerIn({ "package.json": '{"name": "shop",}' })).toThrow(
    /package\.json names the project, but cannot be read/,
  );
});

test("a manifest records only the keys for its own data", () => {
  const stack = newStack({ allowDestroy: ["Kafka/bus/topics/b#2", "Kafka/bus-2/topics/a", "Kafka/old"] });
  new Kafka(stack, "bus");
  const body = JSON.parse(synthesized(stack).resource.kubectl_manifest.kafka_bus.yaml_body);
  expect(spentKeysOf(body)).toEqual(["Kafka/bus/topics/b#2"]);
});

test("adopt takes only the keys of objects, and a numbered key does not lie in wait either", () => {
  const adopt = ["legacy", "Postgress/a", "Postgres/a/databases/b", "Postgres/a#2"];
  const stack = newStack({ adopt, allowDestroy: ["Postgres/db/databases/logs#2"] });
  new Postgres(stack, "db", { databases: { logs: {} } });
  expect(errorsOf(stack)).toEqual([
    expect.stringMatching(/allowDestroy\[0\].* is still declared by test\/db/),
    expect.stringMatching(/adopt\[0\]: "legacy" is not the key of an object/),
    expect.stringMatching(/adopt\[1\].*did you mean "Postgres"/),
    expect.stringMatching(/adopt\[2\].* is not the key of an object/),
  ]);
});
