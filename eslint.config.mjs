import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

const LAYERS = ["stacks", "constructs", "platform", "cli", "sandbox", ".gen", "test", "bench", "scripts"];

/** Lets a folder import only the named folders, and none of the packages that `banned` matches. */
function layer(folder, { mayImport, banned }) {
  const closed = LAYERS.filter((other) => other !== folder && !mayImport.includes(other));
  const patterns = [
    {
      regex: `^(\\./|(\\.\\./)+)(${closed.join("|")})(/|$)`,
      message: `${folder} may import only: ${mayImport.join(", ") || "itself"}. See docs/architecture.md.`,
    },
    ...(banned ? [{ regex: banned, message: `${folder} must not depend on this. See docs/architecture.md.` }] : []),
  ];
  return {
    files: [folder.endsWith(".ts") ? folder : `${folder}/**`],
    rules: { "no-restricted-imports": ["error", { patterns }] },
  };
}

const CDKTF = "^(cdktf|constructs|@cdktf/.*)$";

export default defineConfig(
  { ignores: [".gen", "dist", "cdktf.out", "test/fixtures"] },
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
  layer("constructs", { mayImport: ["platform", ".gen"], banned: "^(commander|oidc-provider|@aws-sdk/.*)$" }),
  layer("platform", { mayImport: [], banned: `${CDKTF}|^(node:)?(fs|child_process|https?|os|process)(/|$)` }),
  layer("cli", { mayImport: ["platform", "sandbox"], banned: CDKTF }),
  layer("sandbox", { mayImport: ["platform"], banned: CDKTF }),
);
