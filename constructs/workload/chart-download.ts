import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UserError } from "../../core/basics/user-error";
import { HelmError, type Run, runHelm } from "../../core/workload/charts/chart";
import { type PublishedChart, referenceOf, withoutEndSlash } from "../../core/workload/charts/chart-reference";

// Under jest `process.env` is a copy, which a child does not get by itself.
export const run: Run = (command, args, options) => spawnSync(command, args, { ...options, env: process.env });

const ON_THIS_MACHINE = /^oci:\/\/(localhost|127\.0\.0\.1|\[::1\])[:/]/;

/** Has Helm download a chart's archive, with the credentials that Helm has. */
export function download(chart: PublishedChart): Buffer {
  const directory = fs.mkdtempSync(join(tmpdir(), "cdktf-devspace-chart-"));
  const flags = [`--version=${chart.version}`, `--destination=${directory}`];
  const isOci = chart.repo.startsWith("oci://");
  try {
    if (isOci) pullFromRegistry(chart, flags);
    else pullFromRepository(chart, flags);
    return fs.readFileSync(join(directory, fs.readdirSync(directory)[0] ?? ""));
  } catch (error) {
    if (!(error instanceof HelmError)) throw error;
    const login = isOci ? "helm registry login" : "helm repo add";
    throw new UserError(
      `${referenceOf(chart)} cannot be downloaded; check its name and version, and sign in with \`${login}\` if it is private. ${error.message}`,
    );
  } finally {
    fs.rmSync(directory, { recursive: true, force: true });
  }
}

/** As for Docker, a registry on this machine need not have TLS. */
function pullFromRegistry({ repo, name }: PublishedChart, flags: readonly string[]): void {
  const args = ["pull", `${repo}/${name}`, ...flags];
  try {
    runHelm(run, args);
  } catch (error) {
    const lacksTls = error instanceof HelmError && error.message.includes("HTTP response to HTTPS client");
    if (!lacksTls || !ON_THIS_MACHINE.test(repo)) throw error;
    runHelm(run, [...args, "--plain-http"]);
  }
}

/** Helm uses a repository's credentials only when the repository is called by the name that `helm repo add` gave it. */
function pullFromRepository({ repo, name }: PublishedChart, flags: readonly string[]): void {
  const alias = addedRepositories().find(({ url }) => withoutEndSlash(url) === repo)?.name;
  if (alias !== undefined) runHelm(run, ["repo", "update", "--", alias]);
  runHelm(run, ["pull", ...flags, ...(alias === undefined ? [`--repo=${repo}`, name] : ["--", `${alias}/${name}`])]);
}

function addedRepositories(): { name: string; url: string }[] {
  try {
    return JSON.parse(runHelm(run, ["repo", "list", "--output=json"]).toString()) as { name: string; url: string }[];
  } catch (error) {
    // Helm 3 fails where there are none.
    if (error instanceof HelmError) return [];
    throw error;
  }
}
