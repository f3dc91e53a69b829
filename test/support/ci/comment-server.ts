import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

export type Service = "github" | "gitlab";
export const COMMIT = "c0ffee".padEnd(40, "0");

interface StoredComment {
  id: number;
  isOurs: boolean;
  body: string;
  /** A GitLab note that the token may not read. It is left out of its page, which is then short. */
  isHidden?: boolean;
}

type Answer = [status: number, body: unknown, headers?: Record<string, string>];

const APIS = {
  github: {
    pull: "/repos/acme/infra/pulls/7",
    comments: "/repos/acme/infra/issues/7/comments",
    edit: /^PATCH \/repos\/acme\/infra\/issues\/comments\/(\d+)$/,
    pageSize: 30,
    longest: 65_536,
    forbidden: { message: "Resource not accessible by integration" },
    shown: ({ id, body, isOurs }: StoredComment) => ({
      ...{ id, body },
      // GitHub gives no user for a deleted account.
      user: isOurs ? { login: "github-actions[bot]" } : id % 2 ? { login: "someone" } : null,
    }),
  },
  gitlab: {
    pull: "/api/v4/projects/5/merge_requests/7",
    comments: "/api/v4/projects/5/merge_requests/7/notes",
    edit: /^PUT \/api\/v4\/projects\/5\/merge_requests\/7\/notes\/(\d+)$/,
    pageSize: 20,
    longest: 1_000_000,
    forbidden: { error: "insufficient_scope" },
    shown: ({ id, body, isOurs }: StoredComment) => ({ id, body, author: { id: isOurs ? 42 : 9 } }),
  },
};

/** The part of GitHub's or GitLab's REST API that the steps use, on loopback, with pull request 7 of one project. */
export class CommentServer {
  readonly comments: StoredComment[] = [];
  /** Answers to give before any other. */
  readonly interruptions: Answer[] = [];
  /** What GitHub has recorded of the answers to the waiting jobs of run 1. */
  approvals: object[] = [];
  requests = 0;
  head = COMMIT;
  private readonly server: http.Server;

  constructor(
    readonly service: Service,
    private readonly tls?: { cert: string; key: string },
  ) {
    this.server = (tls ? https.createServer(tls) : http.createServer()).on("request", async (request, response) => {
      this.requests++;
      const [status, body, headers] = this.interruptions.shift() ?? (await this.answer(request));
      response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
    });
  }

  async start() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return this;
  }

  stop() {
    this.server.close().closeAllConnections();
  }

  get url() {
    return `${this.tls ? "https" : "http"}://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** What the service sets in a job of the pull request, but for the token and GitHub's event. */
  get variables(): Record<string, string> {
    return this.service === "github"
      ? {
          ...{ GITHUB_ACTIONS: "true", GITHUB_API_URL: this.url, GITHUB_SERVER_URL: this.url },
          ...{ GITHUB_REPOSITORY: "acme/infra", GITHUB_RUN_ID: "1" },
        }
      : {
          ...{ GITLAB_CI: "true", CI_API_V4_URL: `${this.url}/api/v4`, CI_PIPELINE_URL: `${this.url}/pipelines/1` },
          ...{ CI_MERGE_REQUEST_IID: "7", CI_MERGE_REQUEST_PROJECT_ID: "5", CI_MERGE_REQUEST_SOURCE_PROJECT_ID: "5" },
          CI_COMMIT_SHA: COMMIT,
        };
  }

  add(comment: Omit<StoredComment, "id">) {
    return this.comments[this.comments.push({ id: this.comments.length, ...comment }) - 1];
  }

  /** The tokens are `may-write` and `may-read`. */
  private async answer(request: http.IncomingMessage): Promise<Answer> {
    const api = APIS[this.service];
    const { pathname, searchParams } = new URL(request.url!, this.url);
    const route = `${request.method} ${pathname}`;
    const right = /^Bearer may-(read|write)$/.exec(request.headers.authorization ?? "")?.[1];
    if (!right) return [401, { message: "Bad credentials" }];
    if (route === "GET /repos/acme/infra/actions/runs/1/approvals") return [200, this.approvals];
    if (route === "GET /api/v4/user") return [200, { id: 42 }];
    if (route === `GET ${api.pull}`)
      return [200, this.service === "github" ? { head: { sha: this.head } } : { sha: this.head }];
    if (route === `GET ${api.comments}`) {
      const size = Math.min(Number(searchParams.get("per_page") ?? api.pageSize), 100);
      const page = Number(searchParams.get("page") ?? 1);
      const items = this.comments.slice((page - 1) * size, page * size).filter(({ isHidden }) => !isHidden);
      const link = (relation: string, number: number) => `<${this.url}${pathname}?page=${number}>; rel="${relation}"`;
      const links = [link("first", 1), ...(page * size < this.comments.length ? [link("next", page + 1)] : [])];
      return [200, items.map(api.shown), { link: links.join(", ") }];
    }
    const edited = this.comments[Number(api.edit.exec(route)?.[1])];
    if (!edited && route !== `POST ${api.comments}`) return [404, { message: "Not Found" }];
    if (right === "read" || edited?.isOurs === false) return [403, api.forbidden];
    if (request.headers["content-type"] !== "application/json") return [400, { error: "body is missing" }];
    const { body } = (await json(request)) as { body: string };
    if (body.length > api.longest) return [422, { message: "Validation Failed" }];
    return edited
      ? [200, api.shown(Object.assign(edited, { body }))]
      : [201, api.shown(this.add({ isOurs: true, body }))];
  }
}
