import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { App } from "cdktf";
import { Connection, TenantStack, type TenantStackProps } from "../../constructs";

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "cdktf-devspace-test-"));
afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }));

// As under the cdktf CLI, so that warnings are only annotations.
process.env.CDKTF_OUTDIR = scratch;

/** A folder that is removed after the test file. */
export function scratchDirectory() {
  return fs.mkdtempSync(path.join(scratch, "dir-"));
}

export function scratchFile(name: string, contents: string | Uint8Array) {
  const file = path.join(scratchDirectory(), name);
  fs.writeFileSync(file, contents);
  return file;
}

export function newApp(outdir = scratchDirectory()) {
  return new App({ outdir });
}

/** A stack for tests that only synthesize. It reads no kubeconfig of this machine. */
export function newStack(props: Partial<TenantStackProps> = {}, app = newApp(), id = "test") {
  const connection = Connection.oidc({ kubeconfig: path.join(scratch, "absent.yaml") });
  return new TenantStack(app, id, { tenant: "tenant-acme", state: { bucket: "acme-state" }, connection, ...props });
}

/** Synthesizes the stack's app, and returns the stack's cdk.tf.json. */
export function synthesized(stack: { node: TenantStack["node"] }): any {
  const app = stack.node.root as App;
  app.synth();
  return JSON.parse(fs.readFileSync(path.join(app.outdir, "stacks", stack.node.id, "cdk.tf.json"), "utf8"));
}

/** The lines of the error with which synth fails, without their heading. None if it succeeds. */
export function errorsOf(stack: { node: TenantStack["node"] }): string[] {
  try {
    synthesized(stack);
    return [];
  } catch (error: any) {
    if (error.name !== "UserError") throw error;
    return error.message
      .split("\n")
      .slice(1)
      .map((line: string) => line.trim());
  }
}

export function warningsOf(stack: { node: TenantStack["node"] }): string[] {
  const app = stack.node.root as App;
  app.synth();
  const { stacks } = JSON.parse(fs.readFileSync(path.join(app.outdir, "manifest.json"), "utf8"));
  return stacks[stack.node.id].annotations.map((note: any) => `[${note.constructPath}] ${note.message}`);
}
