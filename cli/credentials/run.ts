import { findKind } from "../../core/platform/catalogue";
import { claimName } from "../../core/import/names";
import { shellQuote } from "../../sandbox/processes";
import type { Format } from "../lib/options";
import { loadStack } from "../../client/app/synthesize";
import { printable, printJson, printResult } from "../../client/process/terminal";
import { type Credentials, readCredentials } from "./read";

/** The key under which a managed cluster's Secret has the kubeconfig for its public address. */
const KUBECONFIG_KEY = "admin.conf";

export async function credentials(stack: string, key: string, format: Format | "env"): Promise<void> {
  const { description } = await loadStack(stack);
  const found = await readCredentials(description, key);
  if (format === "json") printJson(found);
  else printResult(format === "env" ? asEnvironment(found) : asText(found));
}

export function asText(found: Credentials): string {
  const kubeconfig = found.kind === "Kubernetes" ? found.secrets[0]?.values[KUBECONFIG_KEY] : undefined;
  if (kubeconfig !== undefined) return printable(kubeconfig.replaceAll("\r\n", "\n"));
  const entries = entriesOf(found).map(([label, value]) => [printable(label.join(" ")), printable(value)] as const);
  const width = Math.max(...entries.map(([label]) => label.length)) + 2;
  // A certificate starts on a line of its own, so that it can be copied.
  return entries
    .map(([label, value]) => (value.includes("\n") ? `${label}\n` : label.padEnd(width)) + value)
    .join("\n");
}

/** Lines for a POSIX shell to source. The names start with the object's, so that several objects can share a file. */
export function asEnvironment(found: Credentials): string {
  const taken = new Set<string>();
  const lines = entriesOf(found).map(([label, value]) => {
    const words = [found.name, ...label].join("_").replace(/([a-z])([A-Z])/g, "$1_$2");
    const name = words.replace(/[^A-Za-z0-9]+/g, "_").replace(/^(?=\d)/, "_");
    return `${claimName(taken, name.toUpperCase())}=${shellQuote(value)}`;
  });
  return lines.join("\n");
}

type Entry = readonly [label: readonly string[], value: string];

function entriesOf({ kind, name, endpoints: { primary }, accounts, secrets }: Credentials): Entry[] {
  const address = Object.entries(primary ?? {}).map(([key, value]): Entry => [[key], String(value)]);
  const ofAccounts = accounts.flatMap(({ user, password, connections }): Entry[] => {
    const owner = user === null ? [] : [user];
    return [
      [[...owner, "password"], password],
      ...connections.map(({ database, uri }): Entry => [
        [...owner, ...(database === null ? [] : [database]), "uri"],
        uri,
      ]),
    ];
  });
  if (ofAccounts.length > 0) return [...address, ...ofAccounts];

  const release = `${findKind(kind)?.prefix ?? ""}${name}`;
  const ofSecrets = secrets.flatMap((secret) => {
    // Label the values with their user, since per-user Secrets all have the same keys.
    const owner = /^-(.+)-credentials$/.exec(secret.name.slice(release.length))?.slice(1) ?? [];
    return Object.entries(secret.values).map(([key, value]): Entry => [[...owner, key], value]);
  });
  return [...address, ...ofSecrets];
}
