import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { messageOf, UserError } from "../../core/basics/user-error";
import { type Fields, isFields } from "../../core/basics/values";
import { quote } from "../../core/basics/wording";
import { decodeText } from "../../core/yaml/encoding";

const PROJECT_FILE = "cdktf.json";

/** The cdktf project in the current directory, with the overrides that the cdktf CLI takes from the environment. */
export interface Project {
  readonly app: string;
  readonly outdir: string;
  readonly context: Readonly<Record<string, unknown>>;
}

export function isInProject(): boolean {
  return existsSync(PROJECT_FILE);
}

export function readProject(): Project {
  if (!isInProject()) {
    throw new UserError(
      `there is no ${PROJECT_FILE} in ${process.cwd()}; run this in the folder of your cdktf project, or make one with init`,
      "getting-started.md",
    );
  }
  const { app, output, context } = parseSettings(decodeText(readFileSync(PROJECT_FILE), PROJECT_FILE));
  const command = process.env.CDKTF_APP ?? app;
  if (!command)
    throw new UserError(`${PROJECT_FILE} has no "app"; set it to a command such as "node --import tsx main.ts"`);
  return { app: command, outdir: resolve(process.env.CDKTF_OUTPUT ?? output), context };
}

/** Checks by hand, because the app cannot start before this is done, and zod is slow to load. */
function parseSettings(text: string): { app?: string; output: string; context: Fields } {
  const settings = parseJson(text);
  if (!isFields(settings)) throw new UserError(`${PROJECT_FILE} is not a JSON object; write its settings inside { }`);
  const { app, output = "cdktf.out", context = {} } = settings;
  const wrong = (key: string, expected: string): UserError =>
    new UserError(`${PROJECT_FILE}: "${key}" is ${quote(settings[key])}; set it to ${expected}`);
  if (app !== undefined && typeof app !== "string") throw wrong("app", "a command, as text");
  if (typeof output !== "string") throw wrong("output", "the name of a folder");
  if (!isFields(context)) throw wrong("context", "an object");
  return { app, output, context };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UserError(`${PROJECT_FILE} is not valid; fix it: ${messageOf(error)}`);
  }
}
