import fs from "node:fs";
import path from "node:path";
import { synthesizeApp } from "../../../../client/app/synthesize";
import { scratchDirectory } from "../../../support/synth";

test.each([
  ["exit 3", "the app (exit 3) failed"],
  ["exit 0", "end it with app.synth(), and give the App no outdir"],
])("the app `%s` is an error, although an earlier run left its output", async (app, message) => {
  const outdir = scratchDirectory();
  fs.writeFileSync(path.join(outdir, "manifest.json"), '{"stacks":{}}');
  await expect(synthesizeApp({ app, outdir, context: {} })).rejects.toThrow(message);
});
