import fc from "fast-check";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { provisionerOf } from "../../constructs/terraform/hook";
import { literal } from "../../constructs/terraform/text";
import { withPartsJoined } from "../../core/contract/long-variables";
import { MOST_OBJECTS } from "../../core/contract/stack-settings";
import { ENGINES } from "../support/deployment";
import { newTenant, succeed } from "../support/sandbox";

// Hashes hardly compress, so this is the most that a hook is given.
const hashes = Array.from({ length: MOST_OBJECTS }, (_, index) => createHash("sha1").update(`${index}`).digest("hex"));
const texts = fc.sample(fc.string({ unit: fc.constantFrom("$", "%", "{", "}", '"', "\\", " ", "a") }), {
  seed: 1,
  numRuns: 40,
});
const SAVE = 'fs.writeFileSync("environment.json", JSON.stringify(process.env))';

test.each(ENGINES)("%s hands a hook more than one environment variable can hold, and any text", async (engine) => {
  const tenant = await newTenant();
  const cwd = fs.mkdtempSync(path.join(tenant.directory, "long-"));
  const short = Object.fromEntries(texts.map((text, index) => [`SHORT_${index}`, text]));
  const templates = Object.fromEntries(Object.entries(short).map(([name, text]) => [name, literal(text)]));
  const environment = { ...templates, DEVSPACE_PLACES: '${join(" ", local.hashes)}' };
  const provisioner = provisionerOf({ command: ["node", "-e", SAVE], environment }, "save");
  const config = { locals: { hashes }, resource: { terraform_data: { hook: { provisioner } } } };
  fs.writeFileSync(path.join(cwd, "main.tf.json"), JSON.stringify(config));

  await succeed(tenant.run(engine, ["apply", "-auto-approve"], { cwd }));
  const received = JSON.parse(fs.readFileSync(path.join(cwd, "environment.json"), "utf8"));
  expect(withPartsJoined(received)).toMatchObject({
    ...short,
    DEVSPACE_PLACES: hashes.join(" "),
  });
});
