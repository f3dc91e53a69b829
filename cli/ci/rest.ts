import { setTimeout as sleep } from "node:timers/promises";
import { type Dispatcher, fetch, type Headers } from "undici";
import { UserError } from "../../core/basics/user-error";
import { valueAt } from "../../core/basics/values";
import { oneLine, printProgress } from "../../client/process/terminal";
import { defaultAuthoritiesWith, httpDispatcher, isCertificateError } from "../lib/http";

const PAGE_SIZE = 100;
const REQUEST_TIMEOUT_MS = 60_000;
const MOST_ATTEMPTS = 4;
const LONGEST_WAIT_SECONDS = 180;
/** How long GitHub and GitLab ask clients to wait when a rate limit gives no time. */
const DEFAULT_WAIT_SECONDS = 60;

export interface RestSettings {
  readonly service: "GitHub" | "GitLab";
  readonly url: string;
  readonly token: string;
  /** A file with the certificates of a private CA. */
  readonly caFile?: string;
  /** What to do when the token is refused. */
  readonly rightsRemedy: string;
}

interface Answer {
  readonly status: number;
  readonly headers: Headers;
  /** `undefined` if the body is not JSON, such as a proxy's error page. */
  readonly body: unknown;
}

/** The REST API of GitHub or GitLab, which page and limit requests in the same way. */
export class RestApi {
  private readonly dispatcher: Dispatcher;

  constructor(private readonly settings: RestSettings) {
    // Checked here, because the error for an invalid header would quote the token.
    if (/[^!-~]/.test(settings.token.trim())) {
      throw new UserError(`the token for ${settings.service} is malformed; check that the token is one line`);
    }
    this.dispatcher = httpDispatcher(defaultAuthoritiesWith(settings.caFile));
  }

  async call<T>(method: string, route: string, body?: unknown): Promise<T> {
    return (await this.request(method, route, body)).body as T;
  }

  /**
   * Every item of a list. Only the Link header marks the last page, as GitLab shortens pages by omitting hidden items.
   */
  async *list<T>(route: string): AsyncGenerator<T> {
    for (let page = 1; ; page++) {
      const { body, headers } = await this.request("GET", `${route}?per_page=${PAGE_SIZE}&page=${page}`);
      yield* body as T[];
      if (!headers.get("link")?.includes('rel="next"')) return;
    }
  }

  /**
   * Sends a request, and retries only after a rate limit. After any other failure a retry could post a comment twice.
   */
  private async request(method: string, route: string, body?: unknown): Promise<Answer> {
    const { service } = this.settings;
    for (let attempt = 1; ; attempt++) {
      const answer = await this.send(method, route, body);
      if (answer.status < 300 && answer.body !== undefined) return answer;
      const wait = secondsToWait(answer);
      if (wait === undefined) throw this.failure(`${method} ${route}`, answer);
      if (wait > LONGEST_WAIT_SECONDS || attempt === MOST_ATTEMPTS) {
        const minutes = Math.max(1, Math.ceil(wait / 60));
        throw new UserError(`${service}'s rate limit is used up; run the job again in ${minutes} min`);
      }
      printProgress(`${service} limits the rate of requests; waiting ${wait} s`);
      await sleep(wait * 1000);
    }
  }

  private async send(method: string, route: string, body: unknown): Promise<Answer> {
    const { service, url, token } = this.settings;
    try {
      const response = await fetch(`${url}/${route}`, {
        method,
        dispatcher: this.dispatcher,
        headers: {
          authorization: `Bearer ${token.trim()}`,
          accept: "application/json",
          "content-type": "application/json",
        },
        body: JSON.stringify(body),
        signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
      });
      return { status: response.status, headers: response.headers, body: await response.json().catch(() => undefined) };
    } catch (error) {
      const cause = rootCause(error as Error);
      const reason = cause.message || (cause.code ?? cause.name);
      const remedy = isCertificateError(cause)
        ? "set NODE_EXTRA_CA_CERTS to a file with the certificate of its CA"
        : "check the runner's network, HTTPS_PROXY and NO_PROXY, and run the job again";
      throw new UserError(`no request reached ${service} at ${url} (${reason}); ${remedy}`);
    }
  }

  private failure(request: string, answer: Answer): UserError {
    const { service, rightsRemedy } = this.settings;
    const reason = reasonOf(answer) ?? (answer.body === undefined ? "not JSON" : undefined);
    const what = `${service} answered ${answer.status}${reason ? ` (${reason})` : ""} to ${request}`;
    // Both answer 404 for a private project that the token cannot see.
    if (![401, 403, 404].includes(answer.status)) return new UserError(`${what}; run the job again`);
    return new UserError(`${what}; ${rightsRemedy}`, "ci.md");
  }
}

/** `fetch` wraps every failure in one that says only "fetch failed". */
function rootCause(error: Error): NodeJS.ErrnoException {
  return error.cause ? rootCause(error.cause as Error) : error;
}

function reasonOf({ body }: Answer): string | undefined {
  const reason = ["message", "error"].map((key) => valueAt(body, [key])).find((value) => typeof value === "string");
  return reason === undefined ? undefined : oneLine(reason).slice(0, 200);
}

/** The seconds that a rate limit asks to wait, or `undefined` for any other answer. GitHub may use 403 for it. */
function secondsToWait(answer: Answer): number | undefined {
  const numberIn = (header: string): number => parseInt(answer.headers.get(header) ?? "");
  const retryAfter = numberIn("retry-after");
  const isUsedUp = numberIn("x-ratelimit-remaining") === 0;
  const saysSo = retryAfter >= 0 || isUsedUp || /rate limit/i.test(reasonOf(answer) ?? "");
  if (answer.status !== 429 && !(answer.status === 403 && saysSo)) return undefined;
  if (retryAfter >= 0) return retryAfter;
  const untilReset = Math.ceil(numberIn("x-ratelimit-reset") - Date.now() / 1000);
  return isUsedUp && !Number.isNaN(untilReset) ? Math.max(untilReset, 0) : DEFAULT_WAIT_SECONDS;
}
