// Recognises a secret by the name of its key, variable or flag. docs/secrets.md says how often this is right.

function anyOf(words: string): RegExp {
  return new RegExp(`^(?:${words.trim().split(/\s+/).join("|")})$`);
}

const KEY_OWNERS = "api|access|account|auth|crypto|enc|encryption|hmac|license|master|private|secret|signing";

/** A word that names a secret. Many are written as one with the word before them: `PGPASSWORD`. */
const SECRET_WORD = anyOf(`
  (?!chpasswd).*passw(or)?d .*passphrase .*secret .*token (admin|db|master|require|root|user)?pass pwd pw psk salt pepper
  authorization masterauth (${KEY_OWNERS})key`);

/** A word that names a secret in `STRIPE_KEY` and `REDIS_AUTH`, but not in `topologyKey` or `AUTH_DOMAIN`. */
const DOUBTFUL_WORD = anyOf("keys? auth cookie creds credentials? tokens passwords");

/** In `PROXY_PASS` and `PUBLIC_KEY`, the first word says that the value is no secret. */
const HARMLESS_OWNER = anyOf(`
  proxy_pass fastcgi_pass (public|pub|publishable|site|cache|prefix|partition|primary|sort|routing|label|topology)_keys?`);

/** `PASSWORD_FILE` and `tokenTtl` say something about a secret. `DB_PASSWORD_PROD` is one. */
const ABOUT_A_SECRET = anyOf(`
  names? namespace refs? files? filename path dir directory location url uri endpoint host port issuer audience realm
  type kind mode method format algorithm alg encryption provider backend driver store storage source class
  header field param claim prefix suffix template label annotations? selector scopes? roles? users? username email
  enabled? disabled? required? policy checks? validation reset rotation authentication login
  ttl exp expiry expires? expiration lifetime duration timeout interval period age seconds? minutes? hours? days? ms
  length size bits rounds count limit min max version`);

/** A word that makes a setting of a name: `ALLOW_EMPTY_PASSWORD`. */
const SWITCH = anyOf("allow enable disabled? require use skip no max min random");

/** `existingSecret`, `passwordSecretKey` and `example.com/auth-secret` refer to a Kubernetes Secret. */
const NAMES_A_SECRET = /existing.{0,40}secret|passwordSecret|(?:pull|tls|cert|\/).{0,40}secret$/i;

/** Values that are settings under a name that leaves a doubt: a switch, a number, a path, an address or a method. */
const SETTING =
  /^(?:yes|no|on|off|none|auto|(?:en|dis)abled?|required|optional|basic|plain|login|password|token|htpasswd|ldap|oidc|oauth2?|jwt|[\d.]{1,9}[a-z]{0,3}|\.{0,2}\/[\w./-]*|[a-z]+:\/\/[^@?]*)$/i;

/** Text that a generator made, unlike any name that a person would give a key. */
const RANDOM = /^(?=.*\d)(?=.*[A-Za-z])[\w+/=-]*[A-Za-z\d]{20}[\w+/=-]*$/;

/** A shortcut for speed: every key of every object is tested. */
const MAY_BE_SECRET = /pass|pw|psk|secret|token|key|salt|pepper|auth|cookie|cred/i;

/** Whether a key, variable or flag of this name holds a secret. The value decides where the name leaves a doubt. */
export function isSecretSetting(name: string, value?: string): boolean {
  if (!MAY_BE_SECRET.test(name) || NAMES_A_SECRET.test(name)) return false;
  if (name.endsWith("tls.key")) return true;
  const words = wordsOf(name);
  const last = words.findLastIndex((word, index) => isSecretWord(word, words[index - 1]) || DOUBTFUL_WORD.test(word));
  const [previous, word = "", qualifiers] = [words[last - 1], words[last], words.slice(last + 1)];
  if (last < 0 || HARMLESS_OWNER.test(`${previous ?? ""}_${word}`)) return false;
  if (qualifiers.some((qualifier) => ABOUT_A_SECRET.test(qualifier))) return false;

  const isPlain = isSecretWord(word, previous);
  const isSwitch = words.some((other) => SWITCH.test(other));
  if (isPlain && !isSwitch && qualifiers.every((qualifier) => word === "key" && qualifier === "id")) return true;
  if (value === undefined || SETTING.test(value)) return false;
  // Kubernetes and charts call the name of a map's entry a key, as in `passwordKey`. A variable seldom does.
  const isVariable = name === name.toUpperCase() && qualifiers.length === 0;
  return RANDOM.test(value) || (!isSwitch && (isPlain || isVariable));
}

function isSecretWord(word: string, previous = ""): boolean {
  return SECRET_WORD.test(word === "key" ? previous + word : word);
}

function wordsOf(name: string): string[] {
  const spaced = name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, " ");
  return spaced.toLowerCase().match(/[a-z]+/g) ?? [];
}
