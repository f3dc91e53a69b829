import { dirname, relative, resolve, sep } from "node:path";
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

/** The other top-level folders that each may import. */
const MAY_IMPORT = {
  "main.ts": ["stacks"],
  stacks: ["constructs"],
  constructs: ["core", ".gen"],
  cli: ["client", "sandbox", "core"],
  hooks: ["client", "core"],
  client: ["core"],
  sandbox: ["core"],
  core: [],
};

/** The folders of core/, from the top down. Each may import those after it. */
const CORE = [
  "rollback",
  "review",
  "guard",
  "backups",
  "secrets",
  "workload/preflight",
  "terraform",
  "generate",
  "import",
  "contract",
  "workload",
  "convert",
  "platform",
  "kubernetes",
  "yaml",
  "basics",
];

const CDKTF = /^(cdktf|constructs|@cdktf\/.*)$/;
const INPUT_AND_OUTPUT = /^(node:)?(fs|child_process|https?|net|os|process)(\/|$)/;

/** The packages that each top-level folder must not import. */
const BANNED = {
  constructs: [/^(commander|oidc-provider|@aws-sdk\/.*)$/],
  cli: [CDKTF],
  hooks: [CDKTF],
  client: [CDKTF],
  sandbox: [CDKTF],
  core: [CDKTF, INPUT_AND_OUTPUT],
};

/** Why the file `from` may not import the file `to`. Each is a path from the root, split into its names. */
function whyForbidden(from, to) {
  const [[top, folder], [otherTop, otherFolder]] = [from, to];
  if (otherTop !== top) {
    const allowed = MAY_IMPORT[top];
    return allowed.includes(otherTop) ? undefined : `${top} may import only: ${allowed.join(", ") || "itself"}.`;
  }
  if (top === "core") {
    const [own, other] = [from, to].map((path) =>
      CORE.find((name) => `${path.slice(1).join("/")}/`.startsWith(`${name}/`)),
    );
    return CORE.slice(CORE.indexOf(own)).includes(other) ? undefined : `core/${other} is not below core/${own}.`;
  }
  if (otherFolder === folder) return undefined;
  // The files at the top put the folders together: the commands in cli/, and the guard's steps in hooks/.
  if ((top === "cli" || top === "hooks") && from.length > 2 && otherFolder !== "lib") {
    return `${top}/${folder} must not import ${top}/${otherFolder}. Move what they share to ${top}/lib.`;
  }
  return undefined;
}

/** ESLint's own no-restricted-imports sees neither where a relative path leads, nor `import()`. */
const importsPointDown = {
  create(context) {
    const namesOf = (path) => relative(import.meta.dirname, path).split(sep);
    const from = namesOf(context.filename);
    const check = ({ source }) => {
      const name = source?.value;
      if (typeof name !== "string") return;
      const reason = name.startsWith(".")
        ? whyForbidden(from, namesOf(resolve(dirname(context.filename), name)))
        : BANNED[from[0]]?.some((pattern) => pattern.test(name)) && `${from[0]} must not depend on ${name}.`;
      if (reason) context.report({ node: source, message: `${reason} See docs/architecture.md.` });
    };
    return { "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration": check };
  },
};

export default defineConfig(
  { ignores: [".gen", "dist", "cdktf.out", "constructs/kinds/fields", "templates", "test/fixtures"] },
  js.configs.recommended,
  { files: ["**/*.{js,mjs}"], rules: { "no-undef": "off" } },
  {
    files: ["**/*.ts"],
    ignores: ["test/**"],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true, allowBoolean: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "max-lines": ["error", 300],
    },
  },
  {
    files: ["test/**/*.{ts,mts}"],
    extends: [ts.configs.recommended],
    rules: { "@typescript-eslint/no-explicit-any": "off" },
  },
  {
    files: Object.keys(MAY_IMPORT).flatMap((top) => [top, `${top}/**/*.ts`]),
    plugins: { layout: { rules: { "imports-point-down": importsPointDown } } },
    rules: { "layout/imports-point-down": "error" },
  },
);
