import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

const LAYERS = [
  ...["stacks", "constructs", "cli", "hooks", "client", "sandbox", "core"],
  ...["templates", ".gen", "test", "bench", "scripts"],
];

/** The folders of core/, from the top down. Each may import those after it. */
const CORE = [
  "review",
  "guard",
  "backups",
  "secrets",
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

const CDKTF = "^(cdktf|constructs|@cdktf/.*)$";
const INPUT_AND_OUTPUT = "^(node:)?(fs|child_process|https?|net|os|process)(/|$)";

function relativeImportOf(folders) {
  return `^(\\./|(\\.\\./)+)(${folders.join("|")})(/|$)`;
}

/** Lets a folder import only the named folders, and none of the packages that `banned` matches. */
function layer(folder, { mayImport, banned, above = [] }) {
  const [top] = folder.split("/");
  const closed = LAYERS.filter((other) => other !== top && !mayImport.includes(other));
  const patterns = [
    { regex: relativeImportOf(closed), message: `${top} may import only: ${mayImport.join(", ") || "itself"}.` },
    banned && { regex: banned, message: `${top} must not depend on this.` },
    above.length > 0 && { regex: `^(\\.\\./)+(core/)?(${above.join("|")})/`, message: `That is above ${folder}.` },
  ]
    .filter(Boolean)
    .map(({ regex, message }) => ({ regex, message: `${message} See docs/architecture.md.` }));
  return {
    files: [folder.endsWith(".ts") ? folder : `${folder}/**`],
    rules: { "no-restricted-imports": ["error", { patterns }] },
  };
}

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
  layer("main.ts", { mayImport: ["stacks"] }),
  layer("stacks", { mayImport: ["constructs"] }),
  layer("constructs", { mayImport: ["core", ".gen"], banned: "^(commander|oidc-provider|@aws-sdk/.*)$" }),
  layer("cli", { mayImport: ["client", "sandbox", "core"], banned: CDKTF }),
  layer("hooks", { mayImport: ["client", "core"], banned: CDKTF }),
  layer("client", { mayImport: ["core"], banned: CDKTF }),
  layer("sandbox", { mayImport: ["core"], banned: CDKTF }),
  CORE.map((folder, index) =>
    layer(`core/${folder}`, { mayImport: [], banned: `${CDKTF}|${INPUT_AND_OUTPUT}`, above: CORE.slice(0, index) }),
  ),
);
