import fs from "node:fs";
import { messageOf, UserError } from "../../core/basics/user-error";
import type { Fields } from "../../core/basics/values";
import { applicationsOf } from "../../core/platform/catalogue";
import { type CloudKind, declarationOf, parseCloudKind } from "../../core/platform/cloud/cloud-kind";
import type { Kind } from "../../core/platform/kind";
import type { Platform } from "../../core/platform/releases";
import { readManifests } from "../../core/yaml/manifests";
import type { Manifest } from "../api-client";

/** One of a cloud's ApplicationDefinitions, and the kind that it defines. */
export interface Definition {
  readonly manifest: Manifest;
  readonly kind: CloudKind;
}

const REMEDY = "give --definitions the output of `kubectl get applicationdefinitions --output=yaml`";

export function readDefinitions(file: string | undefined): Definition[] {
  if (file === undefined) return [];
  const definitions = manifestsIn(file).map((written, index) => {
    const kind = parseCloudKind(written);
    if (!kind)
      throw new UserError(`object ${index + 1} of ${file} is not an ApplicationDefinition with a schema; ${REMEDY}`);
    const metadata = { name: kind.kind.toLowerCase() };
    const manifest = {
      apiVersion: "cozystack.io/v1alpha1",
      kind: "ApplicationDefinition",
      metadata,
      spec: written.spec,
    };
    return { manifest, kind };
  });
  if (definitions.length === 0) throw new UserError(`${file} holds no object; ${REMEDY}`);
  return definitions;
}

function manifestsIn(file: string): Fields[] {
  try {
    return readManifests(fs.readFileSync(file), file).map(({ manifest }) => manifest);
  } catch (error) {
    throw new UserError(`${messageOf(error)}; ${REMEDY}`);
  }
}

/** The platform's applications and the defined ones. A kind that is both gets the definition's schema. */
export function servedApplications(platform: Platform, definitions: readonly Definition[]): Kind[] {
  const served = new Map(applicationsOf(platform).map((kind) => [kind.kind, kind]));
  for (const { kind } of definitions) served.set(kind.kind, { ...served.get(kind.kind), ...declarationOf(kind) });
  return [...served.values()];
}
