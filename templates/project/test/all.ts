import { readdirSync } from "node:fs";

// Loads every test in this folder. Node 20 finds no TypeScript by itself, and the shell of Windows expands no pattern.
for (const file of readdirSync(__dirname, { recursive: true, encoding: "utf8" })) {
  if (file.endsWith(".test.ts")) require(`./${file}`);
}
