// Puts the reports that review.js saved into one comment on the pull request, which later runs update.
const fs = require("node:fs");
const path = require("node:path");
const { code, COMMENT_LIMIT, renderMarkdown } = require("../../dist/cli/diff/markdown");
const { UserError } = require("../../dist/platform/user-error");
const { step } = require("./step");

const MARKER = "<!-- cdktf-devspace review -->";
const PAGE_SIZE = 100;

function setting(name) {
  if (process.env[name]) return process.env[name];
  throw new UserError(`${name} is not set; run this as .github/workflows/review.yml does`);
}

async function github(method, route, body) {
  const response = await fetch(`${setting("GITHUB_API_URL")}/repos/${setting("GITHUB_REPOSITORY")}/${route}`, {
    method,
    headers: { authorization: `Bearer ${setting("GITHUB_TOKEN")}`, accept: "application/vnd.github+json" },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(60_000),
  }).catch((error) => {
    throw new UserError(`GitHub cannot be reached (${error.cause?.code ?? error.message}); run the job again`);
  });
  if (response.ok) return response.json();
  const remedy = response.status === 403 ? "give the job the permission pull-requests: write" : "run the job again";
  throw new UserError(`GitHub answered ${response.status} to ${method} ${route}; ${remedy}`);
}

/** Anyone can paste the marker into a comment of their own, so the author counts too. */
async function findComment(pullRequest) {
  for (let page = 1; ; page++) {
    const comments = await github("GET", `issues/${pullRequest}/comments?per_page=${PAGE_SIZE}&page=${page}`);
    const own = comments.find(({ user, body }) => user?.login === "github-actions[bot]" && body.startsWith(MARKER));
    if (own || comments.length < PAGE_SIZE) return own;
  }
}

function bodyOf(results, commit) {
  const run = `${setting("GITHUB_SERVER_URL")}/${setting("GITHUB_REPOSITORY")}/actions/runs/${setting("GITHUB_RUN_ID")}`;
  const failures = results.filter(({ failed }) => failed).map(({ stack }) => `### ${code(stack)}: the plan failed\n\n`);
  // A job that fails before its plan leaves no result at all.
  const verdict = process.env.DIFF_RESULT === "success" ? "" : " **Not every stack passed.**";
  const head = `${MARKER}\nReview of ${commit} ([log](${run})).${verdict}\n\n${failures.join("")}`;
  const reports = results.filter(({ failed }) => !failed);
  return head + renderMarkdown(reports, COMMENT_LIMIT - head.length);
}

step("comment.js FOLDER", async (folder) => {
  const readJson = (file) => JSON.parse(fs.readFileSync(file, "utf8"));
  const { number, head } = readJson(setting("GITHUB_EVENT_PATH")).pull_request;
  const files = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
  const results = files.map((file) => readJson(path.join(folder, file))).sort((a, b) => (a.stack < b.stack ? -1 : 1));
  const body = bodyOf(results, head.sha);
  const comment = await findComment(number);
  if (comment) await github("PATCH", `issues/comments/${comment.id}`, { body });
  else await github("POST", `issues/${number}/comments`, { body });
  return true;
});
