import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";

const LOOPBACK_HOSTS = ["127.0.0.1", "localhost"];
const TIMEOUT_MS = 30_000;

export type Form = Readonly<Record<string, string | undefined>>;

export interface Page {
  readonly url: URL;
  readonly status: number;
  readonly body: string;
}

export function encodeForm(form: Form): string {
  const given = Object.entries(form).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return new URLSearchParams(given).toString();
}

/** Takes the place of the person's browser. It keeps cookies, follows redirects, and never leaves loopback. */
export class Browser {
  private readonly cookies = new Map<string, string>();

  /** `ca` is the PEM of the authorities to trust, or `undefined` to accept any certificate. */
  constructor(private readonly ca: string | undefined) {}

  /** Gets a page, or posts a form. A redirect to another origin is not followed: it becomes the page's `url`. */
  async open(url: URL, form?: Form): Promise<Page> {
    if (url.protocol !== "https:" || !LOOPBACK_HOSTS.includes(url.hostname)) {
      throw new Error(
        `${url.origin} is not HTTPS on ${LOOPBACK_HOSTS.join(" or ")}, and the sandbox signs in nowhere else`,
      );
    }
    const headers = {
      cookie: [...this.cookies.values()].join("; "),
      ...(form && { "content-type": "application/x-www-form-urlencoded" }),
    };
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const trust = { ca: this.ca, rejectUnauthorized: this.ca !== undefined };
    const request = https.request(url, { method: form ? "POST" : "GET", headers, ...trust, signal });
    const [response] = (await once(request.end(form && encodeForm(form)), "response")) as [IncomingMessage];
    for (const header of response.headers["set-cookie"] ?? []) {
      const [pair = ""] = header.split(";");
      this.cookies.set(pair.slice(0, pair.indexOf("=")), pair);
    }

    const page = { url, status: response.statusCode ?? 0, body: await text(response) };
    if (!response.headers.location) return page;
    const next = new URL(response.headers.location, url);
    return next.origin === url.origin ? this.open(next) : { ...page, url: next };
  }
}

/** Enters a device's code on the issuer's page, and confirms it. */
export async function confirmDevice(browser: Browser, page: URL, userCode: string): Promise<void> {
  const xsrf = /name="xsrf" value="([^"]+)"/.exec((await browser.open(page)).body)?.[1];
  await browser.open(page, { xsrf, user_code: userCode, confirm: "yes" });
}
