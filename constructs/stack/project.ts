import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { messageOf, UserError } from "../../core/basics/user-error";
import { childOf } from "../../core/basics/values";
import { decodeText } from "../../core/yaml/encoding";

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** The project in the current directory, where cdktf runs the app. Its name and id are the same in every clone. */
export function currentProject(): { name: string; id?: string } {
  const id = textIn("cdktf.json", "projectId");
  // The cdktf CLI adds a UUID to a cdktf.json that has no id, and that must not rename the project.
  const chosenId = id !== undefined && UUID.test(id) ? undefined : id;
  return { name: textIn("package.json", "name") ?? chosenId ?? "unnamed", id };
}

function textIn(name: string, key: string): string | undefined {
  const file = resolve(name);
  if (!existsSync(file)) return undefined;
  try {
    const value = childOf(JSON.parse(decodeText(readFileSync(file), file)), key);
    return typeof value === "string" && value !== "" ? value : undefined;
  } catch (error) {
    throw new UserError(`${file} names the project, but cannot be read; fix it: ${messageOf(error)}`);
  }
}
