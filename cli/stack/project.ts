import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { z } from "zod";
import { messageOf, UserError } from "../../platform/user-error";
import { decodeText } from "../../platform/yaml/encoding";

const PROJECT_FILE = "cdktf.json";

const settings = z.object({
  app: z.string().optional(),
  output: z.string().default("cdktf.out"),
  context: z.record(z.string(), z.unknown()).default({}),
});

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
      `there is no ${PROJECT_FILE} in ${process.cwd()}; run this in the folder of your cdktf project`,
    );
  }
  const { app, output, context } = parseSettings(decodeText(readFileSync(PROJECT_FILE), PROJECT_FILE));
  const command = process.env.CDKTF_APP ?? app;
  if (!command)
    throw new UserError(`${PROJECT_FILE} has no "app"; set it to a command such as "node --import tsx main.ts"`);
  return { app: command, outdir: resolve(process.env.CDKTF_OUTPUT ?? output), context };
}

function parseSettings(text: string): z.infer<typeof settings> {
  try {
    return settings.parse(JSON.parse(text));
  } catch (error) {
    const reason = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new UserError(`${PROJECT_FILE} cannot be read; mend it: ${reason}`);
  }
}
