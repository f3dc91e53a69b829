import { readFileSync } from "node:fs";
import { bodyJson, parseBodyJson } from "../../platform/body-json";
import type { FileSecretsQuery } from "../../platform/hooks";
import { messageOf, UserError } from "../../platform/user-error";
import { formatPath, mapValues, type Path, valueAt } from "../../platform/values";
import { readManifests } from "../../platform/yaml/manifests";
import { answerQuery } from "./hook";

/** Reads the passwords in a manifest file at plan time, so that synth need not copy them. */
function fileSecrets({ file, places }: FileSecretsQuery): Record<string, string> {
  const manifests = readManifests(read(file), file).map(({ manifest }) => manifest);
  return mapValues(parseBodyJson(places) as Record<string, Path>, (path) => {
    const value = valueAt(manifests, path);
    if (value === undefined)
      throw new UserError(`${file} has changed at ${formatPath(path)} since synth; synthesize again`);
    return bodyJson(value);
  });
}

function read(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    throw new UserError(`${file} holds secrets that the plan needs, and cannot be read: ${messageOf(error)}`);
  }
}

answerQuery(fileSecrets);
