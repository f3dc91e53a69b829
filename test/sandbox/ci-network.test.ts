import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parse } from "yaml";
import { currentPullRequest, publishReviews } from "../../cli/ci/comment";
import { type Certificates, createCertificates } from "../../sandbox/servers/certificates";
import { toolPath } from "../../sandbox/tools";
import { startChartServer } from "../support/chart-server";
import { chartOf, configMapTemplate, packaged } from "../support/charts";
import { CommentServer } from "../support/ci/comment-server";
import { ROOT } from "../support/project";
import { start, succeed } from "../support/sandbox-process";
import { scratchDirectory } from "../support/synth";
import { startTunnelProxy } from "../support/tunnel-proxy";

// How CI reaches private servers. These tests need the sandbox's openssl and Helm.

describe("the comment on a GitLab with a private CA", () => {
  let certificates: Certificates;
  let server: CommentServer;

  async function publish(variables: Record<string, string>) {
    jest.replaceProperty(process, "env", { ...server.variables, GITLAB_TOKEN: "may-write", ...variables });
    return publishReviews(currentPullRequest(), new Map([["dev", undefined]]));
  }

  beforeAll(async () => (certificates = await createCertificates(scratchDirectory())));
  beforeEach(async () => (server = await new CommentServer("gitlab", certificates.serving).start()));
  afterEach(() => {
    server.stop();
    jest.restoreAllMocks();
  });

  test.each([
    ["CI_SERVER_TLS_CA_FILE", "ca"],
    ["CI_SERVER_TLS_CA_FILE", "serving"],
    ["NODE_EXTRA_CA_CERTS", "ca"],
  ] as const)("is posted when %s has the %s certificate", async (variable, name) => {
    expect(await publish({ [variable]: certificates[name].certFile })).toBe("Added the comment");
  });

  test("names the CA, and not the token, when nothing gives it", async () => {
    await expect(publish({})).rejects.toThrow(/certificate\); set NODE_EXTRA_CA_CERTS/);
  });

  test("goes through HTTPS_PROXY, unless NO_PROXY lists the host", async () => {
    const proxy = await startTunnelProxy();
    const variables = { CI_SERVER_TLS_CA_FILE: certificates.ca.certFile, HTTPS_PROXY: new URL(proxy.url).host };
    expect(await publish({ ...variables, NO_PROXY: "127.0.0.1" })).toBe("Added the comment");
    expect(proxy.targets).toEqual([]);
    expect(await publish(variables)).toBe("Updated the comment");
    expect(new Set(proxy.targets)).toEqual(new Set([new URL(server.url).host]));

    proxy.stop();
    await expect(publish(variables)).rejects.toThrow(/ECONNREFUSED.+check the runner's network, HTTPS_PROXY/);
    await expect(publish({ HTTPS_PROXY: "me:s3cret@[" })).rejects.toThrow(/^HTTPS_PROXY is not a URL; write it as/);
  });
});

describe("GitHub's setup action", () => {
  const action = parse(fs.readFileSync(path.join(ROOT, "templates/github/.github/actions/setup/action.yml"), "utf8"));
  process.env.PATH = [path.dirname(toolPath("helm")), process.env.PATH].join(path.delimiter);

  /** Runs the step that reads an input. Returns its result, and the environment of the steps after it. */
  async function signIn(input: string, CREDENTIALS: string) {
    const { run } = action.runs.steps.find((step: any) => step.env?.CREDENTIALS === `\${{ inputs.${input} }}`);
    const home = scratchDirectory();
    const env = { PATH: process.env.PATH, HOME: home, RUNNER_TEMP: home, GITHUB_ENV: path.join(home, "env") };
    const result = await start("bash", ["-eo", "pipefail", "-c", run], { env: { ...env, CREDENTIALS } }).result;
    const added = [...fs.readFileSync(env.GITHUB_ENV, "utf8").matchAll(/^(\w+)=(.*)$/gm)].map((line) => line.slice(1));
    return { ...result, env: { ...env, ...Object.fromEntries(added) } };
  }

  test("gives git each server's own token", async () => {
    const { env } = await signIn("git-credentials", "https://ci:one@a.test\r\nhttps://ci:two@b.test");
    const answer = (host: string) => execFileSync("git", ["credential", "fill"], { env, input: `url=https://${host}` });
    expect(String(answer("a.test"))).toContain("password=one\n");
    expect(String(answer("b.test"))).toContain("password=two\n");
  });

  test("signs Helm in to a private repository, with a password that the shell leaves alone", async () => {
    const password = `a $b "c" \\d`;
    const server = await startChartServer(password);
    try {
      server.publish("plain", packaged(chartOf(configMapTemplate("text: hello", "plain"), "plain")));
      const { env, stdout } = await signIn("chart-credentials", `\r\n${server.repo} ci ${password}\r\n`);
      expect(stdout).toContain(`::add-mask::${password}\n`);
      expect(await succeed(start("helm", ["show", "chart", "private-2/plain"], { env }).result)).toContain(
        "name: plain",
      );
    } finally {
      await server.stop();
    }
  });

  test("names a line that lacks a part, and does not quote it", async () => {
    expect(await signIn("chart-credentials", "oci://127.0.0.1 s3cret")).toMatchObject({
      code: 1,
      stdout: "",
      stderr: "error: line 1 of CHART_CREDENTIALS is not URL USER PASSWORD; correct that secret\n",
    });
  });
});
