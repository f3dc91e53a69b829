import { existsSync, readFileSync } from "node:fs";
import { rootCertificates } from "node:tls";
import { type Dispatcher, EnvHttpProxyAgent } from "undici";
import { UserError } from "../../core/basics/user-error";

/** PEM of one or more certificates. */
type Authority = string | Buffer;

/**
 * A dispatcher that goes through the proxy in the environment, as git and curl do and Node by itself does not. It trusts
 * only `authorities`, or Node's own CAs if there are none.
 */
export function httpDispatcher(authorities: readonly Authority[]): Dispatcher {
  return new EnvHttpProxyAgent({
    httpProxy: proxyUrl("HTTP_PROXY"),
    httpsProxy: proxyUrl("HTTPS_PROXY"),
    // Programs in Go, from which these certificates come, also trust one that is not a root.
    connect: authorities.length > 0 ? { ca: [...authorities], allowPartialTrustChain: true } : {},
  });
}

/** Node's own CAs, and those in a file that may be missing. */
export function defaultAuthoritiesWith(file: string | undefined): Authority[] {
  const files = [process.env.NODE_EXTRA_CA_CERTS, file].filter((path) => path !== undefined).filter(existsSync);
  return [...rootCertificates, ...files.map((path) => readFileSync(path))];
}

export function isCertificateError({ code = "" }: NodeJS.ErrnoException): boolean {
  return /CERT|SIGNATURE/.test(code);
}

function proxyUrl(variable: string): string {
  const value = process.env[variable.toLowerCase()] || process.env[variable];
  if (!value) return "";
  const url = value.includes("://") ? value : `http://${value}`;
  if (URL.canParse(url)) return url;
  // The value may hold a password.
  throw new UserError(`${variable} is not a URL; write it as in http://proxy.example.com:3128`);
}
