import { quote } from "../../../../core/basics/wording";
import { suspectedSecrets } from "../../../../core/platform/secrets";
import { SECRET_FORMS } from "../../../support/secret-forms";

test.each(Object.entries(SECRET_FORMS))("%s is a likely secret", (_, form) => {
  expect(suspectedSecrets(form("Zq7Marker0Kx3Vb9Wn2Lp5"), undefined, "likely")).toHaveLength(1);
});

test.each(["DB_PASSWORD_PROD", "SECRET_KEY_BASE", "STRIPE_KEY", "REDIS_AUTH", "PGPASSWORD", "mail__auth__pass"])(
  "%s is a secret by its name alone",
  (name) => {
    expect(suspectedSecrets({ [name]: "horse", script: `${name}=horse ./run` }, undefined, "likely")).toHaveLength(2);
  },
);

test.each([
  { secretName: "tls", existingSecret: "db", imagePullSecrets: [{ name: "registry" }] },
  { volumes: [{ secret: { secretName: "tls", defaultMode: 420, items: [{ key: "ca.crt", path: "ca" }] } }] },
  { env: [{ name: "PASSWORD", valueFrom: { secretKeyRef: { name: "db", key: "password" } } }] },
  { annotations: { "cert-manager.io/inject-ca-from-secret": "shop/ca" } },
  { automountServiceAccountToken: false, maxTokens: 100, password_encryption: "scram-sha-256", password: "" },
  { args: ["--password", "$(PASSWORD)", "--token", "--verbose", "--password-file", "/run/pw", "--user", "1000:1000"] },
  { script: 'psql "postgres://app:${PASSWORD}@db" && export TOKEN=$TOKEN; curl -H "Authorization: Bearer $TOKEN"' },
  { config: "lock_passwd: false\npassword: {{ .password }}\nproxy_pass: http://web\nbypass: yes" },
  { PASSWORD_FILE: "/run/pw", TOKEN_TTL: "long", ALLOW_EMPTY_PASSWORD: "yes", REGISTRY_AUTH: "htpasswd" },
  { STRIPE_PUBLISHABLE_KEY: "pk_1", topologyKey: "zone", adminPasswordKey: "admin", passwordSecretKey: "admin" },
  { data: [{ secretKey: "password", remoteRef: { key: "db" } }] },
  { run: 'mysql -p"$PASSWORD" -P 3306 && mkdir -pv /data', args: ["mysql", "-p", "shop"], command: ["ssh", "-p22"] },
  { cloudInit: "chpasswd: {expire: false}", script: 'PGPASSWORD="${PGPASSWORD:-$(< /run/pw)}" pg_dumpall' },
  { image: `registry.example.com/web:1.2@sha256:${"0a".repeat(32)}`, user: "oidc:ann@example.com" },
  {
    url: "https://cloud-images.example.com/noble/noble-server-cloudimg-amd64.img",
    repo: "ssh://git@example.com/a.git",
  },
  { url: "https://example.com/docs/validating-admission-webhooks", text: "Uses Basic authentication by default" },
])("%j has none", (value) => {
  expect(suspectedSecrets(value, undefined, "likely")).toEqual([]);
});

test.each([
  ["https://key:s3cr3t@s3.example.com", '"https://…@s3.example.com"'],
  ["htps//key:s3/c r@3t@s3.example.com/x", '"htps//…@s3.example.com/x"'],
  ["key:s3cr3t@s3.example.com", '"…@s3.example.com"'],
  [`https://key:${"s3cr3t".repeat(500)}@s3.example.com`, '"https://…@s3.example.com"'],
  ["s3.example.com?token=s3cr3t", "the value"],
  ["ann@example.com", '"ann@example.com"'],
])("a message quotes no secret (%#)", (text, quoted) => {
  expect(quote(text)).toBe(quoted);
});
