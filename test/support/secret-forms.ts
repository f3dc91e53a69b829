import fc from "fast-check";
import type { Path } from "../../core/basics/values";
import type { Field } from "../../core/platform/schema/field";

/** The ways in which people write a secret into a free-form value. */
export const SECRET_FORMS: Record<string, (secret: string) => object> = {
  "a key": (secret) => ({ authorization: { token: secret } }),
  "a key in camel case": (secret) => ({ smtp: { adminPass: secret } }),
  "a key in a list's item": (secret) => ({ users: [{ user: "app", password: secret }] }),
  "a list under a key": (secret) => ({ apiKey: [secret] }),
  "a container's variable": (secret) => ({ env: [{ name: "DB_PASSWORD", value: secret }] }),
  ...Object.fromEntries(
    ["DB_PASSWORD_PROD", "SECRET_KEY_BASE", "STRIPE_KEY", "REDIS_AUTH"].map((name) => [
      `the variable ${name}`,
      (secret: string) => ({ env: [{ name, value: secret }] }),
    ]),
  ),
  "MySQL's flag in a command": (secret) => ({ run: `mysql -h db -p${secret} shop` }),
  "MySQL's flag in a list": (secret) => ({ command: ["mysqldump", "-uroot", `-p${secret}`, "--quick", "shop"] }),
  "Redis' flag": (secret) => ({ command: ["redis-cli"], args: ["-a", secret, "ping"] }),
  SQL: (secret) => ({ init: `CREATE USER app IDENTIFIED BY '${secret}';` }),
  "a header's value": (secret) => ({ headers: [{ name: "Authorization", value: secret }] }),
  "a Bearer item": (secret) => ({ headers: [`Bearer ${secret}`] }),
  "a header line": (secret) => ({ headers: [`X-Auth: Basic ${secret}`] }),
  "the item after a flag": (secret) => ({ args: ["--verbose", "--password", secret] }),
  "the item after --user": (secret) => ({ args: ["--user", `app:${secret}`] }),
  "a flag with its value": (secret) => ({ args: [`--client-secret=${secret}`] }),
  "a command": (secret) => ({ run: `redis-server --requirepass ${secret} --port 1` }),
  "a configuration file": (secret) => ({ file: `[default]\naws_secret_access_key = ${secret}\n` }),
  "JSON in text": (secret) => ({ file: `{"password": "${secret}"}` }),
  "a URL's password": (secret) => ({ url: `postgres://app:${secret}@db/shop` }),
  "a URL's password with a slash": (secret) => ({ url: `amqp://app:${secret}/x@bus` }),
  "a MySQL address": (secret) => ({ source: `app:${secret}@tcp(db)/shop` }),
  "a URL's query": (secret) => ({ url: `https://example.com/a?X-Amz-Signature=${secret}` }),
  "a webhook's last part": (secret) => ({ url: `https://hooks.example.com/services/T01/B02/${secret}` }),
  "a webhook's inner part": (secret) => ({ url: `https://example.com/api/webhooks/1/${secret}/slack` }),
  "a URL's last part": (secret) => ({ notify: [`https://ping.example.com/${secret}`] }),
  "a private key": (secret) => ({ pem: `-----BEGIN EC PRIVATE KEY-----\n${secret}\n` }),
  "a token with a known prefix": (secret) => ({ github: `ghp_${secret}` }),
};

/** Text that no output has by chance, and that every chart's character rules take. */
export const markers = fc.stringMatching(/^[A-Za-z0-9]{16}$/).map((random) => `Mk7Q2${random}`);

/** Whether text has the marker, as it is or in base64 at any offset. */
export function shows(text: string, marker: string) {
  const encodings = ["", "x", "xx"].map((before) =>
    Buffer.from(before + marker)
      .toString("base64")
      .slice(4, -4),
  );
  return [marker, ...encodings].some((form) => text.includes(form));
}

/** The path of each field that takes a secret, or any value at all. A map's entry is called `a`. */
export function placesIn(field: Field, path: Path = []): { path: Path; isFree: boolean }[] {
  if (field.facts.secret || field.type === "free") return [{ path, isFree: field.type === "free" }];
  if (field.type === "object") return [...field.fields].flatMap(([key, child]) => placesIn(child, [...path, key]));
  return field.type === "map" || field.type === "list"
    ? placesIn(field.item, [...path, field.type === "map" ? "a" : 0])
    : [];
}

/** `spec` with the value at the path, making lists on the way too. */
export function planted(spec: any, [key, ...rest]: Path, value: unknown): any {
  if (key === undefined) return value;
  const child = planted(spec?.[key], rest, value);
  return typeof key === "number" ? [child] : { ...spec, [key]: child };
}
