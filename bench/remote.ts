import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SANDBOX_SETTINGS_FILE, SANDBOX_VARIABLE, type SandboxSettings } from "../core/contract/sandbox-settings";
import { BareStack, terraform } from "./bare";
import { expectIn, race, type Row, scratchDirectory } from "./measure";
import { Project } from "./project";

export const REMOTE_TENANTS = { ours: "tenant-far", theirs: "tenant-far-hcl" };

const COUNT = 200;
const ROUND_TRIP_MS = 40;
const ROUNDS = 7;

/** One changed field among many objects, with the API far away, beside plain Terraform on the same manifests. */
export async function remoteRows(): Promise<Row[]> {
  const settingsFile = join(process.env[SANDBOX_VARIABLE] ?? "", SANDBOX_SETTINGS_FILE);
  const settings = JSON.parse(readFileSync(settingsFile, "utf8")) as SandboxSettings;
  const proxy = spawn("node", [join(__dirname, "apps", "delay.js"), settings.server, String(ROUND_TRIP_MS)]);
  try {
    const [url] = (await once(proxy.stdout, "data")) as [Buffer];
    const far = scratchDirectory();
    writeFileSync(join(far, SANDBOX_SETTINGS_FILE), JSON.stringify({ ...settings, server: url.toString().trim() }));
    return measure(new Project(REMOTE_TENANTS.ours, { [SANDBOX_VARIABLE]: far }));
  } finally {
    proxy.kill();
  }
}

function measure(project: Project): Row[] {
  let gibibytes = 10;
  project.declare(COUNT, `${gibibytes}Gi`);
  project.command("deploy", "bench", "--auto-approve");
  project.synthesize();
  terraform(project.stackDirectory, "init");
  const bare = new BareStack(REMOTE_TENANTS.theirs, project.stackDirectory);
  bare.declare(COUNT, `${gibibytes}Gi`);
  terraform(bare.directory, "apply", "-auto-approve");

  const edit = (): void => {
    gibibytes += 1;
    for (const stack of [project, bare]) stack.declare(COUNT, `${gibibytes}Gi`);
  };
  const plan = (directory: string) => (): void => expectIn(terraform(directory, "plan"), " 1 to change");
  const far = `${COUNT} objects, ${ROUND_TRIP_MS} ms away`;
  edit();
  project.synthesize();
  return [
    {
      work: `\`diff\`, ${far}`,
      against: "a bare `terraform plan`",
      ratioAtMost: 1,
      ...race(ROUNDS, () => expectIn(project.command("diff", "bench"), ": 1 to update\n"), plan(bare.directory)),
    },
    {
      work: `\`terraform plan\`, ${far}`,
      against: "a bare `terraform plan`",
      ratioAtMost: 1.45,
      ...race(ROUNDS, plan(project.stackDirectory), plan(bare.directory)),
    },
    {
      work: `\`deploy\` with its wait, ${far}`,
      against: "a bare `terraform apply`",
      ratioAtMost: 1.75,
      ...race(
        ROUNDS,
        () => expectIn(project.command("deploy", "bench", "--auto-approve"), ": 1 to update\n"),
        () => expectIn(terraform(bare.directory, "apply", "-auto-approve"), " 1 changed"),
        edit,
      ),
    },
  ];
}
