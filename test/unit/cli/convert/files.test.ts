import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { convertPaths } from "../../../../cli/convert/conversion";
import { NEWEST, parseTarget } from "../../../../core/convert/target";
import { encodeText } from "../../../../core/yaml/encoding";
import { exceptOnWindows } from "../../../support/systems";

const directory = fs.mkdtempSync(join(tmpdir(), "convert-"));
afterAll(() => fs.rmSync(directory, { recursive: true }));

function save(name: string, content: string | Uint8Array) {
  fs.writeFileSync(join(directory, name), content);
  return join(directory, name);
}

const database = (kind: string) => `apiVersion: apps.cozystack.io/v1alpha1\nkind: ${kind}\nmetadata:\n  name: a\n`;

exceptOnWindows("--write keeps the encoding, line endings, mode and link, and then has nothing to do", async () => {
  const encoded = (kind: string) =>
    encodeText(database(kind).replaceAll("\n", "\r\n"), { name: "utf-16be", hasBom: true });
  const [file, link] = [save("real.yaml", encoded("MySQL")), join(directory, "link.yaml")];
  fs.chmodSync(file, 0o640);
  fs.symlinkSync(file, link);

  await convertPaths([link], NEWEST, false);
  expect(fs.readFileSync(file)).toEqual(encoded("MySQL"));
  await convertPaths([link, file], NEWEST, true);
  expect(fs.readFileSync(file)).toEqual(encoded("MariaDB"));
  expect(fs.lstatSync(link).isSymbolicLink()).toBe(true);
  const { mode, ino } = fs.statSync(file);
  expect(mode & 0o777).toBe(0o640);
  await convertPaths([link], NEWEST, true);
  expect(fs.statSync(file).ino).toBe(ino);
});

test("a field moves between files, and lines are those of the file on disk", async () => {
  const pool = save(
    "pool.yaml",
    "apiVersion: karpenter.sh/v1beta1\nkind: NodePool\nspec:\n  template:\n    spec:\n      kubelet: {maxPods: 9}\n      nodeClassRef: {name: a}\n",
  );
  const nodeClass = save(
    "class.yaml",
    "apiVersion: karpenter.k8s.aws/v1alpha1\nkind: AWSNodeTemplate\nmetadata: {name: a}\nspec:\n  subnetSelector: {a: 'b,c'}\n  launchTemplate: t\n",
  );
  for (const write of [false, true]) {
    const { findings } = await convertPaths([pool, nodeClass], NEWEST, write);
    const { line } = findings.find(({ path }) => path === "spec.launchTemplate")!;
    expect(fs.readFileSync(nodeClass, "utf8").split("\n")[line! - 1]).toBe("  launchTemplate: t");
  }
  expect(fs.readFileSync(pool, "utf8")).not.toContain("maxPods");
  expect(fs.readFileSync(nodeClass, "utf8")).toContain("  kubelet:\n    maxPods: 9\n");
});

test("one unreadable file stops all from being written", async () => {
  const [good, bad] = [save("good.yaml", database("MySQL")), save("bad.yaml", "a: [")];
  expect(await convertPaths([good, bad], NEWEST, true)).toMatchObject({
    files: [],
    findings: [{ file: bad, line: 1 }],
  });
  expect(fs.readFileSync(good, "utf8")).toBe(database("MySQL"));
});

test("flags that cannot work are refused", async () => {
  await expect(convertPaths(["-"], NEWEST, true)).rejects.toThrow("--write cannot replace standard input");
  expect(() => parseTarget("1.7")).toThrow('--to "1.7" is neither a platform (devspace, 1.4, 1.5 or 1.6) nor');
});

test("the command prints manifests to stdout and what is left to stderr", () => {
  const ferret = save("ferret.yaml", database("FerretDB"));
  const { stdout, stderr, status } = spawnSync(process.execPath, ["dist/cli/main.js", "convert", "-", ferret], {
    input: database("MySQL").trimEnd(),
    encoding: "utf8",
  });
  expect(stdout).toBe(`${database("MariaDB")}---\n${database("FerretDB")}`);
  expect(stderr).toContain("<stdin>:2: warning: MariaDB/a kind: ");
  expect(stderr).toContain(`${ferret}:2: error: FerretDB/a kind: `);
  expect(status).toBe(1);
});
