import { conditionOf } from "../../../core/kubernetes/live-object";
import type { Application } from "./conversion";
import type { ApiRequest } from "./request";

const COLUMNS = ["NAME", "READY", "AGE", "VERSION"];

/** Whether the request asks for the columns that `kubectl get` prints. */
export function wantsTable({ headers }: ApiRequest): boolean {
  return headers.accept?.includes("as=Table") ?? false;
}

export function tableOf(objects: readonly Application[], metadata: object): object {
  return {
    apiVersion: "meta.k8s.io/v1",
    kind: "Table",
    metadata,
    columnDefinitions: COLUMNS.map((name) => ({ name, type: "string" })),
    rows: objects.map((object) => ({ cells: cellsOf(object), object })),
  };
}

function cellsOf(object: Application): string[] {
  const { name, creationTimestamp = "" } = object.metadata;
  const version = object.status?.version as string | undefined;
  const ready = conditionOf(object, "Ready")?.status ?? "Unknown";
  return [name, ready, ageOf(creationTimestamp), version?.split("+").at(-1) ?? "<unknown>"];
}

function ageOf(timestamp: string): string {
  const seconds = Math.max(0, Math.floor((Date.now() - Date.parse(timestamp)) / 1000));
  return seconds < 120 ? `${seconds}s` : `${Math.floor(seconds / 60)}m`;
}
