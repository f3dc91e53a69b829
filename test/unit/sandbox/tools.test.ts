import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { installTools, issuerLibrary, providerMirror } from "../../../sandbox/tools";
import { eventually } from "../../support/sandbox-process";

const outside = { ...process.env };
const quiet = () => undefined;
let home: string;

beforeEach(() => {
  home = fs.mkdtempSync(path.join(os.tmpdir(), "tools-test-"));
  Object.assign(process.env, { XDG_CACHE_HOME: home, PATH: home, MAMBA_EXE: "", CONDA_EXE: "" });
  fakeNpm("");
});

afterEach(() => {
  process.env = { ...outside };
  fs.rmSync(home, { recursive: true });
});

const cached = () => fs.readdirSync(path.join(home, "cdktf-devspace"));

/** A conda client that lays out the providers that it is asked for, and then runs `ending`. */
function fakeClient(ending: string) {
  const script = `#!/bin/sh
    PATH=/usr/bin:/bin
    mkdir -p "$4"
    for pin in "$@"; do case $pin in terraform-provider-*)
      folder="$4/plugins/registry.terraform.io/hashicorp/$(echo "\${pin#terraform-provider-}" | tr = /)/linux_amd64"
      mkdir -p "$folder" && touch "$folder/provider"
    esac; done
    ${ending}`;
  fs.writeFileSync(path.join(home, "conda"), script, { mode: 0o755 });
}

/** An npm that lays out the issuer's library, and then runs `ending`. */
function fakeNpm(ending: string) {
  const script = `#!/bin/sh
    PATH=/usr/bin:/bin
    mkdir -p "$3/node_modules/oidc-provider" && touch "$3/node_modules/oidc-provider/index.js"
    ${ending}`;
  fs.writeFileSync(path.join(home, "npm"), script, { mode: 0o755 });
}

test("a failed or interrupted install leaves nothing, and the next one succeeds", async () => {
  fakeClient("exit 3");
  await expect(installTools(quiet)).rejects.toThrow("conda ended with exit code 3");
  expect(cached()).toEqual([]);

  fakeClient("exec sleep 60");
  const interruption = new AbortController();
  const interrupted = installTools(quiet, interruption.signal);
  await eventually(() => cached().length > 0);
  interruption.abort();
  await expect(interrupted).rejects.toThrow("SIGTERM");
  expect(cached()).toEqual([]);

  fakeClient("");
  await installTools(quiet);
  for (const registry of ["registry.terraform.io", "registry.opentofu.org"]) {
    expect(fs.readdirSync(path.join(providerMirror(), registry, "alekc/kubectl/2.1.3/linux_amd64"))).toEqual([
      "provider",
    ]);
  }
});

test("installed programs need no conda client, until they are deleted", async () => {
  fakeClient("");
  await installTools(quiet);
  fs.rmSync(path.join(home, "conda"));
  await installTools(quiet);

  fs.rmSync(fs.realpathSync(path.dirname(providerMirror())), { recursive: true });
  await expect(installTools(quiet)).rejects.toThrow("micromamba, mamba or conda");
  fakeClient("");
  await installTools(quiet);
  expect(fs.existsSync(providerMirror())).toBe(true);
});

test("without npm, nothing is downloaded before that is said", async () => {
  fakeClient("");
  fs.rmSync(path.join(home, "npm"));
  await expect(installTools(quiet)).rejects.toThrow("the sandbox needs npm on PATH");
  expect(fs.existsSync(providerMirror())).toBe(false);
});

test("a failed install of the issuer keeps the programs, and the next one adds only the issuer", async () => {
  fakeClient("");
  fakeNpm("exit 1");
  await expect(installTools(quiet)).rejects.toThrow(/OIDC issuer: npm ended with exit code 1.*npm registry/);
  expect(cached().filter((entry) => entry.startsWith("issuer"))).toEqual([]);

  fakeClient("exit 3");
  fakeNpm("");
  await installTools(quiet);
  expect(issuerLibrary()).toMatch(/issuer-[^/]+\/node_modules\/oidc-provider\/index\.js$/);
});
