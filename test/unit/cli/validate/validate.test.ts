import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { formatFinding } from "../../../../cli/lib/findings";
import { judgeFiles } from "../../../../cli/validate/judge";
import { validate } from "../../../../cli/validate/run";
import { MAX_FILE_BYTES } from "../../../../core/yaml/limits";
import { sharedPath, testWithShared } from "../../../support/shared-files";

const directory = fs.mkdtempSync(join(tmpdir(), "validate-"));
afterAll(() => fs.rmSync(directory, { recursive: true }));

function save(name: string, content: string) {
  const file = join(directory, name);
  fs.mkdirSync(dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
  return file;
}

const postgres = (name: string, more = "") =>
  `apiVersion: apps.cozystack.io/v1alpha1\nkind: Postgres\nmetadata:\n  name: ${name}\nspec:\n  version: v17\n${more}`;
const findingsOf = async (...files: string[]) => (await judgeFiles(files, "1.6")).findings;

test("a finding has the file, line, object and path", async () => {
  const file = save("typo.yaml", `${postgres("a")}---\n${postgres("b", "  replica: 3\n")}`);
  const findings = await findingsOf(file);
  const message = expect.stringContaining('"replicas"');
  expect(findings).toEqual([
    { file, line: 14, kind: "Postgres", name: "b", path: "spec.replica", severity: "error", message },
  ]);
  expect(formatFinding(findings[0]!)).toBe(`${file}:14: error: Postgres/b spec.replica: ${findings[0]?.message}`);
});

test("a file that cannot be read is a finding, and the others are still judged", async () => {
  const huge = save("huge.yaml", "");
  fs.truncateSync(huge, MAX_FILE_BYTES + 1);
  const files = [
    join(directory, "missing"),
    save("empty.yaml", "# nothing\n---\n"),
    save("broken.yaml", "a: 1\na: 2"),
    huge,
    dirname(save("none/notes.txt", "")),
  ];
  const { findings, manifests } = await judgeFiles([...files, save("good.yaml", postgres("a"))], "1.6");
  expect(manifests).toBe(1);
  expect(findings).toEqual(
    [/no such file/, /contains no manifest/, /duplicate key/, /larger than 32 MiB/, /directory with no/].map(
      (pattern, index) => ({
        ...{ file: files[index], line: index === 2 ? 2 : null, kind: null, name: null, path: "", severity: "error" },
        message: expect.stringMatching(pattern),
      }),
    ),
  );
});

test("a directory stands for its manifests, and no file is judged twice", async () => {
  const files = ["b.yml", "a.YAML", "README.md", "deeper/c.yaml"].map((name, index) =>
    save(`all/${name}`, postgres(`db${index}`)),
  );
  expect(await judgeFiles([join(directory, "all"), files[0]!], "1.6")).toEqual({ findings: [], manifests: 2 });
});

test("one object twice is an error in one file, and a warning across files", async () => {
  const elsewhere = postgres("a").replace("name: a", "name: a\n  namespace: tenant-b");
  const [first, second] = [
    save("1.yaml", postgres("a")),
    save("2.yaml", [postgres("a"), postgres("a"), elsewhere].join("---\n")),
  ];
  expect(await findingsOf(first, second)).toMatchObject([
    { line: 4, severity: "warning", id: "duplicate-object", message: expect.stringContaining(`${first}:4`) },
    { line: 11, severity: "error", path: "metadata.name", message: expect.stringContaining(`${second}:4`) },
  ]);
});

test.each(["cozystack-0.41", "external-secrets-v1beta1", "karpenter-v1alpha5"])(
  "each old form in %s points to convert",
  async (name) => {
    const { findings, manifests } = await judgeFiles([`test/fixtures/convert/${name}.yaml`], "1.6");
    const pointed = findings.filter(({ message }) => message.includes("cdktf-devspace convert"));
    expect(new Set(pointed.map(({ kind }) => kind)).size).toBe(manifests);
  },
);

test("text cannot steer the terminal", async () => {
  const findings = await findingsOf(save("escape.yaml", postgres('"a\\e[2J\\nb"')));
  expect(formatFinding(findings[0]!)).toContain("Postgres/a\\u001b[2J b metadata.name");
});

test("warnings alone are no failure", async () => {
  const write = jest.spyOn(process.stdout, "write").mockReturnValue(true);
  await validate([save("3.yaml", postgres("a")), save("4.yaml", postgres("a"))], { platform: "1.5", format: "text" });
  const printed = write.mock.calls.join("");
  write.mockRestore();
  expect(printed).toMatch(/\[duplicate-object\]\n2 manifests checked for platform 1.5: 0 errors, 1 warning\n$/);
  expect(process.exitCode).toBeUndefined();
});

test("the command reads standard input, prints JSON and fails on an error", () => {
  const { stdout, stderr, status } = spawnSync(
    process.execPath,
    ["dist/cli/main.js", "validate", "-", "--format", "json"],
    {
      input: postgres("a", "  size: big\n"),
      encoding: "utf8",
    },
  );
  expect(JSON.parse(stdout)).toMatchObject([{ file: "<stdin>", line: 7, path: "spec.size", severity: "error" }]);
  expect({ stderr, status }).toEqual({ stderr: "", status: 1 });
});

test("a Tenant's module is only noted, and a newer field's remedy is a flag", async () => {
  const manifest = (kind: string, spec: string) =>
    `{apiVersion: apps.cozystack.io/v1alpha1, kind: ${kind}, metadata: {name: a}, spec: {${spec}}}`;
  const file = save("tenant.yaml", `${manifest("Etcd", "size: 4Gi")}\n---\n${manifest("Tenant", "gateway: true")}`);
  expect((await judgeFiles([file], "1.4")).findings).toMatchObject([
    { kind: "Etcd", severity: "warning", message: expect.stringContaining("not checked") },
    { kind: "Tenant", severity: "error", message: expect.stringContaining("or use --platform 1.5 if") },
  ]);
});

const FAULTS = "cases/faults/manifests.yaml";

testWithShared(FAULTS)("the manifests that an earlier release misjudged", async () => {
  const { findings } = await judgeFiles([sharedPath(FAULTS)], "devspace");
  expect(findings.map(({ severity, name, path }) => `${severity} ${name} ${path}`)).toEqual([
    "warning events spec.kafka.resourcesPreset",
    "warning events spec.zookeeper.resourcesPreset",
    "error db spec.bootstrap.oldName",
    "warning old spec.users.user",
    "error names spec.users.streaming_replica",
    "error names spec.databases.pg_stats",
    "warning monitoring kind",
    "error team spec.gateway",
  ]);
});
