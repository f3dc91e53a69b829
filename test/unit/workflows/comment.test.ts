import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import os from "node:os";
import path from "node:path";
import { json } from "node:stream/consumers";
import { review } from "../../../platform/review/review";
import { start, succeed } from "../../support/sandbox-process";
import { edit, STACK } from "../diff/subjects";

const SCRIPT = path.join(__dirname, "..", "..", "..", "scripts", "ci", "comment.js");
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "cdktf-devspace-test-"));
const reports = path.join(folder, "reports");

// More than a page of other people's comments, each with our marker.
const comments = Array.from({ length: 120 }, (_, id) => ({
  id,
  user: { login: "someone" },
  body: "<!-- cdktf-devspace review --> mine",
}));

const github = http.createServer(async (request, response) => {
  const { pathname, searchParams } = new URL(request.url!, "http://127.0.0.1");
  const route = `${request.method} ${pathname.replace("/repos/acme/infra/issues/", "")}`;
  const send = (status: number, value: unknown = {}) => response.writeHead(status).end(JSON.stringify(value));
  if (request.headers.authorization !== "Bearer may-write") return send(403);
  if (route === "GET 7/comments") {
    const [page, size] = [Number(searchParams.get("page")), Number(searchParams.get("per_page"))];
    return send(200, comments.slice((page - 1) * size, page * size));
  }
  const { body } = (await json(request)) as { body: string };
  if (body.length > 65_536) return send(422);
  if (route === "POST 7/comments") comments.push({ id: comments.length, user: { login: "github-actions[bot]" }, body });
  else comments[Number(route.replace("PATCH comments/", ""))].body = body;
  return send(200);
});

function comment(results: { stack: string }[], env = {}) {
  for (const result of results) fs.writeFileSync(path.join(reports, `${result.stack}.json`), JSON.stringify(result));
  return start(process.execPath, [SCRIPT, reports], {
    env: {
      GITHUB_API_URL: `http://127.0.0.1:${(github.address() as AddressInfo).port}`,
      ...{ GITHUB_SERVER_URL: "http://127.0.0.1", GITHUB_REPOSITORY: "acme/infra", GITHUB_RUN_ID: "1" },
      ...{ GITHUB_TOKEN: "may-write", GITHUB_EVENT_PATH: path.join(folder, "event.json"), DIFF_RESULT: "success" },
      ...env,
    },
  }).result;
}

beforeAll(async () => {
  fs.mkdirSync(reports);
  fs.writeFileSync(
    path.join(folder, "event.json"),
    JSON.stringify({ pull_request: { number: 7, head: { sha: "abc" } } }),
  );
  await once(github.listen(0, "127.0.0.1"), "listening");
});

afterAll(() => {
  github.close();
  fs.rmSync(folder, { recursive: true });
});

test("all stacks share one comment, which is updated in place and fits", async () => {
  await succeed(comment([review({ ...STACK, name: "dev" }, []), review(STACK, [])]));
  expect(comments).toHaveLength(121);
  expect(comments[120].body).toMatch(/`dev \(tenant-acme\)`: no changes\s+### `prod \(tenant-acme\)`: no changes/);

  const huge = review(STACK, [edit("VirtualMachine", {}, { cloudInit: "a line of a script\n".repeat(5000) })]);
  const failed = { stack: "dev", failed: true };
  await succeed(comment([failed, huge], { DIFF_RESULT: "failure" }));
  expect(comments).toHaveLength(121);
  expect(comments[120].body).toMatch(
    /Not every stack passed[^]*`dev`: the plan failed[^]*\*\*ignored\*\*[^]*Cut to fit/,
  );
  expect(comments.filter(({ body }) => body.endsWith("mine"))).toHaveLength(120);
});

test("a token that may not comment gets the remedy", async () => {
  const { code, stderr } = await comment([], { GITHUB_TOKEN: "read-only" });
  expect(code).toBe(1);
  expect(stderr).toMatch(/^error: GitHub answered 403 .*pull-requests: write\n$/);
});
