import { parseArgs } from "node:util";

/** The flags that a cached token must match, whatever the grant. */
const IDENTITY_FLAGS = [
  "oidc-issuer-url",
  "oidc-client-id",
  "oidc-client-secret",
  "oidc-redirect-url",
  "oidc-extra-scope",
  "oidc-request-header",
  "oidc-pkce-method",
  "certificate-authority",
  "certificate-authority-data",
] as const;

const TEXT_FLAGS = [
  ...IDENTITY_FLAGS,
  "oidc-auth-request-extra-params",
  "username",
  "token-cache-dir",
  "token-cache-storage",
  "grant-type",
  "listen-address",
  "browser-command",
  "authentication-timeout-sec",
  "local-server-cert",
  "local-server-key",
  "open-url-after-authentication",
  "password",
  "v",
] as const;

const SWITCHES = [
  "oidc-use-access-token",
  "oidc-use-pkce",
  "force-refresh",
  "insecure-skip-tls-verify",
  "tls-renegotiation-once",
  "tls-renegotiation-freely",
  "skip-open-browser",
  "version",
  "help",
] as const;

const CHOICES: Partial<Record<Flag, readonly string[]>> = {
  "grant-type": ["auto", "authcode", "authcode-keyboard", "password", "device-code", "client-credentials"],
  "token-cache-storage": ["disk", "keyring", "none"],
  "oidc-pkce-method": ["auto", "no", "S256"],
};

const INTEGER = { form: /^[-+]?\d+$/, fault: "invalid syntax" };
const BOOLEAN = { form: /^([01tTfF]|true|True|TRUE|false|False|FALSE)$/, fault: "invalid syntax" };
const PAIRS = { form: /=/, fault: "must be formatted as key=value" };

const FORMS: Partial<Record<Flag, typeof PAIRS>> = {
  "authentication-timeout-sec": INTEGER,
  v: INTEGER,
  "oidc-auth-request-extra-params": PAIRS,
  "oidc-request-header": PAIRS,
};

type Flag = (typeof TEXT_FLAGS)[number] | (typeof SWITCHES)[number];

/** A command line in the syntax of int128/kubelogin 1.36, whose error messages it gives. */
export class Flags {
  readonly commands: string[] = [];
  private readonly values = new Map<string, string[]>();

  constructor(args: string[]) {
    const texts = Object.fromEntries(TEXT_FLAGS.map((name) => [name, { type: "string" } as const]));
    const options = { ...texts, v: { type: "string", short: "v" }, help: { type: "boolean", short: "h" } } as const;
    for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
      if (token.kind === "positional") this.commands.push(token.value);
      if (token.kind === "option") this.add(token.name, token.value);
    }
  }

  /** The last value given. */
  text(flag: Flag): string | undefined {
    return this.values.get(flag)?.at(-1) || undefined;
  }

  list(flag: Flag): string[] {
    return this.values.get(flag)?.flatMap((value) => value.split(",")) ?? [];
  }

  isOn(flag: Flag): boolean {
    return /^(1|t|true)$/i.test(this.text(flag) ?? "");
  }

  get grant(): string {
    const asked = this.text("grant-type") ?? "auto";
    if (asked !== "auto") return asked;
    return this.text("username") ? "password" : "authcode";
  }

  /** The parameters to add to the request, for the grants that send them. */
  get extraParameters(): Record<string, string> {
    const pairs = ["password", "device-code"].includes(this.grant) ? [] : this.list("oidc-auth-request-extra-params");
    return Object.fromEntries(pairs.map((pair) => pair.split(/=(.*)/s, 2) as [string, string]));
  }

  /** The settings that a cached token must match. As in kubelogin, all browser grants share a token. */
  identity(): unknown[] {
    const switches = [this.isOn("oidc-use-access-token"), this.isOn("insecure-skip-tls-verify")];
    const account =
      this.grant === "password" ? this.text("username") : this.grant === "client-credentials" || undefined;
    return [...IDENTITY_FLAGS.map((flag) => this.list(flag)), ...switches, account, this.extraParameters];
  }

  required(flag: Flag): string {
    const value = this.text(flag);
    if (!value) throw new Error(`--${flag} is missing`);
    return value;
  }

  private add(name: string, value: string | undefined): void {
    const isSwitch = SWITCHES.some((flag) => flag === name);
    if (!isSwitch && !TEXT_FLAGS.some((flag) => flag === name)) throw new Error(`unknown flag: --${name}`);
    if (!isSwitch && value === undefined) throw new Error(`flag needs an argument: --${name}`);
    const rule = isSwitch ? BOOLEAN : FORMS[name as Flag];
    if (value !== undefined && rule && !rule.form.test(value)) {
      throw new Error(`invalid argument "${value}" for "--${name}" flag: ${rule.fault}`);
    }
    const choices = CHOICES[name as Flag];
    if (choices && !choices.includes(value ?? "")) {
      throw new Error(`get-token: ${name} must be one of (${choices.join("|")})`);
    }
    this.values.set(name, [...(this.values.get(name) ?? []), value ?? "true"]);
  }
}
