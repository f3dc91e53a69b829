import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../support/project";
import { start, succeed } from "../support/sandbox-process";
import { scratchDirectory } from "../support/synth";

// test/package/check installs such a project and deploys it, and test/sandbox/ci.test.ts runs its workflows.

const ANSWERS = ["--tenant", "tenant-shop", "--bucket", "shop.state", "--no-install"];
const { version } = JSON.parse(fs.readFileSync(path.join(ROOT, "package.json"), "utf8"));
const TARBALL = `vendor/cdktf-devspace-${version}.tgz`;

/** A copy of the package where npx would put it. */
const cache = scratchDirectory();
const copy = path.join(cache, "node_modules", "cdktf-devspace");

beforeAll(() => {
  for (const entry of ["dist", "docs", "templates", "package.json", "README.md", "CHANGELOG.md", "LICENSE"]) {
    fs.cpSync(path.join(ROOT, entry), path.join(copy, entry), { recursive: true });
  }
  fs.symlinkSync(path.join(ROOT, "node_modules"), path.join(copy, "node_modules"));
  fs.writeFileSync(path.join(cache, "download.tgz"), "the tarball's bytes");
});

beforeEach(() => installedFrom("file:download.tgz"));

function installedFrom(resolved: string) {
  const packages = { "node_modules/cdktf-devspace": { resolved } };
  fs.writeFileSync(path.join(cache, "node_modules", ".package-lock.json"), JSON.stringify({ packages }));
}

const MAIN = path.join(copy, "dist", "cli", "main.js");
const init = (cwd: string, args = ANSWERS, env = process.env) =>
  start(process.execPath, [MAIN, "init", ...args], { cwd, env }).result;

function contentsOf(folder: string): Record<string, string> {
  const names = fs.readdirSync(folder, { recursive: true, encoding: "utf8" });
  const files = names.filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, fs.readFileSync(path.join(folder, name), "utf8")]));
}

function folderWith(files: Record<string, string> = {}) {
  const folder = scratchDirectory();
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);
  return folder;
}

test("each project has the answers, its service's CI, the tarball, and an identity of its own", async () => {
  const parent = folderWith();
  const shown = await succeed(init(parent, ["Café Shop", ...ANSWERS]));
  const printed = await succeed(init(parent, ["a/b", ...ANSWERS, "--ci", "gitlab", "--format", "json"]));
  const [first, second] = ["Café Shop", "a/b"].map((name) => contentsOf(path.join(parent, name)));

  expect(shown).toMatch(/cd '.*Café Shop'\n +npm install\n +npm test\n/);
  expect(JSON.parse(printed).written.sort()).toEqual(Object.keys(second).sort());
  expect(first["stacks/environments.ts"]).toMatch(/bucket: "shop.state"[^]*dev: \{ tenant: "tenant-shop"/);
  expect(Object.values(first).join()).not.toMatch(/%[A-Z]+%/);
  expect(first[".gitignore"]).toContain("cdktf.out/");
  expect([first, second].map((files) => [".github/workflows/deploy.yml" in files, ".gitlab-ci.yml" in files])).toEqual([
    [true, false],
    [false, true],
  ]);
  expect(JSON.parse(first["package.json"])).toMatchObject({
    name: "cafe-shop",
    dependencies: { "cdktf-devspace": `file:${TARBALL}`, cdktf: "^0.21.0" },
  });
  expect(first[TARBALL]).toBe("the tarball's bytes");
  expect(JSON.parse(first["cdktf.json"]).projectId).not.toBe(JSON.parse(second["cdktf.json"]).projectId);
});

test.each(["git+ssh://git@git.example.com/platform/cdktf-devspace.git#0123abc", "https://example.com/package.tgz"])(
  "a copy from %s installs from there",
  async (url) => {
    installedFrom(url);
    const folder = folderWith();
    await succeed(init(folder));
    expect(JSON.parse(contentsOf(folder)["package.json"]).dependencies["cdktf-devspace"]).toBe(url);
    expect(fs.existsSync(path.join(folder, "vendor"))).toBe(false);
  },
);

test("a copy from a URL with a token is packed, so that the token is not committed", async () => {
  installedFrom("git+https://s3cret@git.example.com/platform/cdktf-devspace.git#0123abc");
  const folder = folderWith();
  const { stdout, stderr } = await init(folder);
  expect(Object.values(contentsOf(folder)).join() + stdout + stderr).not.toContain("s3cret");
  const packed = execFileSync("tar", ["-tzf", path.join(folder, TARBALL)], { encoding: "utf8" }).split("\n");
  const shipped = ["dist/cli/main.js", "docs/ci.md", "templates/project/gitignore", "templates/gitlab/.gitlab-ci.yml"];
  expect(packed).toEqual(expect.arrayContaining(shipped.map((file) => `package/${file}`)));
});

test("a README and a .gitignore are kept, and the package.json of a bare install is completed", async () => {
  const own = { "README.md": "ours", ".gitignore": "*.log" };
  const folder = folderWith({ ...own, "package.json": '{"dependencies": {"cdktf-devspace": "file:../x.tgz"}}' });
  const { stdout, stderr } = await init(folder);
  expect(contentsOf(folder)).toMatchObject({ ...own, "package.json": expect.stringContaining('"test"') });
  expect(stdout).toContain("README.md was there already, and is unchanged");
  expect(stderr).toContain("make sure that it lists node_modules/ cdktf.out/");
});

test.each<[Record<string, string>, string[], string]>([
  [{ "main.ts": "mine", "cdktf.json": "{}" }, ANSWERS, "already has cdktf.json and main.ts, so nothing was written"],
  [{ "package.json": '{"dependencies": {"cdktf-devspace": "1", "yaml": "2"}}' }, ANSWERS, "already has package.json"],
  [{ stacks: "a file" }, ANSWERS, "the project cannot be written to"],
  [{}, ["--no-install"], "there is no terminal to ask in; pass --tenant and --bucket"],
  [{}, [...ANSWERS, "--tenant", "acme"], '--tenant "acme" is not a tenant\'s namespace'],
  [{}, [...ANSWERS, "--bucket", "s3://state"], '--bucket "s3://state" is not a bucket\'s name'],
  [{}, [...ANSWERS, "--bucket", ""], '--bucket "" is empty'],
])("in a folder with %j, init %j changes nothing", async (files, args, message) => {
  const folder = folderWith(files);
  const { code, stderr } = await init(folder, args);
  expect([code, contentsOf(folder)]).toEqual([1, files]);
  expect(stderr).toMatch(/^error: .*\n$/);
  expect(stderr).toContain(message);
});

test("a failed install leaves the project, and says how to go on", async () => {
  const [folder, bin] = [folderWith(), folderWith({ npm: "#!/bin/sh\nexit 1" })];
  fs.chmodSync(path.join(bin, "npm"), 0o755);
  const { code, stderr } = await init(folder, ANSWERS.slice(0, -1), { PATH: bin });
  expect([code, fs.existsSync(path.join(folder, "main.ts"))]).toEqual([1, true]);
  expect(stderr).toContain(`run npm install in ${folder}`);
});
