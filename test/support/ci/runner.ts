import fs from "node:fs";
import path from "node:path";
import type { Tenant } from "../sandbox";
import type { Running } from "../sandbox-process";

/** What a test tells a stand-in for a CI service's runner. */
export interface RunnerSettings {
  readonly tenant: Tenant;
  /** The project, with its packages in place. So the steps that install tools and packages are left out. */
  readonly project: string;
  /** What the service sets in every job. */
  readonly variables: Record<string, string>;
  /** The secrets of each environment. */
  readonly secrets: Record<string, Record<string, string>>;
}

/** Called with a deploy job's name while the job waits for its approval. */
export type Approve = (job: string) => unknown;

/** One run of a workflow or pipeline. */
export class Run {
  /** Whether each job that ran has passed. */
  readonly jobs: Record<string, boolean> = {};
  log = "";
  /** The shell of the step that started last. */
  protected step?: Running;

  constructor(protected readonly settings: RunnerSettings) {}

  protected newFolder() {
    return fs.mkdtempSync(path.join(this.settings.tenant.directory, "job-"));
  }

  /** Each job has a copy of its own, so that only artifacts and outputs get from one to the next. */
  protected checkOut() {
    const workspace = this.newFolder();
    fs.cpSync(this.settings.project, workspace, { recursive: true, verbatimSymlinks: true });
    return workspace;
  }

  /** Only a job's own secrets let it in: the login plugin would sign in someone who has no role. */
  protected async shell(script: string, cwd: string, variables: NodeJS.ProcessEnv) {
    const inherited = Object.keys(process.env).filter((name) => /^(GITHUB|GITLAB|CI|npm)_/.test(name));
    const withheld = [...inherited, "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "CDKTF_OUTPUT"];
    const env = {
      ...Object.fromEntries(withheld.map((name) => [name, undefined])),
      ...{ CI: "true", npm_config_offline: "true", npm_config_update_notifier: "false" },
      ...this.settings.variables,
      ...variables,
    };
    // From a file, as the runners do. With -c, bash would hand its process, and so its signals, to the last command.
    const file = path.join(this.newFolder(), "step.sh");
    fs.writeFileSync(file, script);
    this.step = this.settings.tenant.start("bash", ["-e", file], { cwd, env, user: "outsider" });
    const { code, stdout, stderr } = await this.step.result;
    this.log += `$ ${script}\n${stdout}${stderr}`;
    return code === 0;
  }

  /** The lines NAME=VALUE of a file, which may be missing. */
  protected assignmentsIn(file: string): Record<string, string> {
    const text = fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "";
    return Object.fromEntries([...text.matchAll(/^(\w+)=(.*)$/gm)].map(([, name, value]) => [name, value]));
  }
}
