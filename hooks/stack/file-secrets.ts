import { readFileSync } from "node:fs";
import { bodyJson } from "../../core/yaml/body-json";
import type { FileSecretsQuery } from "../../core/contract/tenant-hooks";
import { messageOf, UserError } from "../../core/basics/user-error";
import { formatPath, mapValues, valueAt } from "../../core/basics/values";
import { readManifests } from "../../core/yaml/manifests";
import { fromJson } from "../../core/contract/json";
import { answerQuery } from "../lib/hook";

/** Reads the passwords in a manifest file at plan time, so that synth need not copy them. */
function fileSecrets({ file, places }: FileSecretsQuery): Record<string, string> {
  const manifests = readManifests(read(file), file).map(({ manifest }) => manifest);
  return mapValues(fromJson(places), (path) => {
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

answerQuery<"stack/file-secrets">(fileSecrets);
