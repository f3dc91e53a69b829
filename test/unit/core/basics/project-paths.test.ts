import path from "node:path";
import fc from "fast-check";
import { projectPath, withProjectPaths } from "../../../../core/basics/project-paths";

const CHECKOUTS = [
  [path.posix, "/home/ann/shop"],
  [path.win32, String.raw`C:\Users\Bo $&\shop`],
  [path.win32, String.raw`\\server\share\shop`],
] as const;

test("a file has the same path from the project in every checkout", () => {
  const name = fc.stringMatching(/^[a-zA-Z_é$][\w .$é-]{0,6}\w$/);
  fc.assert(
    fc.property(fc.array(name, { minLength: 1, maxLength: 4 }), (names) => {
      for (const [system, project] of CHECKOUTS) {
        const file = system.join(project, ...names);
        expect(projectPath(file, project)).toBe(names.join("/"));
        expect(withProjectPaths(`sh "${file}" 'a\\n'`, project)).toBe(`sh "./${names.join("/")}" 'a\\n'`);
      }
    }),
    { seed: 28, numRuns: 100 },
  );
});

test.each([
  [String.raw`c:\shop\k8s\db.yaml`, String.raw`C:\shop`, "k8s/db.yaml"],
  [String.raw`C:\shared\db.yaml`, String.raw`C:\shop`, "../shared/db.yaml"],
  ["C:/shop/k8s/db.yaml", String.raw`C:\shop`, "k8s/db.yaml"],
  [String.raw`/shop/a\b.yaml`, "/shop", String.raw`a\b.yaml`],
])("%s from %s is %s", (file, project, expected) => {
  expect(projectPath(file, project)).toBe(expected);
});

test("a path on Windows is found with either slash", () => {
  expect(withProjectPaths(String.raw`cp C:/shop/a/b C:\shop\c\d`, String.raw`C:\shop`)).toBe("cp ./a/b ./c/d");
});
