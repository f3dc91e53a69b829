import fc from "fast-check";
import { commentOf, currentPullRequest, publishReviews, type Reviews } from "../../../../cli/ci/comment";
import { review } from "../../../../core/review/review";
import { CommentServer, COMMIT, type Service } from "../../../support/ci/comment-server";
import { scratchFile } from "../../../support/synth";
import { edit, STACK } from "../../core/review/subjects";

const MARKER = "<!-- cdktf-devspace review -->";
const UNCHANGED: Reviews = new Map([
  ["staging", review({ ...STACK, name: "staging" }, [])],
  ["prod", review(STACK, [])],
]);

describe.each<Service>(["github", "gitlab"])("on %s", (service) => {
  const tokenName = `${service.toUpperCase()}_TOKEN`;
  let server: CommentServer;

  async function publish(reviews = UNCHANGED, more = {}) {
    const event = JSON.stringify({ pull_request: { number: 7, head: { sha: COMMIT } } });
    const env = { ...server.variables, [tokenName]: "may-write", GITHUB_EVENT_PATH: scratchFile("event.json", event) };
    jest.replaceProperty(process, "env", { ...env, ...more });
    return publishReviews(currentPullRequest(), reviews);
  }

  beforeEach(async () => {
    server = await new CommentServer(service).start();
    jest.spyOn(process.stderr, "write").mockReturnValue(true);
  });

  afterEach(() => {
    server.stop();
    jest.restoreAllMocks();
  });

  test("all stacks share one comment, which is found on a later page, updated in place, and fits", async () => {
    for (let count = 0; count < 230; count++) {
      server.add({ isOurs: false, body: `${MARKER} mine`, isHidden: service === "gitlab" && count === 3 });
    }
    server.add({ isOurs: true, body: "from another job" });
    const others = structuredClone(server.comments);

    expect(await publish()).toBe("Added the comment");
    expect(server.comments.at(-1)!.body).toMatch(/`staging \(tenant-acme\)`: no changes\s+### `prod \(tenant-acme\)`/);

    const huge = review(STACK, [edit("VirtualMachine", {}, { cloudInit: "a line of a script\n".repeat(90_000) })]);
    expect(await publish(new Map(Object.entries({ staging: undefined, prod: huge })))).toBe("Updated the comment");
    expect(server.comments.at(-1)!.body).toMatch(
      /Not every stack passed[^]*`staging`: the review failed[^]*Cut to fit/,
    );
    expect(server.comments.slice(0, -1)).toEqual(others);
  });

  test("the job of an earlier commit leaves the comment alone", async () => {
    server.head = "a later commit";
    expect(await publish()).toContain("the branch has moved on");
    expect(server.comments).toEqual([]);
  });

  test.each([
    ["may-read", /answered 403 \((Resource not accessible by integration|insufficient_scope)\) to POST/],
    ["expired", /answered 401 \(Bad credentials\) to GET/],
  ])("the token %s gets the remedy at once", async (token, answer) => {
    const remedy = service === "github" ? "pull-requests: write" : "the scope api";
    await expect(publish(UNCHANGED, { [tokenName]: token })).rejects.toThrow(new RegExp(`${answer.source}.*${remedy}`));
    expect(server.requests).toBeLessThanOrEqual(4);
  });

  test("a token that is missing is named, and one that is malformed is not quoted", async () => {
    await expect(publish(UNCHANGED, { [tokenName]: "" })).rejects.toThrow(`${tokenName} is not set`);
    const failure = await publish(UNCHANGED, { [tokenName]: "s3cret\ns3cret" }).catch(String);
    expect(failure).toContain("check that the token is one line");
    expect(failure).not.toContain("s3cret");
  });

  test("waits out a rate limit in each form that it takes", async () => {
    const now = String(Math.floor(Date.now() / 1000));
    server.interruptions.push(
      [429, "Retry later", { "retry-after": "0" }],
      [403, { message: "You have exceeded a secondary rate limit" }, { "retry-after": "0" }],
      [403, { message: "API rate limit exceeded" }, { "x-ratelimit-remaining": "0", "x-ratelimit-reset": now }],
    );
    expect(await publish()).toBe("Added the comment");
    expect(server.comments).toHaveLength(1);
  });

  test("gives up on a rate limit that lasts, and says when to come back", async () => {
    const reset = String(Math.floor(Date.now() / 1000) + 1800);
    server.interruptions.push([403, {}, { "x-ratelimit-remaining": "0", "x-ratelimit-reset": reset }]);
    await expect(publish()).rejects.toThrow("rate limit is used up; run the job again in 30 min");
    server.interruptions.push(...Array(9).fill([429, {}, { "retry-after": "0" }]));
    await expect(publish()).rejects.toThrow("rate limit is used up");
    expect(server.requests).toBe(1 + 4);
  });

  test.each([502, 200])("a proxy's page with the status %i is a failure, and is not repeated", async (status) => {
    server.interruptions.push([status, "<html>Sign in</html>"]);
    await expect(publish()).rejects.toThrow(`answered ${status} (not JSON) to GET`);
    expect(server.requests).toBe(1);
  });
});

test("a pull request's text is never a mention, a reference, a link or a quick action", () => {
  const live = ["@all", "#12", "!12", "~bug", "%v1", "$12", "&12", "GH-12", "a/b#1", "1234abc", "1234567", "deadbeef"];
  const more = ["https://a.b", "www.a.b", "a@b.c", "[a](b)", "![a](b)", "<img>", ":tada:", "/merge", "/close", ">>>"];
  const text = fc.array(fc.constantFrom(...live, ...more, "\n", "\r", " ", "`", "```", "\\"), { maxLength: 6 });
  fc.assert(
    fc.property(text, (parts) => {
      const awkward = `x ${parts.join("")}`;
      const report = {
        ...review(STACK, [edit("VirtualMachine", { cloudInit: "a\nb" }, { cloudInit: `${awkward}\n${awkward}` })]),
        ...{ refused: true, allowDestroy: `allowDestroy: ${awkward}`, warnings: [awkward] },
        risks: [{ risk: "destroys" as const, object: awkward, message: awkward, refused: true }],
      };
      const comment = commentOf(
        { commit: "head", runUrl: "run" },
        new Map([
          [awkward, undefined],
          ["prod", report],
        ]),
      );
      // Older GitLabs look for quick actions with a pattern that some code blocks escape.
      expect(comment).not.toMatch(/^\s*(\/|>>>)|\r/m);
      const prose = comment
        .slice(comment.indexOf("\n\n"))
        .replace(/^(`{3,})[a-z]+\n[^]*?\n\1$/gm, "")
        .replace(/(?<![`\\])(`+)(?!`).*?(?<!`)\1(?!`)/g, "")
        .replace(/^### /gm, "");
      expect(prose).not.toMatch(/[@#!~%$&<[/\\`]|www|GH-|:tada|\b[0-9a-f]{7,}\b/);
    }),
    { seed: 14, numRuns: 200 },
  );
});
