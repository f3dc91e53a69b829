import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { readProject } from "../../../../client/app/project";

const before = process.cwd();
beforeAll(() => process.chdir(fs.mkdtempSync(path.join(os.tmpdir(), "project-"))));
afterAll(() => {
  const directory = process.cwd();
  process.chdir(before);
  fs.rmSync(directory, { recursive: true });
});

function read(text: string) {
  fs.writeFileSync("cdktf.json", text);
  return readProject();
}

test("a file from a Windows editor is read, with cdktf's defaults", () => {
  expect(read('\ufeff{"app": "node main.js", "language": "typescript"}\r\n')).toEqual({
    app: "node main.js",
    outdir: path.resolve("cdktf.out"),
    context: {},
  });
});

test.each([
  ['{"app": "x",}', "cdktf.json is not valid; fix it: "],
  ['["node main.js"]', "cdktf.json is not a JSON object"],
  ["{}", 'cdktf.json has no "app"'],
  ['{"app": 1}', 'cdktf.json: "app" is 1; set it to a command, as text'],
  ['{"app": "x", "output": null}', 'cdktf.json: "output" is null; set it to the name of a folder'],
  ['{"app": "x", "context": "a=b"}', 'cdktf.json: "context" is "a=b"; set it to an object'],
])("%s is refused", (text, message) => {
  expect(() => read(text)).toThrow(message);
});
