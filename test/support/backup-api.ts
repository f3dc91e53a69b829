import { type BackupResources, backupsPath } from "../../core/platform/backups/api";
import type { Deployment } from "./deployment";
import { cli, inProject } from "./review";
import { CLI, eventually, succeed, type Tenant } from "./sandbox";

// For the tests of backups that have a sandbox.

/** Half a day away, so that no Plan fires during a test. */
export const SCHEDULE = `0 ${(new Date().getUTCHours() + 12) % 24} * * *`;

export function list(tenant: Tenant, plural: keyof BackupResources): Promise<any[]> {
  return tenant.api.list(backupsPath(plural, tenant.name));
}

/** Runs SQL through `connect`, and resolves to the rows. */
export function query(deployment: Deployment, name: string, database: string, sql: string) {
  const args = ["connect", deployment.stackName, `Postgres/${name}`, `--database=${database}`];
  return succeed(cli(deployment, [...args, "--", "psql", "-XqtAw", "--set=ON_ERROR_STOP=1", "-c", sql]));
}

/** Sends the command a signal as soon as it has printed `text`, and resolves to its result. */
export async function interrupt(deployment: Deployment, args: string[], text: string, signal: NodeJS.Signals) {
  const { child, output, result } = deployment.tenant.start(process.execPath, [CLI, ...args], inProject(deployment));
  await eventually(() => (output.stdout + output.stderr).includes(text) || child.exitCode !== null);
  child.kill(signal);
  expect(output.stdout + output.stderr).toContain(text);
  return result;
}
