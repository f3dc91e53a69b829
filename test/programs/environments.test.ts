import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../support/project";
import { scratchDirectory } from "../support/synth";

test("the app synthesizes every environment with no kubeconfig, no warning and no password", () => {
  const outdir = scratchDirectory();
  const { app } = JSON.parse(fs.readFileSync(path.join(ROOT, "cdktf.json"), "utf8"));
  execFileSync("sh", ["-c", app], {
    cwd: ROOT,
    env: { ...process.env, HOME: scratchDirectory(), CDKTF_OUTDIR: outdir },
  });
  const read = (file: string) => JSON.parse(fs.readFileSync(path.join(outdir, file), "utf8"));
  const { stacks } = read("manifest.json");

  expect(Object.values(stacks).flatMap((stack: any) => stack.annotations)).toEqual([]);
  expect(stacks["prod-workloads"].dependencies).toEqual(["prod"]);
  for (const name of ["dev", "staging", "prod"]) {
    const config = read(stacks[name].synthesizedStackPath);
    expect(Object.keys(config.resource.kubectl_manifest)).toEqual([
      "kafka_events",
      "kubernetes_main",
      ...(name === "prod" ? ["plan_nightly"] : []),
      "postgres_app-db",
      "virtualmachine_bastion",
    ]);
    expect(Object.keys(config.variable)).toEqual(["cluster_ca_data", "devspace_token"]);
    expect(config.terraform.backend.s3.key).toBe(`tenant-acme-${name}/${name}.tfstate`);
  }
});
