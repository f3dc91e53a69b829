import fs from "node:fs";
import path from "node:path";
import type { App } from "cdktf";
import { TenantStack, type TenantStackProps } from "../../constructs";
import { PROGRESS_VARIABLE } from "../../core/contract/guard-hooks";
import { newTenant, type RunResult, succeed, type Tenant, type TenantRunOptions } from "./sandbox";
import { newApp } from "./synth";

export type Engine = "terraform" | "tofu";

/** The suites that hold for either engine run on OpenTofu in .ci/others. */
export const ENGINES: Engine[] = [process.env.TEST_ENGINE === "tofu" ? "tofu" : "terraform"];

/** A stack of a fresh tenant in the shared sandbox. */
export async function newDeployment(engine: string = "terraform") {
  return new Deployment(await newTenant(), engine);
}

/** Synthesizes in this process and runs the engine directly, as `cdktf deploy` does but seconds sooner. */
export class Deployment {
  readonly outdir: string;
  /** Added to every run: `TF_VAR_*` and the like. */
  env: NodeJS.ProcessEnv = {};
  private isInitialized = false;

  constructor(
    readonly tenant: Tenant,
    readonly engine: string = "terraform",
    readonly stackName = "test",
    /** Another name stands for another checkout of the same project. */
    checkout = "out",
  ) {
    this.outdir = path.join(tenant.directory, `${checkout}-${tenant.name}`);
  }

  get directory() {
    return path.join(this.outdir, "stacks", this.stackName);
  }

  get config() {
    return fs.readFileSync(path.join(this.directory, "cdk.tf.json"), "utf8");
  }

  /** The lines of progress that the guard's steps have given in the last run, which a terminal would show. */
  get progress() {
    return fs.readFileSync(this.progressFile, "utf8");
  }

  private get progressFile() {
    return `${this.outdir}-${this.stackName}.progress`;
  }

  /** Replaces the code of the stack. */
  synth(define: (stack: TenantStack) => unknown, props: Partial<TenantStackProps> = {}) {
    return this.synthApp((app) => {
      const defaults = { tenant: this.tenant.name, state: { bucket: "acme-state" }, readyTimeout: "60s" };
      define(new TenantStack(app, this.stackName, { ...defaults, ...props }));
    });
  }

  /** Replaces the code of the whole app. */
  synthApp(define: (app: App) => unknown) {
    this.tenant.activate();
    const app = newApp(this.outdir);
    define(app);
    app.synth();
    return this;
  }

  /** Starts the engine in the stack's directory, after `init` if that has not run. */
  async start(args: string[], options: TenantRunOptions = {}) {
    const full = {
      cwd: this.directory,
      ...options,
      env: {
        TF_CLI_ARGS: "-no-color",
        TF_INPUT: "0",
        [PROGRESS_VARIABLE]: this.progressFile,
        ...this.env,
        ...options.env,
      },
    };
    if (!this.isInitialized) await succeed(this.tenant.run(this.engine, ["init", "-reconfigure"], full));
    this.isInitialized = true;
    fs.writeFileSync(this.progressFile, "");
    return this.tenant.start(this.engine, args, full);
  }

  /** `text` is all that the engine printed, with Terraform's line wrapping undone. */
  async run(args: string[], options?: TenantRunOptions): Promise<RunResult & { text: string }> {
    const result = await (await this.start(args, options)).result;
    return { ...result, text: `${result.stdout} ${result.stderr}`.replace(/\s+/g, " ") };
  }

  /** Exits with 0 for no changes, 1 for a failure and 2 for changes. */
  plan(options?: TenantRunOptions) {
    return this.run(["plan", "-detailed-exitcode"], options);
  }

  apply(options?: TenantRunOptions) {
    return this.run(["apply", "-auto-approve"], options);
  }

  /** An `apply` that must succeed. Returns its output and its progress. */
  async deploy(options?: TenantRunOptions) {
    return (await succeed(this.apply(options))) + this.progress;
  }

  /** Removes the lock that a dead deploy has left, if there is one, as `unlock` does but without running the app. */
  async unlock() {
    const [, id] = /Lock Info: ID: (\S+)/.exec((await this.run(["untaint", "null_resource.none"])).text) ?? [];
    if (id) await succeed(this.run(["force-unlock", "-force", id]));
  }

  /** Makes the next run start with `init`, as after a change of backend or on a new machine. */
  forgetInit() {
    fs.rmSync(path.join(this.directory, ".terraform"), { recursive: true, force: true });
    this.isInitialized = false;
    return this;
  }
}
