import fs from "node:fs";
import path from "node:path";
import { Manifests, manifestsOf, Secret } from "../../../../constructs";
import { shortHash } from "../../../../core/basics/hash";
import { errorsOf, newStack, scratchDirectory, scratchFile, synthesized } from "../../../support/synth";

const HEAD = "apiVersion: apps.cozystack.io/v1alpha1";

const EXPORTED = `apiVersion: v1
kind: List
items:
  - ${HEAD}
    kind: Postgres
    metadata:
      name: app-db
      namespace: tenant-acme
      uid: 1f16dabd
      finalizers: [x]
      annotations: { kubectl.kubernetes.io/last-applied-configuration: hunter2, team: "\${a}" }
    spec:
      external: no
      users: { app: { password: hunter2 } }
      databases: { shop: {} }
    status: { conditions: [] }
`;

test.each([
  ["as exported", EXPORTED],
  ["with a BOM and CRLF", `\ufeff---\r\n---\r\n${EXPORTED.replaceAll("\n", "\r\n")}`],
  ["as UTF-16", Buffer.from(`\ufeff${EXPORTED}`, "utf16le")],
])(
  "a file %s gets the address, masking and protection of a typed object, and keeps its password",
  (_form, contents) => {
    const stack = newStack();
    new Manifests(stack, "files", { files: [scratchFile("db.yaml", contents)] });
    const [manifest] = manifestsOf(stack);
    expect(manifest.metadata).toEqual({ name: "app-db", namespace: "tenant-acme", annotations: { team: "${a}" } });
    expect(manifest.spec).toMatchObject({ external: false, databases: { shop: { roles: {} } } });

    const config = synthesized(stack);
    expect(config.resource.kubectl_manifest["postgres_app-db"].sensitive_fields).toContain("spec.users.app.password");
    expect(config["//"].devspace.objects).toMatchObject([{ key: "Postgres/app-db", isProtected: true }]);
    expect(JSON.stringify(config)).not.toContain("hunter2");
  },
);

test("a file gives the same manifest in any checkout, with either line ending, on any system", () => {
  const text = `${HEAD}\nkind: Postgres\nmetadata:\n  name: db\n  annotations:\n    note: |\n      a\n      b\nspec:\n  users: { app: { password: hunter2 } }\n`;
  const home = process.cwd();
  const [first, second] = ["\n", "\r\n"].map((ending) => {
    process.chdir(scratchDirectory());
    try {
      fs.mkdirSync("k8s");
      fs.writeFileSync(path.join("k8s", "db.yaml"), text.replaceAll("\n", ending));
      const stack = newStack();
      new Manifests(stack, "files", { files: [path.join("k8s", "db.yaml")] });
      return synthesized(stack).resource.kubectl_manifest.postgres_db.yaml_body;
    } finally {
      process.chdir(home);
    }
  });
  expect(first).toContain(shortHash("k8s/db.yaml"));
  expect(second).toBe(first);
});

test("problems of all files are reported at once, with file and line", () => {
  const stack = newStack();
  const redis = `${HEAD}\nkind: Redis\nmetadata: { name: cache, namespace: tenant-other }\nspec:\n  replica: 2\n`;
  const files = [
    scratchFile("a.yaml", `${redis}---\napiVersion: apps/v1\nkind: Deployment\nmetadata: { name: web }\n`),
    scratchFile("b.yaml", `${HEAD}\nkind: Redis\nmetadata: { name: cache }\n`),
    scratchFile("c.yaml", "a: 1\na: 2\n"),
    "absent.yaml",
  ];
  new Manifests(stack, "files", { files });
  const errors = errorsOf(stack);
  expect(errors).toHaveLength(6);
  for (const expected of [
    /a\.yaml:3: metadata\.namespace: "tenant-other" is not the stack's tenant/,
    /a\.yaml:5: spec\.replica: unknown field; did you mean "replicas"\?/,
    /a\.yaml:8: kind: "Deployment" is an ordinary Kubernetes kind.*managed Kubernetes cluster/,
    /Redis\/cache is also declared/,
    /files\[2\]: .*c\.yaml:2/,
    /files\[3\]: absent\.yaml cannot be read/,
  ]) {
    expect(errors).toContainEqual(expect.stringMatching(expected));
  }
});

test("objects in code take a Secret, and no password in the clear", () => {
  const postgres = (name: string, password: unknown) => ({
    apiVersion: "apps.cozystack.io/v1alpha1",
    kind: "Postgres",
    metadata: { name },
    spec: { users: { app: { password } } },
  });
  const stack = newStack();
  new Manifests(stack, "code", { objects: [postgres("good", Secret.variable("pw")), postgres("bad", "hunter2")] });
  expect(errorsOf(stack)).toEqual([
    expect.stringContaining("objects[1].spec.users.app.password: is a secret written in the code"),
  ]);
});
