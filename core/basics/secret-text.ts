import { isSecretSetting } from "./secret-name";

// Recognises secrets by their form, in text that no schema marks as secret.

/** Values that are not secrets: booleans, empty text, and shell or template placeholders. */
const NO_VALUE = String.raw`["'-]?(?:(?:Bearer|Basic)$|\$[({]|\$[A-Z_]+(?![\w$])|\{\{|(?:true|false|null)\b)|""|''`;
const STANDS_FOR_NO_VALUE = new RegExp(`^(?:${NO_VALUE})`);

export function isPlaceholder(text: string): boolean {
  return STANDS_FOR_NO_VALUE.test(text);
}

/** `password: x` in a configuration file, `TOKEN=x` in a script or a query, and `--password x` in a command. */
const ASSIGNMENT = /(?<![\w.-])(?:([\w.-]{1,80})["']?[ \t]{0,8}[:=][ \t]{0,8}|(--[\w-]{1,80}) +(?!-))(?=(\S{1,40}))/g;

const SECRET_FORMS = [
  /BEGIN [A-Z ]{0,30}PRIVATE KEY-----(?!\s{0,40}\$[({])/,
  // The user and password of a URL, or of a MySQL address.
  /:\/\/(?:[^\s/@:]{16,500}|[^\s/@:]{0,200}:(?!\$[({])[^\s@]{1,500})@|:(?!\$[({])[^\s@:]{1,500}@tcp\(/,
  /[?&](?:[\w-]{0,20}(?:signature|credential)|sig|key|auth|code)=(?!\$[({])/i,
  /(?:^|[:="'] ?)(?:[Bb]earer +(?!\$[({A-Z]|\{\{)\S|Basic +[\w+/=-]{1,2000}(?:$|["'\n]))/,
  /(?:^|\s)(?:-u|--user)[ =]["']?[^\s:]{1,200}:(?!\$|\d+\b)\S/,
  // SQL, and Redis' configuration.
  /\b(?:identified by|(?:with|encrypted|login) password) '(?![$'{%:])/i,
  /^[ \t]{0,8}(?:requirepass|masterauth) +["']?[^\s"'${]/m,
];

/** Clients that take a password after a short flag, which means something else to other programs. */
const PASSWORD_FLAGS = [
  { client: "(?:mysql|mariadb)[a-z-]*", flag: "-p" },
  { client: "(?:redis|valkey)-cli", flag: "-a +" },
  { client: "mongo(?:sh|dump|restore|import|export)?|sshpass|(?:docker|podman|registry) login", flag: "-p +" },
  { client: "sqlcmd|mosquitto_[ps]ub", flag: "-P +" },
  { client: "ldap(?:search|add|modify)", flag: "-w +" },
];

const CLIENT_PASSWORDS = PASSWORD_FLAGS.map(
  ({ client, flag }) =>
    new RegExp(String.raw`(?:^|[\s/"'])(?:${client})(?: (?:[^\n|;&]|\\\n){0,500}?)? ${flag}["']?[^\s"'$<{-]`),
);

const SECRET_WORDS = [
  /\| ?(?:sudo )?chpasswd\b|\bchpasswd(?: ?<<|:[^]{0,200}?\blist:)/,
  // A JWT, and the prefixes of GitHub, GitLab, Slack, Stripe, Vault and AWS.
  /(?<![\w-])(?:eyJ[\w-]{8,2000}\.eyJ|(?:gh[opsu]_|github_pat_|glpat-|xox[abp]-|sk_live_|hvs\.)[\w-]{16}|AKIA[A-Z0-9]{16})/,
];

/** Whether a URL ends in a long random part. In a webhook's URL that part is the credential. */
function endsInKey(url: string): boolean {
  const [, , , ...segments] = url.replace(/[?#].*/, "").split("/");
  const last = segments.findLast((segment) => segment !== "") ?? "";
  if (/hook/i.test(url) && segments.some((segment) => /^[\w-]{16,}$/.test(segment) && !/hook/i.test(segment)))
    return true;
  return (/^[\w-]{20,}$/.test(last) && /[A-Z\d].*[A-Z\d].*[A-Z\d]/.test(last)) || /\/bot\d+:/.test(url);
}

/** Whether text has a secret in it, by its form alone. */
export function hasSecret(text: string): boolean {
  if (text.length > 7 && SECRET_WORDS.some((form) => form.test(text))) return true;
  // A shortcut for speed: every value of every object is tested, and most are one word.
  if (!/[\s:=]/.test(text)) return false;
  if (SECRET_FORMS.some((form) => form.test(text))) return true;
  if (text.includes(" -") && CLIENT_PASSWORDS.some((form) => form.test(text))) return true;
  for (const [, key, flag, value = ""] of text.matchAll(ASSIGNMENT)) {
    if (isSecretSetting(key ?? flag ?? "", value.replace(/^["']|["',;]+$/g, "")) && !isPlaceholder(value)) return true;
  }
  return text.match(/\bhttps?:\/\/[^\s"'<>]{1,2000}/g)?.some(endsInKey) ?? false;
}

/** Removes the user and password from a URL, even if the URL is too malformed to parse. */
export function withoutUserInfo(text: string): string {
  const start = /^\s*[a-z][a-z\d+.-]*:?\/\//i.exec(text)?.[0].length ?? 0;
  const end = text.lastIndexOf("@");
  const isUserInfo = end > start && (start > 0 || text.lastIndexOf(":", end) >= 0) && !text.startsWith("@sha256:", end);
  return isUserInfo ? `${text.slice(0, start)}…${text.slice(end)}` : text;
}
