// Draws docs/images/review.svg from a real review. Run it in a sandbox:
//   node dist/cli/main.js sandbox run --tenant tenant-acme -- node --import tsx scripts/review-picture.ts
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { renderText } from "../cli/lib/report/text";
import type { Style } from "../client/process/terminal";
import { PACKAGE_ROOT } from "../core/basics/manual";
import { SANDBOX_VARIABLE } from "../core/contract/sandbox-settings";
import type { Report } from "../core/review/report";

const [CHARACTER_WIDTH, LINE_HEIGHT, MARGIN] = [7.9, 18, 16];
const STYLES: Readonly<Record<Style, string>> = {
  bold: 'font-weight="bold"',
  cyan: 'fill="#79c0ff"',
  dim: 'fill="#8b949e"',
  red: 'fill="#ff7b72"',
  green: 'fill="#7ee787"',
  yellow: 'fill="#e3b341"',
};

/** Reviews an upgrade that also drops a database, after someone has edited a Kafka by hand. */
function reviewExample(cwd: string): Report {
  const run = (command: string, ...args: string[]): string => execFileSync(command, args, { cwd, encoding: "utf8" });
  const cli = (...args: string[]): string => run("node", join(PACKAGE_ROOT, "dist/cli/main.js"), ...args);
  const declare = (database: object): void => {
    const code = `const app = new (require("cdktf").App)();
      const { Kafka, Postgres, TenantStack } = require(${JSON.stringify(join(PACKAGE_ROOT, "dist/constructs"))});
      const stack = new TenantStack(app, "prod", { tenant: "tenant-acme", state: { bucket: "acme-state" } });
      new Postgres(stack, "app-db", ${JSON.stringify(database)});
      new Kafka(stack, "events");
      app.synth();`;
    writeFileSync(join(cwd, "main.js"), code);
  };
  symlinkSync(join(PACKAGE_ROOT, "node_modules"), join(cwd, "node_modules"));
  writeFileSync(join(cwd, "cdktf.json"), JSON.stringify({ app: "node main.js" }));
  declare({ version: "v16", size: "20Gi", databases: { appdb: {}, legacy: {} } });
  cli("deploy", "prod", "--auto-approve");
  run("kubectl", "patch", "kafka", "events", "--type=merge", '--patch={"spec":{"kafka":{"replicas":5}}}');
  declare({ version: "v17", size: "50Gi", databases: { appdb: {} } });
  return JSON.parse(cli("diff", "prod", "--format=json")) as Report;
}

function draw(report: Report): string {
  const shown = (paint: (style: Style, text: string) => string): string[] =>
    `$ npx cdktf-devspace diff prod\n${renderText(report, paint)}`
      .replaceAll(PACKAGE_ROOT, "node_modules/cdktf-devspace")
      .trimEnd()
      .split("\n");
  const lines = shown((style, text) => `⟦${style}⟧${text}⟦⟧`).map((line, index) => {
    const markup = line
      .replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`)
      .replace(/⟦(\w*)⟧/g, (_mark, style: Style | "") => (style === "" ? "</tspan>" : `<tspan ${STYLES[style]}>`));
    return `<text x="${MARGIN}" y="${MARGIN + LINE_HEIGHT * (index + 1)}" xml:space="preserve">${markup}</text>`;
  });
  const columns = Math.max(...shown((_style, text) => text).map(({ length }) => length));
  const [width, height] = [Math.ceil(columns * CHARACTER_WIDTH), lines.length * LINE_HEIGHT].map(
    (size) => size + 2 * MARGIN,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="monospace" font-size="13" fill="#e6edf3">
<rect width="100%" height="100%" rx="6" fill="#0d1117"/>
${lines.join("\n")}
</svg>
`;
}

if (!process.env[SANDBOX_VARIABLE]) throw new Error("this script deploys, so run it in a sandbox");
const project = mkdtempSync(join(tmpdir(), "review-picture-"));
try {
  writeFileSync(join(PACKAGE_ROOT, "docs/images/review.svg"), draw(reviewExample(project)));
} finally {
  rmSync(project, { recursive: true });
}
